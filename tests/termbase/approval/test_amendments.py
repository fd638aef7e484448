"""Under a second approval, one person alone cannot change what an approved entry tells translators."""

from dataclasses import replace

import pytest
from django.urls import reverse

from lexicon.errors import UserError
from lexicon.termbase.approval.proposals import approve_entries, awaiting_approval, decline_entries
from lexicon.termbase.entries import curation
from lexicon.termbase.entries.bulk_edits import add_note, remove, replace_text, set_field, set_usage
from lexicon.termbase.entries.contexts import Context
from lexicon.termbase.entries.reading import get_entry, read_entries
from lexicon.termbase.history.undo import undo
from tests.corpora.building import add_pairs, make_corpus
from tests.corpora.ingesting import purge
from tests.termbase.building import add, entry

APPROVED = entry("基板", "衬底", "基片", definition="A wafer")
CHANGES = {
    "usage": (
        set_usage("forbidden", "zh", "基片"),
        [entry("基板", "衬底", ("基片", "forbidden"), definition="A wafer")],
    ),
    "definition": (lambda one: replace(one, definition="A board"), [replace(APPROVED, definition="A board")]),
    "respelling": (replace_text("基片", "基材"), [entry("基板", "衬底", "基材", definition="A wafer")]),
    "removal": (remove, []),
    "note": (add_note("Asked the client"), [replace(APPROVED, note="Asked the client")]),
    "field": (set_field("Chips"), [replace(APPROVED, field="Chips")]),
    "imported fields": (lambda one: replace(one, extras={"table": {"No.": "7"}}), None),
    "contexts": (lambda one: one.with_contexts(lambda _: (Context("基板を磨く。", "JP1"),)), None),
}


@pytest.fixture
def stored(lexicon):
    [stored] = add(lexicon, APPROVED)
    lexicon.second_approval = True
    lexicon.save()
    return stored


def in_force(lexicon):
    return list(read_entries(lexicon, approved_only=True))


def answer(settle, lexicon, actor):
    return settle(lexicon, list(read_entries(lexicon)), actor=actor)


@pytest.mark.parametrize("change", CHANGES)
def test_a_change_takes_effect_when_someone_else_approves_it(lexicon, stored, curator, reviewer, change):
    edit, result = CHANGES[change]
    result = [edit(APPROVED)] if result is None else result
    curation.edit_entries(lexicon, [stored.id], edit, actor=curator)
    assert (in_force(lexicon), awaiting_approval(lexicon).count()) == ([APPROVED], 1)
    assert curation.edit_entries(lexicon, [stored.id], edit, actor=curator) is None
    with pytest.raises(UserError, match="someone else"):
        answer(approve_entries, lexicon, curator)
    approval = answer(approve_entries, lexicon, reviewer)
    assert (in_force(lexicon), awaiting_approval(lexicon).count()) == (result, 0)
    assert undo(lexicon, approval, actor=reviewer).changeset.waiting == 1
    assert in_force(lexicon) == result
    answer(approve_entries, lexicon, curator)
    assert in_force(lexicon) == [APPROVED]
    if awaiting_approval(lexicon):
        answer(decline_entries, lexicon, reviewer)
    assert list(read_entries(lexicon)) == [APPROVED]


def test_each_person_approves_only_the_others_amendment(lexicon, stored, curator, reviewer):
    for change, actor in ("usage", curator), ("definition", reviewer):
        curation.edit_entries(lexicon, [stored.id], CHANGES[change][0], actor=actor)
    answer(approve_entries, lexicon, curator)
    assert in_force(lexicon) == CHANGES["definition"][1]
    assert [one.what for one in get_entry(lexicon, stored.id).amendments] == ["usage"]


def test_no_amendment_is_lost_to_a_later_one(lexicon, stored, curator, reviewer):
    for note, actor in ("One", curator), ("Two", curator), ("Three", reviewer):
        curation.edit_entries(lexicon, [stored.id], add_note(note), actor=actor)
    waiting = [(one.value, one.proposer) for one in get_entry(lexicon, stored.id).amendments]
    assert waiting == [("One\nTwo", curator.pk), ("Three", reviewer.pk)]


def test_an_amendment_follows_its_term_through_a_split_and_a_merge(lexicon, stored, curator):
    curation.edit_entries(lexicon, [stored.id], CHANGES["usage"][0], actor=curator)
    with pytest.raises(UserError, match="approved or declined first"):
        curation.split_entry(lexicon, get_entry(lexicon, stored.id), [("zh", "基片")], actor=curator)
    lexicon.second_approval = False
    lexicon.save()
    curation.split_entry(lexicon, get_entry(lexicon, stored.id), [("zh", "基片")], [("ja", "基板")], actor=curator)
    assert [len(one.amendments) for one in read_entries(lexicon)] == [0, 1]
    curation.merge_entries(lexicon, list(read_entries(lexicon)), actor=curator)
    assert [len(one.amendments) for one in read_entries(lexicon)] == [1]


def test_whoever_changes_the_usage_of_a_proposed_term_cannot_approve_it(lexicon, stored, curator, reviewer):
    [proposed] = add(lexicon, entry("膜", "膜"), actor=reviewer)
    curation.edit_entries(lexicon, [proposed.id], set_usage("forbidden", "zh"), actor=curator)
    with pytest.raises(UserError, match="someone else"):
        answer(approve_entries, lexicon, curator)
    answer(approve_entries, lexicon, reviewer)
    assert in_force(lexicon) == [APPROVED]  # The reviewer agreed to the usage, but cannot approve their own terms.
    answer(approve_entries, lexicon, curator)
    assert in_force(lexicon) == [APPROVED, entry("膜", ("膜", "forbidden"))]


def test_the_pages_show_an_amendment_as_text_and_a_purge_reaches_it(client, lexicon, stored, curator, reviewer):
    sentence = "<b>An unpublished sentence.</b>"
    curation.edit_entry(lexicon, replace(stored, definition=sentence), actor=curator)
    client.force_login(reviewer)
    for url in reverse("termbase:approvals", args=["acme"]), reverse("site:entry", args=["acme", stored.id]):
        text = client.get(url).text
        assert ("&lt;b&gt;An unpublished" in text, sentence in text, ">Approve</button>" in text) == (True, False, True)
    add_pairs(make_corpus(lexicon), [("An unpublished sentence.", "未公开的句子。")], number="JP1")
    purge(lexicon, "JP1")
    assert [one.value for one in get_entry(lexicon, stored.id).amendments] == ["<b>[purged].</b>"]
