"""What people add around the candidates. Each run replaces candidate rows, so these name a term by its identity key."""

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class AboutTerm(models.Model):
    lexicon = models.ForeignKey("access.Lexicon", models.CASCADE, related_name="+", db_index=False)
    source_language = models.CharField(max_length=35)
    source_key = models.TextField()

    class Meta:
        abstract = True


class Assignment(AboutTerm):
    """A term, with all its translations, that is one member's to decide. It ends when they leave."""

    member = models.ForeignKey("access.Member", models.CASCADE, related_name="assignments")

    class Meta:
        db_table = "mining_assignment"
        constraints = [
            models.UniqueConstraint(fields=["lexicon", "source_key", "source_language"], name="one_assignee_per_term")
        ]

    def __str__(self) -> str:
        return f"Assignment {self.pk}"


class Comment(AboutTerm):
    source = models.TextField()
    target = models.TextField(help_text="The translation that was on the screen.")
    target_language = models.CharField(max_length=35)
    text = models.TextField()
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    author_name = models.CharField(max_length=200, help_text="It outlives the account.")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        db_table = "mining_comment"
        indexes = [models.Index(fields=["lexicon", "source_key"], name="comment_by_key")]

    def __str__(self) -> str:
        return f"Comment on {self.source}"


class Presence(models.Model):
    """The term on a reviewer's screen, which the queue keeps from the others for a while."""

    lexicon = models.ForeignKey("access.Lexicon", models.CASCADE, related_name="+", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    term_hash = models.BigIntegerField()
    seen_at = models.DateTimeField()

    class Meta:
        db_table = "mining_presence"
        constraints = [models.UniqueConstraint(fields=["lexicon", "user"], name="one_presence_per_user")]

    def __str__(self) -> str:
        return f"Presence of user {self.user_id}"


class QueueMark(models.Model):
    """No candidate of the lexicon is marked settled that changesets up to this one have opened again."""

    lexicon = models.OneToOneField("access.Lexicon", models.CASCADE, related_name="+")
    changeset = models.PositiveIntegerField(default=0)

    class Meta:
        db_table = "mining_queuemark"

    def __str__(self) -> str:
        return f"Queue at change {self.changeset}"


class RunCounts(models.Model):
    """How a corpus's candidates, as a run left them, stand after a changeset: see queue/counts.py."""

    # A count may end after its run was discarded. No reader finds such a row.
    run = models.OneToOneField("mining.Run", models.CASCADE, related_name="counts", db_constraint=False)
    changeset = models.PositiveIntegerField()
    groups = models.JSONField(help_text="For each group of candidates, its fields and then its size.")

    class Meta:
        verbose_name_plural = "run counts"

    def __str__(self) -> str:
        return f"Counts of run {self.run_id}"


class Flag(AboutTerm):
    """An approved entry against whose translation the patents have turned."""

    class Kind(models.TextChoices):
        OVERTAKEN = "overtaken", _("A rival leads in the corpus")
        TURNING = "turning", _("A rival leads in the new documents")

    concept = models.ForeignKey("termbase.Concept", models.CASCADE, related_name="+")
    corpus = models.ForeignKey("corpora.Corpus", models.CASCADE, related_name="+")
    run = models.ForeignKey("mining.Run", models.SET_NULL, null=True, related_name="+")
    kind = models.CharField(max_length=10, choices=Kind)
    target_language = models.CharField(max_length=35)
    source = models.TextField()
    target = models.TextField(help_text="The rival.")
    target_key = models.TextField()
    frequency = models.IntegerField(help_text="The rival's sentence pairs in the corpus.")
    rival_count = models.IntegerField(help_text="In the corpus or in the new documents, as the kind says.")
    approved_count = models.IntegerField(help_text="The same for the translations that the lexicon allows.")
    raised_at = models.DateTimeField(default=timezone.now)
    dismissed_at = models.DateTimeField(null=True)
    dismissed_by = models.CharField(max_length=200, blank=True)
    note = models.CharField(max_length=500, blank=True)

    class Meta:
        db_table = "mining_flag"
        constraints = [
            models.UniqueConstraint(fields=["lexicon", "source_key", "target_key", "corpus"], name="one_flag_per_rival")
        ]

    def __str__(self) -> str:
        return f"{self.source} → {self.target}"
