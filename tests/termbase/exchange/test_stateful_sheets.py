"""An unedited export, imported after any later changes and in any conflict mode, changes nothing."""

import re
from contextlib import suppress
from dataclasses import replace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test

from lexicon.errors import UserError
from lexicon.operations.purge.tables import MARK
from lexicon.termbase.entries import curation
from lexicon.termbase.entries.contexts import Context
from lexicon.termbase.entries.entry import Entry, EntryTerm
from lexicon.termbase.entries.reading import latest_changeset, read_entries
from lexicon.termbase.exchange.plans import OnConflict
from lexicon.termbase.history.changesets import ChangesetWriter, Kind
from lexicon.termbase.history.undo import undo
from lexicon.termbase.models import Term
from lexicon.termbase.subject_fields import change_field
from tests.corpora.building import add_pairs, make_corpus
from tests.termbase.exchange.importing import exported, preview

SENTENCE = "この基板は極めて特殊な形状を有する。"
PLACES = st.integers(0, 20)


def terms(language, texts, contexts, least):
    one = st.builds(
        EntryTerm,
        st.just(language),
        st.sampled_from(texts),
        st.sampled_from(["", "preferred", "forbidden"]),
        st.sampled_from(["", "=two\nlines", f"See {SENTENCE}"]),
        st.just(""),
        st.lists(st.sampled_from(contexts), max_size=2, unique=True).map(tuple),
        st.sampled_from(["approved", "approved", "proposed"]),
        st.sampled_from([{}, {"table": {"Client": "Acme"}}]),
    )
    return st.lists(one, min_size=least, max_size=2, unique_by=lambda term: term.text)


@pytest.mark.one_database
def test_an_unedited_sheet_changes_nothing(lexicon, client, curator):
    corpus = make_corpus(lexicon)
    add_pairs(corpus, [("基板を洗う。", "清洗衬底。")])
    document = corpus.documents.first()
    contexts = [Context("基板を洗う。", document.number, origin=document.pk), Context(SENTENCE)]
    entries = st.builds(
        lambda ja, zh, en, field, definition: Entry((*ja, *zh, *en), field, definition),
        terms("ja", ["基板", "膜", "上側、下側"], contexts, 1),
        terms("zh", ["基板", "衬底", "同上", "膜（CVD）"], contexts, 1),
        terms("en", ["film", "a; b"], contexts, 0),
        st.sampled_from(["", "Chips"]),
        st.sampled_from(["", "A plate."]),
    )
    selections = st.fixed_dictionaries(
        {
            "format": st.sampled_from(["csv", "tsv"]),
            "state": st.sampled_from(["approved", "all"]),
            "languages": st.sampled_from([(), ("zh", "ja")]),
        }
    )
    client.force_login(curator)

    class Team(RuleBasedStateMachine):
        def __init__(self):
            super().__init__()
            self.start = transaction.savepoint()
            self.sheets = []

        def pick(self, place):
            found = list(read_entries(lexicon))
            return found[place % len(found)]

        @initialize(first=st.lists(entries, min_size=3, max_size=4), selection=selections)
        def begin(self, first, selection):
            curation.write_entries(lexicon, first, actor=None)
            self.export(selection)

        @rule(selection=selections)
        def export(self, selection):
            sheet = exported(lexicon, **selection)
            if "termloom_id" in sheet:
                # Release 0.1.0 wrote no checksums.
                self.sheets += [sheet, re.sub(r"\.[0-9a-f]{8}\b", "", sheet)]

        @rule(place=PLACES, new=entries, action=st.sampled_from(["edit", "remove", "merge", "split"]))
        def curate(self, place, new, action):
            curation.create_entry(lexicon, new, actor=None)
            old = self.pick(place)
            with suppress(UserError):
                if action == "edit":
                    curation.edit_entry(lexicon, replace(new, id=old.id, version=old.version), actor=None)
                elif action == "remove":
                    curation.remove_entries(lexicon, [old], actor=None)
                elif action == "merge":
                    curation.merge_entries(lexicon, [old, self.pick(place + 1)], actor=None)
                else:
                    curation.split_entry(lexicon, old, [old.terms[-1].spelling], actor=None)

        @rule(back=st.integers(0, 3))
        def undo(self, back):
            with suppress(UserError):
                undo(lexicon, lexicon.changesets.get(number=max(latest_changeset(lexicon) - back, 1)), actor=None)

        @rule()
        def rename_a_field(self):
            for field in lexicon.subject_fields.all()[:1]:
                with suppress(UserError):
                    change_field(field, field.name + "s", "", actor=None)

        @rule(unpublished=st.booleans())
        def mark_the_corpus(self, unpublished):
            lexicon.corpora.update(unpublished=unpublished)

        @rule()
        def purge(self):
            # What a purge leaves in the termbase, without the seconds that its job takes.
            for term in Term.history.all():
                contexts = [context for context in term.contexts if context["text"] != SENTENCE]
                Term.history.filter(pk=term.pk).update(contexts=contexts, note=term.note.replace(SENTENCE, MARK))
            with ChangesetWriter(lexicon, Kind.PURGE, actor=None) as writer:
                writer.publish(even_if_empty=True)

        @rule(place=PLACES, conflicts=st.sampled_from(OnConflict.values), proposed=st.booleans())
        def take_back(self, place, conflicts, proposed):
            for sheet in self.sheets[place % len(self.sheets) :][:2] if self.sheets else ():
                plan = preview(lexicon, sheet, conflicts=conflicts, proposed=proposed)
                assert (plan.writes, {item.status for item in plan.items}) == ([], {"same"})

        def teardown(self):
            try:
                before = latest_changeset(lexicon)
                for sheet in self.sheets[:2]:
                    address = client.post("/l/acme/import/", {"file": SimpleUploadedFile("a.csv", sheet.encode())}).url
                    assert client.post(f"{address}&conflicts=replace").url == "/l/acme/import/"
                assert latest_changeset(lexicon) == before
            finally:
                transaction.savepoint_rollback(self.start)

    run_state_machine_as_test(Team, settings=settings(max_examples=8, stateful_step_count=12))
