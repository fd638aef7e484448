from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone
from django_celery_beat.models import PeriodicTask

from lexicon.celery import app
from lexicon.errors import UserError
from lexicon.jobs import tasks
from lexicon.jobs.scheduler import EmbeddedScheduler
from lexicon.jobs.schedules import remove_schedule, set_schedule
from lexicon.jobs.sweeping import tidy, tidying
from tests.installation import wait_for
from tests.jobs.counting import marks

pytestmark = pytest.mark.django_db
MARK = "tests.jobs.counting.leave_mark"


def test_setting_a_schedule_again_replaces_it():
    set_schedule("inbox", MARK, {"name": "a"}, every=timedelta(minutes=5))
    set_schedule("inbox", MARK, {"name": "b"}, cron="0 2 * * mon")
    row = PeriodicTask.objects.get()
    assert (row.interval, row.crontab.hour, row.crontab.day_of_week) == (None, "2", "mon")
    remove_schedule("inbox")
    assert not PeriodicTask.objects.exists()


@pytest.mark.parametrize("line", ["nightly", "0 2 * *", "61 * * * *", "0 0 30 2 *", "*/0 * * * *", "a b c d e"])
def test_a_bad_cron_line_is_refused(line):
    with pytest.raises(UserError, match="not a cron line"):
        set_schedule("inbox", MARK, {}, cron=line)


def test_a_message_cannot_choose_the_function():
    set_schedule("inbox", MARK, {"name": "from-row"}, cron="0 2 * * *")
    for name in ("inbox", "unknown"):
        tasks.run_schedule(name, function=MARK, arguments={"name": "from-message"})
    assert marks() == ["from-row"]


@pytest.mark.django_db(transaction=True)
def test_a_night_that_was_missed_is_made_up_once():
    set_schedule("inbox", MARK, {"name": "night"}, cron=f"0 {(timezone.now().hour + 12) % 24} * * *")
    PeriodicTask.objects.update(last_run_at=timezone.now() - timedelta(days=3))
    for _restart in range(2):
        scheduler = EmbeddedScheduler(app)
        scheduler.tick()
        scheduler.tick()
    assert wait_for(marks) == ["night"]
    assert PeriodicTask.objects.get(name="inbox").total_run_count == 1


def test_tidying_drops_old_sessions_and_calls_the_other_parts():
    Session.objects.create(session_key="old", expire_date=timezone.now() - timedelta(days=1))
    calls = []

    def receiver(**_arguments):
        calls.append("tidied")

    tidying.connect(receiver)
    tidy()
    assert (calls, Session.objects.count()) == (["tidied"], 0)
