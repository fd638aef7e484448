"""The named writes to entries. Each is one changeset; None means that there was nothing to change.

An entry passed in carries the version that its reader saw, and a write over any other version raises Stale.
"""

from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import nullcontext
from dataclasses import replace

from django.contrib.auth.models import User

from lexicon.access.lexicons import role_of
from lexicon.access.models import Lexicon, Role
from lexicon.batching import batches
from lexicon.errors import UserError
from lexicon.messages import Text, message
from lexicon.termbase.approval.amendments import as_amended
from lexicon.termbase.entries.bulk_edits import deprecated
from lexicon.termbase.entries.entry import Entry, EntryTerm
from lexicon.termbase.entries.reading import entries_with_keys, get_entries, get_entry
from lexicon.termbase.entries.unpublished import as_copies
from lexicon.termbase.history.changesets import ChangesetWriter, Commit, Kind, Stale, locked, without_races
from lexicon.termbase.history.field_names import renamed_since, with_field_names
from lexicon.termbase.keys import identity_key
from lexicon.termbase.models import Changeset, State, SubjectField, Usage


def create_entry(lexicon: Lexicon, entry: Entry, *, actor: User | None, reason: Text = "") -> Entry:
    with locked(lexicon), ChangesetWriter(lexicon, Kind.CREATE, actor=actor, reason=reason) as writer:
        [pk] = writer.save([replace(entry, id=None)])
        writer.publish()
        return get_entries(lexicon, [pk])[pk]


def edit_entry(lexicon: Lexicon, entry: Entry, *, actor: User | None, reason: Text = "") -> Changeset | None:
    return write_entries(lexicon, [entry], kind=Kind.EDIT, actor=actor, reason=reason)


def restore_entry(
    lexicon: Lexicon, earlier: Entry, version: int, *, actor: User | None, reason: Text = ""
) -> Changeset | None:
    """Put an earlier version in the place of `version`. Amendments that wait now go on waiting."""
    assert earlier.id and earlier.version
    replaced = get_entries(lexicon, [earlier.id], as_of=version).get(earlier.id, Entry())
    renamed = with_field_names(earlier, renamed_since(lexicon, earlier.version))
    entry = replace(renamed, version=version, amendments=replaced.amendments)
    return edit_entry(lexicon, entry, actor=actor, reason=reason)


def write_entries(
    lexicon: Lexicon,
    entries: Iterable[Entry],
    *,
    actor: User | None,
    reason: Text = "",
    kind: str = Kind.IMPORT,
    origin: Text = "",
) -> Changeset | None:
    """Add the entries that have no id and replace the others, however many. Call it outside any transaction."""
    with ChangesetWriter(lexicon, kind, actor=actor, reason=reason, origin=origin) as writer:
        writer.save(entries)
        return writer.publish()


def remove_entries(
    lexicon: Lexicon, entries: Iterable[Entry], *, actor: User | None, reason: Text = ""
) -> Changeset | None:
    with ChangesetWriter(lexicon, Kind.REMOVE, actor=actor, reason=reason) as writer:
        writer.remove(entries)
        return writer.publish()


def deprecate_entry(lexicon: Lexicon, entry: Entry, *, actor: User | None, reason: Text = "") -> Changeset | None:
    return write_entries(lexicon, [deprecated(entry)], kind=Kind.DEPRECATE, actor=actor, reason=reason)


def edit_entries(
    lexicon: Lexicon,
    ids: Collection[int],
    edit: Callable[[Entry], Entry],
    *,
    actor: User | None,
    reason: Text = "",
    seen: int | None = None,
    commit: Commit = nullcontext,
) -> Changeset | None:
    """Apply one edit to many entries. An entry that is left with no terms is removed.

    One that was changed after the changeset `seen` is left as it is, and listed as a conflict.
    """

    def work() -> Changeset | None:
        conflicts: list[int] = []
        details = {"conflicts": conflicts}
        with ChangesetWriter(lexicon, Kind.BULK_EDIT, actor=actor, reason=reason, details=details) as writer:
            for batch in batches(ids):
                entries = get_entries(lexicon, batch)
                unseen = [pk for pk, entry in entries.items() if seen is not None and (entry.version or 0) > seen]
                conflicts += unseen
                writer.put(edited(lexicon, entry, edit, actor) for pk, entry in entries.items() if pk not in unseen)
            changeset = writer.publish(commit)
        if conflicts and not changeset:
            raise Stale(message("Someone else changed these entries in the meantime. Nothing was written."))
        return changeset

    return without_races(lexicon, len(ids), work)


def edited(lexicon: Lexicon, entry: Entry, edit: Callable[[Entry], Entry], actor: User | None) -> Entry:
    """An edit builds on the actor's own amendments, so that a second note does not replace a first that waits."""
    if entry.amendments and lexicon.second_approval:
        entry = as_amended(entry, (one for one in entry.amendments if one.proposer == (actor.pk if actor else None)))
    return edit(entry)


def merged(entries: Sequence[Entry]) -> Entry:
    """The first entry with all that the others say. Where they disagree on usage or field, the first wins."""
    terms: dict[tuple[str, str], EntryTerm] = {}
    for entry in entries:
        led = {term.language for term in terms.values() if term.usage == Usage.PREFERRED}
        for term in entry.terms:
            if known := terms.get(term.spelling):
                terms[term.spelling] = _joined(known, term)
            elif term.usage == Usage.PREFERRED and term.language in led:
                terms[term.spelling] = replace(term, usage=Usage.ADMITTED)
            else:
                terms[term.spelling] = term
    return replace(
        entries[0],
        terms=tuple(terms.values()),
        field=next((entry.field for entry in entries if entry.field), ""),
        definition=_lines(entry.definition for entry in entries),
        note=_lines(entry.note for entry in entries),
        extras={name: value for entry in reversed(entries) for name, value in entry.extras.items()},
        amendments=tuple({(a.what, a.spelling): a for entry in reversed(entries) for a in entry.amendments}.values()),
    )


def merge_entries(lexicon: Lexicon, entries: Sequence[Entry], *, actor: User | None, reason: Text = "") -> Changeset:
    """The first entry takes in the others, which are removed."""
    if len({entry.id for entry in entries}) < 2:
        raise UserError(message("Choose at least two entries to merge."))
    with locked(lexicon), ChangesetWriter(lexicon, Kind.MERGE, actor=actor, reason=reason) as writer:
        entries = [require_current(lexicon, entry) for entry in entries]
        require_settled(lexicon, entries)
        writer.put_together([merged(entries), *(replace(entry, terms=()) for entry in entries[1:])])
        return writer.publish_always()


def split_entry(
    lexicon: Lexicon,
    entry: Entry,
    moved: Collection[tuple[str, str]],
    shared: Collection[tuple[str, str]] = (),
    *,
    actor: User | None,
    field: str = "",
    definition: str = "",
    reason: Text = "",
) -> Entry:
    """Move some terms, each given as (language, text), to a new entry and return it. `shared` terms are in both."""
    with locked(lexicon), ChangesetWriter(lexicon, Kind.SPLIT, actor=actor, reason=reason) as writer:
        entry = require_current(lexicon, entry)
        require_settled(lexicon, [entry])
        staying = tuple(term for term in entry.terms if term.spelling not in moved)
        leaving = tuple(term for term in entry.terms if term.spelling in moved or term.spelling in shared)
        if not staying or len(staying) == len(entry.terms):
            raise UserError(message("Move at least one term to the new entry, and leave at least one in this one."))
        waiting = tuple(one for one in entry.amendments if one.text)
        halves = [
            replace(entry, terms=_led(staying, entry)),
            Entry(_led(leaving, entry), field, definition, amendments=waiting),
        ]
        _, pk = writer.put_together(halves)
        writer.publish()
        return get_entries(lexicon, [pk])[pk]


def copy_entries(
    source: Lexicon,
    ids: Collection[int],
    target: Lexicon,
    *,
    actor: User | None,
    reason: Text = "",
    commit: Commit = nullcontext,
) -> Changeset | None:
    """Copy entries but for those that the target has already. Contexts from unpublished corpora stay behind."""
    if source == target:
        raise UserError(message("Choose another lexicon to copy to."))
    if not role_of(actor, source) == role_of(actor, target) == Role.CURATOR:
        raise UserError(message("Entries can only be copied between lexicons that you curate."))
    # The history is read by the target's members, who must not learn the name of another client.
    details = {"copied_from": source.pk}
    with ChangesetWriter(
        target, Kind.COPY, actor=actor, reason=reason, origin=message("Another lexicon"), details=details
    ) as writer:
        entries = (entry for batch in batches(ids) for entry in get_entries(source, batch).values())
        for batch in batches(as_copies(source, entries)):
            writer.save(replace(entry, id=None) for entry in _missing_from(target, batch))
        known = set(target.subject_fields.values_list("name", flat=True))
        changeset = writer.publish(commit)
    for field in source.subject_fields.exclude(name__in=known):
        SubjectField.objects.filter(lexicon=target, name=field.name).update(ipc_prefixes=field.ipc_prefixes)
    return changeset


def require_current(lexicon: Lexicon, entry: Entry) -> Entry:
    """The stored entry, provided that it still has this one's version."""
    current = get_entry(lexicon, entry.id) if entry.id else None
    if current is None or current.version != entry.version:
        raise Stale(
            message("Entry %(id)s was changed by someone else in the meantime. Nothing was written.", id=entry.id)
        )
    return current


def is_settled(lexicon: Lexicon, entry: Entry) -> bool:
    """A merge or a split that has to wait would be approved in one with the amendments, and could contradict them."""
    return not (entry.link or (entry.amendments and lexicon.second_approval))


def require_settled(lexicon: Lexicon, entries: Iterable[Entry]) -> None:
    for entry in entries:
        if not is_settled(lexicon, entry):
            raise UserError(
                message(
                    "Changes to entry %(id)s wait for approval. They must be approved or declined first.", id=entry.id
                )
            )


def _missing_from(lexicon: Lexicon, entries: list[Entry]) -> list[Entry]:
    def keys(entry: Entry) -> list[tuple[str, str]]:
        return [(term.language, identity_key(term.text, term.language)) for term in entry.terms]

    wanted = [keys(entry) for entry in entries]
    present: dict[tuple[str, str], list[tuple[str, set[tuple[str, str]]]]] = {}
    for language in {terms[0][0] for terms in wanted}:
        for entry in entries_with_keys(lexicon, language, {terms[0][1] for terms in wanted if terms[0][0] == language}):
            held = set(keys(entry))
            for key in held:
                present.setdefault(key, []).append((entry.field, held))
    return [
        entry
        for entry, terms in zip(entries, wanted, strict=True)
        if not any(field == entry.field and held.issuperset(terms) for field, held in present.get(terms[0], []))
    ]


def _led(terms: tuple[EntryTerm, ...], whole: Entry) -> tuple[EntryTerm, ...]:
    """Where a split parts the terms of a language from their preferred one, the first admitted one takes its place."""
    orphaned = {t.language for t in whole.terms if t.usage == Usage.PREFERRED}
    orphaned -= {t.language for t in terms if t.usage == Usage.PREFERRED}
    heirs = {t.language: t for t in reversed(terms) if t.usage == Usage.ADMITTED and t.language in orphaned}
    return tuple(replace(t, usage=Usage.PREFERRED) if heirs.get(t.language) is t else t for t in terms)


def _joined(first: EntryTerm, second: EntryTerm) -> EntryTerm:
    return replace(
        first,
        usage=first.usage or second.usage,
        state=State.APPROVED if second.state == State.APPROVED else first.state,
        note=_lines([first.note, second.note]),
        part_of_speech=first.part_of_speech or second.part_of_speech,
        contexts=tuple(dict.fromkeys(first.contexts + second.contexts)),
        extras=second.extras | first.extras,
    )


def _lines(texts: Iterable[str]) -> str:
    return "\n".join(dict.fromkeys(filter(None, texts)))
