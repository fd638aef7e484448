"""Access control between lexicons, and the roles within one, on every route that the site has."""

import re

import pytest
from django.contrib import admin
from django.contrib.auth.models import User
from django.db import transaction
from django.urls import get_resolver, reverse

from lexicon.access.models import Role
from tests.site.furnishing import client_of, furnish
from tests.site.routes import ACCOUNTS, ELSEWHERE, IN_A_LEXICON

pytestmark = pytest.mark.one_database

_ARGUMENT = re.compile(r"<(?:\w+:)?(\w+)>")
_OURS, _THEIRS = "zircon", "topaz"


def _routes(patterns=None, prefix="", namespace=""):
    """Each route's name and its path, which still has its <arguments>."""
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        path = prefix + str(pattern.pattern)
        if hasattr(pattern, "url_patterns"):
            yield from _routes(pattern.url_patterns, path, f"{pattern.namespace}:" if pattern.namespace else namespace)
        else:
            yield f"{namespace}{pattern.name}", f"/{path}"


def _visit(client, method, path, slug, ids, subject):
    """The status, and all that the visitor gets to read. What the visit wrote is rolled back."""
    url = _ARGUMENT.sub(lambda found: slug if found[1] == "lexicon" else str(ids[subject]), path)
    # Enough of a form to get past the views that check theirs before they look anything up.
    form = {"version": 2, "restored": 2, "keep": ids["decision"]}
    with transaction.atomic():
        response = client.post(url, form) if method == "POST" else client.get(url, {"q": "電極"})
        content = b"".join(response) if response.streaming else response.content
        transaction.set_rollback(True)
    return response.status_code, content.decode(errors="replace") + str(response.headers)


def test_every_route_as_every_role_and_as_an_outsider(lexicon, viewer, reviewer, curator, outsider):
    ids = furnish(lexicon, _OURS, reviewer)
    furnish(outsider.memberships.get().lexicon, _THEIRS, outsider)
    members = dict(zip(Role, map(client_of, (viewer, reviewer, curator)), strict=True))
    stranger, neighbour = client_of(None), client_of(outsider)
    faults, seen = [], set()

    def check(who, client, method, statuses, secret, slug="acme"):
        subject = IN_A_LEXICON[name].subject if name in IN_A_LEXICON else ""
        status, text = _visit(client, method, path, slug, ids, subject)
        if status not in statuses:
            faults.append(f"{method} {name} as {who}: {status}, not {statuses}")
        if secret in text:
            faults.append(f"{method} {name} as {who}: shows another lexicon")
        return text

    for name, path in _routes():
        seen.add(name)
        if name in IN_A_LEXICON:
            access = IN_A_LEXICON[name]
            for method, needed in ("GET", access.read), ("POST", access.write):
                check("nobody", stranger, method, [302], _OURS)
                check("an outsider", neighbour, method, [404], _OURS)
                if not needed:
                    check("a curator", members[Role.CURATOR], method, [405], _THEIRS)
                    continue
                # A change's number means a change of one's own in every lexicon. Any other id is not theirs.
                if access.subject not in ("", "change"):
                    check("an outsider, by their own lexicon", neighbour, method, [404, 405], _OURS, "elsewhere")
                admitted = [200, 204, 302] if method == "GET" else [200, 204, 302, 400, 405]
                for role, client in members.items():
                    check(role.label, client, method, admitted if role >= needed else [403], _THEIRS)
        elif name in ELSEWHERE:
            signed_out, signed_in = ELSEWHERE[name]
            check("nobody", stranger, "GET", [signed_out], _OURS)
            check("nobody", stranger, "POST", [302] if name == "choose_language" else [signed_out, 405], _OURS)
            check("an outsider", neighbour, "GET", [signed_in], "Acme")
            for role, client in members.items():
                check(role.label, client, "GET", [signed_in], "Elsewhere")
        elif path.startswith("/api/v1/lexicons/<slug:lexicon>/"):
            # The API's own tests go on to what members may write, which needs bodies.
            for method in "GET", "POST":
                check("nobody", stranger, method, [401], _OURS)
                check("an outsider", neighbour, method, [404], _OURS)
            for role, client in members.items():
                check(role.label, client, "GET", [200, 400, 404, 405], _THEIRS)
        elif path.startswith("/admin/"):
            if name not in ("admin:login", "admin:None", "admin:view_on_site") and "(?P<" not in path:
                check("nobody", stranger, "GET", [302], _OURS)
                check("a curator", members[Role.CURATOR], "GET", [302], _THEIRS)
        elif not (path.startswith("/accounts/") or name == "api:None"):  # The next test's, and the API's own 404.
            faults.append(f"{name} at {path} is not in tests/site/routes.py")
    faults += [f"{name} is listed, but there is no such route" for name in (IN_A_LEXICON | ELSEWHERE).keys() - seen]
    assert not faults, "\n".join(faults)


def test_the_routes_of_accounts_give_nobody_an_account_or_a_session(lexicon, curator, outsider):
    paths = (path.removeprefix("/accounts/") for _, path in _routes() if path.startswith("/accounts/"))
    assert {re.sub(r"\(\?P<.+?\)", "1", path).strip("^$") for path in paths} == ACCOUNTS.keys()
    accounts = list(User.objects.order_by("pk").values_list("username", "email", "password"))
    form = {"username": "new", "login": "curator", "email": curator.email, "code": "1"}
    form |= dict.fromkeys(["password", "password1", "password2"], "a new long phrase")
    answers = {}
    for path in ACCOUNTS:
        stranger = client_of(None)
        pages = [client.get(f"/accounts/{path}") for client in (stranger, client_of(outsider))]
        answers[path] = tuple(page.status_code for page in pages)
        pages.append(stranger.post(f"/accounts/{path}", form))
        assert (pages[-1].status_code < 500, "_auth_user_id" in stranger.session) == (True, False), path
        assert not any("Acme" in page.text for page in pages), path
    assert answers == ACCOUNTS
    assert list(User.objects.order_by("pk").values_list("username", "email", "password")) == accounts


@pytest.mark.usefixtures("lexicon")
def test_every_list_of_the_admin_opens_for_a_superuser(admin_client):
    for model in admin.site._registry:
        changelist = reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
        assert admin_client.get(changelist).status_code == 200, changelist
        assert admin_client.get(f"{changelist}add/").status_code in (200, 403), changelist
