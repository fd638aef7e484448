"""Reading entries, as they are now or as they were just after any changeset (`as_of`)."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from typing import Any

from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast

from extraction.languages import same_language
from lexicon.access.models import Lexicon
from lexicon.batching import BATCH_SIZE, batches
from lexicon.database import few_distinct
from lexicon.termbase.entries.contexts import parse_contexts
from lexicon.termbase.entries.entry import Amendment, Entry, EntryTerm
from lexicon.termbase.entries.unpublished import without_foreign_secrets
from lexicon.termbase.keys import identity_key
from lexicon.termbase.models import Changeset, Revision, State, Term


def latest_changeset(lexicon: Lexicon) -> int:
    """0 for a lexicon in which nothing has happened."""
    numbers = Changeset.objects.published().filter(lexicon=lexicon).order_by("-number")
    return numbers.values_list("number", flat=True).first() or 0


def entry_revisions(lexicon: Lexicon, as_of: int | None = None) -> QuerySet[Revision]:
    """One row for each entry, to count or to filter."""
    return Revision.history.as_of(lexicon, as_of).exclude(action=Revision.Action.REMOVED)


def read_entries(
    lexicon: Lexicon, *, as_of: int | None = None, approved_only: bool = False, field: str | None = None
) -> Iterator[Entry]:
    """Every entry, oldest first. Changes made while this is being read are left out."""
    revisions = entry_revisions(lexicon, latest_changeset(lexicon) if as_of is None else as_of)
    if field is not None:
        revisions = revisions.filter(field=field)
    if approved_only:
        revisions = revisions.filter(state=State.APPROVED)
    for chunk in batches(list(revisions.order_by("concept_id").values_list("pk", flat=True))):
        for entry in load_revisions(lexicon, chunk).values():
            if approved_only and (entry.waiting or entry.approved_version):
                # A proposal must not show in an export even as a new version.
                entry = replace(entry.as_approved(), version=entry.approved_version or entry.version)
            yield entry


def get_entries(
    lexicon: Lexicon, ids: Iterable[int], *, as_of: int | None = None, removed: bool = False
) -> dict[int, Entry]:
    """Those that exist, in the order asked for. With `removed`, a removed entry is there too, with no terms."""
    found: dict[int, Entry] = {}
    for chunk in batches(ids):
        rows = Revision.history.as_of(lexicon, as_of).filter(concept__in=chunk)
        revisions = dict(rows.values_list("concept_id", "pk"))
        entries = load_revisions(lexicon, revisions.values())
        found |= {pk: entries[revisions[pk]] for pk in chunk if pk in revisions}
    return {pk: entry for pk, entry in found.items() if entry.terms or removed}


def get_entry(lexicon: Lexicon, id: int, *, as_of: int | None = None) -> Entry | None:
    return get_entries(lexicon, [id], as_of=as_of).get(id)


def entries_with_term(lexicon: Lexicon, text: str, language: str) -> list[Entry]:
    """What the lexicon says about a term, however it is spelled or inflected."""
    return entries_with_keys(lexicon, language, [identity_key(text, language)])


def entries_with_keys(lexicon: Lexicon, language: str, keys: Collection[str]) -> list[Entry]:
    revisions: set[int] = set()
    for chunk in batches(keys):
        rows = Term.objects.filter(lexicon=lexicon, key__in=chunk).values_list("revision_id", "language")
        revisions.update(revision for revision, code in rows if same_language(code, language))
    return sorted(load_revisions(lexicon, revisions).values(), key=lambda entry: entry.id or 0)


def entries_sharing_terms(lexicon: Lexicon, entry: Entry, limit: int) -> list[Entry]:
    """Other entries that have one of this entry's terms."""
    own = set(Term.objects.filter(lexicon=lexicon, concept=entry.id).values_list("language", "key"))
    others = Term.objects.filter(lexicon=lexicon, key__in={key for _, key in own}).exclude(concept=entry.id)
    revisions = {
        revision
        for revision, language, key in others.values_list("revision_id", "language", "key")[:BATCH_SIZE]
        if any(key == own_key and same_language(language, own_language) for own_language, own_key in own)
    }
    return list(load_revisions(lexicon, sorted(revisions)[:limit]).values())


def languages_of(lexicon: Lexicon, as_of: int | None = None) -> list[str]:
    return few_distinct(Term.history.as_of(lexicon, as_of), "language")


def load_revisions(lexicon: Lexicon, revision_ids: Iterable[int]) -> dict[int, Entry]:
    """The entries that these revisions of the lexicon hold, by revision id, in the order given."""
    entries: dict[int, Entry] = {}
    for chunk in batches(revision_ids):
        terms = _terms_of(chunk)
        columns = "pk", "field", "definition", "note", "concept_id", "changeset__number", "approved_version"
        rows = Revision.history.filter(pk__in=chunk).values_list(*columns, _as_text("extras"), _as_text("amendments"))
        found = {
            pk: Entry(
                tuple(terms[pk]),
                field,
                definition,
                note,
                _parse_extras(extras),
                concept,
                version,
                _parse_amendments(amendments),
                approved_version,
            )
            for pk, field, definition, note, concept, version, approved_version, extras, amendments in rows
        }
        entries |= dict(zip(chunk, without_foreign_secrets(lexicon, [found[pk] for pk in chunk]), strict=True))
    return entries


def _terms_of(revision_ids: list[int]) -> dict[int, list[EntryTerm]]:
    columns = ["language", "text", "usage", "note", "part_of_speech", "state", "proposer"]
    rows = Term.history.filter(revision__in=revision_ids).values_list(
        "pk", "revision_id", _as_text("contexts"), _as_text("extras"), *columns
    )
    terms = defaultdict(list)
    for _, revision, contexts, extras, language, text, usage, note, part, state, proposer in sorted(rows):
        cited = () if contexts == "[]" else parse_contexts(json.loads(contexts))
        terms[revision].append(
            EntryTerm(language, text, usage, note, part, cited, state, _parse_extras(extras), proposer)
        )
    return terms


def _as_text(column: str) -> Cast:
    # Nearly all are empty, and parsing each would take half the time of reading a lexicon.
    return Cast(column, TextField())


def _parse_extras(written: str) -> dict[str, Any]:
    return {} if written == "{}" else dict(json.loads(written))


def _parse_amendments(written: str) -> tuple[Amendment, ...]:
    amendments = () if written == "[]" else (Amendment(**values) for values in json.loads(written))
    return tuple(replace(a, value=parse_contexts(a.value)) if a.what == "contexts" else a for a in amendments)
