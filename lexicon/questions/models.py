"""What members ask, and what reviewers answer. None of it is part of the lexicon.

No identity key is stored: questions are few, and a key would have to be recomputed and purged with its term.
"""

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy


class Question(models.Model):
    """About a term that needs a translation, or about an entry, or from a finding about both."""

    class State(models.TextChoices):
        OPEN = "open", pgettext_lazy("question", "Open")
        ANSWERED = "answered", pgettext_lazy("question", "Answered")
        DECLINED = "declined", pgettext_lazy("question", "Declined")
        WITHDRAWN = "withdrawn", pgettext_lazy("question", "Withdrawn")

    lexicon = models.ForeignKey("access.Lexicon", models.CASCADE, related_name="questions", db_index=False)
    source_language = models.CharField(max_length=35, blank=True)
    target_language = models.CharField(max_length=35, blank=True)
    source = models.TextField(blank=True)
    concept = models.ForeignKey("termbase.Concept", models.CASCADE, null=True, related_name="+")
    state = models.CharField(max_length=9, choices=State, default=State.OPEN)
    changed_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["lexicon", "state"], name="question_by_state")]

    def __str__(self) -> str:
        return f"Question {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("questions:question", args=[self.lexicon.slug, self.pk])

    @property
    def is_open(self) -> bool:
        return self.state == self.State.OPEN


class Status(models.TextChoices):
    """How the lexicon stands to an answer."""

    APPROVED = "approved", _("In the approved lexicon")
    PROPOSED = "proposed", _("Waits for approval")
    DISCOURAGED = "discouraged", _("Deprecated or forbidden")
    GONE = "gone", _("No longer in the lexicon")


class Post(models.Model):
    """One thing that was said or done in a question."""

    class Kind(models.TextChoices):
        QUESTION = "question", pgettext_lazy("post", "Question")
        REPLY = "reply", pgettext_lazy("post", "Reply")
        ANSWER = "answer", pgettext_lazy("post", "Answer")
        DECLINE = "decline", pgettext_lazy("question", "Declined")
        WITHDRAWAL = "withdrawal", pgettext_lazy("question", "Withdrawn")
        CHANGE = "change", pgettext_lazy("post", "The lexicon changed")

    question = models.ForeignKey(Question, models.CASCADE, related_name="posts")
    kind = models.CharField(max_length=10, choices=Kind)
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    author_name = models.CharField(max_length=200, help_text="It outlives the account.")
    created_at = models.DateTimeField(default=timezone.now)
    text = models.TextField(blank=True)
    source = models.TextField(blank=True, help_text="The term as an answer entered it.")
    target = models.TextField(blank=True, help_text="The translation that it proposes, or answers with.")
    quotation = models.TextField(
        blank=True, help_text="From a job. Only its author and reviewers read it, on the site."
    )
    concept = models.ForeignKey("termbase.Concept", models.SET_NULL, null=True, related_name="+")
    changeset = models.ForeignKey("termbase.Changeset", models.SET_NULL, null=True, related_name="+")
    status = models.CharField(max_length=11, choices=Status, blank=True, help_text="The answer's, when last looked at.")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Post {self.pk}"


class Asker(models.Model):
    """Someone who waits for the answer."""

    question = models.ForeignKey(Question, models.CASCADE, related_name="askers", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    unseen = models.ForeignKey(Post, models.SET_NULL, null=True, related_name="+", help_text="The latest news.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["question", "user"], name="one_asker_per_user")]

    def __str__(self) -> str:
        return f"Asker {self.pk}"
