from __future__ import annotations

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from lexicon.access.models import Lexicon
from lexicon.messages import message

_FILING_ROLES = {
    "Application": pgettext_lazy("filing", "Application"),
    "PCT": pgettext_lazy("filing", "PCT"),
    "Priority": pgettext_lazy("filing", "Priority"),
    "Parent": pgettext_lazy("filing", "Parent"),
}


class Corpus(models.Model):
    lexicon = models.ForeignKey(Lexicon, models.CASCADE, related_name="corpora", verbose_name=_("lexicon"))
    name = models.CharField(max_length=200, verbose_name=_("name"))
    source_language = models.CharField(max_length=35, verbose_name=_("source language"))
    target_language = models.CharField(max_length=35, verbose_name=_("target language"))
    tokeniser_version = models.PositiveIntegerField(default=1, verbose_name=_("tokeniser version"))
    unpublished = models.BooleanField(
        default=False,
        help_text=_("Its sentences stay out of every export and out of other lexicons."),
        verbose_name=_("unpublished"),
    )
    pair_count = models.PositiveBigIntegerField(
        default=0, help_text=_("The pairs that count."), verbose_name=_("pair count")
    )
    created = models.DateTimeField(auto_now_add=True, verbose_name=_("created"))

    class Meta:
        verbose_name = _("corpus")
        verbose_name_plural = _("corpora")
        constraints = [models.UniqueConstraint(fields=["lexicon", "name"], name="one_corpus_per_name")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("corpora:corpus", args=[self.lexicon.slug, self.pk])

    @property
    def languages(self) -> tuple[str, str]:
        return self.source_language, self.target_language

    @property
    def lock(self) -> str:
        """Jobs that change this corpus take this lock, and so run one after another."""
        return f"corpus:{self.pk}"


class Original(models.Model):
    """A file as it arrived. It is in the storage, where every worker can read it."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="originals")
    name = models.TextField()
    stored_as = models.CharField(max_length=200)
    encoding = models.CharField(max_length=40, blank=True, help_text="Empty unless the user named one.")
    received = models.DateTimeField(auto_now_add=True)
    checksum = models.CharField(max_length=64, blank=True, default="", help_text="Empty until it is needed.")

    def __str__(self) -> str:
        return self.name


class Family(models.Model):
    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="families", verbose_name=_("corpus"))
    name = models.TextField(help_text=_("The number of its earliest member."), verbose_name=_("name"))
    changed = models.BooleanField(
        default=False,
        help_text=_("Its members have changed since it was last aligned."),
        verbose_name=pgettext_lazy("corpora", "changed"),
    )

    class Meta:
        verbose_name = _("family")
        verbose_name_plural = _("families")
        indexes = [models.Index(fields=["corpus", "changed"])]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("corpora:family", args=[self.corpus.lexicon.slug, self.pk])


class DocumentQuerySet(models.QuerySet["Document"]):
    def ready(self) -> DocumentQuerySet:
        return self.filter(state=Document.State.READY)


class Document(models.Model):
    class Kind(models.TextChoices):
        PATENT = "patent", _("Patent")
        TEXT = "text", _("Own document")
        MEMORY = "memory", _("Translation memory")

    class State(models.TextChoices):
        READING = "reading", pgettext_lazy("document", "Reading")
        READ = "read", pgettext_lazy("document", "Read")
        READY = "ready", pgettext_lazy("document", "Ready")
        DISCARDED = "discarded", pgettext_lazy("document", "Discarded")

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="documents", verbose_name=_("corpus"))
    family = models.ForeignKey(
        Family, models.SET_NULL, null=True, blank=True, related_name="documents", verbose_name=_("family")
    )
    job = models.ForeignKey("jobs.Job", models.SET_NULL, null=True, blank=True, related_name="+", verbose_name=_("job"))
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.PATENT, verbose_name=_("kind"))
    # Readers ignore a document until it is ready, so a file that fails half way leaves nothing to be seen.
    state = models.CharField(max_length=10, choices=State, default=State.READY, verbose_name=_("state"))
    number = models.TextField(
        help_text=_("The publication number, or the file's name."), verbose_name=pgettext_lazy("corpora", "number")
    )
    file_name = models.TextField(
        blank=True, default="", help_text=_("Set once folders were added to its number."), verbose_name=_("file name")
    )
    title = models.TextField(blank=True, verbose_name=pgettext_lazy("corpora", "title"))
    language = models.CharField(
        max_length=35, blank=True, help_text=_("The language it was published in."), verbose_name=_("language")
    )
    original_language = models.CharField(
        max_length=35, blank=True, help_text=_("The language it was filed in."), verbose_name=_("original language")
    )
    date = models.DateField(null=True, blank=True, verbose_name=_("date"))
    ipc = models.TextField(
        blank=True, help_text=_("Its classes without inner spaces, each after a space."), verbose_name=_("IPC")
    )
    applicants = models.JSONField(default=list, blank=True, verbose_name=_("applicants"))
    filings = models.JSONField(
        default=list, blank=True, help_text=_("Its application, PCT and priority numbers."), verbose_name=_("filings")
    )
    checksum = models.CharField(
        max_length=64, help_text=_("Of the content, however the file was saved."), verbose_name=_("checksum")
    )
    has_text = models.BooleanField(
        default=True, help_text=_("It has more than bibliographic data."), verbose_name=_("has text")
    )
    unlinked = models.BooleanField(
        default=False, help_text=_("A curator took it out of its family."), verbose_name=_("placed by hand")
    )
    added = models.DateTimeField(auto_now_add=True, verbose_name=pgettext_lazy("corpora", "added"))

    objects = DocumentQuerySet.as_manager()

    class Meta:
        verbose_name = _("document")
        verbose_name_plural = _("documents")
        indexes = [
            # With the state in each, or SQLite takes the index of states for just as good, and walks the corpus.
            models.Index(fields=["corpus", "checksum", "state"]),
            models.Index(fields=["corpus", "number", "state"]),
            models.Index(fields=["corpus", "file_name", "state"]),
            models.Index(fields=["corpus", "state"]),
        ]

    def __str__(self) -> str:
        return self.number

    def get_absolute_url(self) -> str:
        return reverse("corpora:document", args=[self.corpus.lexicon.slug, self.pk])

    @property
    def ipc_classes(self) -> list[str]:
        return self.ipc.split()

    @property
    def shown_filings(self) -> list[dict[str, object]]:
        return [filing | {"role": _FILING_ROLES.get(filing["role"], filing["role"])} for filing in self.filings]


def ipc_text(classes: list[str]) -> str:
    """The value of `Document.ipc` for these classes."""
    return "".join(" " + "".join(name.split()).upper() for name in classes)


def in_ipc(prefix: str, field: str = "ipc") -> Q:
    """Matches documents with any class under the prefix. `field` is the path to `Document.ipc`."""
    return Q(**{f"{field}__contains": ipc_text([prefix])})


class Copy(models.Model):
    """An original in which a document was found. A purge must reach them all."""

    document = models.ForeignKey(Document, models.CASCADE, related_name="copies")
    original = models.ForeignKey(Original, models.CASCADE, related_name="copies")
    name = models.TextField(help_text="The file's name, inside the archive if the original is one.")
    first = models.BooleanField(default=True, help_text="The document was read from this copy.")

    class Meta:
        verbose_name_plural = "copies"

    def __str__(self) -> str:
        return self.name


class FormerDocument(models.Model):
    """What is remembered of a withdrawn document, so that text taken from it can still be hidden and purged."""

    id = models.BigIntegerField(primary_key=True, help_text="The document's. Below 0 if that is not known.")
    lexicon = models.ForeignKey(Lexicon, models.CASCADE, related_name="former_documents")
    corpus = models.ForeignKey(Corpus, models.SET_NULL, null=True, blank=True, related_name="former_documents")
    unpublished = models.BooleanField(default=False, help_text="Its corpus was unpublished when that was deleted.")
    kind = models.CharField(max_length=10, choices=Document.Kind, default=Document.Kind.PATENT)
    number = models.TextField()
    path = models.TextField(blank=True, help_text="Of the file that it was read from.")
    checksum = models.CharField(max_length=64, blank=True, db_index=True)
    family_id = models.BigIntegerField(null=True, blank=True)
    fingerprints = models.BinaryField(null=True, help_text="Hashes of its wording: see fingerprints.py.")
    purged = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.number


class Receipt(models.Model):
    """A file with this checksum held the document. It outlives both, so that a purge knows the file in an inbox."""

    lexicon = models.ForeignKey(Lexicon, models.CASCADE, related_name="+")
    document_id = models.BigIntegerField()
    checksum = models.CharField(max_length=64)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["document_id", "checksum"], name="one_receipt_per_file")]

    def __str__(self) -> str:
        return self.checksum


class FamilyKey(models.Model):
    """Documents of a corpus that share a key are one family."""

    document = models.ForeignKey(Document, models.CASCADE, related_name="family_keys")
    key = models.CharField(max_length=200, db_index=True)
    by_hand = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.key


class ListedMember(models.Model):
    """A row of a family table. It is kept, because the publication may arrive long after the table."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="listed_members")
    member = models.CharField(max_length=200)
    family = models.CharField(max_length=200)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["corpus", "member", "family"], name="one_row_per_member")]
        indexes = [models.Index(fields=["corpus", "family"])]

    def __str__(self) -> str:
        return f"{self.member} in {self.family}"


class Section(models.Model):
    class Kind(models.TextChoices):
        TITLE = "title", pgettext_lazy("patent", "Title")
        ABSTRACT = "abstract", pgettext_lazy("patent", "Abstract")
        CLAIMS = "claims", pgettext_lazy("patent", "Claims")
        DESCRIPTION = "description", pgettext_lazy("patent", "Description")

    document = models.ForeignKey(Document, models.CASCADE, related_name="sections")
    kind = models.CharField(max_length=12, choices=Kind)
    language = models.CharField(max_length=35)
    text = models.TextField(help_text="A paragraph or a claim on each line.")

    def __str__(self) -> str:
        return f"{self.kind} ({self.language})"


class Alignment(models.Model):
    """Two sections side by side, or the two columns of a translation memory, which has no sections."""

    class Kind(models.TextChoices):
        TITLE = "title", pgettext_lazy("patent", "Title")
        ABSTRACT = "abstract", pgettext_lazy("patent", "Abstract")
        CLAIMS = "claims", pgettext_lazy("patent", "Claims")
        DESCRIPTION = "description", pgettext_lazy("patent", "Description")
        SIGNS = "signs", _("Reference signs")
        MEMORY = "memory", _("Translation memory")

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="alignments")
    kind = models.CharField(max_length=12, choices=Kind, default=Kind.MEMORY)
    source_document = models.ForeignKey(Document, models.CASCADE, related_name="source_alignments")
    target_document = models.ForeignKey(Document, models.CASCADE, related_name="target_alignments")
    source_section = models.ForeignKey(Section, models.CASCADE, null=True, blank=True, related_name="+")
    target_section = models.ForeignKey(Section, models.CASCADE, null=True, blank=True, related_name="+")
    score = models.FloatField(default=1.0)
    document_score = models.FloatField(default=1.0, help_text="How well the two documents match as a whole.")
    unmatched = models.JSONField(
        default=list, blank=True, help_text="[place, source, target] of each sentence with no counterpart."
    )
    batch = models.PositiveIntegerField(null=True, blank=True, help_text="Empty until its batch is complete.")
    fingerprint = models.BigIntegerField(default=0, help_text="Orders a batch by content, whoever finished first.")

    class Meta:
        indexes = [models.Index(fields=["corpus", "batch", "fingerprint"])]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("corpora:alignment", args=[self.corpus.lexicon.slug, self.pk])


class Piece(models.Model):
    """Part of a translation memory that has been read, and waits to be stored as sentence pairs."""

    alignment = models.ForeignKey(Alignment, models.CASCADE, related_name="pieces")
    pairs = models.BinaryField(help_text="JSON: the row, source, target and label of each.")

    def __str__(self) -> str:
        return f"Piece {self.pk}"


class SentencePair(models.Model):
    class Standing(models.IntegerChoices):
        COUNTED = 0, _("Counted")
        REPEATED = 1, _("Repeated")
        DOUBTFUL = 2, _("Doubtful")
        TOO_LONG = 3, _("Too long")

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="pairs", verbose_name=_("corpus"))
    document = models.ForeignKey(
        Document, models.CASCADE, related_name="pairs", help_text=_("On the source side."), verbose_name=_("document")
    )
    alignment = models.ForeignKey(
        Alignment, models.CASCADE, related_name="pairs", db_index=False, verbose_name=_("alignment")
    )
    place = models.PositiveIntegerField(
        default=0,
        help_text=_("Its row in the file or in the alignment, from 1."),
        verbose_name=pgettext_lazy("corpora", "place"),
    )
    part = models.PositiveIntegerField(
        default=0,
        help_text=_("From 1, where a long pair was split at clauses."),
        verbose_name=pgettext_lazy("corpora", "part"),
    )
    label = models.TextField(
        blank=True,
        help_text=_("The file's own name for its place, or the reference sign."),
        verbose_name=pgettext_lazy("corpora", "label"),
    )
    source = models.TextField(verbose_name=pgettext_lazy("corpora", "source"))
    target = models.TextField(verbose_name=pgettext_lazy("corpora", "target"))
    score = models.FloatField(default=1.0, verbose_name=_("score"))
    standing = models.PositiveSmallIntegerField(
        choices=Standing, default=Standing.COUNTED, verbose_name=pgettext_lazy("corpora", "standing")
    )
    digest = models.BigIntegerField(
        default=0,
        db_index=True,
        help_text=_("Equal for repeats of a pair."),
        verbose_name=pgettext_lazy("corpora", "digest"),
    )

    class Meta:
        verbose_name = _("sentence pair")
        verbose_name_plural = _("sentence pairs")
        indexes = [models.Index(fields=["alignment", "place", "part"])]

    def __str__(self) -> str:
        return f"{self.source[:40]} | {self.target[:40]}"


class IndexSegment(models.Model):
    """The concordance index of a corpus's sentence pairs with ids from `first` to `last`."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="index_segments")
    first = models.BigIntegerField()
    last = models.BigIntegerField()
    group_starts = models.BinaryField(null=True, help_text="The first id of each group of pairs. Empty until built.")

    def __str__(self) -> str:
        return f"Pairs {self.first} to {self.last}"


class IndexBucket(models.Model):
    segment = models.ForeignKey(IndexSegment, models.CASCADE, related_name="buckets", db_index=False)
    number = models.PositiveSmallIntegerField()
    postings = models.BinaryField()

    class Meta:
        indexes = [models.Index(fields=["segment", "number"])]

    def __str__(self) -> str:
        return f"Bucket {self.number}"


class Purge(models.Model):
    """The record that a document's text was erased. It holds none of that text."""

    lexicon = models.ForeignKey(Lexicon, models.CASCADE, related_name="purges", verbose_name=_("lexicon"))
    job = models.ForeignKey("jobs.Job", models.SET_NULL, null=True, blank=True, related_name="+", verbose_name=_("job"))
    corpus_name = models.CharField(max_length=200, blank=True, verbose_name=_("corpus name"))
    number = models.TextField(verbose_name=pgettext_lazy("corpora", "number"))
    actor = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+", verbose_name=_("account")
    )
    actor_name = models.CharField(max_length=200, verbose_name=_("person"))
    reason = models.TextField(verbose_name=_("reason"))
    erased = models.JSONField(default=dict, help_text=_("How many of each thing went."), verbose_name=_("erased"))
    time = models.DateTimeField(auto_now_add=True, verbose_name=_("time"))
    document_ids = models.JSONField(default=list, verbose_name=_("document ids"))
    cited_numbers = models.JSONField(
        default=list, help_text=_("Numbers that contexts cite, and no document has."), verbose_name=_("cited numbers")
    )
    finished = models.DateTimeField(
        null=True,
        blank=True,
        help_text=_("When its search found nothing left."),
        verbose_name=pgettext_lazy("corpora", "finished"),
    )

    class Meta:
        verbose_name = _("purge")
        verbose_name_plural = _("purges")

    def __str__(self) -> str:
        return str(message("Purge of %(number)s", number=self.number))
