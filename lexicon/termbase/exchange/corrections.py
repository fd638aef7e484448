"""What a client changed in an exported spreadsheet.

The sheet is compared with what it said when it left, not with the entry. Whatever it never showed is thereby left
alone: other languages, proposed terms, unpublished contexts, and fields that a table cannot hold.
"""

from dataclasses import replace
from typing import Any

from lexicon.access.models import Lexicon
from lexicon.formats.glossaries.records import Layout
from lexicon.formats.glossaries.rows import as_read_back
from lexicon.termbase.entries.contexts import with_origins
from lexicon.termbase.entries.entry import Entry, EntryTerm
from lexicon.termbase.entries.unpublished import without_unpublished
from lexicon.termbase.exchange.conversion import from_file, to_file
from lexicon.termbase.models import State


def as_exported(lexicon: Lexicon, entries: list[Entry], layout: Layout) -> list[Entry]:
    """The entries as a sheet with this layout shows them."""
    if not any(name.endswith("state") for name in layout.names):
        entries = [replace(e, terms=tuple(t for t in e.terms if t.state == State.APPROVED)) for e in entries]
    written = [to_file(entry, str(index)) for index, entry in enumerate(without_unpublished(lexicon, entries))]
    shown = {int(entry.stamp): from_file(entry) for entry in as_read_back(written, layout.header, layout.names)}
    return [shown.get(index, Entry()) for index in range(len(entries))]


def corrected(entry: Entry, sent: Entry, returned: Entry) -> Entry:
    """The entry with the differences between the sheet as it was sent and as it came back."""
    before = {term.spelling: term for term in sent.terms}
    after = {term.spelling for term in returned.terms}
    gone = [term for term in sent.terms if term.spelling not in after]
    terms = {term.spelling: term for term in entry.terms}
    for new in returned.terms:
        old = before.get(new.spelling)
        # A new spelling in the place of an old one is a correction, and keeps what was known of the term.
        if old is None and (old := next((term for term in gone if term.language == new.language), None)):
            gone.remove(old)
        if old == new:
            continue
        if old and old.spelling != new.spelling and new.spelling in terms:
            terms.pop(old.spelling, None)
        place = old.spelling if old and old.spelling in terms else new.spelling
        blank = EntryTerm(new.language, new.text)
        terms[place] = _corrected_term(terms[place], old or blank, new) if place in terms else new
    for term in gone:
        terms.pop(term.spelling, None)
    return replace(entry, terms=tuple(terms.values()), **_changes(sent, returned, "field", "definition", "note"))


def _corrected_term(term: EntryTerm, old: EntryTerm, new: EntryTerm) -> EntryTerm:
    changes = _changes(old, new, "text", "usage", "note", "part_of_speech", "state")
    if old.extras != new.extras:
        cells = {
            name: cell for name, cell in term.extras.get("table", {}).items() if name not in old.extras.get("table", {})
        }
        cells |= new.extras.get("table", {})
        changes["extras"] = {name: kept for name, kept in (term.extras | {"table": cells}).items() if kept}
    # A context from a corpus may be missing only because the corpus was unpublished on the day of the export.
    staying = [c for c in term.contexts if c.is_traced or c in new.contexts or c not in old.contexts]
    known = {(context.text, context.document) for context in staying}
    added = [context for context in new.contexts if (context.text, context.document) not in known]
    return replace(term, contexts=with_origins([*staying, *added], term.contexts), **changes)


def _changes(old: object, new: object, *names: str) -> dict[str, Any]:
    return {name: getattr(new, name) for name in names if getattr(old, name) != getattr(new, name)}
