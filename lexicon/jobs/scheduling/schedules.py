"""Schedules are django-celery-beat's rows. Celery beat reads them in team mode, and `serve` when embedded."""

import json
import unicodedata
from datetime import timedelta
from typing import Any

from celery.schedules import ParseException, crontab, crontab_parser
from django.conf import settings
from django.db import transaction
from django_celery_beat.models import CrontabSchedule, IntervalSchedule, PeriodicTask

from lexicon.database import exclusive
from lexicon.errors import UserError
from lexicon.jobs.registry import Task, registered
from lexicon.messages import message

SCHEDULE_TASK = "termloom.run_schedule"
_CRON_FIELDS = ("minute", "hour", "day_of_month", "month_of_year", "day_of_week")


def set_schedule(name: str, task: Task, *, every: timedelta | None = None, cron: str = "") -> None:
    """Make the call at an interval, or by a five-field cron line in the installation's time zone.

    Two calls of one schedule never overlap.
    """
    if (every is None) == (not cron):
        raise UserError(message("A schedule needs either an interval or a cron line."))
    with transaction.atomic():
        PeriodicTask.objects.update_or_create(
            name=name,
            defaults={
                "task": SCHEDULE_TASK,
                "args": json.dumps([name]),
                "kwargs": json.dumps({"function": task.name, "arguments": task.arguments}),
                "interval": None if every is None else _interval(every),
                "crontab": _crontab(cron) if cron else None,
                "enabled": True,
            },
        )


def remove_schedule(name: str) -> None:
    PeriodicTask.objects.filter(name=name).delete()


def run_schedule(name: str) -> None:
    # What to call is read from the row: a message from Redis is trusted to name a schedule and no more.
    row = PeriodicTask.objects.filter(name=name, task=SCHEDULE_TASK).first()
    if row is None:
        return
    call = json.loads(row.kwargs)
    with exclusive(f"schedule:{name}") as had:
        if had:
            registered(call["function"]).function(**call["arguments"])


def _interval(every: timedelta) -> IntervalSchedule:
    seconds = int(every.total_seconds())
    if not 0 < seconds < 2**31:
        raise UserError(message("A schedule's interval must be between a second and 68 years."))
    return _shared_row(IntervalSchedule, every=seconds, period=IntervalSchedule.SECONDS)


def _crontab(line: str) -> CrontabSchedule:
    try:
        fields = dict(zip(_CRON_FIELDS, unicodedata.normalize("NFKC", line).split(), strict=True))
        if "7" in fields["day_of_week"]:  # Sunday to cron, and out of range to Celery.
            days = {day % 7 for day in crontab_parser(8).parse(fields["day_of_week"])}
            fields["day_of_week"] = ",".join(map(str, sorted(days)))
        schedule = crontab.from_string(" ".join(fields.values()))
    except (ValueError, ParseException) as error:
        raise UserError(
            message("“%(line)s” is not a cron line: minute, hour, day, month, weekday, as in 0 2 * * 1.", line=line)
        ) from error
    try:
        schedule.remaining_estimate(schedule.now())
    except RuntimeError as error:
        raise UserError(
            message("“%(line)s” is not a cron line that ever runs: its months have no such day.", line=line)
        ) from error
    return _shared_row(CrontabSchedule, timezone=settings.TIME_ZONE, **fields)


def _shared_row(model: Any, **fields: Any) -> Any:
    # These tables have no unique constraint, so get_or_create() could meet twins.
    return model.objects.filter(**fields).first() or model.objects.create(**fields)
