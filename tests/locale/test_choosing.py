"""Which language and time zone a reader gets, and what stays English."""

from datetime import UTC, datetime

import pytest
from django.core import mail
from django.utils import timezone, translation

from lexicon.access.preferences import Preferences
from lexicon.jobs.models import Job
from lexicon.messages import message
from lexicon.web.languages import as_read_by
from tests.site.browsing import tree_of

pytestmark = pytest.mark.one_database


def language_of(client, path="/accounts/login/", browser=""):
    return tree_of(client.get(path, headers={"Accept-Language": browser}, follow=True)).get("lang")


def test_the_site_follows_the_browser(client, db):
    expected = {
        **dict.fromkeys(["ja", "ja-JP", "ko,ja;q=0.8,en;q=0.5", "en;q=0.5,ja"], "ja"),
        **dict.fromkeys(["zh", "zh-CN,zh;q=0.9", "zh-TW", "zh-Hant-HK", "zh-Hans-SG"], "zh-Hans"),
        **dict.fromkeys(["", "en-US,ja;q=0.5", "de", "*", ";;q=x"], "en-gb"),
    }
    assert {browser: language_of(client, browser=browser) for browser in expected} == expected
    assert language_of(client, "/nowhere/", "ja") == "ja"
    assert "Accept-Language" in client.get("/accounts/login/")["Vary"]
    assert translation.get_language() == "en-gb"


def test_a_choice_on_the_sign_in_page_lasts_until_the_person_makes_their_own(client, viewer):
    chosen = client.post("/language/", {"language": "zh-hans", "next": "/accounts/login/?next=/l/acme/"})
    assert chosen.url == "/accounts/login/?next=/l/acme/"
    assert client.post("/language/", {"language": "xx", "next": "https://example.com/"}).url == "/"
    client.post("/accounts/login/", {"login": "viewer", "password": "correct horse battery"})
    assert language_of(client, "/", "ja") == "zh-Hans"
    assert "設定を保存しました" in client.post("/preferences/", {"language": "ja"}, follow=True).text
    assert language_of(client, "/", "zh") == "ja"
    client.post("/preferences/", {"language": ""})
    assert language_of(client, "/", "en") == "en-gb"


def test_times_are_in_each_readers_zone_and_format(client, lexicon, viewer, reviewer):
    job = Job.objects.create(lexicon=lexicon, title="A", created=datetime(2027, 1, 31, 20, 5, tzinfo=UTC))
    client.force_login(viewer)
    assert client.post("/preferences/", {"language": "ko", "time_zone": "../UTC"}).context["form"].errors.keys() == {
        "language",
        "time_zone",
    }
    client.post("/preferences/", {"language": "ja", "time_zone": "Asia/Tokyo"})
    assert ">2027/02/01 05:05</time>" in client.get(job.get_absolute_url()).text
    assert client.get(f"/api/v1/lexicons/acme/jobs/{job.pk}/").json()["created_at"] == "2027-01-31T20:05:00Z"
    Preferences.objects.update(time_zone="Mars/Olympus")
    assert ">2027/01/31 20:05</time>" in client.get(job.get_absolute_url()).text
    client.force_login(reviewer)
    assert ">2027-01-31 20:05</time>" in client.get(job.get_absolute_url()).text


def test_one_job_is_read_in_three_languages_and_by_the_api_in_english(client, lexicon, curator):
    said = message("Waiting for an earlier job")
    job = Job.objects.create(lexicon=lexicon, title=said, error=said, report={"notes": [said, "An old note"]})
    client.force_login(curator)
    for browser, text in ("en", str(said)), ("ja", "先行ジョブの終了を待機中"), ("zh", "正在等待之前的任务"):
        shown = tree_of(client.get(job.get_absolute_url(), headers={"Accept-Language": browser}))
        assert shown.xpath("//h1/text() | //p[@class='notice error']/text() | //li/text()") == [text] * 3 + [
            "An old note"
        ]
    client.post("/preferences/", {"language": "ja"})
    address = f"/api/v1/lexicons/acme/jobs/{job.pk}/"
    answer = client.get(address, headers={"Accept-Language": "ja"}).json()
    assert [answer["title"], answer["error"], *answer["report"]["notes"]] == [str(said)] * 3 + ["An old note"]
    assert "is queued; only a failed" in client.post(f"{address}retry/").json()["detail"]


def test_mail_is_in_its_readers_language(client, viewer, settings):
    settings.EMAIL_URL = "smtp://127.0.0.1"
    form = {"login": "viewer", "password": "correct horse battery"}
    client.post("/accounts/login/", form, headers={"Accept-Language": "ja"})
    with as_read_by(viewer):
        assert (translation.get_language(), timezone.get_current_timezone_name()) == ("ja", "UTC")
    client.post("/preferences/", {"language": "zh-hans", "time_zone": "Asia/Shanghai"})
    viewer.refresh_from_db()
    with as_read_by(viewer):
        assert (translation.get_language(), timezone.get_current_timezone_name()) == ("zh-hans", "Asia/Shanghai")
    client.logout()
    client.post("/accounts/password/reset/", {"email": viewer.email}, headers={"Accept-Language": "ja"})
    assert "密码" in mail.outbox[0].subject and "的通知" in mail.outbox[0].body
