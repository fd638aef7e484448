"""Sending what is due, and trying again."""

from collections import Counter
from datetime import timedelta
from functools import partial
from threading import Thread

from django.utils import timezone

from lexicon.notifications.activation import is_active
from lexicon.notifications.background import in_background
from lexicon.notifications.models import Delivery
from lexicon.notifications.webhooks.posting import Result, post

# After each attempt. The last is only the time after which one whose worker died is given up.
_PAUSES = [timedelta(minutes=minutes) for minutes in (1, 5, 30, 120, 360, 1440, 5)]
MOST_ATTEMPTS = len(_PAUSES)
_AT_ONCE = 4


def deliver_due() -> list[Thread]:
    """Start a few of each webhook's due deliveries, and return without waiting for them."""
    if not is_active():
        return []
    threads, started = [], Counter[int]()
    for delivery in Delivery.objects.filter(due_at__lte=timezone.now()).select_related("webhook").order_by("pk"):
        if started[delivery.webhook_id] < _AT_ONCE and _claim(delivery):
            started[delivery.webhook_id] += 1
            threads.append(in_background(partial(_attempt, delivery)))
    return threads


def _claim(delivery: Delivery) -> bool:
    """The next attempt is set before this one is made: other workers keep off, and a crash loses nothing."""
    unclaimed = Delivery.objects.filter(pk=delivery.pk, due_at=delivery.due_at)
    if delivery.attempts >= MOST_ATTEMPTS:
        unclaimed.update(due_at=None)
        return False
    now = timezone.now()
    delivery.due_at = now + _PAUSES[delivery.attempts]
    delivery.attempts += 1
    return bool(unclaimed.update(due_at=delivery.due_at, attempts=delivery.attempts, attempted_at=now))


def _attempt(delivery: Delivery) -> None:
    result, status = post(delivery)
    has_ended = result in (Result.DELIVERED, Result.NOT_ALLOWED) or delivery.attempts >= MOST_ATTEMPTS
    ours = Delivery.objects.filter(pk=delivery.pk, due_at=delivery.due_at)
    ours.update(result=result, status=status, due_at=None if has_ended else delivery.due_at)
