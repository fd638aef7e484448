"""django-celery-beat's scheduler, for Celery beat and for the embedded worker alike."""

import logging
import threading
import time
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.db import Error, connections
from django_celery_beat.models import PeriodicTask
from django_celery_beat.schedulers import DatabaseScheduler, ModelEntry
from django_celery_beat.tzcrontab import TzAwareCrontab

from lexicon.jobs.dispatch import queue_length
from lexicon.jobs.models import Heartbeat
from lexicon.jobs.scheduling.schedules import SCHEDULE_TASK, run_schedule, set_schedule
from lexicon.jobs.workers import heartbeats
from lexicon.jobs.workers.sweeping import tidy

logger = logging.getLogger(__name__)


class _EitherDay(TzAwareCrontab):  # type: ignore[misc]
    """Given a day of the month and a weekday, cron runs on either. Celery would wait for a day that is both."""

    def remaining_estimate(self, last_run_at: datetime) -> timedelta:
        shared = {"minute": self.minute, "hour": self.hour, "month_of_year": self.month_of_year, "tz": self.tz}
        days = {"day_of_month": self.day_of_month}, {"day_of_week": self.day_of_week}
        waits: list[timedelta] = [TzAwareCrontab(**shared, **day).remaining_estimate(last_run_at) for day in days]
        return min(waits)


class _Entry(ModelEntry):  # type: ignore[misc]
    def __init__(self, model: PeriodicTask, app: Any = None) -> None:
        super().__init__(model, app)
        if (line := model.crontab) and not (line.day_of_month.startswith("*") or line.day_of_week.startswith("*")):
            fields = line.minute, line.hour, line.day_of_week, line.day_of_month, line.month_of_year
            self.schedule = _EitherDay(*fields, tz=line.timezone)


class Scheduler(DatabaseScheduler):  # type: ignore[misc]
    Entry = _Entry
    _next_heartbeat = 0.0

    def setup_schedule(self) -> None:
        if not PeriodicTask.objects.filter(name="tidy").exists():
            set_schedule("tidy", tidy.task(), every=timedelta(hours=1))
        super().setup_schedule()

    def enabled_models_qs(self) -> Any:
        # The library loads only the cron lines near the present hour, so a night's run that was missed would be lost.
        return PeriodicTask.objects.enabled()

    def should_sync(self) -> bool:
        # Record each run at once, or a restart would repeat it.
        return True

    def tick(self) -> float:
        try:
            if time.monotonic() > self._next_heartbeat:
                heartbeats.record(Heartbeat.Role.BEAT)
                self._next_heartbeat = time.monotonic() + heartbeats.INTERVAL.total_seconds()
            if settings.REDIS_URL and queue_length() is None:
                # Celery counts a run as made even if it could not be sent, and a weekly one would be lost.
                logger.warning("Schedules wait for Redis.")
                return float(self.max_interval)
            return float(super().tick())
        except Error as error:
            logger.warning("Schedules wait for the database: %s", error)
            connections.close_all()
            self._heap = None
            return float(self.max_interval)


class EmbeddedScheduler(Scheduler):
    """Calls the scheduled functions itself, so that there need be no broker."""

    producer = None

    def apply_entry(self, entry: Any, producer: None = None) -> None:
        self.sync()
        if entry.task == SCHEDULE_TASK:
            threading.Thread(target=_run_on_thread, args=entry.args, daemon=True).start()


def _run_on_thread(name: str) -> None:
    try:
        run_schedule(name)
    except Exception:
        logger.exception("The schedule %s failed.", name)
    finally:
        connections.close_all()
