"""What a lexicon's members have told the term check to leave alone."""

from django.db import models
from django.utils import timezone

from lexicon.access.models import Lexicon
from lexicon.termbase.models import Concept


class SkippedKind(models.Model):
    lexicon = models.ForeignKey(Lexicon, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=30)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["lexicon", "kind"], name="one_switch_per_kind")]

    def __str__(self) -> str:
        return self.kind


class UncheckedEntry(models.Model):
    lexicon = models.ForeignKey(Lexicon, models.CASCADE, related_name="+")
    concept = models.OneToOneField(Concept, models.CASCADE, related_name="+")
    actor_name = models.CharField(max_length=200)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Entry {self.concept_id} is not checked"


class Dismissal(models.Model):
    """A pair of wordings that is no finding. They may be confidential, so only digests and lengths are stored."""

    lexicon = models.ForeignKey(Lexicon, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=30)
    source_digest = models.CharField(max_length=64)
    source_length = models.PositiveIntegerField()
    target_digest = models.CharField(max_length=64)
    target_length = models.PositiveIntegerField()
    passages = models.BinaryField(default=b"", help_text="Hashes of its segment, by which a purge knows its document.")
    actor_name = models.CharField(max_length=200)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["lexicon", "kind", "source_digest", "target_digest"], name="one_dismissal_per_pair"
            )
        ]

    def __str__(self) -> str:
        return f"Dismissal {self.pk}"
