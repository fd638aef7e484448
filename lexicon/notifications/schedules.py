"""The two schedules. Each is set up when somebody first needs it."""

from datetime import timedelta

from lexicon.jobs.registry import scheduled
from lexicon.jobs.scheduling.schedules import set_schedule
from lexicon.notifications.background import in_background
from lexicon.notifications.webhooks.deliveries import deliver_due


@scheduled("notifications.webhooks")
def webhooks() -> None:
    deliver_due()


@scheduled("notifications.digests")
def digests() -> None:
    from lexicon.notifications.digests.sending import send_due  # It loads all that the first page does.

    in_background(send_due)


def schedule_webhooks() -> None:
    set_schedule(webhooks.name, webhooks.task(), every=timedelta(seconds=10))


def schedule_digests() -> None:
    set_schedule(digests.name, digests.task(), every=timedelta(minutes=5))
