"""Two clients at work, in any order. A purge takes all of one document, and nothing else.

PURGE_EXAMPLES=40 plays more games than CI has time for.
"""

import os
import shutil
from dataclasses import dataclass

import pytest
from django.db import transaction
from hypothesis import HealthCheck, Phase
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule, run_state_machine_as_test

from lexicon.corpora.models import Document
from lexicon.inbox.models import Inbox
from lexicon.inbox.watching import take_files, watch
from lexicon.mining.models import Candidate
from lexicon.operations.withdrawal import start_deletion, start_withdrawal
from lexicon.review.decide import decide
from lexicon.termbase.entries.curation import copy_entries
from lexicon.termbase.entries.reading import read_entries
from lexicon.termbase.history.releases import create_release
from tests.corpora.building import make_corpus
from tests.corpora.ingesting import finish, ingest, purge, table
from tests.operations.purge.searching import citing, drop, holds, stored, zipped
from tests.termbase.building import add
from tests.termbase.exchange.importing import exported

pytestmark = pytest.mark.one_database("postgresql")

BOILERPLATE = "本発明は上記の実施形態に限定されるものではない。", "本发明并不限定于上述的实施方式。"
# Where the terms that people decided are kept.
DECIDED = {
    ("Term", "text"),
    ("Term", "key"),
    ("Term", "search_key"),
    ("Changeset", "summary"),
    ("Changeset", "details"),
}
DECIDED |= {("Decision", column) for column in ("source", "target", "source_key", "target_key")}
# Each run writes these rows anew, and drops what it has replaced.
MINED = {"Candidate", "PastCandidate", "Chunk", "PhrasePair", "Change"}
SIDES, PICKS = st.integers(0, 1), st.integers(0, 50)


@dataclass
class Paper:
    side: int
    marker: str
    name: str
    decided: bool = False
    purged: bool = False

    @property
    def pairs(self):
        return [
            (f"{self.marker}を基板の上に塗布してから加熱する。", f"将{self.marker}涂布在基板上之后进行加热。"),
            (f"{self.marker}は高温でも安定である。", f"{self.marker}即使在高温下也稳定。"),
            BOILERPLATE,
        ]

    def file(self, name=None):
        return table(name or self.name, *self.pairs)


def test_a_purge_erases_all_of_one_document_and_nothing_else(lexicon, outsider, settings):
    lexicons = [lexicon, outsider.memberships.get().lexicon]

    class Firm(RuleBasedStateMachine):
        def __init__(self):
            super().__init__()
            self.start = transaction.savepoint()
            self.papers, self.releases = [], [[], []]

        def corpus(self, side):
            return lexicons[side].corpora.first() or make_corpus(lexicons[side])

        def live(self):
            return [paper for paper in self.papers if not paper.purged]

        def pick(self, place):
            return self.live()[place % len(self.live())]

        def new_paper(self, side):
            # Both clients have files of the same names.
            name = f"draft{sum(paper.side == side for paper in self.papers)}.tsv"
            self.papers.append(
                Paper(side, f"ゾルブ{'カキクケコサシスセソタチツテトナニヌネノハヒフヘホ'[len(self.papers)]}ン", name)
            )
            return self.papers[-1]

        def send(self, side, file):
            corpus = self.corpus(side)
            inbox = Inbox.objects.filter(corpus=corpus).first() or watch(corpus, f"folder{corpus.pk}")
            drop(inbox.path, file)
            finish(take_files(inbox, actor=None))

        @initialize()
        def begin(self):
            for side in (0, 1):
                self.send(side, self.new_paper(side).file())
            self.decide(0, True)
            self.quote(0)
            self.copy(0)

        @rule(side=SIDES)
        def ingest(self, side):
            ingest(self.corpus(side), self.new_paper(side).file(), mine=True)

        @rule(side=SIDES)
        def drop_in_the_inbox(self, side):
            self.send(side, self.new_paper(side).file())

        @precondition(live)
        @rule(place=PICKS, packed=st.booleans())
        def send_again(self, place, packed):
            paper = self.pick(place)
            self.send(paper.side, zipped("again.zip", paper.file()) if packed else paper.file(f"more/{paper.name}"))

        @precondition(live)
        @rule(place=PICKS, accepted=st.booleans())
        def decide(self, place, accepted):
            paper = self.pick(place)
            candidates = Candidate.objects.current().filter(lexicon=lexicons[paper.side], source=paper.marker, rank=1)
            if candidates and not paper.decided:
                verdict = "accepted" if accepted else "rejected"
                decide(lexicons[paper.side], list(candidates), verdict, actor=None, reason=f"See {paper.pairs[0][0]}")
                paper.decided = True

        @precondition(live)
        @rule(place=PICKS)
        def quote(self, place):
            paper, number = (
                self.pick(place),
                len(list(read_entries(lexicons[0]))) + len(list(read_entries(lexicons[1]))),
            )
            contexts = (f"抜粋：{paper.marker}", paper.name), (BOILERPLATE[0], "")
            entry = citing(*contexts, term=f"用語{number}", note=paper.pairs[1][0], definition=BOILERPLATE[1])
            add(lexicons[paper.side], entry)

        @rule(side=SIDES)
        def copy(self, side):
            copy_entries(lexicons[side], [e.id for e in read_entries(lexicons[side])], lexicons[1 - side], actor=None)
            for one, names in zip(lexicons, self.releases, strict=True):
                if one.changesets.exists():
                    names.append(create_release(one, f"v{len(names)}", actor=None).name)

        @precondition(live)
        @rule(place=PICKS)
        def withdraw(self, place):
            paper = self.pick(place)
            for document in Document.objects.filter(corpus__lexicon=lexicons[paper.side], number=paper.name):
                finish(start_withdrawal(document.corpus, [document], actor=None))

        @rule(side=SIDES)
        def delete_the_corpus(self, side):
            before = [exported(one) for one in lexicons]
            finish(start_deletion(self.corpus(side), actor=None))
            assert [exported(one) for one in lexicons] == before

        @precondition(live)
        @rule(place=PICKS)
        def purge(self, place):
            paper = self.pick(place)
            other = 1 - paper.side
            before, entries, exports = stored(), self.entries(other), self.exports(other)
            purge(lexicons[paper.side], paper.name)
            paper.purged, after = True, stored()

            for gone in (one for one in self.papers if one.purged):
                left = {(name, column) for (name, _, column), data in after.items() if holds(data, gone.marker)}
                # A lexicon's terms are also in the file that tells the next run what the lexicon knew.
                assert left <= (DECIDED | {("storage", "")} if gone.decided else set())
                assert not any(holds(data, *gone.pairs[0], *gone.pairs[1]) for data in after.values())
            for kept in self.live():
                assert self.where(kept, before) <= self.where(kept, after)
            self.check_the_other_lexicon(paper, entries, exports)

        def where(self, paper, contents):
            found = (place for place, data in contents.items() if holds(data, paper.marker))
            return {place[0] if place[0] in MINED or str(place[1]).startswith("mining") else place for place in found}

        def entries(self, side):
            return [
                list(read_entries(lexicons[side], as_of=n))
                for n in (None, *lexicons[side].releases.values_list("number", flat=True))
            ]

        def exports(self, side):
            return [exported(lexicons[side], release=name) for name in ("", *self.releases[side])]

        def check_the_other_lexicon(self, paper, entries, exports):
            """What it wrote itself is as it was, boilerplate included. So is a copy, but for the document's text."""
            other = 1 - paper.side
            own = lexicons[other].changesets.exclude(kind="copy").values_list("number", flat=True)
            for old, new in zip(entries, self.entries(other), strict=True):
                for was, now in zip(old, new, strict=True):
                    assert now.version == was.version and [t.text for t in now.terms] == [t.text for t in was.terms]
                    if was.version in own:
                        assert now == was
                    assert now.note == was.note or paper.marker in was.note
                    assert now.definition in (was.definition, "[purged]。")
                    lost = {c.text for t in was.terms for c in t.contexts} - {
                        c.text for t in now.terms for c in t.contexts
                    }
                    assert all(paper.marker in text or text in BOILERPLATE for text in lost)
            for old, new in zip(exports, self.exports(other), strict=True):
                for kept in self.live():
                    assert old.count(kept.marker) == new.count(kept.marker)
                assert not any(sentence in new for sentence in (*paper.pairs[0], *paper.pairs[1]))

        def teardown(self):
            try:
                if self.live():
                    self.purge(0)
            finally:
                transaction.savepoint_rollback(self.start)
                for folder in (settings.MEDIA_ROOT, settings.INBOX_ROOT):
                    shutil.rmtree(folder, ignore_errors=True)

    examples = int(os.environ.get("PURGE_EXAMPLES", 2))
    options = {"phases": [Phase.generate], "suppress_health_check": list(HealthCheck), "stateful_step_count": 12}
    run_state_machine_as_test(Firm, settings=hypothesis_settings(max_examples=examples, **options))
