from dataclasses import replace
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone
from django_celery_beat.models import PeriodicTask
from django_celery_beat.tzcrontab import TzAwareCrontab

from lexicon.celery import app
from lexicon.errors import UserError
from lexicon.jobs import tasks
from lexicon.jobs.registry import REGISTRY, registered
from lexicon.jobs.scheduling.scheduler import EmbeddedScheduler
from lexicon.jobs.scheduling.schedules import remove_schedule, set_schedule
from lexicon.jobs.workers.sweeping import tidy
from tests.installation import wait_for
from tests.jobs.counting import marks, scheduled_mark

pytestmark = pytest.mark.django_db


def test_setting_a_schedule_again_replaces_it():
    set_schedule("inbox", scheduled_mark.task("a"), every=timedelta(minutes=5))
    set_schedule("inbox", scheduled_mark.task("b"), cron="0 2 * * mon")
    row = PeriodicTask.objects.get()
    assert (row.interval, row.crontab.hour, row.crontab.day_of_week) == (None, "2", "mon")
    remove_schedule("inbox")
    assert not PeriodicTask.objects.exists()


@pytest.mark.parametrize(
    "line", ["nightly", "0 2 * *", "61 * * * *", "0 0 30 2 *", "*/0 * * * *", "a b c d e", "0 2 * * 17"]
)
def test_a_bad_cron_line_is_refused(line):
    with pytest.raises(UserError, match="not a cron line"):
        set_schedule("inbox", scheduled_mark.task("a"), cron=line)


def test_a_message_cannot_choose_the_function():
    set_schedule("inbox", scheduled_mark.task("from-row"), cron="0 2 * * *")
    for name in ("inbox", "unknown"):
        tasks.deliver_schedule(name, function=scheduled_mark.name, arguments={"name": "from-message"})
    assert marks() == ["from-row"]


@pytest.mark.django_db(transaction=True)
def test_a_night_that_was_missed_is_made_up_once():
    set_schedule("inbox", scheduled_mark.task("night"), cron=f"0 {(timezone.now().hour + 12) % 24} * * *")
    PeriodicTask.objects.update(last_run_at=timezone.now() - timedelta(days=3))
    for _restart in range(2):
        scheduler = EmbeddedScheduler(app)
        scheduler.tick()
        scheduler.tick()
    assert wait_for(marks) == ["night"]
    assert PeriodicTask.objects.get(name="inbox").total_run_count == 1


def test_tidying_drops_old_sessions_and_calls_the_other_parts(monkeypatch):
    Session.objects.create(session_key="old", expire_date=timezone.now() - timedelta(days=1))
    calls = []
    monkeypatch.setitem(REGISTRY, "corpora.tidy", replace(registered("corpora.tidy"), function=lambda: calls.append(1)))
    tidy.function()
    assert (calls, Session.objects.count()) == ([1], 0)


@pytest.mark.parametrize(
    ("weekdays", "expected"),
    [("7", {0}), ("5-7", {5, 6, 0}), ("1-7/2", {1, 3, 5, 0}), ("mon,7", {1, 0}), ("７", {0}), ("*/2", {0, 2, 4, 6})],
)
def test_weekday_seven_is_sunday(weekdays, expected):
    set_schedule("inbox", scheduled_mark.task("a"), cron=f"0 2 * * {weekdays}")
    assert PeriodicTask.objects.get().crontab.schedule.day_of_week == expected


@pytest.mark.parametrize(
    ("line", "days"), [("0 2 1 * 1", [1, 6, 13]), ("0 2 1 * *", [1]), ("0 2 * * 1", [6, 13]), ("0 2 */2 * 1", [13])]
)
def test_a_line_with_both_day_fields_runs_on_either_as_cron_does(monkeypatch, settings, line, days):
    settings.TIME_ZONE = "Asia/Tokyo"
    set_schedule("inbox", scheduled_mark.task("a"), cron=line)
    due = []
    for day in range(1, 15):
        now = datetime(2025, 10, day, 2, 1, tzinfo=ZoneInfo(settings.TIME_ZONE))
        monkeypatch.setattr(TzAwareCrontab, "nowfunc", lambda _, now=now: now)
        row = PeriodicTask.objects.get()
        row.last_run_at = now - timedelta(days=1)
        due += [day] * EmbeddedScheduler.Entry(row, app).is_due().is_due
    assert due == days
