"""An export that has no ids comes back after the lexicon has moved on."""

from dataclasses import replace

import pytest

from lexicon.termbase.entries.curation import edit_entry, remove_entries
from lexicon.termbase.history.undo import undo
from tests.termbase.building import add, entry
from tests.termbase.exchange.importing import exported, listed, preview, statuses, take


@pytest.mark.parametrize(("format", "name"), [("tbx", "a.tbx"), ("multiterm", "a.xml"), ("omegat", "a.txt")])
def test_what_was_removed_since_comes_back_only_when_asked_for(lexicon, format, name):
    _, gone, noted, misspelt = add(
        lexicon, entry("基板", "衬底"), entry("軸受", "轴承"), entry("弁", "阀", note="Wrong"), entry("電局", "电极")
    )
    file = exported(lexicon, format=format)
    removal = remove_entries(lexicon, [gone], actor=None)
    edit_entry(lexicon, replace(noted, note=""), actor=None)
    edit_entry(lexicon, replace(misspelt, terms=entry("電極", "电极").terms), actor=None)
    plan = preview(lexicon, file, name)
    assert statuses(plan) == ["same", "conflicting", "conflicting", "conflicting"]
    assert str(plan.items[1].reason) == f"the entry was removed in change {removal.number}"
    assert take(lexicon, file, name) is None
    take(lexicon, file, name, conflicts="replace")
    assert "軸受 轴承" in listed(lexicon)


def test_an_undone_import_of_an_export_can_be_made_again(lexicon):
    undo(lexicon, take(lexicon, "ja,zh\n軸受,轴承\n"), actor=None)
    file = exported(lexicon, format="tbx", as_of="#1")
    undo(lexicon, take(lexicon, file, "a.tbx"), actor=None)
    assert statuses(preview(lexicon, file, "a.tbx")) == ["new"]


def test_a_glossary_from_elsewhere_may_add_what_was_once_removed(lexicon):
    [gone] = add(lexicon, entry("軸受", "轴承"))
    file = exported(lexicon, format="tbx").replace(b"Exported by Termloom", b"From the client")
    remove_entries(lexicon, [gone], actor=None)
    assert statuses(preview(lexicon, file, "a.tbx")) == ["new"]
