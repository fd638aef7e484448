"""A spreadsheet goes to a client and comes back."""

from dataclasses import replace

import pytest

from lexicon.termbase.entries.contexts import Context
from lexicon.termbase.entries.curation import create_entry, edit_entry, remove_entries
from lexicon.termbase.entries.entry import Entry, EntryTerm
from lexicon.termbase.entries.reading import read_entries
from tests.corpora.building import make_corpus
from tests.termbase.exchange.importing import exported, listed, preview, statuses, take


@pytest.fixture
def sheet(lexicon):
    take(lexicon, "ja,zh,note\n基板,基板,old\n電極,电极,\n")
    return exported(lexicon)


def edit_first(lexicon):
    edit_entry(lexicon, replace(next(read_entries(lexicon)), definition="ours"), actor=None)


def test_a_corrected_term_changes_its_entry_once(lexicon, sheet):
    sheet = sheet.replace("基板,基板", "基板,衬底")
    assert statuses(preview(lexicon, sheet)) == ["changed", "same"]
    take(lexicon, sheet)
    assert listed(lexicon) == ["基板 衬底", "電極 电极"]
    assert next(read_entries(lexicon)).terms[1].note == "old"
    assert statuses(preview(lexicon, sheet)) == ["same", "same"]


def test_rows_can_be_added_and_cells_cleared_but_a_missing_row_removes_nothing(lexicon, sheet):
    header, first, _ = sheet.splitlines()
    take(lexicon, "\n".join([header, first.replace("old", ""), "基板,底板,forbidden", "軸,轴"]))
    assert listed(lexicon) == ["基板 基板 底板", "電極 电极", "軸 轴"]
    assert [(term.usage, term.note) for term in next(read_entries(lexicon)).terms[1:]] == [("", ""), ("forbidden", "")]


def test_an_entry_changed_in_the_meantime_is_a_conflict(lexicon, sheet):
    edit_first(lexicon)
    sheet = sheet.replace("基板,基板", "基板,衬底")
    assert statuses(preview(lexicon, sheet)) == ["conflicting", "same"]
    assert take(lexicon, sheet) is None
    take(lexicon, sheet, conflicts="replace")
    assert (listed(lexicon)[0], next(read_entries(lexicon)).definition) == ("基板 衬底", "ours")


def test_a_row_that_the_client_left_alone_does_not_undo_a_later_change(lexicon, sheet):
    edit_first(lexicon)
    assert take(lexicon, sheet, conflicts="replace") is None


def test_an_entry_removed_in_the_meantime_is_a_conflict(lexicon, sheet):
    remove_entries(lexicon, [next(read_entries(lexicon))], actor=None)
    assert "removed after the export" in preview(lexicon, sheet).items[0].reason
    take(lexicon, sheet, conflicts="replace")
    assert listed(lexicon) == ["基板 基板", "電極 电极"]


def test_what_the_sheet_never_showed_is_left_alone(lexicon):
    secret = Context("秘密の文", "JP1", make_corpus(lexicon, unpublished=True).pk)
    terms = EntryTerm("ja", "基板", contexts=(secret, Context("公開の文"))), EntryTerm("zh", "基板")
    hidden = EntryTerm("zh", "底板", state="proposed"), EntryTerm("en", "substrate")
    before = create_entry(lexicon, Entry(terms + hidden, extras={"tbx": {"id": "c1"}}), actor=None)
    take(lexicon, exported(lexicon, languages=("ja", "zh")).replace("基板,基板", "基板,衬底"))
    assert next(read_entries(lexicon)) == replace(before, terms=(terms[0], EntryTerm("zh", "衬底"), *hidden))


def test_the_ids_of_another_lexicon_name_none_of_this_ones_entries(lexicon, sheet, outsider):
    other = outsider.memberships.get().lexicon
    take(other, "ja,zh\n軸,轴\n")
    take(other, sheet.replace("基板,基板", "基板,衬底"))
    assert listed(other) == ["軸 轴", "基板 衬底", "電極 电极"]
    assert listed(lexicon) == ["基板 基板", "電極 电极"]
