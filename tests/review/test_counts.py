"""The kept counts equal a count from scratch, whatever happens to the candidates and to the lexicon."""

import random
import zlib
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace

import pytest
from django.core.management import call_command
from django.db import connection
from django.utils import timezone

from extraction import languages
from lexicon.access.models import Lexicon, Role
from lexicon.errors import UserError
from lexicon.jobs.registry import REGISTRY, registered
from lexicon.jobs.terminal import run_to_end
from lexicon.mining.models import Candidate, Run
from lexicon.mining.run_files import discard_unpublished
from lexicon.operations.backup.restoring import restore_backup
from lexicon.operations.backup.writing import write_backup
from lexicon.operations.withdrawal import start_deletion, start_withdrawal
from lexicon.review import key_recomputation
from lexicon.review.assignments import assign, assignees, release
from lexicon.review.decide import decide
from lexicon.review.models import RunCounts
from lexicon.review.queue import counts
from lexicon.review.queue.filters import ListFilter, QueueFilter
from lexicon.review.queue.listing import Listing, kept_queue_size
from lexicon.review.queue.order import waiting
from lexicon.review.queue.settled import settle_run
from lexicon.termbase.approval.proposals import approve_entries, decline_entries
from lexicon.termbase.entries import curation
from lexicon.termbase.entries.reading import read_entries
from lexicon.termbase.history.changesets import ChangesetWriter
from lexicon.termbase.history.undo import undo
from lexicon.termbase.models import Decision
from lexicon.termbase.subject_fields import create_field
from tests.corpora.building import make_corpus
from tests.corpora.ingesting import CN, JP, OTHER_CN, OTHER_JP, ingest, purge
from tests.review.building import found, publish_run
from tests.review.counting import assert_exact, from_scratch, kept
from tests.termbase import deciding
from tests.termbase.building import add, entry, pair
from tests.termbase.exchange.importing import take

_SOURCES = ["基板", "電極", "軸受", "ふた", "蓋", "端子"]
_TARGETS = ["衬底", "电极", "罩", "罩子"]


class Team:
    """Each method does one thing at random, to a lexicon so small that they keep meeting."""

    def __init__(self, lexicon, users, seed):
        self.lexicon, self.users, self.random = lexicon, users, random.Random(seed)
        self.pick = self.random.choice

    def some_candidates(self, most):
        rows = list(Candidate.objects.current().filter(lexicon=self.lexicon).order_by("pk"))
        return self.random.sample(rows, min(most, len(rows)))

    def one_of(self, rows):
        if not (rows := list(rows)):
            raise UserError("There is none.")
        return self.pick(rows)

    def write_run(self, corpus):
        """As mining does, up to its publishing: a term's rows are retired, and others may take their place."""
        discard_unpublished(corpus)
        run = Run.objects.create(corpus=corpus, method="wide", rescores_all=self.random.random() < 0.1)
        for source in self.random.sample(_SOURCES, 4):
            Candidate.objects.filter(corpus=corpus, source=source, retired_in=None).update(retired_in=run)
            targets = self.random.sample(_TARGETS, self.pick([0, 2, 3, 4]))
            Candidate.objects.bulk_create(self._candidate(run, source, target) for target in targets)
        counts.count_run(run)
        return run

    def _candidate(self, run, source, target):
        corpus = run.corpus
        return Candidate(
            **{"corpus": corpus, "lexicon": self.lexicon, "run": run, "first_run": run},
            **{"source_language": corpus.source_language, "target_language": corpus.target_language},
            **{"source": source, "source_key": languages.identity_key(source, corpus.source_language)},
            **{"target": target, "target_key": languages.identity_key(target, corpus.target_language)},
            **{"term_hash": zlib.crc32(source.encode()), "pair_hash": zlib.crc32((source + target).encode())},
            **dict.fromkeys(["score", "rank", "source_frequency", "share", "termhood"], 1),
            **{"features": b"", "examples": [], "usefulness": self.pick([0.1, 0.5, 0.9])},
            validated=self.random.random() < 0.6,
            frequency=self.pick([1, 2, 4, 5, 19, 20]),
        )

    def publish(self, run):
        Run.objects.filter(pk=run.pk).update(published_at=timezone.now())
        Candidate.objects.filter(retired_in=run).delete()
        settle_run(run)

    def mine(self):
        self.publish(self.write_run(self.one_of(self.lexicon.corpora.order_by("pk"))))

    def fail_to_mine(self):
        self.write_run(self.one_of(self.lexicon.corpora.order_by("pk")))

    def retry_mining(self):
        self.publish(self.one_of(Run.objects.filter(published_at=None).order_by("pk")))

    def replace_a_corpus(self):
        corpus = self.one_of(self.lexicon.corpora.order_by("pk"))
        corpus.delete()
        self.publish(self.write_run(make_corpus(self.lexicon, corpus.name, *corpus.languages)))

    def decide(self):
        verdict = self.pick(["accepted", "rejected", "corrected"])
        target = self.pick(_TARGETS) if verdict == "corrected" else ""
        self._decide([self.one_of(self.some_candidates(1))], verdict, target=target, on_conflict="replace")

    def decide_in_bulk(self):
        self._decide(self.some_candidates(4), self.pick(["accepted", "rejected"]), in_bulk=True)

    def _decide(self, candidates, verdict, **options):
        options |= {"field": self.pick(["", "", "Chips"]), "relation": self.pick(["synonym", "concept"])}
        decide(self.lexicon, candidates, verdict, actor=self.pick(self.users), reason="Too general", **options)

    def reopen(self):
        deciding.reopen(self.lexicon, self.one_of(Decision.objects.order_by("pk")), actor=self.pick(self.users))

    def undo(self):
        undo(self.lexicon, self.one_of(self.lexicon.changesets.published().order_by("-number")[:3]), actor=None)

    def import_terms(self):
        rows = "".join(f"{self.pick(_SOURCES)},{self.pick(_TARGETS)}\n" for _ in range(2))
        take(self.lexicon, f"{self.pick(['ja', 'ja-JP'])},{self.pick(['zh', 'zh-TW'])}\n{rows}")

    def edit(self):
        old = self.one_of(read_entries(self.lexicon))
        change = self.pick([{"usage": "forbidden"}, {"text": self.pick(_TARGETS)}, {"state": "proposed"}])
        terms = (*old.terms[:-1], replace(old.terms[-1], **change))
        curation.edit_entry(self.lexicon, replace(old, terms=terms), actor=self.pick(self.users))

    def remove(self):
        curation.remove_entries(self.lexicon, [self.one_of(read_entries(self.lexicon))], actor=None)

    def answer_a_proposal(self):
        proposed = self.one_of(one for one in read_entries(self.lexicon) if one.waiting)
        self.pick([approve_entries, decline_entries])(self.lexicon, [proposed], actor=None)

    def abandon_a_change(self):
        with ChangesetWriter(self.lexicon, "import", actor=None) as writer:
            writer.remove(list(read_entries(self.lexicon)))
            writer.save([entry(self.pick(_SOURCES), *_TARGETS)])
            assert_exact(self.lexicon)

    def assign(self):
        chosen = self.some_candidates(3)
        seen = {term: member.pk for term, member in assignees(self.lexicon, chosen).items()}
        assign(self.lexicon, chosen, self.pick([*self.lexicon.members.order_by("pk"), None]), seen)

    def give_back(self):
        release(self.one_of(self.lexicon.members.order_by("pk")))

    def change_a_role(self):
        self.lexicon.members.filter(user=self.pick(self.users)).update(role=self.pick([*Role, Role.REVIEWER]))

    def leave_and_return(self):
        self.lexicon.members.filter(user=(user := self.pick(self.users))).delete()
        self.lexicon.members.create(user=user, role=Role.REVIEWER)


_REVIEWING = ["decide", "decide", "decide_in_bulk", "reopen", "undo", "assign", "assign", "give_back"]
_CURATING = ["import_terms", "edit", "edit", "remove", "answer_a_proposal", "abandon_a_change"]
_MINING = ["mine", "mine", "fail_to_mine", "fail_to_mine", "retry_mining", "replace_a_corpus"]
_STEPS = [*_REVIEWING, *_CURATING, *_MINING, "change_a_role", "leave_and_return"]


@pytest.fixture
def team(lexicon, reviewer, curator):
    def begin(seed):
        team = Team(lexicon, [reviewer, curator], seed)
        create_field(lexicon, "Chips")
        for name, source, target in ("a", "ja", "zh"), ("b", "ja-JP", "zh"), ("c", "ja", "zh-TW"):
            team.publish(team.write_run(make_corpus(lexicon, name, source, target)))
        return team

    return begin


@pytest.fixture
def no_catching_up(monkeypatch):
    """A reader that finds counts behind would hide that a writer had left them so."""

    def refuse(lexicon):
        raise AssertionError("A reader had to count.")

    monkeypatch.setattr(counts, "catch_up", refuse)


@pytest.mark.parametrize("seed", [1, 2])
def test_every_change_moves_the_counts_on_exactly(lexicon, team, seed, no_catching_up):
    team, done, seen = team(seed), Counter(), set()
    for step in team.random.sample(_STEPS * 3, 3 * len(_STEPS)):
        with suppress(UserError):
            getattr(team, step)()
            done[step] += 1
        seen |= {group[3:6] for group in +assert_exact(lexicon)}
    assert len(set(_STEPS) - set(done)) <= 1
    assert seen >= {(True, False, False), (False, True, False), (False, False, True), (False, False, False)}


def test_a_reader_catches_up_with_writers_that_died_before_they_counted(lexicon, team, monkeypatch):
    team = team(3)
    monkeypatch.setattr(counts, "count_changeset", lambda changeset: None)
    for step in team.random.choices(_STEPS, k=48):
        with suppress(UserError):
            getattr(team, step)()
        if team.random.random() < 0.15:
            assert_exact(lexicon)
    assert_exact(lexicon)


def test_a_large_change_is_counted_after_its_transaction(
    lexicon, team, monkeypatch, django_capture_on_commit_callbacks
):
    team(4)
    monkeypatch.setattr(counts, "BATCH_SIZE", 3)
    with django_capture_on_commit_callbacks(execute=True):
        add(lexicon, *(entry(source, *_TARGETS[:2]) for source in _SOURCES))
        deciding.reject(lexicon, pair("電極", "罩"), actor=None)
        assert set(RunCounts.objects.values_list("changeset", flat=True)) == {0}
    assert set(RunCounts.objects.values_list("changeset", flat=True)) == {2}
    assert_exact(lexicon)


def test_new_rules_for_keys_are_counted_afresh(lexicon, team, reviewer, monkeypatch):
    team(5)
    add(lexicon, entry("蓋", "罩"))
    assign(lexicon, Candidate.objects.filter(source="ふた"), reviewer.memberships.get())
    before = assert_exact(lexicon)
    monkeypatch.setattr(languages, "KEY_VERSION", languages.KEY_VERSION + 1)
    for module in languages, key_recomputation:
        monkeypatch.setattr(module, "identity_key", lambda text, _: text.replace("ふた", "蓋").replace("罩子", "罩"))
    key_recomputation.recompute_keys()
    assert assert_exact(lexicon) != before


@pytest.mark.django_db(transaction=True)
def test_two_reviewers_a_miner_and_a_reader_at_once_leave_exact_counts(lexicon, team, tmp_path, monkeypatch):
    users = team(6).users
    monkeypatch.setattr(counts, "BATCH_SIZE", 3)  # So that bulk decisions are counted outside their transactions.

    def work(seed, steps):
        member, done = Team(Lexicon.objects.get(), [users[seed % 2]], seed), 0
        try:
            for step in member.random.choices(steps, k=16):
                with suppress(UserError):
                    kept(lexicon) if step == "read" else getattr(member, step)()
                    done += 1
            return done
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as threads:
        done = list(threads.map(work, range(4), [_REVIEWING, _REVIEWING, ["mine", "fail_to_mine"], ["read"]]))
    assert min(done) >= 6
    before = assert_exact(lexicon)

    write_backup(tmp_path / "backup.zip")
    call_command("flush", interactive=False)
    restore_backup(tmp_path / "backup.zip")
    assert assert_exact(lexicon) == before
    Team(lexicon, users, 0).import_terms()
    assert_exact(lexicon)


def test_real_runs_keep_the_counts_through_a_failure_a_withdrawal_a_purge_and_a_deletion(
    lexicon, corpus, reviewer, monkeypatch
):
    def broken(*arguments, **options):
        raise UserError("The disk is full.")

    ingest(corpus, JP, CN, mine=True)
    best = list(Candidate.objects.current().filter(validated=True, rank=1).order_by("-usefulness", "pair_hash"))
    decide(lexicon, best[:3], "accepted", actor=reviewer, in_bulk=True)
    decide(lexicon, best[3:6], "rejected", actor=reviewer, in_bulk=True, reason="Too general")
    assign(lexicon, best[6:9], reviewer.memberships.get())
    first = assert_exact(lexicon)
    with monkeypatch.context() as patch, suppress(UserError):
        patch.setitem(REGISTRY, "mining.publish", replace(registered("mining.publish"), function=broken))
        ingest(corpus, OTHER_JP, OTHER_CN, mine=True)
    assert assert_exact(lexicon) == first
    call_command("jobs", "--retry", lexicon.jobs.get(state="failed").pk)
    totals = [first.total(), assert_exact(lexicon).total()]
    earliest, *_, latest = corpus.documents.ready().order_by("pk")
    run_to_end(start_withdrawal(corpus, [latest], actor=None))
    totals.append(assert_exact(lexicon).total())
    assert totals[0] < totals[1] > totals[2] > 0
    assert RunCounts.objects.count() == 1
    purge(lexicon, earliest.number)
    assert assert_exact(lexicon).total() < totals[2]
    run_to_end(start_deletion(corpus, actor=None))
    assert not kept(lexicon) and not RunCounts.objects.exists()


def test_a_later_run_is_counted_from_the_rows_that_it_changed(lexicon, team, monkeypatch):
    team = team(7)
    monkeypatch.setattr(team.random, "random", lambda: 0.5)
    monkeypatch.setattr(counts, "_count_afresh", None)
    team.mine()
    assert kept(lexicon) == from_scratch(lexicon)


def test_the_queues_size_and_each_page_of_the_list_are_what_the_filters_give(lexicon, team, reviewer):
    team = team(8)
    for step in ["decide_in_bulk", "assign"] * 3 + ["mine", "decide_in_bulk"]:
        getattr(team, step)()
    assert 0 < Candidate.objects.filter(settled=True).count() < Candidate.objects.count()
    corpus = lexicon.corpora.first().pk
    for narrowed in {}, {"status": "validated"}, {"status": "candidate", "corpus": corpus}:
        for assigned in "", "me", "nobody", "anyone":
            filters = QueueFilter(narrowed | {"assigned": assigned}, lexicon, reviewer)
            assert kept_queue_size(filters) == waiting(filters).count()
    for asked in {}, {"corpus": corpus}, *({"review": one} for one in ("waiting", "approved", "rejected")), {"q": "罩"}:
        listing = Listing(filters := ListFilter(asked, lexicon, reviewer))
        paged = [one for start in range(0, len(listing), 7) for one in listing[start : start + 7]]
        assert paged == list(filters.candidates()) and len(paged) == len(listing)


@pytest.mark.parametrize("asked", [{"min_score": "0"}, {"max_frequency": "0"}, {"q": "電"}, {"disagrees": "on"}])
def test_no_kept_count_stands_in_for_a_filter_that_it_does_not_know(lexicon, corpus, reviewer, asked):
    publish_run(corpus, ("電極", "电极"), found("基板", "衬底"))
    assert kept_queue_size(QueueFilter(asked, lexicon, reviewer)) is None
