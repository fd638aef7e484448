from django.conf import settings
from django.db import models
from django.db.models import Count, F, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import pgettext_lazy

from lexicon.jobs.labels import STEP_LABELS
from lexicon.message_fields import MessageField, MessagesJSONField
from lexicon.messages import Text, message

SEQUEL = "continued_in_job"


class Job(models.Model):
    class State(models.TextChoices):
        QUEUED = "queued", pgettext_lazy("job", "Queued")
        RUNNING = "running", pgettext_lazy("job", "Running")
        DONE = "done", pgettext_lazy("job", "Done")
        FAILED = "failed", pgettext_lazy("job", "Failed")
        CANCELLED = "cancelled", pgettext_lazy("job", "Cancelled")

    lexicon = models.ForeignKey("access.Lexicon", models.CASCADE, related_name="jobs")
    kind = models.CharField(max_length=40)
    title = MessageField()
    actor = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+")
    actor_name = models.CharField(max_length=200, default="Local curator", help_text="It outlives the account.")
    state = models.CharField(max_length=10, choices=State, default=State.QUEUED, db_index=True)
    lock = models.CharField(max_length=200, blank=True)
    # The first stage that has steps left to do.
    stage = models.PositiveIntegerField(default=0)
    retries = models.PositiveIntegerField(default=0)
    report = MessagesJSONField(default=dict, blank=True)
    error = MessageField(blank=True)
    created = models.DateTimeField(default=timezone.now)
    started = models.DateTimeField(null=True, blank=True)
    finished = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["-pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["lock"], condition=Q(state="running") & ~Q(lock=""), name="one_running_job_per_lock"
            )
        ]

    def __str__(self) -> str:
        return str(self.title)

    def get_absolute_url(self) -> str:
        return reverse("jobs:job", args=[self.lexicon.slug, self.pk])

    @property
    def is_active(self) -> bool:
        return self.state in (self.State.QUEUED, self.State.RUNNING)

    @property
    def can_retry(self) -> bool:
        return self.state in (self.State.FAILED, self.State.CANCELLED)

    @property
    def sequel(self) -> "Job | None":
        """The job that its last step started to go on with the work, under another lock."""
        return Job.objects.filter(pk=self.report[SEQUEL]).first() if SEQUEL in self.report else None

    def activity(self) -> Text:
        """What an active job is doing now."""
        step = self.steps.due().first()
        if step:
            return step.title
        held = self.lock and Job.objects.filter(lock=self.lock, state=self.State.RUNNING).exclude(pk=self.pk).exists()
        return message("Waiting for an earlier job") if held else self.title

    def progress(self) -> tuple[int, int]:
        """Steps done, and steps known so far: a step may add more."""
        counts = self.steps.aggregate(done=Count("pk", filter=Q(state=Step.State.DONE)), known=Count("pk"))
        return counts["done"], counts["known"]


class StepQuerySet(models.QuerySet["Step"]):
    def due(self) -> "StepQuerySet":
        """Steps whose turn has come. Those marked as running are included, since their worker may have died."""
        return self.filter(
            job__state=Job.State.RUNNING, stage=F("job__stage"), state__in=[Step.State.PENDING, Step.State.RUNNING]
        )


class Step(models.Model):
    class State(models.TextChoices):
        PENDING = "pending"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"

    job = models.ForeignKey(Job, models.CASCADE, related_name="steps", db_index=False)
    stage = models.PositiveIntegerField()
    name = models.CharField(max_length=200, help_text="See registry.py.")
    arguments = MessagesJSONField(default=dict, blank=True)
    # Only earlier versions filled it. It is shown for a step whose name is no longer known.
    label = models.TextField(blank=True)
    state = models.CharField(max_length=10, choices=State, default=State.PENDING)
    attempts = models.PositiveIntegerField(default=0)
    # Why the last attempt ended, if it lived to say so.
    error = MessageField(blank=True)
    worker = models.CharField(max_length=300, blank=True)
    sent = models.DateTimeField(null=True, blank=True)
    started = models.DateTimeField(null=True, blank=True)
    finished = models.DateTimeField(null=True, blank=True)

    objects = StepQuerySet.as_manager()

    class Meta:
        ordering = ["job_id", "stage", "pk"]
        indexes = [models.Index(fields=["job", "stage", "state"], name="step_by_job_and_stage")]

    def __str__(self) -> str:
        return str(self.title)

    @property
    def title(self) -> Text:
        return STEP_LABELS.get(self.name) or self.label or self.name


class Heartbeat(models.Model):
    """When a worker, or the scheduler, was last seen alive."""

    class Role(models.TextChoices):
        WORKER = "worker"
        BEAT = "beat"

    role = models.CharField(max_length=10, choices=Role)
    host = models.CharField(max_length=300)
    seen = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["role", "host"], name="one_heartbeat_per_role_and_host")]

    def __str__(self) -> str:
        return f"{self.role} on {self.host}"
