from pathlib import Path

from django.conf import settings
from django.db import models

from lexicon.corpora.models import Corpus
from lexicon.jobs.models import Job
from lexicon.message_fields import MessageField


class Inbox(models.Model):
    """A corpus's watched folder."""

    corpus = models.OneToOneField(Corpus, models.CASCADE, related_name="inbox")
    folder = models.CharField(max_length=200, unique=True, help_text="Under the root, in its lexicon's own folder.")
    every = models.PositiveIntegerField(null=True, blank=True, help_text="Seconds between two looks.")
    cron = models.CharField(max_length=100, blank=True)
    checked = models.DateTimeField(null=True, blank=True)
    problem = MessageField(blank=True, help_text="Why the last look failed.")

    class Meta:
        verbose_name_plural = "inboxes"

    def __str__(self) -> str:
        return self.folder

    @property
    def path(self) -> Path:
        return settings.INBOX_ROOT / self.folder

    @property
    def schedule_name(self) -> str:
        return f"inbox:{self.corpus_id}"


class TakenFile(models.Model):
    """A file that a job has taken and not yet filed away. While it lies unchanged, no other job takes it."""

    inbox = models.ForeignKey(Inbox, models.CASCADE, related_name="taken_files")
    job = models.ForeignKey(Job, models.CASCADE, related_name="+")
    key = models.TextField(help_text="Its path in the folder, percent-encoded, since a name may be in any encoding.")
    size = models.BigIntegerField()
    modified = models.BigIntegerField(help_text="In nanoseconds.")

    def __str__(self) -> str:
        return self.key
