"""Undoing a changeset. What was changed again since is left as it is, and listed."""

from collections import defaultdict
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from itertools import chain

from django.contrib.auth.models import User

from lexicon.access.models import Lexicon, Role
from lexicon.batching import batches
from lexicon.errors import UserError
from lexicon.messages import Text, message
from lexicon.termbase.entries.entry import Entry
from lexicon.termbase.entries.reading import get_entries, latest_changeset
from lexicon.termbase.history.changesets import ChangesetWriter, Commit, Kind, without_races
from lexicon.termbase.history.field_names import renamed_since, with_field_names
from lexicon.termbase.keys import identity_key
from lexicon.termbase.models import Changeset, Decision, Revision, Verdict
from lexicon.termbase.subject_fields import check_renaming, entries_in, rename_field

WHO_MAY_UNDO = message(
    "Reviewers can undo their own decisions, and curators any change of entries or verdicts but a purge."
)
_REVIEWERS_OWN = {Kind.ACCEPT, Kind.REJECT, Kind.CORRECT, Kind.REOPEN, Kind.BULK_DECISION, Kind.APPROVE, Kind.DECLINE}


@dataclass
class Undo:
    """`restored` counts entries and `verdicts` pairs. The conflicts are entries as they now are, and verdicts."""

    restored: int = 0
    verdicts: int = 0
    conflicts: list[Entry] = field(default_factory=list)
    verdict_conflicts: list[Decision] = field(default_factory=list)
    changeset: Changeset | None = None


def may_undo(changeset: Changeset, user: User | None, role: Role) -> bool:
    own = user is not None and changeset.actor_id == user.pk and changeset.kind in _REVIEWERS_OWN
    return _is_undoable(changeset) and (role >= Role.CURATOR or (role >= Role.REVIEWER and own))


def undo(
    lexicon: Lexicon,
    changeset: Changeset,
    *,
    actor: User | None,
    reason: Text = "",
    dry_run: bool = False,
    commit: Commit = nullcontext,
) -> Undo:
    """Write the opposite of a changeset as a new one. If conflicts leave nothing to undo, none is written."""
    if changeset.lexicon_id != lexicon.pk or changeset.number is None:
        raise UserError(message("This lexicon has no such change."))
    if changeset.kind == Kind.PURGE:
        raise UserError(message("A purge cannot be undone: the text is gone."))
    if not _is_undoable(changeset):
        raise UserError(message("That change touched no entry or verdict, so there is nothing to undo."))
    if renamed := changeset.details.get("renamed"):
        # The whole field gets its name back, with the entries that have joined it since.
        old, new = renamed
        check_renaming(lexicon, new, old)
        if dry_run:
            return Undo(restored=entries_in(lexicon, new))
        renaming = rename_field(lexicon, new, old, actor=actor, reason=reason, undoes=changeset, commit=commit)
        return Undo(restored=renaming.changed, changeset=renaming)

    def work() -> Undo:
        result, read_at = Undo(), latest_changeset(lexicon)
        entries = _entries_to_restore(lexicon, changeset, result)
        retracted, recorded = _verdicts_to_restore(lexicon, changeset, result)
        if not (entries or retracted or recorded or result.conflicts or result.verdict_conflicts):
            raise UserError(message("Change %(number)s has been undone already.", number=changeset.number))
        if dry_run:
            return result
        details = {
            "together": changeset.details.get("together", []),
            "conflicts": [entry.id for entry in result.conflicts],
            "verdict_conflicts": [decision.pk for decision in result.verdict_conflicts],
        }
        with ChangesetWriter(
            lexicon, Kind.UNDO, actor=actor, reason=reason, undoes=changeset, details=details, read_at=read_at
        ) as writer:
            if changeset.details.get("together") and not changeset.waiting:
                order = changeset.details["together"]
                writer.put_together(sorted(entries, key=lambda entry: order.index(entry.id)))
            else:
                writer.put(entries)
            writer.retract(retracted)
            writer.record(recorded)
            result.changeset = writer.publish(commit)
        return result

    return work() if dry_run else without_races(lexicon, changeset.size, work)


def _is_undoable(changeset: Changeset) -> bool:
    return changeset.kind != Kind.PURGE and bool(changeset.size or changeset.details.get("renamed"))


def _entries_to_restore(lexicon: Lexicon, changeset: Changeset, result: Undo) -> list[Entry]:
    assert changeset.number
    restored, names = [], renamed_since(lexicon, changeset.number)
    touched = Revision.history.filter(changeset=changeset).order_by("concept_id").values_list("concept_id", flat=True)
    for batch in batches(list(touched)):
        before = get_entries(lexicon, batch, as_of=changeset.number - 1)
        in_force = Revision.objects.filter(concept__in=batch).values_list("concept_id", "changeset_id")
        rewritten = [pk for pk, written_by in in_force if written_by != changeset.pk]
        current, after = (get_entries(lexicon, rewritten, as_of=n, removed=True) for n in (None, changeset.number))
        # A renaming since is no conflict, and the undo must not bring a field's old name back as a second field.
        before, after = ({pk: with_field_names(one, names) for pk, one in old.items()} for old in (before, after))
        relied_on = _relied_on(lexicon, changeset, before, batch)
        for pk in batch:
            wanted, now = before.get(pk, Entry()), current.get(pk)
            # Contents are compared, not versions: an edit that has itself been undone stands in nobody's way.
            if pk in relied_on:
                result.conflicts.append(relied_on[pk])
            elif now == after.get(pk):
                restored.append(replace(wanted, id=pk, version=now.version if now else changeset.number))
            elif now and now != wanted:
                result.conflicts.append(now)
    # Half of a merge or a split would lose terms, or double them.
    if result.conflicts and changeset.details.get("together"):
        return []
    result.restored = len(restored)
    return restored


def _relied_on(lexicon: Lexicon, changeset: Changeset, before: dict[int, Entry], ids: list[int]) -> dict[int, Entry]:
    """The entries that would lose a term for which a later verdict speaks, though that wrote nothing to them."""
    later = Decision.objects.filter(concept__in=ids, decided_at__gt=changeset.published_at)
    decisions = [(d.concept_id, d) for d in later.exclude(verdict=Verdict.REJECTED) if d.concept_id]
    entries = get_entries(lexicon, dict(decisions))
    found = {}
    for pk, decision in decisions:
        if entry := entries.get(pk):
            wanted = before.get(pk, Entry())
            lost = {identity_key(t.text, t.language) for t in entry.terms if not wanted.term(t.spelling)}
            # A correction names the wrong pair, so any term of the entry may be the one that it was corrected to.
            if lost and (decision.verdict == Verdict.CORRECTED or lost & {decision.source_key, decision.target_key}):
                found[pk] = entry
    return found


def _verdicts_to_restore(lexicon: Lexicon, changeset: Changeset, result: Undo) -> tuple[list[Decision], list[Decision]]:
    """The verdicts to take back, and those to put in force again."""
    made = _by_pair(list(Decision.history.filter(changeset=changeset)))
    ended = _by_pair(list(Decision.history.filter(replaced_by=changeset)))
    names = renamed_since(lexicon, changeset.number or 0)
    for decision in chain(*made.values(), *ended.values()):
        decision.field = names.get(decision.field, decision.field)
    keys = batches({pair[2] for pair in made | ended})
    in_force = Decision.objects.filter(lexicon=lexicon).select_related("changeset")
    current = _by_pair([decision for batch in keys for decision in in_force.filter(source_key__in=batch)])
    kept = {entry.id for entry in result.conflicts}
    retracted, recorded = [], []
    for pair in list(made | ended):
        after, before, now = (rows.get(pair, []) for rows in (made, ended, current))
        ours, fields = _said(after + before), {decision.field for decision in after + before}
        newer = [
            decision
            for decision in now
            if decision.changeset.number > changeset.number
            and _says(decision) not in ours
            and ("" in fields or decision.field in {"", *fields})
        ]
        standing = _said(now) & ours
        if standing == _said(before) and not newer:
            continue
        if newer or standing != _said(after) or any(decision.concept_id in kept for decision in after + before):
            result.verdict_conflicts.append((newer or after or before)[0])
            continue
        retracted += [decision for decision in now if _says(decision) in _said(after)]
        recorded += before
        result.verdicts += 1
    return retracted, recorded


def _by_pair(decisions: list[Decision]) -> dict[tuple[str, ...], list[Decision]]:
    grouped: dict[tuple[str, ...], list[Decision]] = defaultdict(list)
    for decision in decisions:
        grouped[decision.pair_key].append(decision)
    return dict(grouped)


def _says(decision: Decision) -> tuple[object, ...]:
    """Equal for a verdict and for the copy of it that an undo puts back."""
    return decision.verdict, decision.field, decision.actor_id, decision.decided_at


def _said(decisions: list[Decision]) -> set[tuple[object, ...]]:
    return set(map(_says, decisions))
