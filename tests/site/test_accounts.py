import re
import socket
from io import StringIO

import pytest
from django.contrib.auth.models import User
from django.core.management import call_command
from django.test import Client

from lexicon.errors import UserError
from lexicon.site.accounts import first_account_path

pytestmark = pytest.mark.django_db
PASSWORD = "correct horse battery"
NEW_PASSWORD = {"password1": "a new long phrase", "password2": "a new long phrase"}


def signs_in(name, password, **options):
    client = Client()
    client.post("/accounts/login/", {"login": name, "password": password}, **options)
    return "_auth_user_id" in client.session


def set_password(link):
    client = Client()
    page = client.get(re.search(r"/accounts/password/reset/key/\S+", link)[0], follow=True)
    client.post(page.request["PATH_INFO"], NEW_PASSWORD)


def test_the_first_link_makes_one_administrator(client):
    path = first_account_path()
    assert client.post("/welcome/guess/", {"username": "mallory", **NEW_PASSWORD}).status_code == 404
    client.post(path, {"username": "weak", "password1": "password", "password2": "password"})
    client.post(path, {"username": "aiko", **NEW_PASSWORD})
    Client().post(path, {"username": "late", **NEW_PASSWORD})
    assert list(User.objects.values_list("username", "is_superuser")) == [("aiko", True)]
    assert client.get("/admin/").status_code == 200
    assert first_account_path() is None


def test_a_name_or_an_address_signs_in_whatever_its_case(reviewer):
    assert signs_in("Reviewer", PASSWORD)
    assert signs_in("Reviewer@example.com", PASSWORD)
    assert not signs_in("reviewer", "wrong")


def test_five_wrong_passwords_shut_that_account_alone_from_any_address(reviewer, curator):
    for attempt in range(5):
        signs_in("reviewer", "wrong", REMOTE_ADDR=f"192.0.2.{attempt}")
    assert not signs_in("reviewer", PASSWORD)
    assert signs_in("curator", PASSWORD)


def test_wrong_passwords_count_together_under_every_name_of_the_site(settings, reviewer):
    settings.ALLOWED_HOSTS = ["testserver", "terms.example.com"]
    for port in range(8000, 8005):
        signs_in("reviewer", "wrong", headers={"host": f"terms.example.com:{port}"})
    assert not signs_in("reviewer", PASSWORD)


def test_the_admin_has_no_form_of_its_own_to_guess_at(client):
    User.objects.create_superuser("root", password=PASSWORD)
    response = client.post("/admin/login/", {"username": "root", "password": PASSWORD})
    assert response.url.startswith("/accounts/login/")
    assert "_auth_user_id" not in client.session


def test_nobody_signs_up_unasked(client):
    response = client.post("/accounts/signup/", {"username": "mallory", **NEW_PASSWORD})
    assert "By invitation only" in response.text
    assert not User.objects.exists()


def test_a_password_is_reset_by_mail(client, settings, reviewer, mailoutbox):
    assert "sends no mail" in client.get("/accounts/password/reset/").text
    settings.EMAIL_URL, settings.SITE_URL = "smtp://mail.example.com", "https://terms.example.com"
    for address in ("nobody@example.com", reviewer.email):
        assert client.post("/accounts/password/reset/", {"email": address}).status_code == 302
    (mail,) = mailoutbox
    assert "https://terms.example.com/accounts/password/reset/key/" in mail.body
    set_password(mail.body)
    assert signs_in("reviewer", NEW_PASSWORD["password1"])


def test_the_account_command_prints_a_link_that_works_once():
    with pytest.raises(UserError, match="--create"):
        call_command("account", "aiko")
    call_command("account", "aiko", create=True, admin=True, stdout=(output := StringIO()))
    set_password(output.getvalue())
    assert signs_in("aiko", NEW_PASSWORD["password1"])
    user = User.objects.get(is_superuser=True)
    set_password(output.getvalue())
    assert User.objects.get().password == user.password


def test_a_mail_server_that_is_down_is_named_as_the_cause(client, settings, reviewer):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        settings.EMAIL_HOST, settings.EMAIL_PORT = unused.getsockname()
        settings.EMAIL_URL, settings.EMAIL_BACKEND = "smtp://", "django.core.mail.backends.smtp.EmailBackend"
        reset = client.post("/accounts/password/reset/", {"email": reviewer.email}, follow=True)
        client.force_login(reviewer)
        resent = client.post("/accounts/email/", {"email": reviewer.email, "action_send": ""}, follow=True)
    for page in reset, resent:
        assert "did not take the message" in page.text and "email sent" not in page.text
