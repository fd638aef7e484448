from dataclasses import replace

import pytest

from lexicon.access.models import Member, Role
from lexicon.errors import UserError
from lexicon.termbase.entries import bulk_edits
from lexicon.termbase.entries.curation import (
    copy_entries,
    deprecate_entry,
    edit_entries,
    edit_entry,
    merge_entries,
    split_entry,
)
from lexicon.termbase.entries.reading import read_entries
from lexicon.termbase.history.changesets import Stale
from lexicon.termbase.history.undo import undo
from lexicon.termbase.models import Decision
from lexicon.termbase.subject_fields import change_field, create_field, delete_field, field_for_ipc, parse_prefixes
from tests.termbase.building import add, contents, entry, last_change, pair
from tests.termbase.deciding import reject


def test_a_merge_keeps_all_that_was_said_and_one_preferred_term(lexicon):
    both = add(lexicon, entry("基板", "基板", note="one"), entry("基板", "衬底", field="Chips", note="two"))
    merge_entries(lexicon, both, actor=None)
    [merged] = read_entries(lexicon)
    assert (merged.id, merged) == (both[0].id, entry("基板", "基板", "衬底", field="Chips", note="one\ntwo"))


def test_a_merge_of_an_entry_that_has_changed_is_refused(lexicon):
    both = add(lexicon, entry("基板", "基板"), entry("基板", "衬底"))
    edit_entry(lexicon, replace(both[1], note="new"), actor=None)
    with pytest.raises(Stale):
        merge_entries(lexicon, both, actor=None)


def test_a_split_shares_the_source_term_and_gives_each_half_a_preferred_translation(lexicon):
    [whole] = add(lexicon, entry("基板", "基板", "衬底"))
    split_entry(lexicon, whole, [("zh", "衬底")], [("ja", "基板")], actor=None, field="Chips")
    assert list(read_entries(lexicon)) == [entry("基板", "基板"), entry("基板", "衬底", field="Chips")]


@pytest.mark.parametrize("moved", [[], [("ja", "基板"), ("zh", "基板")]])
def test_a_split_must_move_something_and_leave_something(lexicon, moved):
    [whole] = add(lexicon, entry("基板", "基板"))
    with pytest.raises(UserError, match="at least one"):
        split_entry(lexicon, whole, moved, actor=None)


def test_deprecating_leaves_a_forbidden_term_forbidden(lexicon):
    deprecate_entry(lexicon, *add(lexicon, entry("酸化", "氧化", ("酸化", "forbidden"))), actor=None)
    assert [term.usage for term in next(read_entries(lexicon)).terms] == ["deprecated", "deprecated", "forbidden"]


@pytest.mark.parametrize(
    ("edit", "expected"),
    [
        (bulk_edits.set_field("Chips"), [entry("基板", "基板", "衬底", field="Chips")]),
        (bulk_edits.add_note("Client A"), [entry("基板", "基板", "衬底", note="Client A")]),
        (bulk_edits.set_usage("forbidden", "zh", "基板"), [entry("基板", ("基板", "forbidden"), "衬底")]),
        (bulk_edits.replace_text("基", "底", "zh"), [entry("基板", "底板", "衬底")]),
        (bulk_edits.replace_text("衬底", "基板"), [entry("基板", "基板", "衬底")]),
        (bulk_edits.remove, []),
    ],
)
def test_a_bulk_edit_changes_only_what_it_names(lexicon, edit, expected):
    chosen, other = add(lexicon, entry("基板", "基板", "衬底"), entry("基材", "基板"))
    edit_entries(lexicon, [chosen.id], edit, actor=None)
    assert list(read_entries(lexicon)) == [*expected, other]


def test_copying_needs_both_lexicons_skips_what_is_there_and_does_not_name_the_source(lexicon, curator, outsider):
    elsewhere = outsider.memberships.get().lexicon
    create_field(lexicon, "Chips", "H01L")
    ids = [one.id for one in add(lexicon, entry("基板", "衬底", field="Chips"), entry("センサ", "传感器"))]
    add(elsewhere, entry("センサー", "传感器", "感应器"))
    member = Member.objects.create(lexicon=elsewhere, user=curator, role=Role.REVIEWER)
    with pytest.raises(UserError, match="that you curate"):
        copy_entries(lexicon, ids, elsewhere, actor=curator)
    member.role = Role.CURATOR
    member.save()
    assert "Acme" not in str(copy_entries(lexicon, ids, elsewhere, actor=curator).origin)
    assert copy_entries(lexicon, ids, elsewhere, actor=curator) is None
    assert contents(elsewhere) == [["センサー", "传感器", "感应器"], ["基板", "衬底"]]
    assert elsewhere.subject_fields.get().ipc_prefixes == ["H01L"]


def test_ipc_prefixes_are_read_as_people_type_them():
    assert parse_prefixes("h01l 21/, Ｇ０３Ｆ; H10 B\nH01L21/") == ["H01L21/", "G03F", "H10", "B"]
    with pytest.raises(UserError, match="'CHIPS' is not the start of an IPC class"):
        parse_prefixes("H01L chips")


def test_the_longest_prefix_decides_a_patents_field(lexicon):
    wide, narrow = create_field(lexicon, "Electrics", "H"), create_field(lexicon, "Chips", "H01L 21")
    assert [field_for_ipc(lexicon, classes) for classes in (["A61K 9/00", "H01L 21/02"], ["H05K 1/00"], ["A01B"])] == [
        narrow,
        wide,
        None,
    ]


def test_renaming_a_field_moves_entries_and_decisions_leaves_the_past_and_can_be_undone(lexicon):
    field = create_field(lexicon, "Chips", "H01L")
    add(lexicon, entry("基板", "衬底", field="Chips"))
    reject(lexicon, pair("基板", "基板"), actor=None, field="Chips")

    def names(as_of=None):
        return next(read_entries(lexicon, as_of=as_of)).field, Decision.history.as_of(lexicon, as_of).get().field

    change_field(field, "Semiconductors", "H01L", actor=None)
    assert (names(), names(2)) == (("Semiconductors",) * 2, ("Chips",) * 2)
    undo(lexicon, last_change(lexicon), actor=None)
    assert names() == ("Chips",) * 2
    assert list(lexicon.subject_fields.values_list("pk", "name")) == [(field.pk, "Chips")]


def test_a_field_in_use_cannot_be_deleted(lexicon):
    add(lexicon, entry("基板", "衬底", field="Chips"))
    with pytest.raises(UserError, match="still has entries"):
        delete_field(lexicon.subject_fields.get())
