"""Amendments: finding them in an edit, and applying them."""

from collections.abc import Iterable, Iterator
from dataclasses import fields, replace
from typing import Any

from lexicon.termbase.entries.entry import REMOVAL, TOGETHER, Amendment, Entry, EntryTerm

# Taken from the classes, so that an attribute that is added later needs approval too.
ENTRY_ATTRIBUTES = [one.name for one in fields(Entry) if one.compare and one.name not in ("terms", "amendments")]
TERM_ATTRIBUTES = [one.name for one in fields(EntryTerm) if one.compare and one.name not in ("language", "text")]


def amendments_between(old: Entry | EntryTerm, new: Entry | EntryTerm, actor: int | None) -> Iterator[Amendment]:
    """One for each attribute that differs, of two versions of a term or of an entry. An entry's terms are left out."""
    names, spelling = (TERM_ATTRIBUTES, old.spelling) if isinstance(old, EntryTerm) else (ENTRY_ATTRIBUTES, ("", ""))
    for name in names:
        if getattr(old, name) != getattr(new, name):
            yield Amendment(name, getattr(new, name), *spelling, proposer=actor)


def current_value(entry: Entry, amendment: Amendment) -> Any:
    """What the entry says of the amendment's subject. Of a removal, whether the term is there."""
    part = entry.term(amendment.spelling) if amendment.text else entry
    return part is not None if amendment.what == REMOVAL else getattr(part, amendment.what, None)


def would_change(entry: Entry, amendment: Amendment) -> bool:
    """False once its term has left the entry, or the entry says so anyway."""
    if amendment.text and not entry.term(amendment.spelling):
        return False
    return amendment.what in (REMOVAL, TOGETHER) or current_value(entry, amendment) != amendment.value


def applied(entry: Entry, amendments: Iterable[Amendment]) -> Entry:
    """Of two for one attribute, the later wins. The entry's own list of amendments stays as it is."""
    terms = {term.spelling: term for term in entry.terms}
    for one in amendments:
        if one.what == REMOVAL:
            terms.pop(one.spelling, None)
        elif term := terms.get(one.spelling):
            # A term that goes back to being proposed must be somebody's proposal.
            proposer = (term.proposer or one.proposer) if one.what == "state" else term.proposer
            terms[one.spelling] = replace(term, **{one.what: one.value}, proposer=proposer)
        elif not one.text and one.what != TOGETHER:
            entry = replace(entry, **{one.what: one.value})
    return replace(entry, terms=tuple(terms.values()))


def as_amended(entry: Entry, amendments: Iterable[Amendment]) -> Entry:
    """With the values that are proposed, to edit further. Terms that are to be removed are still there."""
    return applied(entry, (one for one in amendments if one.what != REMOVAL))
