"""What one person proposed takes effect, whole, when a second approves it."""

from dataclasses import replace

import pytest
from django.contrib.auth.models import User

from lexicon.errors import UserError
from lexicon.termbase.approval.proposals import approve_entries, count_waiting, decline_entries
from lexicon.termbase.entries import curation
from lexicon.termbase.entries.bulk_edits import add_note, replace_text
from lexicon.termbase.entries.reading import get_entry, read_entries
from lexicon.termbase.history.changesets import ChangesetWriter, Stale
from lexicon.termbase.history.undo import undo
from lexicon.termbase.models import Decision
from tests.termbase.building import add, contents, entry, last_change, pair
from tests.termbase.deciding import accept
from tests.termbase.pages import form_values, signed_in, submit, url


def approved(lexicon):
    return list(read_entries(lexicon, approved_only=True))


def approve_all(lexicon, actor):
    return approve_entries(lexicon, list(read_entries(lexicon)), actor=actor)


@pytest.mark.parametrize("ticked", [0, 1])
def test_a_merge_is_approved_or_declined_whole_through_either_entry(lexicon, curator, reviewer, switch_on, ticked):
    both = add(lexicon, entry("軸受", "轴承"), entry("ベアリング", "轴承", definition="It bears a shaft"))
    switch_on()
    for answer, result in (decline_entries, both), (approve_entries, [curation.merged(both)]):
        curation.merge_entries(lexicon, list(read_entries(lexicon)), actor=curator)
        assert approved(lexicon) == both
        answer(lexicon, [get_entry(lexicon, both[ticked].id)], actor=reviewer)
        assert list(read_entries(lexicon)) == result
    assert "This entry was merged into" in signed_in(reviewer).get(url("site:entry", both[1].id)).text
    undo(lexicon, last_change(lexicon), actor=reviewer)
    assert approved(lexicon) == result
    approve_all(lexicon, curator)
    assert approved(lexicon) == both


def test_half_of_a_colleagues_split_cannot_be_approved(lexicon, curator, reviewer, switch_on):
    [whole] = add(lexicon, entry("基板", "衬底", "基板"))
    switch_on()
    new = curation.split_entry(lexicon, whole, [("zh", "基板")], [("ja", "基板")], actor=reviewer, definition="A board")
    for spoil in (
        lambda: curation.remove_entries(lexicon, [new], actor=curator),
        lambda: curation.edit_entry(lexicon, replace(get_entry(lexicon, new.id), definition="Mine"), actor=curator),
    ):
        spoil()
        with pytest.raises(UserError, match="someone else"):
            approve_all(lexicon, curator)
    assert approved(lexicon) == [whole]


def test_the_undo_of_an_old_merge_waits_whole(lexicon, curator, reviewer, switch_on):
    both = add(lexicon, entry("軸受", "轴承"), entry("ベアリング", "轴承"))
    merge = curation.merge_entries(lexicon, both, actor=curator)
    switch_on()
    undo(lexicon, merge, actor=curator)
    assert approved(lexicon) == [curation.merged(both)]
    approve_entries(lexicon, [get_entry(lexicon, both[0].id)], actor=reviewer)
    assert list(read_entries(lexicon)) == both


def test_dropping_half_of_a_colleagues_respelling_takes_over_the_rest(lexicon, curator, reviewer, switch_on):
    [stored] = add(lexicon, entry("軸受", "轴成"))
    switch_on()
    curation.edit_entry(lexicon, replace(stored, terms=entry("軸受", "轴承").terms), actor=reviewer)
    waiting = get_entry(lexicon, stored.id)
    curation.edit_entry(lexicon, replace(waiting, terms=stored.terms), actor=curator)
    with pytest.raises(UserError, match="someone else"):
        approve_all(lexicon, curator)


def test_a_colleagues_bulk_edit_or_added_term_does_not_approve_ones_own_entry(lexicon, curator, reviewer, switch_on):
    switch_on()
    [own] = add(lexicon, entry("弁", "阀", definition="Mine alone"), actor=curator)
    accept(lexicon, pair("バルブ", "阀门"), concept=own.id, relation="synonym", actor=reviewer)
    curation.edit_entries(lexicon, [own.id], add_note("Seen in passing"), actor=reviewer)
    approve_all(lexicon, curator)
    assert approved(lexicon) == []
    approve_all(lexicon, reviewer)
    approve_all(lexicon, curator)
    assert contents(lexicon, approved_only=True) == [["弁", "阀", "バルブ", "阀门"]]


@pytest.mark.parametrize("undone", ["decline", "edit"])
def test_undoing_ones_answer_gives_the_proposal_back_to_its_author(lexicon, curator, reviewer, switch_on, undone):
    switch_on()
    [proposed] = add(lexicon, entry("弁", "阀"), actor=curator)
    if undone == "edit":
        curation.edit_entry(lexicon, replace(proposed, note="Or not"), actor=reviewer)
    else:
        decline_entries(lexicon, [proposed], actor=reviewer)
    assert not undo(lexicon, last_change(lexicon), actor=reviewer).changeset.waiting
    with pytest.raises(UserError, match="someone else"):
        approve_all(lexicon, curator)
    approve_all(lexicon, reviewer)
    assert approved(lexicon) == [entry("弁", "阀")]


def test_the_form_shows_what_waits_and_withdraws_what_is_changed_back(lexicon, curator, switch_on):
    [stored] = add(lexicon, entry("軸受", "轴承", "轴座", note="Old"))
    switch_on()
    client, address = signed_in(curator), url("edit_entry", stored.id)
    submit(client, address, note="New", definition="It bears", **{"terms-2-remove": "on"})
    shown = form_values(client.get(address))
    assert (shown["note"], shown["definition"], shown["terms-2-remove"]) == ("New", "It bears", "on")
    assert "nothing to change" in submit(client, address).text
    del shown["terms-2-remove"]
    client.post(address, shown | {"note": "Old"})
    assert [(one.what, one.value) for one in get_entry(lexicon, stored.id).amendments] == [("definition", "It bears")]


def test_a_fields_new_name_and_its_undo_each_wait(lexicon, curator, reviewer, switch_on):
    moving, _ = add(lexicon, entry("カム", "凸轮"), entry("軸受", "轴承", field="Machines"))
    switch_on()
    curation.edit_entry(lexicon, replace(moving, field="Machines"), actor=curator)
    mine, theirs = signed_in(curator), signed_in(reviewer)
    assert "Saved as a proposal" in submit(mine, url("field", lexicon.subject_fields.get().pk), name="機械").text
    assert "someone else must approve" in submit(mine, url("approvals"), "proposal").text
    assert ([one.field for one in approved(lexicon)], count_waiting(lexicon)) == (["", "Machines"], 2)
    submit(theirs, url("approvals"), "proposal")
    renaming = last_change(lexicon)
    approve_all(lexicon, reviewer)
    assert "Saved as a proposal" in submit(mine, url("undo", renaming.number)).text
    assert [one.field for one in approved(lexicon)] == ["機械", "機械"]
    opened = mine.get(url("approvals"))
    submit(theirs, url("approvals"), "proposal")
    assert "reviewer has answered" in mine.post(url("approvals"), form_values(opened, decline="")).text
    assert {one.field for one in approved(lexicon)} == {lexicon.subject_fields.get().name} == {"Machines"}


def test_a_write_that_began_before_the_setting_was_switched_on_is_refused(lexicon, curator, switch_on):
    with pytest.raises(Stale, match="switched on"), ChangesetWriter(lexicon, "import", actor=curator) as writer:
        writer.save([entry("弁", "阀")])
        switch_on()
        writer.publish()
    lexicon.second_approval = False  # As a request that read it earlier has it.
    add(lexicon, entry("弁", "阀"), actor=curator)
    assert approved(lexicon) == []


def test_a_proposal_stays_approvable_when_its_authors_account_is_deleted(lexicon, curator, reviewer, switch_on):
    switch_on()
    accept(lexicon, pair("弁", "阀"), actor=reviewer)
    User.objects.filter(pk=reviewer.pk).delete()
    approve_all(lexicon, curator)
    page = signed_in(curator).get(url("site:entry", approved(lexicon)[0].id)).text
    assert (page.count("reviewer, "), "Local curator" in page) == (2, False)


def test_declining_another_spelling_leaves_the_acceptance_of_the_approved_one(lexicon, curator, reviewer, switch_on):
    accept(lexicon, pair("LED素子", "LED元件"), actor=reviewer)
    switch_on()
    accept(lexicon, pair("LED素子", "发光元件"), actor=curator, relation="synonym")
    [stored] = read_entries(lexicon)
    curation.edit_entries(lexicon, [stored.id], replace_text("LED", "ＬＥＤ", "ja"), actor=curator)
    decline_entries(lexicon, list(read_entries(lexicon)), actor=reviewer)
    assert contents(lexicon) == [["LED素子", "LED元件"]]
    assert dict(Decision.objects.values_list("target", "verdict")) == {"LED元件": "accepted", "发光元件": "rejected"}


def test_a_reviewer_can_list_only_what_they_can_approve_and_stays_there(client, lexicon, curator, reviewer, switch_on):
    switch_on()
    add(lexicon, entry("軸", "轴"), actor=reviewer)
    [theirs] = add(lexicon, entry("弁", "阀"), actor=curator)
    client.force_login(reviewer)
    address = "/l/acme/approvals/?show=mine"
    assert [row[0].id for row in client.get(address).context["rows"]] == [theirs.id]
    assert client.post(address, {"entry": theirs.id}).url == address
    assert "Nothing is waiting for your approval" in client.get(address).text
    assert len(client.get("/l/acme/approvals/").context["rows"]) == 1
