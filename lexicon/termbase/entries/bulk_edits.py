"""The edits that a curator can apply to many entries at once, each a function from an entry to an entry."""

from collections.abc import Callable
from dataclasses import replace

from extraction.languages import same_language
from lexicon.termbase.entries.entry import Entry, EntryTerm
from lexicon.termbase.keys import identity_key
from lexicon.termbase.models import Usage

Edit = Callable[[Entry], Entry]


def set_field(name: str) -> Edit:
    return lambda entry: replace(entry, field=name)


def add_note(note: str) -> Edit:
    return lambda entry: entry if note in entry.note else replace(entry, note=f"{entry.note}\n{note}".strip())


def set_usage(usage: str, language: str = "", text: str = "") -> Edit:
    """Of every term, or only of those in one language, or only of the spellings of one term."""

    def edit(term: EntryTerm) -> EntryTerm:
        meant = not text or identity_key(text, term.language) == identity_key(term.text, term.language)
        return replace(term, usage=usage) if meant else term

    return _on_terms(edit, language)


def replace_text(old: str, new: str, language: str = "") -> Edit:
    """A term that would become the twin of another in its entry is left as it is."""

    def edit(entry: Entry) -> Entry:
        taken = {term.spelling for term in entry.terms}

        def respelled(term: EntryTerm) -> EntryTerm:
            changed = replace(term, text=term.text.replace(old, new).strip())
            if not changed.text or changed.spelling in taken:
                return term
            taken.add(changed.spelling)
            return changed

        return _on_terms(respelled, language)(entry)

    return edit


def remove(entry: Entry) -> Entry:
    return Entry(id=entry.id, version=entry.version)


def deprecated(entry: Entry) -> Entry:
    """The entry with all its terms deprecated. A forbidden one stays forbidden."""
    return replace(entry, terms=tuple(replace(t, usage=Usage.DEPRECATED) if t.allowed else t for t in entry.terms))


def described(action: str, field: str, usage: str, language: str, term: str, old: str, new: str, note: str) -> Edit:
    """The edit that the form's values ask for. A job keeps these, as it cannot keep a function."""
    edits: dict[str, Edit] = {
        "field": set_field(field),
        "usage": set_usage(usage, language, term),
        "replace": replace_text(old, new, language),
        "note": add_note(note),
        "deprecate": deprecated,
        "remove": remove,
    }
    return edits[action]


def _on_terms(edit: Callable[[EntryTerm], EntryTerm], language: str) -> Edit:
    def chosen(term: EntryTerm) -> bool:
        return not language or same_language(term.language, language)

    return lambda entry: replace(entry, terms=tuple(edit(term) if chosen(term) else term for term in entry.terms))
