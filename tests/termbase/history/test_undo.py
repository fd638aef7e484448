from dataclasses import replace

import pytest

from lexicon.access.models import Role
from lexicon.errors import UserError
from lexicon.termbase.entries.bulk_edits import set_field
from lexicon.termbase.entries.curation import edit_entries, edit_entry, merge_entries, split_entry
from lexicon.termbase.entries.reading import get_entry, read_entries
from lexicon.termbase.history.comparison import timeline
from lexicon.termbase.history.undo import may_undo, undo
from lexicon.termbase.models import Decision
from tests.termbase.building import add, contents, entry, last_change, pair
from tests.termbase.deciding import accept, decide_all, reject, reopen


def test_undoing_50_edits_of_which_2_were_edited_again_restores_48_and_lists_2(lexicon, curator, reviewer):
    ids = [one.id for one in add(lexicon, *(entry(f"語{n}", f"词{n}") for n in range(50)))]
    first = edit_entries(lexicon, ids, set_field("Chips"), actor=curator)
    for pk in ids[:2]:
        edit_entry(lexicon, replace(get_entry(lexicon, pk), note="checked"), actor=reviewer)
    result = undo(lexicon, first, actor=curator)
    assert (result.restored, [one.id for one in result.conflicts]) == (48, ids[:2])
    assert [one.field for one in read_entries(lexicon)] == ["Chips"] * 2 + [""] * 48
    assert timeline(lexicon, ids[-1])[0].changeset.undoes == first


def test_an_import_can_be_undone_and_the_undo_undone(lexicon):
    before = add(lexicon, entry("基板", "基板"), entry("膜", "膜"))
    imported = last_change(lexicon)
    undone = undo(lexicon, imported, actor=None).changeset
    assert contents(lexicon) == []
    with pytest.raises(UserError, match="undone already"):
        undo(lexicon, imported, actor=None)
    undo(lexicon, undone, actor=None)
    assert [(one.id, one) for one in read_entries(lexicon)] == [(one.id, one) for one in before]


def test_decisions_are_undone_one_after_another(lexicon):
    first = accept(lexicon, pair("基板", "基板"), actor=None)
    second = accept(lexicon, pair("基板", "衬底"), actor=None, relation="synonym")
    blocked = undo(lexicon, first, actor=None)
    assert (blocked.changeset, len(blocked.conflicts), Decision.objects.count()) == (None, 1, 2)
    undo(lexicon, second, actor=None)
    undo(lexicon, first, actor=None)
    assert (contents(lexicon), Decision.objects.count()) == ([], 0)


def test_undoing_a_bulk_decision_leaves_a_pair_that_was_decided_again(lexicon, reviewer):
    bulk = decide_all(lexicon, [pair("基板", "基板"), pair("膜", "膜")], "rejected", actor=None).changeset
    reopen(lexicon, Decision.objects.get(source="膜"), actor=reviewer)
    accept(lexicon, pair("膜", "膜"), actor=reviewer)
    result = undo(lexicon, bulk, actor=None)
    assert (result.verdicts, [str(one) for one in result.verdict_conflicts]) == (1, ["膜 → 膜"])
    assert Decision.objects.get().actor == reviewer


def test_undoing_a_reopening_never_puts_a_verdict_beside_a_newer_one(lexicon, reviewer):
    reject(lexicon, pair("膜", "膜"), actor=None)
    reopened = reopen(lexicon, Decision.objects.get(), actor=None)
    accepted = accept(lexicon, pair("膜", "膜"), actor=reviewer, field="Chips")
    assert undo(lexicon, reopened, actor=None).changeset is None
    undo(lexicon, accepted, actor=None)
    undo(lexicon, reopened, actor=None)
    assert Decision.objects.get().verdict == "rejected"


def test_a_merge_is_undone_whole(lexicon):
    both = add(lexicon, entry("基板", "基板"), entry("基板", "衬底"))
    undo(lexicon, merge_entries(lexicon, both, actor=None), actor=None)
    assert list(read_entries(lexicon)) == both


def test_half_a_split_is_never_undone_as_that_would_lose_terms(lexicon):
    [whole] = add(lexicon, entry("基板", "基板", "衬底"))
    split_entry(lexicon, whole, [("zh", "衬底")], [("ja", "基板")], actor=None)
    split = last_change(lexicon)
    edit_entry(lexicon, replace(get_entry(lexicon, whole.id), note="boards"), actor=None)
    assert undo(lexicon, split, actor=None).changeset is None
    assert contents(lexicon) == [["基板", "基板"], ["基板", "衬底"]]


def test_a_reviewer_may_undo_only_their_own_decisions(lexicon, reviewer, curator):
    own, other = (reject(lexicon, pair("膜", user.username), actor=user) for user in (reviewer, curator))
    assert [may_undo(changeset, reviewer, Role.REVIEWER) for changeset in (own, other)] == [True, False]
    assert may_undo(own, curator, Role.CURATOR)
    assert not may_undo(own, reviewer, Role.VIEWER)
