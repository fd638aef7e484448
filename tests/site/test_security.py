import re
import socket
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
import requests
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.urls import get_resolver

from lexicon.site import security

OPEN_TO_ALL = ("accounts/", "admin/log", "api/v1/schema/", "health/", "join/", "welcome/")


def routes(resolver, prefix=""):
    for entry in resolver.url_patterns:
        route = prefix + str(entry.pattern)
        yield from routes(entry, route) if hasattr(entry, "url_patterns") else [route]


def filled(route):
    return "/" + re.sub(r"<[^>]+>", "1", re.sub(r"<(\w+:)?lexicon>", "acme", route))


def test_every_route_turns_away_those_not_signed_in(client, lexicon):
    for route in routes(get_resolver()):
        if not route.startswith(OPEN_TO_ALL) and "^" not in route:
            for response in (client.get(filled(route)), client.post(filled(route))):
                to_sign_in = response.status_code == 302 and "/login/" in response.url
                assert to_sign_in or response.status_code in (401, 403, 404, 405), route


def test_every_route_of_a_lexicon_is_unknown_to_an_outsider(client, lexicon, outsider):
    client.force_login(outsider)
    walled = [route for route in routes(get_resolver()) if "lexicon>" in route]
    assert len(walled) > 30
    for route in walled:
        assert client.get(filled(route)).status_code in (404, 405), route
        assert client.post(filled(route)).status_code in (404, 405), route


def test_stored_files_have_no_address(client, curator):
    name = default_storage.save("originals/secret.xml", ContentFile(b"unpublished"))
    client.force_login(curator)
    for prefix in ("/", "/media/", "/files/", "/static/"):
        assert client.get(prefix + name).status_code == 404


@pytest.mark.django_db
def test_pages_allow_no_inline_or_foreign_code(client):
    policy = client.get("/accounts/login/")["Content-Security-Policy"]
    assert "default-src 'self';" in policy
    assert "unsafe" not in policy


def test_requests_past_the_limit_are_refused_for_that_user_alone(client, settings, monkeypatch, reviewer, curator):
    settings.REQUESTS_PER_MINUTE = 2
    monkeypatch.setattr(security, "time", SimpleNamespace(time=lambda: 15))
    client.force_login(reviewer)
    responses = [client.get("/l/acme/jobs/") for _ in range(3)]
    assert [response.status_code for response in responses] == [200, 200, 429]
    assert responses[-1]["Retry-After"] == "45"
    client.force_login(curator)
    assert client.get("/l/acme/jobs/").status_code == 200


def test_the_server_behind_a_tls_proxy(termloom):
    termloom.env |= {"TERMLOOM_URL": "https://terms.example.com", "TERMLOOM_MAX_UPLOAD_MB": "1"}
    site = termloom.serve()
    assert "https://terms.example.com/welcome/" in site.log.read_text()

    def get(**headers):
        return requests.get(f"{site.url}/accounts/login/", headers=headers, allow_redirects=False)

    assert get(Host="terms.example.com").headers["Location"] == "https://terms.example.com/accounts/login/"
    assert get(Host="other.example.com").status_code == 400
    proxied = get(**{"Host": "terms.example.com", "X-Forwarded-Proto": "https"})
    assert "Secure" in proxied.headers["Set-Cookie"]
    assert "max-age" in proxied.headers["Strict-Transport-Security"]

    with socket.create_connection(("127.0.0.1", urlsplit(site.url).port)) as upload:
        upload.sendall(b"POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 2000000\r\n\r\n")
        assert b" 413 " in upload.recv(100)
