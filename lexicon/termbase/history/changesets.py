"""The one way in which entries and decisions are written: in chunks that nobody sees, then published at once."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from contextvars import ContextVar
from dataclasses import replace
from datetime import timedelta
from typing import Any, Self, TypeVar

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from lexicon.access.models import Lexicon
from lexicon.batching import BATCH_SIZE, batches
from lexicon.errors import UserError
from lexicon.jobs.registry import scheduled
from lexicon.messages import Message, Text, message
from lexicon.termbase.approval.rule import ApprovalRule
from lexicon.termbase.entries.entry import Entry, clean_entry, clean_text
from lexicon.termbase.entries.reading import get_entries, latest_changeset
from lexicon.termbase.history.implied_fields import add_implied_fields, drop_undone_fields
from lexicon.termbase.history.revisions import derive_keys, insert_revisions
from lexicon.termbase.labels import LOCAL_CURATOR
from lexicon.termbase.models import Changeset, Concept, Decision, Revision, Term

Kind = Changeset.Kind
# Wraps the publishing of a changeset, so that a job can mark its step done in the same transaction.
Commit = Callable[[Changeset], AbstractContextManager[object]]

_SILENCE = timedelta(hours=1)
_MOST_TITLES = 3
# More would hold reviewers up for minutes, and on SQLite longer than they wait for the database.
_MOST_UNDER_LOCK = 20_000
# The (language, text) of the terms that stand for an entry or a pair.
_Title = tuple[tuple[str, str], ...]
_Result = TypeVar("_Result")
_locked_lexicon: ContextVar[int | None] = ContextVar("locked_lexicon", default=None)


class Stale(UserError):
    """Someone changed an entry or decided a pair after it was read. Nothing was written."""


def actor_name(actor: User | None) -> str:
    return (actor.get_full_name() or actor.get_username())[:200] if actor else LOCAL_CURATOR


@contextmanager
def locked(lexicon: Lexicon) -> Iterator[None]:
    """A transaction during which nobody else writes to the lexicon's entries or decisions."""
    with transaction.atomic():
        # no_key lets others go on inserting rows that refer to the lexicon.
        Lexicon.objects.select_for_update(no_key=True).values_list("pk").get(pk=lexicon.pk)
        outer = _locked_lexicon.set(lexicon.pk)
        try:
            yield
        finally:
            _locked_lexicon.reset(outer)


def without_races(lexicon: Lexicon, size: int, work: Callable[[], _Result]) -> _Result:
    """Read and write `size` things. Long work leaves the lock to reviewers, unless they keep overtaking it."""
    for _ in range(2 if size > BATCH_SIZE else 0):
        with suppress(Stale):
            return work()
    with locked(lexicon) if size <= _MOST_UNDER_LOCK else nullcontext():
        return work()


class ChangesetWriter:
    """A changeset in the making. Leaving the `with` block before `publish()` has been committed discards it."""

    def __init__(
        self,
        lexicon: Lexicon,
        kind: str,
        *,
        actor: User | None,
        reason: Text = "",
        origin: Text = "",
        details: dict[str, Any] | None = None,
        undoes: Changeset | None = None,
        answers: Changeset | None = None,
        read_at: int | None = None,
    ) -> None:
        """`read_at` is the latest changeset that the writer saw. It may not decide a pair that was decided since."""
        self._read_at = latest_changeset(lexicon) if read_at is None else read_at
        self._lexicon = lexicon
        self._changeset = Changeset(
            lexicon=lexicon,
            kind=kind,
            actor=actor,
            actor_name=actor_name(actor),
            reason=reason if isinstance(reason, Message) else clean_text(reason, message("A reason")),
            origin=origin if isinstance(origin, Message) else clean_text(origin, message("An origin")),
            details=details or {},
            undoes=undoes,
            answers=answers,
        )
        self._counts: Counter[str] = Counter()
        self._written: set[int] = set()
        self._replaced = self._waiting = 0
        self._fields: set[str] = set()
        self._decided: set[tuple[str, ...]] = set()
        self._titles: dict[_Title, None] = {}

    def __enter__(self) -> Self:
        # A short write holds the lock throughout, and need not take it again for each batch.
        self._holds_lock = _locked_lexicon.get() == self._lexicon.pk
        self._changeset.touched_at = timezone.now()
        self._changeset.save()
        self._rule = ApprovalRule(self._changeset, self._second_approval())
        return self

    def __exit__(self, error: type[BaseException] | None, *_: object) -> None:
        # Under the lock there is one transaction, which takes the changeset with it if it fails.
        finished = self._holds_lock and (error or self._changeset.number)
        if not (finished or transaction.get_connection().needs_rollback):
            _discard(self._changeset)

    def save(self, entries: Iterable[Entry]) -> list[int]:
        """Add the entries that have no id, replace the others, and return their ids. An unchanged one is skipped."""
        return [pk for batch in batches(entries) for pk in self._write([clean_entry(entry) for entry in batch])]

    def remove(self, entries: Iterable[Entry]) -> None:
        self.put(Entry(id=entry.id, version=entry.version) for entry in entries)

    def put(self, entries: Iterable[Entry]) -> None:
        """Save the entries that have terms, and remove those that have none."""
        for batch in batches(entries):
            self._write(_cleaned(batch))

    def put_together(self, entries: Iterable[Entry]) -> list[int]:
        """As `put`, for the parts of a merge or a split: they are approved, declined and undone as one."""
        ids = self._changeset.details["together"] = self._write(_cleaned(entries), together=True)
        return ids

    def record(self, decisions: Iterable[Decision]) -> None:
        for batch in batches(decisions):
            for decision in batch:
                decision.pk, decision.replaced_by = None, None
                decision.lexicon, decision.changeset = self._lexicon, self._changeset
                decision.actor_name = decision.actor_name or actor_name(decision.actor)
                self._decided.add(decision.pair_key)
                self._fields.add(decision.field)
                self._mention(_title_of(decision))
            with self._turn():
                Decision.history.bulk_create(batch)
            self._counts["decided"] += len(batch)

    def retract(self, decisions: Iterable[Decision]) -> None:
        for batch in batches(decisions):
            with self._turn():
                rows = Decision.objects.filter(pk__in=[decision.pk for decision in batch])
                if rows.update(replaced_by=self._changeset) != len(batch):
                    raise Stale(message("Someone else has changed that decision in the meantime."))
            self._counts["reopened"] += len(batch)
            for decision in batch:
                self._mention(_title_of(decision))

    def publish(self, commit: Commit = nullcontext, *, even_if_empty: bool = False) -> Changeset | None:
        """Give it its number, which is all that makes it count. None if it would change nothing."""
        if not (self._counts or even_if_empty):
            return None
        return self.publish_always(commit)

    def publish_always(self, commit: Commit = nullcontext) -> Changeset:
        """As `publish`, also for a change that touches no entry or verdict."""
        changeset = self._changeset
        with self._turn(), commit(changeset):
            last = (
                self._lexicon.changesets.published().order_by("-number").values_list("number", "published_at").first()
            )
            number, time = last or (0, None)
            if number != self._read_at:
                self._refuse_if_overtaken_on_a_pair()
                if self._second_approval() and not self._rule.second_approval:
                    raise Stale(message("The second approval was switched on in the meantime. Nothing was written."))
            self._refuse_if_marks_were_taken()
            add_implied_fields(changeset, self._fields)
            changeset.number = (number or 0) + 1
            # Hosts' clocks differ, and a moment must never resolve to a later changeset than its successor's.
            changeset.published_at = max(timezone.now(), time) if time else timezone.now()
            self._summarise()
            for name, count in self._counts.items():
                setattr(changeset, name, count)
            changeset.save()
            if changeset.kind in (Kind.UNDO, Kind.APPROVE, Kind.DECLINE):
                drop_undone_fields(self._lexicon)
        return changeset

    def _second_approval(self) -> bool:
        """From the database, since the caller's lexicon may have been read long ago."""
        return Lexicon.objects.filter(pk=self._lexicon.pk, second_approval=True).exists()

    @contextmanager
    def _turn(self) -> Iterator[None]:
        if self._holds_lock:
            yield
            return
        with locked(self._lexicon):
            alive = Changeset.objects.filter(pk=self._changeset.pk, number=None, touched_at__isnull=False)
            if not alive.update(touched_at=timezone.now()):
                raise Stale(message("This change stood still for too long and was given up. Nothing was written."))
            yield

    def _write(self, entries: list[Entry], *, together: bool = False) -> list[int]:
        keys = derive_keys(entries)
        with self._turn():
            current = get_entries(self._lexicon, [entry.id for entry in entries if entry.id is not None], removed=True)
            new = iter(Concept.objects.bulk_create(Concept(lexicon=self._lexicon) for e in entries if e.id is None))
            ids = [next(new).pk if entry.id is None else entry.id for entry in entries]
            ruled = [self._ruled(pk, entry, current.get(pk)) for pk, entry in zip(ids, entries, strict=True)]
            revisions = {}
            for pk, entry in zip(ids, self._rule.linked(ruled, ids) if together else ruled, strict=True):
                before = current.get(pk)
                # An approval is worked out from the stored entry, which must be the one that the approver saw.
                if entry == before and self._changeset.kind not in (Kind.APPROVE, Kind.DECLINE):
                    continue
                if before and before.version != entry.version:
                    raise Stale(
                        message("Entry %(id)s was changed by someone else in the meantime. Nothing was written.", id=pk)
                    )
                if entry == before:
                    continue
                if any(term.spelling not in keys for term in entry.terms):  # Its removal is held back.
                    keys |= derive_keys([entry])
                self._waiting += self._rule.proposes(entry, before)
                revisions[pk] = (_action(before, entry), _with_approved_version(before, entry))
            self._mark_replaced([pk for pk in revisions if pk in current])
            insert_revisions(self._changeset, revisions, keys)
        for pk, (action, entry) in revisions.items():
            self._counts[action] += 1
            self._fields.add(entry.field)
            if len(self._titles) <= _MOST_TITLES and self._changeset.kind not in (Kind.ACCEPT, Kind.CORRECT):
                self._mention(tuple(term.spelling for term in (entry if entry.terms else current[pk]).headwords[:3]))
        return ids

    def _ruled(self, pk: int, entry: Entry, before: Entry | None) -> Entry:
        if pk in self._written:
            raise UserError(message("Entry %(id)s is given twice.", id=pk))
        self._written.add(pk)
        if entry.id is not None and before is None:
            raise UserError(message("This lexicon has no entry %(id)s.", id=pk))
        return self._rule.apply(entry, before)

    def _mark_replaced(self, concepts: list[int]) -> None:
        """This takes the mark from any other writer, which then fails when it comes to be published."""
        if concepts:
            revisions = list(Revision.objects.filter(concept__in=concepts).values_list("pk", flat=True))
            self._replaced += Revision.history.filter(pk__in=revisions).update(replaced_by=self._changeset)
            Term.history.filter(revision__in=revisions).update(replaced_by=self._changeset)

    def _refuse_if_marks_were_taken(self) -> None:
        for rows, marked in (Revision.history, self._replaced), (Decision.history, self._counts["reopened"]):
            if marked and rows.filter(replaced_by=self._changeset).count() != marked:
                raise Stale(message("Someone else changed one of these entries in the meantime. Nothing was written."))

    def _refuse_if_overtaken_on_a_pair(self) -> None:
        if self._decided:
            since = self._lexicon.changesets.filter(number__gt=self._read_at)
            for decision in Decision.objects.filter(changeset__in=since):
                if decision.pair_key in self._decided:
                    raise Stale(
                        message(
                            "Someone else decided %(decision)s in the meantime. Nothing was written.", decision=decision
                        )
                    )

    def _mention(self, title: _Title) -> None:
        if len(self._titles) <= _MOST_TITLES:
            self._titles[title] = None

    def _summarise(self) -> None:
        if self._waiting:
            self._changeset.details["waiting"] = self._waiting
        titles, more = list(self._titles)[:_MOST_TITLES], len(self._titles) > _MOST_TITLES
        told = [" · ".join(text for _, text in title) for title in titles]
        if self._changeset.kind == Kind.MEMBERS:
            told = [change.name for change in self._changeset.setting_changes]
        self._changeset.summary = ", ".join([*told, "…"] if more else told)
        # Pages need the languages, for the right glyphs.
        self._changeset.details.update(titles=titles, more=more)


@scheduled("termbase.tidy_changesets")
def sweep_unpublished() -> None:
    """Remove what was left by writers that died before publishing."""
    silent = Q(touched_at=None) | Q(touched_at__lt=timezone.now() - _SILENCE)
    for changeset in Changeset.objects.filter(silent, number=None).select_related("lexicon"):
        _discard(changeset)


def _cleaned(entries: Iterable[Entry]) -> list[Entry]:
    return [clean_entry(entry) if entry.terms else Entry(id=entry.id, version=entry.version) for entry in entries]


def _with_approved_version(before: Entry | None, after: Entry) -> Entry:
    version = None
    if before and (before.waiting or after.waiting) and before.as_approved() == after.as_approved():
        version = before.approved_version or before.version
    return after if version == after.approved_version else replace(after, approved_version=version)


def _title_of(decision: Decision) -> _Title:
    return (decision.source_language, decision.source), (decision.target_language, decision.target)


def _action(before: Entry | None, after: Entry) -> str:
    if not after.terms:
        return Revision.Action.REMOVED.value
    return (Revision.Action.CHANGED if before and before.terms else Revision.Action.ADDED).value


def _discard(changeset: Changeset) -> None:
    unpublished = Changeset.objects.filter(pk=changeset.pk, number=None)
    if not unpublished.update(touched_at=None):
        return
    for batch in batches(list(Revision.history.filter(changeset=changeset).values_list("pk", "concept_id"))):
        revisions, concepts = (set(column) for column in zip(*batch, strict=True))
        with transaction.atomic():
            Term.history.filter(revision__in=revisions).delete()
            Revision.history.filter(pk__in=revisions).delete()
            older = Revision.history.filter(concept__in=concepts).values_list("concept_id", flat=True)
            Concept.objects.filter(pk__in=concepts - set(older)).delete()
    for marked in batches(list(Revision.history.filter(replaced_by=changeset).values_list("pk", flat=True))):
        with locked(changeset.lexicon):
            Term.history.filter(revision__in=marked, replaced_by=changeset).update(replaced_by=None)
            Revision.history.filter(pk__in=marked, replaced_by=changeset).update(replaced_by=None)
    with locked(changeset.lexicon):
        Decision.history.filter(changeset=changeset).delete()
        Decision.history.filter(replaced_by=changeset).update(replaced_by=None)
        unpublished.delete()
