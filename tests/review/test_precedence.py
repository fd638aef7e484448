"""Nobody is overwritten: on the screen, in bulk and through the API."""

from dataclasses import replace

import pytest
from django.test import Client

from lexicon.mining.models import Candidate
from lexicon.review.assignments import AlreadyAssigned, assign, assignee_of
from lexicon.review.queue.settled import settle_run
from lexicon.review.queue.standing import Conditions, standings
from lexicon.termbase.administration.settings import change_settings
from lexicon.termbase.approval.proposals import approve_entries
from lexicon.termbase.entries import curation
from lexicon.termbase.entries.entry import EntryTerm
from lexicon.termbase.entries.reading import read_entries
from lexicon.termbase.history.undo import undo
from lexicon.termbase.models import Decision, SubjectField
from lexicon.termbase.subject_fields import create_field
from tests.review.building import Screen, candidate, publish_run, queued, words
from tests.site.furnishing import client_of
from tests.termbase import deciding
from tests.termbase.building import add, contents, entry, last_change, pair

_API = "/api/v1/lexicons/acme/decisions/"
_BULK = "/l/acme/queue/bulk/"


@pytest.fixture(autouse=True)
def run(lexicon, corpus):
    create_field(lexicon, "Chips", "H01L")
    create_field(lexicon, "Boards", "H05K")
    return publish_run(corpus, ("基板", "衬底"), ("基板", "底板"), ipc=" H01L21/02 H05K1/02")


def at(target, user):
    return Screen(Client(), user, f"pair={candidate(target).address}")


def verdicts():
    return list(Decision.objects.order_by("pk").values_list("actor_name", "verdict", "field"))


def post(user, **body):
    return client_of(user).post(_API, {"candidate": candidate("衬底").address, **body}, "application/json")


@pytest.mark.parametrize("actions", [("accept", "reject"), ("reject", "accept")])
@pytest.mark.parametrize("fields", [("Chips", ""), ("", "Chips"), ("Chips", "Boards")])
def test_the_second_reviewer_is_told_whatever_the_scopes_and_may_keep_both(reviewer, curator, actions, fields):
    first, second = at("衬底", reviewer), at("衬底", curator)
    first.press(actions[0], field=fields[0], reason="Wrong translation")
    second.press(actions[1], field=fields[1], reason="Too general")
    assert f"reviewer has already {actions[0]}ed 基板 → 衬底" in second.text and len(verdicts()) == 1
    second.click("Keep both")
    assert verdicts() == [("reviewer", f"{actions[0]}ed", fields[0]), ("curator", f"{actions[1]}ed", fields[1])]


def test_replacing_a_verdict_is_one_change_and_says_that_the_entry_stays(lexicon, reviewer, curator):
    first, second = at("衬底", reviewer), at("衬底", curator)
    first.press("accept")
    assert "Keep both" not in second.press("reject", reason="Too general").text
    assert "still has 基板 → 衬底" in second.click("Replace it with mine").text
    assert verdicts() == [("curator", "rejected", "")] and Decision.objects.get().reason == "Too general"
    assert "It stays in exports" in second.text and contents(lexicon, approved_only=True) == [["基板", "衬底"]]
    assert "rejected Still approved in entry" in words(client_of(curator).get("/l/acme/decisions/"))
    second.press("undo")
    assert verdicts() == [("reviewer", "accepted", "")]
    curation.remove_entries(lexicon, list(read_entries(lexicon)), actor=curator)
    assert "accepted No entry has it now" in words(client_of(curator).get("/l/acme/decisions/"))


def test_a_rejection_says_that_the_proposal_still_waits(lexicon, reviewer, curator):
    change_settings(lexicon, {"second_approval": True}, actor=curator)
    at("衬底", reviewer).press("accept")
    screen = at("衬底", curator).press("reject", reason="Too general").click("Replace it with mine")
    assert "It is a proposal until" in screen.text and contents(lexicon, approved_only=True) == []


def test_a_pair_whose_source_term_waits_is_not_shown_as_approved(lexicon, reviewer, curator):
    [stored] = add(lexicon, entry("サブストレート", "衬底"))
    change_settings(lexicon, {"second_approval": True}, actor=curator)
    curation.edit_entry(lexicon, replace(stored, terms=(*stored.terms, EntryTerm("ja", "基板"))), actor=curator)
    approved = Candidate.objects.filter(Conditions(lexicon).approved() | Conditions(lexicon).translated())
    assert at("衬底", curator).press("accept").response.context["proposed"] and not approved.exists()
    approve_entries(lexicon, list(read_entries(lexicon)), actor=reviewer)
    assert standings(lexicon, [candidate("衬底")])[0].listing == "approved" and approved.exists()


def test_a_choice_does_not_reach_a_verdict_that_came_after_the_question(lexicon, reviewer, curator):
    second = at("衬底", curator)
    deciding.reject(lexicon, pair("基板", "衬底"), actor=reviewer, field="Chips")
    second.press("accept")
    deciding.reject(lexicon, pair("基板", "衬底"), actor=reviewer, field="Boards")
    assert "for Boards" in second.click("Replace it with mine").text and len(verdicts()) == 2


def test_a_verdict_for_another_field_that_was_on_the_screen_raises_no_question(lexicon, reviewer, curator):
    deciding.reject(lexicon, pair("基板", "衬底"), actor=reviewer, field="Chips")
    assert "Accepted 基板 → 衬底" in at("衬底", curator).press("accept", field="Boards").text


def test_narrowing_a_rejection_to_one_field_returns_the_pair_to_the_others(lexicon, run, reviewer):
    deciding.reject(lexicon, pair("基板", "衬底"), actor=reviewer)
    settle_run(run)
    at("衬底", reviewer).press("reject", field="Chips", reason="Too general").click("Replace it with mine")
    assert queued(lexicon, reviewer, field="Boards") == ["衬底", "底板"]


def test_correcting_to_a_rejected_pair_asks_about_the_verdict_and_then_about_the_rival(lexicon, reviewer, curator):
    add(lexicon, entry("基板", "基板"))
    deciding.reject(lexicon, pair("基板", "基片"), actor=reviewer)
    screen = at("底板", curator).press("correct", source="基板", target="基片")
    assert "reviewer has already rejected 基板 → 基片" in screen.text
    screen.click("Replace it with mine").click("A synonym")
    assert contents(lexicon) == [["基板", "基板", "基片"]]
    assert verdicts() == [("curator", "accepted", ""), ("curator", "corrected", "")]


def test_correcting_to_an_accepted_pair_whose_entry_was_removed_makes_an_entry(lexicon, reviewer):
    at("衬底", reviewer).press("accept")
    curation.remove_entries(lexicon, list(read_entries(lexicon)), actor=None)
    assert "Corrected to 基板 → 衬底" in at("底板", reviewer).press("correct", source="基板", target="衬底").text
    assert contents(lexicon) == [["基板", "衬底"]]


def test_an_undo_leaves_the_entry_that_a_colleague_has_corrected_to(lexicon, reviewer, curator):
    first = at("衬底", reviewer).press("accept")
    second = at("底板", curator).press("correct", source="基板", target="衬底")
    assert "stays as they left it" in first.press("undo").text
    assert contents(lexicon) == [["基板", "衬底"]] and len(verdicts()) == 2
    second.press("undo")
    undo(lexicon, lexicon.changesets.get(kind="accept"), actor=reviewer)
    assert contents(lexicon) == verdicts() == []


def test_the_api_names_the_verdict_in_the_way_and_takes_a_choice(reviewer, curator):
    assert post(reviewer, verdict="accepted", field="Chips").status_code == 201
    rejection = {"verdict": "rejected", "reason": "Too general"}
    refusal = post(curator, **rejection, on_conflict="replace")
    assert (refusal.status_code, refusal.json()["decisions"]) == (409, [Decision.objects.get().pk])
    assert post(curator, **rejection, field="Boards", seen=[]).status_code == 409
    assert post(curator, **rejection, seen=refusal.json()["decisions"], on_conflict="keep").status_code == 201
    assert verdicts() == [("reviewer", "accepted", "Chips"), ("curator", "rejected", "")]


def test_the_api_and_the_screen_both_refuse_an_unknown_subject_field(reviewer):
    refusal = post(reviewer, verdict="accepted", field="Optics")
    body = {"candidates": [candidate("衬底").address], "verdict": "accepted", "field": "Optics"}
    assert refusal.status_code == client_of(reviewer).post(f"{_API}bulk/", body, "application/json").status_code == 400
    assert refusal.json()["detail"] in at("衬底", reviewer).press("accept", field="Optics").text
    assert SubjectField.objects.count() == 2 and verdicts() == []


def test_a_bulk_preview_shows_verdicts_for_other_fields_and_a_later_one_needs_a_new_preview(lexicon, reviewer, curator):
    client, url = client_of(curator), f"{_BULK}?field=Boards"
    form = {"action": "rejected", "reason": "Too general", "subject_field": "Boards", "limit": 10}
    page = client.post(url, form)
    deciding.accept(lexicon, pair("電極", "电极"), actor=reviewer)
    deciding.reject(lexicon, pair("基板", "衬底"), actor=reviewer, field="Chips")
    page = client.post(url, form | {"confirm": page.context["seal"]})
    assert "reviewer rejected this pair for Chips" in words(page) and len(verdicts()) == 2
    client.post(url, form | {"confirm": page.context["seal"]})
    assert last_change(lexicon).decided == 2


def test_the_second_of_two_who_assign_a_term_is_told_and_may_then_insist(reviewer, curator):
    first, second = at("衬底", reviewer), at("底板", curator)
    first.press("assign", member=reviewer.memberships.get().pk)
    assert "has been assigned to reviewer" in second.press("assign", member=curator.memberships.get().pk).text
    assert assignee_of(candidate("衬底")).user == reviewer
    second.press("assign", member=curator.memberships.get().pk)
    assert "has been assigned to curator" in first.press("assign", member="").text
    assert assignee_of(candidate("衬底")).user == curator


def test_whoever_decides_a_term_that_was_assigned_meanwhile_is_told(lexicon, reviewer, curator):
    screen = at("衬底", curator)
    assign(lexicon, [candidate("衬底")], reviewer.memberships.get())
    assert "has been assigned to reviewer" in screen.press("accept").text and verdicts() == []
    assert "Accepted" in screen.press("accept").text


def test_a_bulk_assignment_takes_a_term_only_from_someone_whom_the_preview_named(lexicon, reviewer, curator):
    client, url, member = client_of(curator), f"{_BULK}?assigned=anyone", curator.memberships.get()
    form = {"action": "assign", "member": member.pk, "limit": 10}
    page = client.post(url, form)
    assign(lexicon, [candidate("衬底")], reviewer.memberships.get())
    with pytest.raises(AlreadyAssigned):
        assign(lexicon, [candidate("衬底")], member)
    page = client.post(url, form | {"confirm": page.context["seal"]})
    assert "1 would be taken from someone 基板 reviewer" in words(page)
    client.post(url, form | {"confirm": page.context["seal"]})
    assert assignee_of(candidate("衬底")) == member


def test_terms_are_not_given_back_if_their_number_has_changed(lexicon, reviewer, curator):
    member = reviewer.memberships.get()
    assign(lexicon, [candidate("衬底")], member)
    page = client_of(curator).post(f"/l/acme/decisions/assignments/{member.pk}/release/", {"seen": 5}, follow=True)
    assert "has changed to 1" in words(page) and assignee_of(candidate("衬底")) == member


def test_a_decision_keeps_its_name_when_the_account_is_deleted_and_when_it_is_restored(lexicon, reviewer, curator):
    reviewer.first_name, reviewer.last_name = "Aiko", "Mori"
    deciding.reject(lexicon, pair("基板", "衬底"), actor=reviewer)
    reviewer.delete()
    undo(lexicon, deciding.reopen(lexicon, Decision.objects.get(), actor=curator), actor=curator)
    client = client_of(curator)
    assert "Aiko Mori" in words(client.get("/l/acme/decisions/"), "tbody")
    screen = at("衬底", curator).press("accept")
    assert "Aiko Mori has already rejected" in screen.text and "Aiko Mori rejected this pair" in screen.text
    [listed] = client.get(_API).json()["results"]
    assert listed["actor"] == listed["actor_name"] == "Aiko Mori"
