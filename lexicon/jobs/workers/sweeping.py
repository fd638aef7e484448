"""Finds work that a crash has left behind."""

import logging
from datetime import timedelta

from django.core.management import call_command
from django.utils import timezone

from lexicon.database import exclusive
from lexicon.jobs.dispatch import dispatch, queue_length
from lexicon.jobs.models import Heartbeat, Step
from lexicon.jobs.registry import registered, scheduled
from lexicon.jobs.running import step_lock
from lexicon.storage import storage

# Each part removes what it wrote in chunks and never published.
_TIDYING = ("termbase.tidy_changesets", "termbase.tidy_uploads", "corpora.tidy")
_PICK_UP = timedelta(seconds=5)
_LONGEST_WAIT = timedelta(minutes=15)


def sweep() -> None:
    """Send again each due step whose worker has died or whose message is lost. A needless message does no harm."""
    with exclusive("sweep") as had:
        if not had:
            return
        due = Step.objects.due()
        for step_id in due.filter(state=Step.State.RUNNING).values_list("pk", flat=True):
            with exclusive(step_lock(step_id)) as abandoned:
                if abandoned:
                    due.filter(pk=step_id).update(state=Step.State.PENDING, sent=None)
        # With nothing in the queue, a step that was sent and never begun is lost. Behind a long queue it is just late.
        patience = _PICK_UP if queue_length() == 0 else _LONGEST_WAIT
        due.filter(state=Step.State.PENDING, sent__lt=timezone.now() - patience).update(sent=None)
        dispatch()


@scheduled("jobs.tidy")
def tidy() -> None:
    call_command("clearsessions")
    Heartbeat.objects.filter(seen__lt=timezone.now() - timedelta(days=30)).delete()
    storage.tidy()
    for name in _TIDYING:
        try:
            registered(name).function()
        except Exception:
            logging.getLogger(__name__).exception("%s failed.", name)
