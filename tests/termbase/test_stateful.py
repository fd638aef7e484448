"""Whatever is done to a lexicon, each past moment reads as it did then."""

from contextlib import suppress
from dataclasses import replace

import pytest
from django.db import transaction
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from lexicon.errors import UserError
from lexicon.termbase.entries import curation
from lexicon.termbase.entries.reading import latest_changeset, read_entries
from lexicon.termbase.history.changesets import ChangesetWriter
from lexicon.termbase.history.comparison import compare, load_changes
from lexicon.termbase.history.undo import undo
from lexicon.termbase.models import Decision, Term
from lexicon.termbase.search import search
from tests.termbase import deciding
from tests.termbase.building import entry, pair

pytestmark = pytest.mark.one_database

SOURCES = st.sampled_from(["基板", "膜"])
TARGETS = st.sampled_from(["基板", "衬底", "薄膜"])
ENTRIES = st.builds(
    lambda source, targets, field: entry(source, *targets, field=field),
    SOURCES,
    st.lists(TARGETS, min_size=1, unique=True),
    st.sampled_from(["", "Chips"]),
)
PLACES = st.integers(0, 50)


def test_the_lexicon_as_of_each_past_moment_equals_what_it_was_then(lexicon):
    def state(as_of=None):
        verdicts = Decision.history.as_of(lexicon, as_of).values_list("source", "target", "verdict")
        return {one.id: one for one in read_entries(lexicon, as_of=as_of)}, sorted(verdicts)

    class Curators(RuleBasedStateMachine):
        def __init__(self):
            super().__init__()
            self.start = transaction.savepoint()
            self.moments = {0: ({}, [])}

        @property
        def entries(self):
            return self.moments[max(self.moments)][0]

        def pick(self, place):
            return list(self.entries.values())[place % len(self.entries)]

        @initialize(entries=st.lists(ENTRIES, min_size=2, max_size=3))
        def begin(self, entries):
            curation.write_entries(lexicon, entries, actor=None)

        @rule(new=ENTRIES)
        def create(self, new):
            made = curation.create_entry(lexicon, new, actor=None)
            assert state()[0] == self.entries | {made.id: new}

        @precondition(lambda self: self.entries)
        @rule(place=PLACES, new=ENTRIES)
        def edit(self, place, new):
            old = self.pick(place)
            curation.edit_entry(lexicon, replace(new, id=old.id, version=old.version), actor=None)
            assert state()[0] == self.entries | {old.id: new}

        @precondition(lambda self: self.entries)
        @rule(place=PLACES)
        def remove(self, place):
            curation.remove_entries(lexicon, [self.pick(place)], actor=None)

        @precondition(lambda self: len(self.entries) > 1)
        @rule(place=PLACES)
        def merge(self, place):
            both = [self.pick(place), self.pick(place + 1)]
            curation.merge_entries(lexicon, both, actor=None)
            assert {t.spelling for t in state()[0][both[0].id].terms} == {t.spelling for e in both for t in e.terms}

        @precondition(lambda self: self.entries)
        @rule(place=PLACES)
        def split(self, place):
            whole = self.pick(place)
            if len(whole.terms) > 1:
                curation.split_entry(lexicon, whole, [whole.terms[-1].spelling], [whole.terms[0].spelling], actor=None)

        @rule(source=SOURCES, translation=TARGETS, relation=st.sampled_from(["synonym", "concept", None]))
        def decide(self, source, translation, relation):
            with suppress(deciding.AlreadyDecided, deciding.RivalFound):
                if relation:
                    deciding.accept(lexicon, pair(source, translation), actor=None, relation=relation)
                else:
                    deciding.reject(lexicon, pair(source, translation), actor=None)

        @precondition(lambda self: self.entries)
        @rule(place=PLACES, new=ENTRIES)
        def abandon_a_draft(self, place, new):
            with ChangesetWriter(lexicon, "import", actor=None) as writer:
                writer.save([new, replace(self.pick(place), note="never published")])

        @rule(back=st.integers(0, 4))
        def undo(self, back):
            latest = max(self.moments)
            number = max(latest - back, 1)
            try:
                result = undo(lexicon, lexicon.changesets.get(number=number), actor=None)
            except UserError:
                assert number < latest
                return
            if number == latest:
                assert state() == self.moments[number - 1]
            now = state()[0]
            assert all(now.get(one.id) == self.entries.get(one.id) for one in result.conflicts)

        @invariant()
        def remember(self):
            now = state()
            assert self.moments.setdefault(latest_changeset(lexicon), now) == now
            assert Term.objects.count() == sum(len(one.terms) for one in now[0].values())
            assert len({verdict[:2] for verdict in now[1]}) == len(now[1])

        def teardown(self):
            try:
                assert {number: state(number) for number in self.moments} == self.moments
                assert search(lexicon).total == len(self.entries)
                middle = max(self.moments) // 2
                rebuilt, comparison = dict(self.moments[middle][0]), compare(lexicon, middle)
                for change in load_changes(lexicon, comparison.added + comparison.changed + comparison.removed):
                    assert rebuilt.get(change.entry.id) == change.before
                    rebuilt[change.entry.id] = change.after
                assert {pk: one for pk, one in rebuilt.items() if one} == self.entries
            finally:
                transaction.savepoint_rollback(self.start)

    run_state_machine_as_test(Curators, settings=settings(max_examples=15, stateful_step_count=15))
