from __future__ import annotations

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse

from lexicon.corpora.models import Corpus, Document
from lexicon.termbase.models import SubjectField


class Run(models.Model):
    """One clustering of a corpus. The current one takes in new documents and filters the review queue."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="clustering_runs")
    actor = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+")
    actor_name = models.CharField(max_length=200, blank=True, help_text="It outlives the account.")
    options = models.JSONField(default=dict)
    changeset = models.PositiveIntegerField(default=0, help_text="The state of the lexicon that it drew on.")
    document_count = models.PositiveIntegerField(default=0)
    unassigned_count = models.PositiveIntegerField(default=0)
    pair_count = models.PositiveIntegerField(default=0, help_text="The word pairs it used, stored or not.")
    started = models.DateTimeField(auto_now_add=True)
    finished = models.DateTimeField(null=True, blank=True, help_text="Readers ignore a run until it has this.")
    current = models.BooleanField(default=False)

    class Meta:
        verbose_name = "clustering run"
        constraints = [
            models.UniqueConstraint(fields=["corpus"], condition=Q(current=True), name="one_current_clustering")
        ]

    def __str__(self) -> str:
        return f"Clustering {self.pk}"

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
        return self.name or f"{self.number}. {', '.join(first_terms) or 'Unnamed'}"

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
        ORTHOGRAPHIC = "orthographic"
        THEMATIC = "thematic"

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
