import socket
from datetime import datetime

import pytest

from lexicon.access.members import remove_member
from lexicon.access.preferences import Preferences
from lexicon.notifications.activation import deactivate
from lexicon.notifications.digests.sending import send_due
from lexicon.notifications.digests.subscriptions import subscribe
from lexicon.notifications.models import Subscription
from tests.questions.building import answer, ask
from tests.review.building import words


@pytest.fixture
def at(monkeypatch):
    """`at("05 07:59")` sets the clock, in UTC, to that day of March 2027. The 1st is a Monday."""

    def move(moment):
        now = datetime.fromisoformat(f"2027-03-{moment}Z")
        monkeypatch.setattr("django.utils.timezone.now", lambda: now)

    move("01 00:00")
    return move


@pytest.fixture
def question(lexicon, viewer):
    return ask(lexicon, viewer, "秘密", text="secret", quotation="秘密の基板。")


def choose(user, frequency="daily", hour=8, weekday=0):
    subscribe(user, frequency=frequency, hour=hour, weekday=weekday, site_url="http://terms.example")


def sent(server, at, *moments):
    """How many mails each round brings."""
    counts = []
    for moment in moments:
        before = len(server.mails)
        at(moment)
        send_due()
        counts.append(len(server.mails) - before)
    return counts


def test_a_digest_has_the_first_pages_numbers_and_no_text(client, mail_server, at, lexicon, curator, question):
    lexicon.name = "Acme & <Sons>"
    lexicon.save()
    lexicon.jobs.create(kind="ingestion", title="secret.pdf", state="failed", error="秘密")
    assert sent(mail_server, at, "01 09:00") == [0]  # Nobody has asked for one.
    client.force_login(curator)
    client.post("/digest/", {"frequency": "daily", "hour": 8, "weekday": 0})
    assert sent(mail_server, at, "01 09:05", "02 07:59", "02 08:00", "02 08:05") == [0, 0, 1, 0]
    [mail] = mail_server.mails
    plain, html = (mail.get_body([kind]).get_content() for kind in ("plain", "html"))
    assert (mail["To"], mail["Subject"]) == (curator.email, "[Termloom] What waits for you on 2 Mar 2027")
    assert all(part in plain for part in ("Acme & <Sons>", "Open questions: 1", "Failed jobs: 1"))
    assert "http://testserver/l/acme/questions/?show=open" in plain and "Acme &amp; &lt;Sons&gt;" in html
    assert not any(secret in plain + html for secret in ("secret", "秘密"))


def test_it_follows_the_readers_zone_and_language(mail_server, at, reviewer, question):
    Preferences.objects.create(user=reviewer, language="ja", time_zone="Asia/Tokyo")
    choose(reviewer, "weekly", weekday=2)
    assert sent(mail_server, at, "02 22:59", "02 23:00", "04 23:00", "09 23:00") == [0, 1, 0, 1]
    mail = mail_server.mails[0]
    assert "2027年3月3日" in mail["Subject"] and "Open questions" not in mail.get_body(["plain"]).get_content()


def test_days_that_were_missed_bring_one_and_a_later_hour_no_second(mail_server, at, reviewer, question):
    choose(reviewer)
    assert sent(mail_server, at, "05 12:00", "05 12:05") == [1, 0]
    choose(reviewer, hour=15)
    assert sent(mail_server, at, "05 15:00", "06 15:00") == [0, 1]


def test_none_comes_when_nothing_waits_for_that_person(mail_server, at, viewer, reviewer, curator, question):
    for user in viewer, reviewer, curator:
        choose(user)
    remove_member(reviewer.memberships.get())
    curator.is_active = False
    curator.save()
    assert sent(mail_server, at, "01 08:00") == [0]
    answer(question, curator, text="Keep it.")
    assert sent(mail_server, at, "01 09:00", "02 08:00") == [0, 1]
    assert mail_server.mails[0]["To"] == viewer.email
    deactivate()
    assert sent(mail_server, at, "03 08:00") == [0]


def test_the_link_in_the_mail_stops_it_without_signing_in(client, mail_server, at, reviewer, question):
    choose(reviewer)
    sent(mail_server, at, "01 08:00")
    link = mail_server.mails[0]["List-Unsubscribe"].strip().strip("<>").removeprefix("http://terms.example")
    client.handler.enforce_csrf_checks = True
    assert "Stop the digest" in words(client.get(link))
    assert sent(mail_server, at, "02 08:00") == [1]
    assert "no more digests" in words(client.post(link, {"List-Unsubscribe": "One-Click"}))
    assert sent(mail_server, at, "03 08:00") == [0]


@pytest.mark.parametrize(("refusal", "later"), [("451 Try later", 1), ("550 No such user", 0)])
def test_a_refused_address_delays_no_other(client, mail_server, at, reviewer, curator, question, refusal, later):
    choose(reviewer), choose(curator)
    mail_server.refusals[reviewer.email] = refusal
    assert sent(mail_server, at, "01 08:00") == [1]
    client.force_login(reviewer)
    assert "could not be sent" in words(client.get("/digest/"))
    mail_server.refusals.clear()
    assert sent(mail_server, at, "01 08:05", "01 08:10") == [later, 0]


def test_it_waits_for_a_server_that_is_down_and_is_not_repeated_to_one_that_hangs(
    mail_server, at, settings, reviewer, question
):
    choose(reviewer)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))  # Ours, and not listening.
        settings.EMAIL_PORT = closed.getsockname()[1]
        assert sent(mail_server, at, "01 08:00") == [0]
    settings.EMAIL_PORT = mail_server.port
    assert sent(mail_server, at, "01 08:05") == [1]
    mail_server.silent, settings.EMAIL_TIMEOUT = True, 1
    assert sent(mail_server, at, "02 08:00", "02 08:05") == [1, 0]


def test_without_a_mail_server_nothing_can_be_chosen(client, viewer):
    client.force_login(viewer)
    assert "TERMLOOM_EMAIL_URL" in client.post("/digest/", {"frequency": "daily", "hour": 8, "weekday": 0}).text
    assert not Subscription.objects.exists()
