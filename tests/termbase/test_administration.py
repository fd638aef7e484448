"""Settings and members: their history, and the end of the second approval."""

import pytest
from django.contrib.auth.models import User

from lexicon.access.members import invite
from lexicon.access.models import Lexicon, Member, Role
from tests.termbase.building import last_change
from tests.termbase.pages import form_values, signed_in, submit, url

SETTINGS = "/l/acme/settings/"
OFF = {"name": "Acme"}
ON = OFF | {"second_approval": "on"}


def is_on():
    return Lexicon.objects.get(slug="acme").second_approval


def recorded(lexicon):
    return [
        (one.actor_name, *change) for one in lexicon.changesets.order_by("number") for change in one.setting_changes
    ]


@pytest.fixture
def root(db):
    return User.objects.create_superuser("root")


def test_the_history_shows_changes_of_settings_and_members_under_names_that_outlive_accounts(
    lexicon, curator, viewer, outsider
):
    client = signed_in(curator)
    client.post(SETTINGS, OFF | {"stop_list": "本発明\r\n図"})
    client.post(SETTINGS, ON | {"stop_list": "図\r\n実施例", "description": "<b>KK</b>"})
    signed_in(outsider).post(f"/join/{invite(lexicon, Role.VIEWER, actor=curator)}/")
    client.post(url("site:member", viewer.memberships.get().pk), {"role": Role.CURATOR.value})
    client.post(url("site:member", curator.memberships.get().pk), {"remove": ""})
    curator.delete()
    assert recorded(lexicon) == [
        ("curator", "stop_list", "", "本発明, 図"),
        ("curator", "description", "", "<b>KK</b>"),
        ("curator", "second_approval", "off", "on"),
        ("curator", "stop_list", "本発明", "実施例"),
        ("outsider", "outsider", "", "viewer"),
        ("curator", "viewer", "viewer", "curator"),
        ("curator", "curator", "curator", ""),
    ]
    client = signed_in(viewer)
    history = client.get(url("history")).text
    assert "Second approval: <del>off</del> → <ins>on</ins>" in history and "&lt;b&gt;KK" in history
    assert "Invited by curator" in history and "Undo" not in client.get(url("changeset", 2)).text
    assert client.post(url("undo", 2), {"reason": ""}).status_code == 403


def test_whoever_is_alone_can_switch_the_second_approval_off(lexicon, curator, viewer):
    client = signed_in(curator)
    client.post(SETTINGS, ON)
    client.post(url("site:member", viewer.memberships.get().pk), {"remove": ""})
    client.post(SETTINGS, OFF)
    assert not is_on()


@pytest.mark.parametrize("second", ["reviewer", "root"])
def test_anyone_else_who_could_approve_must_agree(request, lexicon, curator, second):
    client, other = signed_in(curator), signed_in(request.getfixturevalue(second))
    client.post(SETTINGS, ON)
    for _ in range(2):
        assert "stays on until someone else agrees" in client.post(SETTINGS, OFF, follow=True).text
    submit(other, url("approvals"), decline="")
    assert is_on()
    client.post(SETTINGS, OFF)
    submit(other, url("approvals"))
    assert (is_on(), last_change(lexicon).actor_name, last_change(lexicon).answers.actor) == (False, second, curator)


@pytest.mark.parametrize("way", ["demote", "remove", "inline", "deactivate", "delete", "delete many"])
def test_putting_the_other_approvers_out_does_not_make_one_alone(lexicon, reviewer, root, way):
    client, member = signed_in(root), reviewer.memberships.get()
    client.post(SETTINGS, ON)
    account = f"/admin/auth/user/{reviewer.pk}/"
    joined = {"username": "reviewer", "date_joined_0": "2026-01-01", "date_joined_1": "00:00"}
    row = {"id": member.pk, "lexicon": lexicon.pk, "user": reviewer.pk, "role": member.role, "DELETE": "on"}
    inline = {"members-TOTAL_FORMS": 1, "members-INITIAL_FORMS": 1, **{f"members-0-{k}": v for k, v in row.items()}}
    address, values = {
        "demote": (url("site:member", member.pk), {"role": Role.VIEWER.value}),
        "remove": (url("site:member", member.pk), {"remove": ""}),
        "inline": (f"/admin/access/lexicon/{lexicon.pk}/change/", {"name": "Acme", "slug": "acme", **inline}),
        "deactivate": (f"{account}change/", joined | {"memberships-TOTAL_FORMS": 0, "memberships-INITIAL_FORMS": 0}),
        "delete": (f"{account}delete/", {"post": "yes"}),
        "delete many": ("/admin/auth/user/", {"action": "delete_selected", "_selected_action": reviewer.pk, "post": 1}),
    }[way]
    assert client.post(address, values).status_code == 302
    assert recorded(lexicon)[-1][:3] == ("root", "reviewer", "reviewer")
    client.post(SETTINGS, OFF)
    assert is_on()


def test_one_is_alone_once_the_colleague_has_left_of_their_own_accord(lexicon, curator, reviewer):
    Member.objects.update(role=Role.CURATOR)
    client = signed_in(curator)
    client.post(SETTINGS, ON)
    client.post(SETTINGS, OFF)
    signed_in(reviewer).post(url("site:member", reviewer.memberships.get().pk), {"remove": ""})
    client.post(SETTINGS, OFF)
    assert not is_on() and "Nothing is waiting" in client.get(url("approvals")).text


def test_two_curators_do_not_overwrite_each_others_settings_or_roles(lexicon, curator, viewer, root):
    mine, theirs = signed_in(curator), signed_in(root)
    opened, member = mine.get(SETTINGS), url("site:member", viewer.memberships.get().pk)
    submit(theirs, SETTINGS, description="Theirs")
    refused = mine.post(SETTINGS, form_values(opened, stop_list="図"))
    assert (refused.status_code, "<ins>Theirs</ins>" in refused.text) == (409, True)
    mine.post(SETTINGS, form_values(refused))
    assert Lexicon.objects.get().stop_list == "図"

    theirs.post(member, {"role": Role.CURATOR.value})
    late = {"role": Role.REVIEWER.value, "seen": Role.VIEWER.value}
    assert "someone else has made viewer a curator" in mine.post(member, late, follow=True).text
    assert viewer.memberships.get().role == Role.CURATOR
    theirs.post(member, {"remove": ""})
    assert "Someone else has removed that member" in mine.post(member, late, follow=True).text
