"""What a curator does with a lexicon's webhooks."""

from collections.abc import Collection

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone

from lexicon.access.models import Lexicon
from lexicon.errors import UserError
from lexicon.jobs.scheduling.schedules import remove_schedule
from lexicon.messages import message
from lexicon.notifications import schedules
from lexicon.notifications.models import Event, Webhook, new_secret
from lexicon.notifications.webhooks.addresses import allowed_address
from lexicon.notifications.webhooks.events import enqueue
from lexicon.termbase.history.changesets import actor_name

MOST_WEBHOOKS = 5


@transaction.atomic
def add_webhook(lexicon: Lexicon, url: str, events: Collection[str], *, actor: User | None) -> Webhook:
    allowed_address(url)
    if lexicon.webhooks.filter(url=url).exists():
        raise UserError(message("This lexicon has a webhook with that address already."))
    if lexicon.webhooks.count() >= MOST_WEBHOOKS:
        raise UserError(message("A lexicon can have at most %(most)s webhooks.", most=MOST_WEBHOOKS))
    schedules.schedule_webhooks()
    return lexicon.webhooks.create(url=url, events=list(events), creator_name=actor_name(actor))


@transaction.atomic
def change_webhook(webhook: Webhook, url: str, events: Collection[str]) -> None:
    """Deliveries that wait go to the new address."""
    allowed_address(url)
    Webhook.objects.filter(pk=webhook.pk).update(url=url, events=list(events))
    schedules.schedule_webhooks()


def renew_secret(webhook: Webhook) -> str:
    secret = new_secret()
    Webhook.objects.filter(pk=webhook.pk).update(secret=secret)
    return secret


@transaction.atomic
def remove_webhook(webhook: Webhook) -> None:
    # The lock waits for an event that is being stored, whose delivery must go too.
    for row in Webhook.objects.filter(pk=webhook.pk).select_for_update():
        row.delete()
    if not Webhook.objects.exists():
        remove_schedule(schedules.webhooks.name)


@transaction.atomic
def send_test(webhook: Webhook) -> None:
    """A test that still waits is brought forward."""
    schedules.schedule_webhooks()
    if not webhook.deliveries.filter(event=Event.TEST).exclude(due_at=None).update(due_at=timezone.now(), attempts=0):
        enqueue(webhook, Event.TEST, {})


def send_again(webhook: Webhook, delivery_id: int) -> None:
    webhook.deliveries.filter(pk=delivery_id).update(due_at=timezone.now(), attempts=0)
