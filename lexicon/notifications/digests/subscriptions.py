"""Choosing a digest, and when one is due."""

from datetime import date, timedelta

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone

from lexicon.notifications.models import Subscription
from lexicon.notifications.schedules import schedule_digests
from lexicon.web.languages import as_read_by


def latest_day(subscription: Subscription) -> date:
    """The day of the latest digest whose hour has come. Call it in the subscriber's time zone."""
    now = timezone.localtime()
    day = now.date() - timedelta(days=now.hour < subscription.hour)
    if subscription.frequency == Subscription.Frequency.WEEKLY:
        day -= timedelta(days=(day.weekday() - subscription.weekday) % 7)
    return day


@transaction.atomic
def subscribe(user: User, *, frequency: str, hour: int, weekday: int, site_url: str) -> Subscription:
    """The first digest comes at the next such hour, and no change of hour brings a day's digest twice."""
    subscription, _ = Subscription.objects.select_for_update().get_or_create(user=user)
    subscription.frequency, subscription.hour, subscription.weekday = frequency, hour, weekday
    subscription.site_url = site_url
    with as_read_by(user):
        subscription.handled_on = max(latest_day(subscription), subscription.handled_on or date.min)
    subscription.save()
    if frequency != Subscription.Frequency.NEVER:
        schedule_digests()
    return subscription
