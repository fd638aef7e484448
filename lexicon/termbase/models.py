"""The lexicon and its whole history.

Revisions, terms and decisions are never edited: a changeset adds rows and marks those that they replace. Neither counts
until the changeset has its number, so a write of any size is published by updating one row. `objects` holds what is
in force now, and `history` every row.
"""

from __future__ import annotations

from typing import Any, NamedTuple, Self, TypeVar

from django.conf import settings
from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import pgettext_lazy

from lexicon.access.models import Lexicon
from lexicon.database import Visible
from lexicon.message_fields import MessageField
from lexicon.messages import Text
from lexicon.termbase.labels import REJECTION_REASONS


class Usage(models.TextChoices):
    PREFERRED = "preferred", pgettext_lazy("usage", "Preferred")
    ADMITTED = "admitted", pgettext_lazy("usage", "Admitted")
    UNSTATED = "", pgettext_lazy("usage", "Not stated")
    DEPRECATED = "deprecated", pgettext_lazy("usage", "Deprecated")
    FORBIDDEN = "forbidden", pgettext_lazy("usage", "Forbidden")


class State(models.TextChoices):
    PROPOSED = "proposed", pgettext_lazy("state", "Proposed")
    APPROVED = "approved", pgettext_lazy("state", "Approved")


class Verdict(models.TextChoices):
    ACCEPTED = "accepted", pgettext_lazy("verdict", "Accepted")
    REJECTED = "rejected", pgettext_lazy("verdict", "Rejected")
    # The pair as mined was wrong, and the reviewer accepted another in its place.
    CORRECTED = "corrected", pgettext_lazy("verdict", "Corrected")


DISCOURAGED = (Usage.DEPRECATED, Usage.FORBIDDEN)


class SubjectField(models.Model):
    """Entries and decisions hold a field's name, not its id, so that renaming it leaves past releases as they were."""

    lexicon = models.ForeignKey(Lexicon, models.CASCADE, related_name="subject_fields")
    name = models.CharField(max_length=200)
    ipc_prefixes = models.JSONField("IPC prefixes", default=list, blank=True)
    created_by = models.ForeignKey(
        "Changeset",
        models.SET_NULL,
        null=True,
        editable=False,
        related_name="+",
        help_text="The changeset that brought it in by naming it. Empty once a curator has set it up.",
    )

    class Meta:
        ordering = ["name"]
        constraints = [models.UniqueConstraint(fields=["lexicon", "name"], name="one_field_per_name")]

    def __str__(self) -> str:
        return self.name


class SettingChange(NamedTuple):
    """`name` is that of a setting, `subject_field` for a field's name, or a member's."""

    name: str
    before: str
    after: str


class ChangesetQuerySet(models.QuerySet["Changeset"]):
    def published(self) -> Self:
        return self.filter(number__isnull=False)


class Changeset(models.Model):
    class Kind(models.TextChoices):
        CREATE = "create", pgettext_lazy("changeset", "New entry")
        EDIT = "edit", pgettext_lazy("changeset", "Edit")
        REMOVE = "remove", pgettext_lazy("changeset", "Removal")
        MERGE = "merge", pgettext_lazy("changeset", "Merge")
        SPLIT = "split", pgettext_lazy("changeset", "Split")
        DEPRECATE = "deprecate", pgettext_lazy("changeset", "Deprecation")
        BULK_EDIT = "bulk_edit", pgettext_lazy("changeset", "Bulk edit")
        COPY = "copy", pgettext_lazy("changeset", "Copy")
        IMPORT = "import", pgettext_lazy("changeset", "Import")
        ACCEPT = "accept", pgettext_lazy("changeset", "Acceptance")
        REJECT = "reject", pgettext_lazy("changeset", "Rejection")
        CORRECT = "correct", pgettext_lazy("changeset", "Correction")
        REOPEN = "reopen", pgettext_lazy("changeset", "Reopening")
        BULK_DECISION = "bulk_decision", pgettext_lazy("changeset", "Bulk decision")
        APPROVE = "approve", pgettext_lazy("changeset", "Approval")
        DECLINE = "decline", pgettext_lazy("changeset", "Declined proposal")
        RENAME_FIELD = "rename_field", pgettext_lazy("changeset", "Renamed field")
        UNDO = "undo", pgettext_lazy("changeset", "Undo")
        PURGE = "purge", pgettext_lazy("changeset", "Purge")
        SETTINGS = "settings", pgettext_lazy("changeset", "Settings")
        MEMBERS = "members", pgettext_lazy("changeset", "Members")
        PROPOSE = "propose", pgettext_lazy("changeset", "Proposal")

    lexicon = models.ForeignKey(Lexicon, models.CASCADE, related_name="changesets", db_index=False)
    number = models.PositiveIntegerField(null=True, help_text="Empty while it is being written.")
    kind = models.CharField(max_length=20, choices=Kind)
    actor = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    actor_name = models.CharField(max_length=200, help_text="It outlives the account.")
    reason = MessageField(blank=True)
    origin = MessageField(blank=True, help_text="The run, file or lexicon that the change came from.")
    summary = models.TextField(blank=True, help_text="The terms concerned, where they are few.")
    details = models.JSONField(default=dict)
    undoes = models.ForeignKey("self", models.SET_NULL, null=True, related_name="undone_by")
    answers = models.ForeignKey(
        "self", models.SET_NULL, null=True, related_name="answered_by", help_text="The proposal that it settles."
    )
    published_at = models.DateTimeField(null=True)
    touched_at = models.DateTimeField(null=True, help_text="The writer's last sign of life. Empty once abandoned.")
    added = models.PositiveIntegerField(default=0)
    changed = models.PositiveIntegerField(default=0)
    removed = models.PositiveIntegerField(default=0)
    decided = models.PositiveIntegerField(default=0)
    reopened = models.PositiveIntegerField(default=0)

    objects = ChangesetQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["lexicon", "number"], name="one_changeset_per_number")]
        indexes = [
            models.Index(fields=["number", "id"], condition=Q(number=None), name="changeset_unpublished"),
            models.Index(fields=["lexicon", "published_at"], name="changeset_by_time"),
            models.Index(fields=["lexicon", "kind", "number"], name="changeset_by_kind"),
        ]

    def __str__(self) -> str:
        return f"Change {self.number}"

    def get_absolute_url(self) -> str:
        return reverse("termbase:changeset", args=[self.lexicon.slug, self.number])

    @property
    def size(self) -> int:
        """The entries and the verdicts that it touched."""
        return self.added + self.changed + self.removed + self.decided + self.reopened

    @property
    def waiting(self) -> int:
        """In how many entries it left something to wait for a second person. 1 for a proposal."""
        return int(self.details.get("waiting", 0))

    @property
    def setting_changes(self) -> list[SettingChange]:
        return [SettingChange(*change) for change in self.details.get("changes", ())]


_Row = TypeVar("_Row", bound=models.Model)  # A forward reference here crashes the mypy plugin.


class VersionedQuerySet(models.QuerySet[_Row]):
    def as_of(self, lexicon: Lexicon, number: int | None = None) -> Self:
        """The lexicon's rows that were in force just after this changeset, or are now."""
        if number is None:
            return self.filter(lexicon=lexicon).in_force()
        # Not NOT IN, which PostgreSQL turns into a quadratic loop once the later changesets outgrow its memory.
        done = Changeset.objects.filter(number__lte=number)
        written, replaced = (Exists(done.filter(pk=OuterRef(name))) for name in ("changeset", "replaced_by"))
        return self.filter(written, ~replaced, lexicon=lexicon)

    def in_force(self) -> Self:
        return self.filter(Visible("changeset", "replaced_by", Changeset, "number"))


class InForce(models.Manager[_Row]):
    def get_queryset(self) -> VersionedQuerySet[_Row]:
        return VersionedQuerySet(self.model, using=self._db).in_force()


def _unchecked(to: type[models.Model], related_name: str = "+", **options: Any) -> models.ForeignKey[Any, Any]:
    # Rows are only ever deleted with their lexicon or their writer, and a check per row would double an import's time.
    options = {"on_delete": models.DO_NOTHING, "db_index": False, **options}
    return models.ForeignKey(to, related_name=related_name, db_constraint=False, **options)


class Versioned(models.Model):
    lexicon = _unchecked(Lexicon, on_delete=models.CASCADE)
    changeset = _unchecked(Changeset)
    replaced_by = _unchecked(Changeset, null=True)

    class Meta:
        abstract = True


class Concept(models.Model):
    """An entry's identity, which stays when the entry is removed. What the entry says is in its revisions."""

    lexicon = models.ForeignKey(Lexicon, models.CASCADE, related_name="+", db_constraint=False)

    def __str__(self) -> str:
        return f"Entry {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("site:entry", args=[self.lexicon.slug, self.pk])


class Revision(Versioned):
    """A whole entry as one changeset left it. A removal is a revision with no terms."""

    class Action(models.TextChoices):
        ADDED = "added"
        CHANGED = "changed"
        REMOVED = "removed"

    concept = _unchecked(Concept)
    action = models.CharField(max_length=7, choices=Action)
    field = models.CharField("subject field", max_length=200, blank=True)
    definition = models.TextField(blank=True)
    note = models.TextField(blank=True)
    extras = models.JSONField(default=dict, help_text="Imported fields that have no place of their own.")
    state = models.CharField(max_length=8, choices=State, help_text="Approved when any of its terms is.")
    amendments = models.JSONField(default=list, help_text="Changes to what is approved, which wait for approval.")
    approved_version = models.PositiveIntegerField(
        null=True, help_text="The changeset that last wrote its approved part, if that was an earlier one."
    )
    has_proposals = models.BooleanField(help_text="It has a proposed term or an amendment.")

    objects = InForce()
    history = VersionedQuerySet.as_manager()

    class Meta:
        default_manager_name = "history"
        constraints = [models.UniqueConstraint(fields=["changeset", "concept"], name="one_revision_per_changeset")]
        indexes = [
            models.Index(fields=["concept", "lexicon"], name="revision_by_concept"),
            models.Index(fields=["lexicon", "id"], name="revision_in_order"),
            models.Index(fields=["lexicon", "field", "id"], name="revision_by_field"),
            models.Index(fields=["lexicon", "id"], condition=Q(has_proposals=True), name="revision_with_proposals"),
            models.Index(fields=["replaced_by"], condition=Q(replaced_by__isnull=False), name="revision_replaced"),
        ]

    def __str__(self) -> str:
        return f"Revision of entry {self.concept_id}"


class Term(Versioned):
    revision = _unchecked(Revision, "terms", db_index=True)
    concept = _unchecked(Concept)
    language = models.CharField(max_length=35)
    text = models.TextField()
    key = models.TextField(help_text="The identity key.")
    search_key = models.TextField()
    reading_key = models.TextField(db_default="", help_text="The search keys of its imported readings.")
    key_version = models.PositiveSmallIntegerField()
    usage = models.CharField(max_length=10, choices=Usage, blank=True)
    state = models.CharField(max_length=8, choices=State)
    proposer = models.IntegerField(null=True, help_text="The id of the user who may not approve it.")
    part_of_speech = models.CharField(max_length=100, blank=True)
    note = models.TextField(blank=True)
    contexts = models.JSONField(default=list)
    extras = models.JSONField(default=dict, help_text="Imported fields that have no place of their own.")

    objects = InForce()
    history = VersionedQuerySet.as_manager()

    class Meta:
        default_manager_name = "history"
        indexes = [
            models.Index(fields=["concept", "lexicon"], name="term_by_concept"),
            models.Index(fields=["lexicon", "key"], name="term_by_key"),
            models.Index(fields=["lexicon", "language", "search_key"], name="term_in_order"),
            models.Index(fields=["lexicon", "reading_key"], condition=Q(reading_key__gt=""), name="term_by_reading"),
        ]

    def __str__(self) -> str:
        return self.text


class Decision(Versioned):
    """A person's verdict on a pair. It names the pair by its keys, and so outlives runs, corpora and validators."""

    source_language = models.CharField(max_length=35)
    target_language = models.CharField(max_length=35)
    source = models.TextField()
    target = models.TextField()
    source_key = models.TextField()
    target_key = models.TextField()
    key_version = models.PositiveSmallIntegerField()
    verdict = models.CharField(max_length=9, choices=Verdict)
    field = models.CharField("subject field", max_length=200, blank=True, help_text="Empty for every field.")
    reason = models.TextField(blank=True)
    concept = _unchecked(Concept, null=True)
    actor = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    actor_name = models.CharField(max_length=200, default="", help_text="It outlives the account.")
    decided_at = models.DateTimeField(default=timezone.now)
    score = models.FloatField(null=True, help_text="The validator's, when the pair was decided.")
    evidence = models.JSONField(default=dict, help_text="What mining knew of the pair then, for training.")

    objects = InForce()
    history = VersionedQuerySet.as_manager()

    class Meta:
        default_manager_name = "history"
        indexes = [
            models.Index(fields=["lexicon", "source_key", "target_key"], name="decision_by_key"),
            models.Index(fields=["concept", "lexicon"], name="decision_by_concept"),
            models.Index(fields=["changeset"], name="decision_by_changeset"),
            models.Index(fields=["replaced_by"], condition=Q(replaced_by__isnull=False), name="decision_replaced"),
        ]

    def __str__(self) -> str:
        return f"{self.source} → {self.target}"

    @property
    def shown_reason(self) -> Text:
        return REJECTION_REASONS.get(self.reason, self.reason)

    @property
    def pair_key(self) -> tuple[str, str, str, str]:
        return self.source_language, self.target_language, self.source_key, self.target_key


class Release(models.Model):
    lexicon = models.ForeignKey(Lexicon, models.CASCADE, related_name="releases")
    name = models.CharField(max_length=100)
    number = models.PositiveIntegerField(help_text="The last changeset that it includes.")
    note = models.TextField(blank=True)
    actor_name = models.CharField(max_length=200)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-number", "-id"]
        constraints = [models.UniqueConstraint(fields=["lexicon", "name"], name="one_release_per_name")]

    def __str__(self) -> str:
        return self.name
