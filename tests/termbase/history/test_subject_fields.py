"""Subject fields through renamings, releases and undos."""

from dataclasses import replace

import pytest

from lexicon.errors import UserError
from lexicon.termbase.approval.proposals import approve_entries
from lexicon.termbase.entries.curation import edit_entry, remove_entries, restore_entry
from lexicon.termbase.entries.reading import get_entry, read_entries
from lexicon.termbase.history.field_names import field_as_of, field_names, renamed_since
from lexicon.termbase.history.releases import create_release
from lexicon.termbase.history.undo import undo
from lexicon.termbase.models import Decision
from lexicon.termbase.search import Filters, search
from lexicon.termbase.subject_fields import change_field, create_field, rename_field
from tests.termbase.building import add, entry, last_change, pair, texts
from tests.termbase.deciding import accept, reject, reopen


def names(lexicon):
    return list(lexicon.subject_fields.values_list("name", flat=True))


def test_a_release_is_searched_by_the_name_that_a_field_had_or_got_later(lexicon):
    add(lexicon, entry("基板", "衬底", field="Chips"), entry("弁", "阀", field="Valves"))
    number = create_release(lexicon, "Q1", actor=None).number
    for old, new in ("Chips", "ICs"), ("ICs", "半導体"):
        rename_field(lexicon, old, new, actor=None)
    for name in "Chips", "ICs", "半導体":
        assert texts(search(lexicon, "", Filters(field=name, as_of=number)).entries) == [["基板", "衬底"]]
    assert search(lexicon, "", Filters(field="Chips")).entries == []
    assert field_names(lexicon) == ["Valves", "半導体", "Chips"]
    rename_field(lexicon, "Valves", "Chips", actor=None)
    assert field_as_of(lexicon, "Chips", number) == "Chips"


def test_undoing_a_renaming_takes_later_entries_along_once(lexicon):
    add(lexicon, entry("基板", "衬底", field="Chips"))
    renaming = rename_field(lexicon, "Chips", "ICs", actor=None)
    add(lexicon, entry("膜", "膜", field="ICs"))
    undo(lexicon, renaming, actor=None)
    assert ([one.field for one in read_entries(lexicon)], names(lexicon)) == (["Chips", "Chips"], ["Chips"])
    with pytest.raises(UserError, match="no subject field named ICs"):
        undo(lexicon, renaming, actor=None)


def test_undoing_an_import_takes_away_the_fields_that_only_it_brought(lexicon):
    create_field(lexicon, "Older")
    [other] = add(lexicon, entry("弁", "阀"))
    add(lexicon, *(entry(f"語{name}", "词", field=name) for name in ("Older", "New", "Set up", "Used")))
    imported = last_change(lexicon)
    change_field(lexicon.subject_fields.get(name="Set up"), "Set up", "F16K", actor=None)
    edit_entry(lexicon, replace(other, field="Used"), actor=None)
    undone = undo(lexicon, imported, actor=None).changeset
    assert names(lexicon) == ["Older", "Set up", "Used"]
    undo(lexicon, undone, actor=None)
    assert "New" in names(lexicon)


def test_under_a_second_approval_the_fields_go_when_the_undo_is_approved(lexicon, curator, reviewer):
    add(lexicon, entry("弁", "阀", field="Valves"))
    lexicon.second_approval = True
    lexicon.save()
    undo(lexicon, last_change(lexicon), actor=curator)
    assert names(lexicon) == ["Valves"]
    approve_entries(lexicon, list(read_entries(lexicon)), actor=reviewer)
    assert names(lexicon) == []


def test_what_comes_back_after_a_renaming_is_in_the_renamed_field(lexicon):
    gone, edited = add(lexicon, entry("基板", "衬底", field="Chips"), entry("膜", "膜", field="Chips"))
    removal = remove_entries(lexicon, [gone], actor=None)
    edit_entry(lexicon, replace(edited, note="Later"), actor=None)
    reject(lexicon, pair("基板", "地板"), actor=None, field="Chips")
    reopening = reopen(lexicon, Decision.objects.get(), actor=None)
    acceptance = accept(lexicon, pair("電極", "电极"), actor=None, field="Chips")
    for old, new in ("Chips", "ICs"), ("ICs", "半導体"):
        rename_field(lexicon, old, new, actor=None)
    for changeset in removal, reopening, acceptance:
        assert undo(lexicon, changeset, actor=None).changeset
    restore_entry(lexicon, edited, get_entry(lexicon, edited.id).version, actor=None)
    assert list(read_entries(lexicon)) == [replace(one, field="半導体") for one in (gone, edited)]
    assert list(Decision.objects.values_list("target", "field")) == [("地板", "半導体")]
    assert names(lexicon) == ["半導体"]


def test_a_field_is_followed_when_two_swap_their_names(lexicon):
    add(lexicon, entry("基板", "衬底", field="A"), entry("弁", "阀", field="B"))
    for old, new in ("A", "Spare"), ("B", "A"), ("Spare", "B"):
        rename_field(lexicon, old, new, actor=None)
    assert renamed_since(lexicon, 1) == {"A": "B", "B": "A"}
