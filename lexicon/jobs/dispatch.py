"""Lets queued jobs start and, in team mode, tells the workers which steps are due."""

import logging
from contextlib import suppress
from typing import cast

from django.conf import settings
from django.db import IntegrityError, transaction
from django.db.models.functions import Coalesce, Now
from django.utils import timezone

from lexicon.jobs.models import Job, Step

logger = logging.getLogger(__name__)

STEP_TASK = "termloom.run_step"


def dispatch_on_commit() -> None:
    # Whatever goes wrong here, the rows are committed and the sweeper will find them.
    transaction.on_commit(dispatch, robust=True)


def dispatch() -> None:
    _admit_queued_jobs()
    if settings.REDIS_URL:
        _send(list(Step.objects.due().filter(sent=None).values_list("pk", flat=True)))


def queue_length() -> int | None:
    """How many messages wait in Redis, or None if it does not answer."""
    import redis  # Slow to import, and embedded commands never need it.

    try:
        with redis.Redis.from_url(settings.REDIS_URL, socket_timeout=3, socket_connect_timeout=3, retry=None) as client:
            queues = settings.CELERY_TASK_DEFAULT_QUEUE, settings.INBOX_QUEUE
            return sum(cast(int, client.llen(queue)) for queue in queues)
    except redis.RedisError:
        return None


def _admit_queued_jobs() -> None:
    held = Job.objects.filter(state=Job.State.RUNNING).exclude(lock="").values("lock")
    admissible = Job.objects.filter(state=Job.State.QUEUED).exclude(lock__in=held)
    for job_id in admissible.order_by("pk").values_list("pk", flat=True):
        # The unique constraint on running locks settles a race between two dispatchers.
        with suppress(IntegrityError), transaction.atomic():
            admissible.filter(pk=job_id).update(state=Job.State.RUNNING, started=Coalesce("started", Now()))


def _send(step_ids: list[int]) -> None:
    from kombu.exceptions import OperationalError

    from lexicon.celery import app

    try:
        for step_id in step_ids:
            if Step.objects.filter(pk=step_id, sent=None).update(sent=timezone.now()):
                app.send_task(STEP_TASK, (step_id,), retry=False, ignore_result=True)
    except OperationalError as error:
        logger.warning("Redis cannot be reached, so steps wait until it is back: %s", error)
