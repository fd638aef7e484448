import re
from urllib.parse import urlsplit

import pytest

from lexicon.access.models import Lexicon, Member
from lexicon.access.tokens import Token, create_token
from lexicon.jobs.models import Job
from lexicon.termbase.models import Decision
from tests.corpora.building import make_corpus
from tests.termbase.building import add, entry

LEXICONS = "/api/v1/lexicons/"
# Every other route that is no GET needs a curator.
FOR_REVIEWERS = {"approve_entry", "undo_changeset", "decide", "decide_many", "reopen", "answer"}
CHECKS = {"check_file", "check_segments", "find_terms", "make_job_glossary"}
FOR_VIEWERS = CHECKS | {"ask", "reply", "withdraw_question", "see_answer"}
STORING_NOTHING = CHECKS | {"preview_import"}


def routes(openapi):
    for path, operations in openapi["paths"].items():
        if path != LEXICONS:
            address = re.sub(r"\{\w+\}", "999999", path.replace("{lexicon}", "acme"))
            yield from ((method.upper(), address, operation["operationId"]) for method, operation in operations.items())


def refused(call, openapi, status):
    return {name for method, address, name in routes(openapi) if call(method, address).status_code == status}


def test_every_route_needs_a_token(api, openapi, lexicon):
    assert refused(api(None), openapi, 401) == {name for _, _, name in routes(openapi)}
    api(None)("GET", LEXICONS, status=401)


def test_to_an_outsider_every_route_looks_like_that_of_no_lexicon(api, openapi, lexicon, outsider):
    call = api(outsider)
    absent = call("GET", f"{LEXICONS}absent/", status=404).json()
    for method, address, _ in routes(openapi):
        assert call(method, address, status=404).json() == absent
    assert [one["slug"] for one in call("GET", LEXICONS).json()["results"]] == ["elsewhere"]


def test_each_role_is_refused_what_the_site_refuses_it(api, openapi, viewer, reviewer, curator):
    writes = {name for method, _, name in routes(openapi) if method != "GET"}
    assert refused(api(viewer), openapi, 403) == writes - FOR_VIEWERS
    assert refused(api(reviewer), openapi, 403) == writes - FOR_VIEWERS - FOR_REVIEWERS
    assert refused(api(curator), openapi, 403) == set()
    assert refused(api(curator, read_only=True), openapi, 403) == writes - STORING_NOTHING


def test_ids_of_another_lexicon_are_not_found(api, lexicon, reviewer, outsider, candidates):
    api(reviewer)("POST", "decisions/", {"candidate": candidates[0].address, "verdict": "accepted"}, 201)
    (stored,) = add(lexicon, entry("膜", "膜"))
    job = Job.objects.create(lexicon=lexicon, kind="import", title="Import")
    make_corpus(Lexicon.objects.get(slug="elsewhere"))
    call = api(outsider)
    for method, route in [
        ("GET", f"entries/{stored.id}/"),
        ("GET", f"entries/{stored.id}/history/"),
        ("DELETE", f"entries/{stored.id}/?version={stored.version}"),
        ("GET", f"candidates/{candidates[0].address}/"),
        ("DELETE", f"decisions/{Decision.objects.get().pk}/"),
        ("GET", f"jobs/{job.pk}/"),
        ("POST", f"jobs/{job.pk}/cancel/"),
        ("POST", f"corpora/{candidates[0].corpus_id}/ingestions/"),
    ]:
        call(method, f"{LEXICONS}elsewhere/{route}", status=404)
    call("POST", f"{LEXICONS}elsewhere/decisions/", {"candidate": candidates[2].address, "verdict": "accepted"}, 400)
    for listing in ("entries", "candidates", "decisions", "changesets", "jobs"):
        assert call("GET", f"{LEXICONS}elsewhere/{listing}/").json()["count"] == 0


def test_a_token_follows_its_owners_membership_and_account(api, viewer):
    call = api(viewer)
    assert call("GET", "").json()["role"] == "viewer"
    assert Token.objects.get().last_used_at
    Member.objects.filter(user=viewer).delete()
    call("GET", "", status=404)
    viewer.is_active = False
    viewer.save()
    call("GET", "", status=401)


def test_a_token_is_shown_once_stored_as_a_hash_and_revoked_by_its_owner_alone(client, viewer, curator):
    client.force_login(viewer)
    secret = client.post("/tokens/", {"name": "<b>memoQ</b>", "read_only": "on"}, follow=True).context["secret"]
    token = Token.objects.get()
    assert token.read_only and secret.removeprefix("termloom_") not in str(vars(token))
    listing = client.get("/tokens/").text
    assert secret not in listing and "&lt;b&gt;memoQ" in listing

    def status():
        return client.get(LEXICONS, headers={"Authorization": f"Bearer {secret}"}).status_code

    client.force_login(curator)
    assert client.post(f"/tokens/{token.pk}/revoke/").status_code == 404
    assert status() == 200
    client.force_login(viewer)
    client.post(f"/tokens/{token.pk}/revoke/")
    assert status() == 401


def test_a_token_opens_no_page(client, curator):
    headers = {"Authorization": f"Bearer {create_token(curator, 'test', read_only=False)}"}
    assert client.post("/tokens/", {"name": "another"}, headers=headers).status_code == 302


def test_a_session_cannot_write_without_the_csrf_token(client, curator):
    client.force_login(curator)
    client.handler.enforce_csrf_checks = True
    assert client.post(f"{LEXICONS}acme/releases/", {"name": "v1"}, content_type="application/json").status_code == 403


def test_requests_past_the_rate_are_refused_for_that_user_alone(api, settings, monkeypatch, viewer, curator):
    settings.REQUESTS_PER_MINUTE = 2
    monkeypatch.setattr("time.time", lambda: 1_000_000_010.0)
    call = api(viewer)
    answers = [call("GET", "") for _ in range(3)]
    assert [answer.status_code for answer in answers] == [200, 200, 429]
    assert (answers[2].json()["code"], answers[2]["Retry-After"]) == ("throttled", "10")
    api(curator)("GET", "", status=200)


@pytest.mark.parametrize("body", ["[" * 100_000, '{"name": "' + "a" * 3_000_000 + '"}', "[]", b"\xff"], ids=range(4))
def test_a_hostile_body_is_refused_in_json(client, curator, body):
    client.force_login(curator)
    response = client.post(f"{LEXICONS}acme/releases/", body, content_type="application/json")
    assert (response.status_code, set(response.json())) == (400, {"code", "detail"})


def test_a_person_makes_a_token_and_tries_the_api_with_nothing_from_outside(page, sign_in, curator, live_server):
    hosts = set()
    page.on("request", lambda request: hosts.add(urlsplit(request.url).netloc))
    sign_in(curator)
    page.goto("/tokens/")
    page.get_by_label("Name").fill("memoQ")
    page.get_by_role("button", name="Make a token").click()
    assert page.get_by_label("New token").input_value().startswith("termloom_")
    page.get_by_role("link", name="Browse the API").click()
    page.get_by_text("Name a release").click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_placeholder("lexicon", exact=True).fill("acme")
    page.locator("textarea").fill('{"name": "v1"}')
    page.get_by_role("button", name="Execute").click()
    assert page.locator(".live-responses-table tbody .response-col_status").inner_text() == "201"
    assert hosts - {""} == {urlsplit(live_server.url).netloc}
