"""An inbox is a folder, which only some hosts need to see. What touches one goes to a queue of its own."""

from collections.abc import Sequence
from typing import Any

from django.conf import settings
from kombu import Queue

from lexicon.jobs.dispatch import STEP_TASK
from lexicon.jobs.models import Step

_STEPS = ("inbox.collect", "inbox.file_away", "purge.erase", "purge.search")
_SCHEDULES = "inbox:"


def route(name: str, args: Sequence[Any], *_: Any, **__: Any) -> dict[str, Queue] | None:
    """Celery's router."""
    if name == STEP_TASK:
        needs_inbox = Step.objects.filter(pk=args[0], name__in=_STEPS).exists()
    else:
        needs_inbox = bool(args) and str(args[0]).startswith(_SCHEDULES)
    # Given a mere name, Celery would add the queue to those that this worker takes from.
    return {"queue": Queue(settings.INBOX_QUEUE)} if needs_inbox else None
