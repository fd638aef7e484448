"""OpenID Connect, between the real site and a provider on loopback."""

import lxml.html
import pytest
import requests
from oidc_provider_mock import run_server_in_thread

from tests.installation import Installation

INVITE = """
    from lexicon.access.lexicons import lexicon_named
    from lexicon.access.members import invite
    from lexicon.access.models import Role
    print(json.dumps(invite(lexicon_named("acme", create=True), actor=None, role=Role.REVIEWER, note="")))
"""


@pytest.fixture(scope="module")
def office(tmp_path_factory):
    with run_server_in_thread() as provider:
        issuer = f"http://localhost:{provider.server_port}"
        client = {"OIDC_CLIENT_ID": "termloom", "OIDC_CLIENT_SECRET": "secret", "OIDC_DOMAINS": "firm.example"}
        with Installation(tmp_path_factory.mktemp("home"), OIDC_ISSUER=issuer, **client) as installation:
            installation.issuer, installation.url = issuer, installation.serve().url
            yield installation


def submit(session, page, index):
    form = lxml.html.fromstring(page.text, base_url=page.url).forms[index]
    return session.post(form.action or page.url, dict(form.form_values()))


def single_sign_on(office, subject, email, *, verified=True, then="/"):
    claims = {"email": email, "email_verified": verified, "preferred_username": subject}
    requests.put(f"{office.issuer}/users/{subject}", json=claims).raise_for_status()
    session = requests.Session()
    at_provider = submit(session, session.get(f"{office.url}/accounts/login/", params={"next": then}), 1)
    assert at_provider.url.startswith(office.issuer)
    return session, session.post(at_provider.url, {"sub": subject})


def accounts_of(office, email):
    return office.sql("SELECT username, is_superuser FROM auth_user WHERE email = %s", email)


def test_a_colleague_gets_one_plain_account(office):
    for _visit in range(2):
        _, page = single_sign_on(office, "aiko", "aiko@firm.example")
        assert (page.url, "Sign out" in page.text) == (f"{office.url}/", True)
    assert accounts_of(office, "aiko@firm.example") == [("aiko", False)]


@pytest.mark.parametrize(("email", "verified"), [("eve@else.example", True), ("eve@firm.example", False)])
def test_a_stranger_gets_none(office, email, verified):
    _, page = single_sign_on(office, "eve", email, verified=verified, then="/join/guess/")
    assert "By invitation only" in page.text
    assert accounts_of(office, email) == []


def test_an_invitation_lets_a_stranger_in(office):
    session, page = single_sign_on(office, "wei", "wei@else.example", then=f"/join/{office.python(INVITE)}/")
    assert submit(session, page, 0).url == f"{office.url}/l/acme/"


def test_claiming_an_address_does_not_take_over_its_account(office):
    office.python("from django.contrib.auth.models import User; User.objects.create_user('boss', 'boss@firm.example')")
    session, _ = single_sign_on(office, "pretender", "boss@firm.example")
    assert "/accounts/login/" in session.get(office.url).url
