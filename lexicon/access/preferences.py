"""How each person reads the site."""

from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from django.conf import settings
from django.contrib.auth.models import User
from django.contrib.auth.signals import user_logged_in
from django.db import models
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils.translation import get_language_from_request


class Preferences(models.Model):
    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="preferences")
    # Empty for the browser's language, and for the installation's time zone.
    language = models.CharField(max_length=10, blank=True)
    time_zone = models.CharField(max_length=64, blank=True)
    # What the browser asked for at the last sign-in, so that mail follows it too.
    browser_language = models.CharField(max_length=10, blank=True)

    def __str__(self) -> str:
        return f"Preferences of {self.user}"

    @property
    def zone(self) -> ZoneInfo | None:
        try:
            return ZoneInfo(self.time_zone) if self.time_zone else None
        except ZoneInfoNotFoundError:  # A backup may come from a machine that knows more zones.
            return None


def preferences_of(user: User) -> Preferences:
    try:
        return user.preferences
    except Preferences.DoesNotExist:
        return Preferences(user=user)


@receiver(user_logged_in)
def _note_browser_language(request: HttpRequest, user: User, **_: object) -> None:
    Preferences.objects.update_or_create(user=user, defaults={"browser_language": get_language_from_request(request)})
