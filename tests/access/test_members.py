from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.test import Client
from django.utils import timezone

from lexicon.access.lexicons import role_of
from lexicon.access.members import accept_invitation, change_role, invite, open_invitation, remove_member
from lexicon.access.models import Invitation, Role
from lexicon.errors import UserError

_ACCOUNT = {"username": "newcomer", "password1": "plum blossom 1984", "password2": "plum blossom 1984"}


def test_a_link_lets_one_newcomer_make_an_account_and_join(lexicon, curator, client):
    client.force_login(curator)
    link = client.post("/l/acme/members/", {"role": Role.REVIEWER.value}, follow=True).context["secret"]
    assert link.split("/")[-2] not in str(Invitation.objects.values().get())
    page = Client().post(link, _ACCOUNT, follow=True)
    assert "You are a reviewer of Acme" in page.text
    assert role_of(User.objects.get(username="newcomer"), lexicon) == Role.REVIEWER
    assert Client().post(link, _ACCOUNT | {"username": "second"}).status_code == 404


def test_opening_a_link_uses_nothing_up_until_one_joins(lexicon, outsider, client):
    url = f"/join/{invite(lexicon, Role.VIEWER, actor=None)}/"
    client.force_login(outsider)
    assert "Join as outsider" in client.get(url).text and role_of(outsider, lexicon) is None
    client.post(url)
    assert role_of(outsider, lexicon) == Role.VIEWER


@pytest.mark.parametrize("fault", [{"password2": "other"}, {"username": "Curator"}, {"email": "CURATOR@example.com"}])
def test_a_refused_account_leaves_the_link_open(lexicon, curator, client, fault):
    token = invite(lexicon, Role.VIEWER, actor=curator)
    assert client.post(f"/join/{token}/", _ACCOUNT | fault).context["form"].errors
    assert open_invitation(token) and User.objects.count() == 1


def test_an_expired_or_revoked_link_says_nothing_of_the_lexicon(lexicon, curator, client):
    expired = invite(lexicon, Role.VIEWER, actor=curator)
    Invitation.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    revoked = invite(lexicon, Role.VIEWER, actor=curator)
    client.force_login(curator)
    client.post(f"/l/acme/members/invitations/{open_invitation(revoked).pk}/revoke/")
    for token in expired, revoked, "guess":
        page = Client().get(f"/join/{token}/")
        assert page.status_code == 404 and "Acme" not in page.text


def test_of_two_people_who_opened_one_link_only_the_first_joins(lexicon, outsider):
    token = invite(lexicon, Role.VIEWER, actor=None)
    first, second = open_invitation(token), open_invitation(token)
    accept_invitation(first, outsider)
    with pytest.raises(UserError, match="just been used"):
        accept_invitation(second, User.objects.create(username="late"))


def test_a_link_raises_a_role_but_never_lowers_one(lexicon, curator, viewer):
    token = invite(lexicon, Role.REVIEWER, actor=curator)
    for user in curator, viewer:
        accept_invitation(open_invitation(token), user)
    assert [role_of(user, lexicon) for user in (curator, viewer)] == [Role.CURATOR, Role.REVIEWER]


def test_the_last_curator_cannot_step_down(lexicon, curator, client):
    client.force_login(curator)
    for change in {"role": Role.VIEWER.value}, {"remove": ""}:
        page = client.post(f"/l/acme/members/{curator.memberships.get().pk}/", change, follow=True)
        assert "A lexicon needs a curator" in page.text
    assert role_of(curator, lexicon) == Role.CURATOR


def test_a_removed_curator_cannot_come_back_by_their_own_link(lexicon, curator, reviewer):
    token = invite(lexicon, Role.CURATOR, actor=curator)
    change_role(reviewer.memberships.get(), Role.CURATOR)
    remove_member(curator.memberships.get())
    assert open_invitation(token) is None and role_of(curator, lexicon) is None


def test_revoking_a_link_that_was_just_used_says_so(lexicon, curator, outsider, client):
    invitation = open_invitation(invite(lexicon, Role.VIEWER, actor=curator))
    accept_invitation(invitation, outsider)
    client.force_login(curator)
    page = client.post(f"/l/acme/members/invitations/{invitation.pk}/revoke/", {"listed": ""}, follow=True)
    assert "had been used or revoked already" in page.text


def test_a_new_token_is_shown_once_and_is_in_no_session(curator, client):
    client.force_login(curator)
    secret = client.post("/tokens/", {"name": "memoQ"}, follow=True).context["secret"]
    assert secret and secret not in client.get("/tokens/").text + str(dict(client.session))
