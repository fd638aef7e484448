import socket
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
import requests
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage

from lexicon.web import security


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
