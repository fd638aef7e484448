import secrets
import uuid

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.dates import WEEKDAYS
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy


def new_secret() -> str:
    return secrets.token_urlsafe(32)


class Activation(models.Model):
    """Nothing is sent without this row. Backups leave it out, so a restored copy is silent until it is told to send."""

    def __str__(self) -> str:
        return "Notifications are sent"


class Subscription(models.Model):
    """A person's digest. `hour` and `weekday` are in their time zone."""

    class Frequency(models.TextChoices):
        NEVER = "never", pgettext_lazy("digest", "Never")
        DAILY = "daily", pgettext_lazy("digest", "Every day")
        WEEKLY = "weekly", pgettext_lazy("digest", "Every week")

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    frequency = models.CharField(max_length=6, choices=Frequency, default=Frequency.NEVER)
    weekday = models.PositiveSmallIntegerField(choices=WEEKDAYS, default=0)
    hour = models.PositiveSmallIntegerField(default=8)
    site_url = models.TextField(help_text="Where they reached the site, for links where TERMLOOM_URL is not set.")
    stop_key = models.CharField(
        max_length=64, unique=True, default=new_secret, help_text="It can only stop the digest."
    )
    handled_on = models.DateField(null=True, help_text="The day of the last digest that was due.")
    sent_at = models.DateTimeField(null=True)
    failed_at = models.DateTimeField(null=True, help_text="Empty once one has been sent again.")

    def __str__(self) -> str:
        return f"Digest of user {self.user_id}"


class Event(models.TextChoices):
    FINISHED = "ingestion.finished", _("An ingestion has finished")
    FAILED = "ingestion.failed", _("An ingestion has failed")
    RELEASE = "release.created", _("There is a new release")
    TEST = "test", pgettext_lazy("webhook", "Test")


class Webhook(models.Model):
    lexicon = models.ForeignKey("access.Lexicon", models.CASCADE, related_name="webhooks")
    url = models.TextField()
    events = models.JSONField(default=list)
    secret = models.CharField(max_length=64, default=new_secret, help_text="No hash, since signing needs it.")
    creator_name = models.CharField(max_length=200)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Webhook {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("notifications:webhook", args=[self.lexicon.slug, self.pk])

    @property
    def event_labels(self) -> list[str]:
        return [str(Event(event).label) for event in self.events]


class Delivery(models.Model):
    """Nothing of the receiver's answer is kept but its status, so a webhook cannot be used to read from a host."""

    class Result(models.TextChoices):
        DELIVERED = "delivered", _("Delivered")
        REFUSED = "refused", _("The server refused it")
        REDIRECTED = "redirected", _("Redirects are not followed")
        TIMEOUT = "timeout", _("No answer in time")
        UNREACHABLE = "unreachable", _("The connection failed")
        CERTIFICATE = "certificate", _("The certificate is not trusted")
        NOT_ALLOWED = "not_allowed", _("The host is not allowed")

    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="deliveries")
    uuid = models.UUIDField(default=uuid.uuid4)
    event = models.CharField(max_length=30, choices=Event)
    body = models.TextField()
    created_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(null=True, db_index=True, help_text="Empty once it is delivered or given up.")
    attempts = models.PositiveSmallIntegerField(default=0)
    attempted_at = models.DateTimeField(null=True)
    result = models.CharField(max_length=11, choices=Result, blank=True)
    status = models.PositiveSmallIntegerField(null=True)

    class Meta:
        verbose_name_plural = "deliveries"

    def __str__(self) -> str:
        return f"Delivery {self.pk}"
