from typing import Any, Self, TypeVar

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from lexicon.database import Visible
from lexicon.termbase.history.changesets import actor_name


class Method(models.TextChoices):
    WIDE = "wide", _("Wide candidates")
    PAPER = "paper", _("The paper's method")


class Validator(models.Model):
    """An SVM trained on a lexicon's decisions. A lexicon with none in use takes the one that ships."""

    lexicon = models.ForeignKey("access.Lexicon", on_delete=models.CASCADE, related_name="validators")
    method = models.CharField(max_length=10, choices=Method, default=Method.WIDE)
    parameters = models.JSONField()
    comparison = models.JSONField(default=dict, help_text="This validator and its forerunner on held-out decisions.")
    in_use = models.BooleanField(default=False)
    predecessor = models.ForeignKey(
        "self", null=True, on_delete=models.SET_NULL, related_name="+", help_text="In use before, unless shipped."
    )
    created_by = models.ForeignKey(settings.AUTH_USER_MODEL, null=True, on_delete=models.SET_NULL, related_name="+")
    creator_name = models.CharField(max_length=200, blank=True, help_text="It outlives the account.")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["lexicon", "method"], condition=models.Q(in_use=True), name="one_validator_in_use"
            )
        ]

    def __str__(self) -> str:
        return f"Validator {self.pk}"

    def save(self, *args: Any, **options: Any) -> None:
        self.creator_name = self.creator_name or actor_name(self.created_by)
        super().save(*args, **options)


class RunQuerySet(models.QuerySet["Run"]):
    def published(self) -> Self:
        return self.filter(published_at__isnull=False)


class Run(models.Model):
    """One pass of mining over what changed in a corpus. Nothing it writes is seen until it is published."""

    corpus = models.ForeignKey("corpora.Corpus", on_delete=models.CASCADE, related_name="runs")
    job = models.ForeignKey("jobs.Job", null=True, on_delete=models.SET_NULL, related_name="+")
    method = models.CharField(max_length=10, choices=Method)
    seed = models.IntegerField(default=0)
    validator = models.ForeignKey(Validator, null=True, on_delete=models.SET_NULL, related_name="runs")
    validator_digest = models.CharField(max_length=64, default="")
    feature_names = models.JSONField(default=list)
    tokeniser_version = models.PositiveIntegerField(
        default=1, help_text="Of the release that began it. Another release cannot read its chunks and files."
    )
    changeset = models.IntegerField(default=0, help_text="The state of the lexicon that the run read.")
    rebuild = models.BooleanField(default=False)
    rescores_all = models.BooleanField(default=False)
    started_at = models.DateTimeField(auto_now_add=True)
    published_at = models.DateTimeField(null=True)
    pairs_added = models.IntegerField(default=0)
    pairs_removed = models.IntegerField(default=0)
    terms_scored = models.IntegerField(default=0)
    new_terms = models.IntegerField(default=0)

    objects = RunQuerySet.as_manager()

    def __str__(self) -> str:
        return _("Run %(run)s") % {"run": self.pk}


class RunFile(models.Model):
    """Arrays that one step of a run leaves in the storage for others. The row makes a finished file visible."""

    run = models.ForeignKey(Run, on_delete=models.CASCADE, related_name="files")
    name = models.CharField(max_length=100, help_text="The artifact: see steps/artifacts.py.")
    share = models.IntegerField(default=0, help_text="Which step of the next stage it is for.")
    part = models.BigIntegerField(default=0, help_text="Which step of its own stage it is from.")
    path = models.CharField(max_length=300)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["run", "name", "share", "part"], name="one_file_of_a_part")]

    def __str__(self) -> str:
        return self.path


_Row = TypeVar("_Row", bound=models.Model)


class RunResultQuerySet(models.QuerySet[_Row]):
    def current(self) -> Self:
        """What readers may see: written by a published run, and not replaced by one."""
        return self.filter(Visible("run", "retired_in", Run, "published_at"))


def _bulk_reference(to: str, **options: Any) -> "models.ForeignKey[Any, Any]":
    # Checking a constraint and keeping an index for each of millions of rows would double the time to load them.
    return models.ForeignKey(
        to, on_delete=models.CASCADE, related_name="+", db_constraint=False, db_index=False, **options
    )


class RunResult(models.Model):
    """A row that one run writes and a later one may replace. Always read it through `objects.current()`."""

    corpus = _bulk_reference("corpora.Corpus", verbose_name=_("Corpus"))
    run = _bulk_reference("mining.Run", verbose_name=pgettext_lazy("mining", "Run"))
    retired_in = _bulk_reference("mining.Run", null=True)

    class Meta:
        abstract = True


class Chunk(RunResult):
    """Sentence pairs as packed arrays. Their tokens, term spans and links are in its blocks."""

    pair_count = models.IntegerField()
    token_count = models.IntegerField(default=0)
    pair_ids = models.BinaryField()
    terms = models.BinaryField(help_text="Each term's text, hash and frequency.")
    term_index = models.BinaryField(default=b"", help_text="The pairs that hold each term.")
    outline = models.BinaryField(default=b"", help_text="What it takes to read a block.")

    objects = RunResultQuerySet.as_manager()

    class Meta:
        db_table = "mining_wordlinks"

    def __str__(self) -> str:
        return f"Chunk of {self.pair_count} pairs"


class Block(models.Model):
    """A few sentence pairs of a chunk: see extraction/blocks.py."""

    chunk = _bulk_reference("mining.Chunk")
    number = models.IntegerField()
    content = models.BinaryField()

    class Meta:
        indexes = [models.Index(fields=["chunk", "number"], name="block_by_number")]

    def __str__(self) -> str:
        return f"Block {self.number} of chunk {self.chunk_id}"


class PhrasePair(RunResult):
    """P(target | source) is `count` over the sum of the counts with the same `source_hash`."""

    pair_hash = models.BigIntegerField()
    source_hash = models.BigIntegerField()
    source = models.TextField(_("Term"))
    target = models.TextField(_("Translation"))
    count = models.IntegerField(_("Frequency"))

    objects = RunResultQuerySet.as_manager()

    class Meta:
        verbose_name = _("phrase pair")
        verbose_name_plural = _("phrase pairs")
        indexes = [
            models.Index(fields=["corpus", "pair_hash"], name="phrase_by_hash"),
            models.Index(fields=["retired_in"], condition=~models.Q(retired_in=None), name="phrase_retired"),
        ]

    def __str__(self) -> str:
        return f"{self.source} → {self.target}"


class Candidate(RunResult):
    """A scored term pair. A run replaces all rows of a term that it rescores, so refer to a pair by its keys."""

    lexicon = _bulk_reference("access.Lexicon")
    first_run = _bulk_reference("mining.Run", verbose_name=_("First proposed in"))
    source_language = models.CharField(max_length=35)
    target_language = models.CharField(max_length=35)
    source = models.TextField(_("Term"))
    target = models.TextField(_("Translation"))
    source_key = models.TextField()
    target_key = models.TextField()
    term_hash = models.BigIntegerField()
    pair_hash = models.BigIntegerField(help_text="With the corpus, this finds the pair's attestations.")
    target_phrase = models.BigIntegerField(db_default=0, help_text="The hash of the target's tokens.")
    score = models.FloatField(help_text="The probability that the pair is right.")
    validated = models.BooleanField(_("Validated"))
    rank = models.SmallIntegerField(_("Rank"), help_text=_("1 for the term's best translation."))
    frequency = models.IntegerField(_("Frequency"), help_text=_("Sentence pairs that hold both terms."))
    source_frequency = models.IntegerField(
        _("Frequency of the term"), help_text=_("Sentence pairs that hold the source term.")
    )
    share = models.FloatField(
        _("Share"), help_text=_("The part of the term's sentences in which this rival is the translation.")
    )
    termhood = models.FloatField(_("Termhood"))
    usefulness = models.FloatField(_("Usefulness"), help_text=_("The order of the review queue, highest first."))
    features = models.BinaryField(help_text="float32, in the order of the run's feature names.")
    examples = models.JSONField(
        help_text="[sentence pair id, source start, source end, target start, target end] each."
    )
    settled = models.BooleanField(db_default=False, help_text="Known to need no review: see review/queue/settled.py.")

    objects = RunResultQuerySet.as_manager()

    class Meta:
        verbose_name = _("candidate")
        verbose_name_plural = _("candidates")
        indexes = [
            models.Index(
                fields=["lexicon", "-usefulness", "id"], condition=models.Q(settled=False), name="candidate_queue"
            ),
            models.Index(
                fields=["lexicon", "-usefulness", "id"], condition=models.Q(settled=True), name="candidate_settled"
            ),
            models.Index(fields=["lexicon", "source_key"], name="candidate_by_key"),
            models.Index(fields=["corpus", "term_hash"], name="candidate_by_hash"),
            models.Index(fields=["retired_in"], condition=~models.Q(retired_in=None), name="candidate_retired"),
        ]

    def __str__(self) -> str:
        return f"{self.source} → {self.target}"

    @property
    def status(self) -> str:
        return "validated" if self.validated else "candidate"

    @property
    def address(self) -> str:
        """Names the pair in links and forms. Unlike the id, it stays the same from run to run."""
        return f"{self.corpus_id}_{self.term_hash}_{self.pair_hash}"


class PastCandidate(models.Model):
    """What a run said of a pair before a later run replaced it. With the current rows, it is a pair's history."""

    lexicon = _bulk_reference("access.Lexicon")
    run = _bulk_reference("mining.Run")
    source_key = models.TextField()
    target_key = models.TextField()
    target = models.TextField()
    score = models.FloatField()
    validated = models.BooleanField()
    frequency = models.IntegerField()
    share = models.FloatField()

    class Meta:
        indexes = [models.Index(fields=["lexicon", "source_key"], name="past_candidate_by_key")]

    def __str__(self) -> str:
        return f"{self.target} in run {self.run_id}"


class Attestation(RunResult):
    """A document in which the candidate with this corpus and `pair_hash` is the term's translation, `count` times.

    Text of one document that was mined in several runs may have a row from each.
    """

    pair_hash = models.BigIntegerField()
    document = models.ForeignKey(
        "corpora.Document", on_delete=models.CASCADE, related_name="attestations", db_constraint=False
    )
    count = models.IntegerField()

    objects = RunResultQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["corpus", "pair_hash"], name="attestation_by_pair"),
            models.Index(fields=["retired_in"], condition=~models.Q(retired_in=None), name="attestation_retired"),
        ]

    def __str__(self) -> str:
        return f"{self.count} in document {self.document_id}"


class Change(models.Model):
    """Something that a run changed. Show only those of published runs."""

    class Kind(models.TextChoices):
        VALIDATED = "validated", _("Newly validated")
        NO_LONGER_VALIDATED = "unvalidated", _("No longer validated")
        BEST_CHANGED = "best_changed", _("Best translation changed")

    run = models.ForeignKey(Run, on_delete=models.CASCADE, related_name="changes", db_constraint=False)
    kind = models.CharField(max_length=12, choices=Kind)
    source = models.TextField()
    target = models.TextField()
    source_key = models.TextField()
    target_key = models.TextField()
    previous_target = models.TextField(default="")

    def __str__(self) -> str:
        return f"{self.get_kind_display()}: {self.source} → {self.target}"
