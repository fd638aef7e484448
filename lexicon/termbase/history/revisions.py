"""Turning entries into rows, in bulk."""

from dataclasses import asdict

from extraction.languages import KEY_VERSION
from lexicon.database import bulk_insert
from lexicon.termbase.entries.contexts import stored_contexts
from lexicon.termbase.entries.entry import Amendment, Entry, EntryTerm
from lexicon.termbase.entries.pronunciation import reading_key
from lexicon.termbase.keys import identity_key, search_key
from lexicon.termbase.models import Changeset, Revision, Term

_Keys = dict[tuple[str, str], tuple[str, str]]

_SHARED = ["lexicon", "changeset", "concept"]
_REVISION = [*_SHARED, "action", "field", "definition", "note", "extras", "state", "has_proposals", "amendments"]
_REVISION += ["approved_version"]
_TERM = [*_SHARED, "revision", "key", "search_key", "key_version", "reading_key"]
_TERM += ["language", "text", "usage", "state", "proposer", "part_of_speech", "note", "contexts", "extras"]


def derive_keys(entries: list[Entry]) -> _Keys:
    """The slow part of writing, kept apart so that it can be done before the lock is taken."""
    spellings = {term.spelling for entry in entries for term in entry.terms}
    return {(language, text): (identity_key(text, language), search_key(text)) for language, text in spellings}


def insert_revisions(changeset: Changeset, revisions: dict[int, tuple[str, Entry]], keys: _Keys) -> None:
    """`revisions` holds the action and the entry, by concept id."""
    if not revisions:
        return
    owners = changeset.lexicon_id, changeset.pk
    rows = [(*owners, pk, action, *_entry_values(entry)) for pk, (action, entry) in revisions.items()]
    bulk_insert(Revision, _REVISION, rows)
    ids = dict(Revision.history.filter(changeset=changeset, concept__in=revisions).values_list("concept_id", "pk"))
    terms = [
        (*owners, pk, ids[pk], *keys[term.spelling], KEY_VERSION, _reading_key(entry, term), *_term_values(term))
        for pk, (_, entry) in revisions.items()
        for term in entry.terms
    ]
    bulk_insert(Term, _TERM, terms)


def _entry_values(e: Entry) -> tuple[object, ...]:
    amendments = list(map(_stored, e.amendments))
    return e.field, e.definition, e.note, e.extras, str(e.state), bool(e.waiting), amendments, e.approved_version


def _stored(amendment: Amendment) -> dict[str, object]:
    return asdict(amendment) | ({"value": stored_contexts(amendment.value)} if amendment.what == "contexts" else {})


def _reading_key(entry: Entry, term: EntryTerm) -> str:
    """A reading of the whole entry goes with its first term."""
    shared = entry.extras if term is entry.terms[0] else {}
    return reading_key(term.extras, shared) if term.extras or shared else ""


def _term_values(t: EntryTerm) -> tuple[object, ...]:
    contexts = stored_contexts(t.contexts)
    return t.language, t.text, t.usage, str(t.state), t.proposer, t.part_of_speech, t.note, contexts, t.extras
