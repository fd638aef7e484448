from __future__ import annotations

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from lexicon.corpora.models import Corpus, Document
from lexicon.termbase.models import SubjectField


class Run(models.Model):
    """One clustering of a corpus. The current one takes in new documents and filters the review queue."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="clustering_runs", verbose_name=_("corpus"))
    actor = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+", verbose_name=_("account")
    )
    # It outlives the account.
    actor_name = models.CharField(max_length=200, blank=True, verbose_name=_("started by"))
    options = models.JSONField(default=dict, verbose_name=_("options"))
    # The state of the lexicon that it drew on.
    changeset = models.PositiveIntegerField(default=0, verbose_name=_("changeset"))
    document_count = models.PositiveIntegerField(default=0, verbose_name=_("documents"))
    unassigned_count = models.PositiveIntegerField(default=0, verbose_name=_("documents in no cluster"))
    # Those that it used, stored or not.
    pair_count = models.PositiveIntegerField(default=0, verbose_name=_("word pairs"))
    started = models.DateTimeField(auto_now_add=True, verbose_name=_("started at"))
    # Readers ignore a run until it has this.
    finished = models.DateTimeField(null=True, blank=True, verbose_name=_("finished at"))
    current = models.BooleanField(default=False, verbose_name=_("current"))

    class Meta:
        verbose_name = _("clustering run")
        verbose_name_plural = _("clustering runs")
        constraints = [
            models.UniqueConstraint(fields=["corpus"], condition=Q(current=True), name="one_current_clustering")
        ]

    def __str__(self) -> str:
        return gettext("Clustering %(number)s") % {"number": self.pk}

    def get_absolute_url(self) -> str:
        return reverse("topics:run", args=[self.corpus.lexicon.slug, self.pk])


class Cluster(models.Model):
    run = models.ForeignKey(Run, models.CASCADE, related_name="clusters", db_index=False)
    number = models.PositiveIntegerField(help_text="From 1, largest first.")
    name = models.CharField(max_length=200, blank=True)
    field = models.ForeignKey(
        SubjectField, models.SET_NULL, null=True, blank=True, related_name="clusters", verbose_name="subject field"
    )
    labels = models.JSONField(default=list, help_text="[language, its most telling terms] for each language.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["run", "number"], name="one_cluster_per_number")]

    def __str__(self) -> str:
        first_terms = self.labels[0][1][:3] if self.labels else []
        return self.name or f"{self.number}. {', '.join(first_terms) or gettext('Unnamed')}"

    def get_absolute_url(self) -> str:
        return reverse("topics:cluster", args=[self.run.corpus.lexicon.slug, self.pk])


class Membership(models.Model):
    cluster = models.ForeignKey(Cluster, models.CASCADE, related_name="memberships", db_index=False)
    document = models.ForeignKey(Document, models.CASCADE, related_name="memberships")
    language = models.CharField(max_length=35)
    typicality = models.FloatField(default=0.0, help_text="Its likeness to the rest of the cluster.")
    placed = models.BooleanField(default=False, help_text="It arrived after the run.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["cluster", "document"], name="one_membership_per_cluster")]

    def __str__(self) -> str:
        return f"Document {self.document_id} in cluster {self.cluster_id}"


class WordPair(models.Model):
    """A feature of the paper's method. It is no translation, and never enters review or the lexicon."""

    class Kind(models.TextChoices):
        ORTHOGRAPHIC = "orthographic", _("Orthographic")
        THEMATIC = "thematic", _("Thematic")

    run = models.ForeignKey(Run, models.CASCADE, related_name="word_pairs")
    kind = models.CharField(max_length=12, choices=Kind)
    first = models.TextField()
    second = models.TextField()
    similarity = models.FloatField()
    document_count = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"{self.first} - {self.second}"


class Schedule(models.Model):
    """When a corpus is clustered afresh, with the options of its current run."""

    corpus = models.OneToOneField(Corpus, models.CASCADE, related_name="clustering_schedule")
    cron = models.CharField(max_length=100)

    class Meta:
        verbose_name = "clustering schedule"

    def __str__(self) -> str:
        return self.cron
