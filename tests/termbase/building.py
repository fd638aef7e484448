"""Entries and pairs in a few words."""

from lexicon.termbase.decisions.effects import Pair
from lexicon.termbase.entries.curation import write_entries
from lexicon.termbase.entries.entry import Entry, EntryTerm
from lexicon.termbase.entries.reading import read_entries


def entry(japanese, *chinese, **fields):
    """The first Chinese term is preferred and the others admitted, unless one is given as (text, usage)."""
    usages = ["preferred", *["admitted"] * len(chinese)]
    targets = [term if isinstance(term, tuple) else (term, usage) for term, usage in zip(chinese, usages, strict=False)]
    return Entry((EntryTerm("ja", japanese, "preferred"), *(EntryTerm("zh", *term) for term in targets)), **fields)


def add(lexicon, *entries, actor=None):
    """Store the entries as one changeset, and return them with their ids."""
    write_entries(lexicon, entries, actor=actor)
    return list(read_entries(lexicon))[-len(entries) :]


def pair(source, target, **fields):
    return Pair("ja", "zh", source, target, **fields)


def texts(entries):
    return [[term.text for term in entry.terms] for entry in entries]


def contents(lexicon, **options):
    return texts(read_entries(lexicon, **options))


def last_change(lexicon):
    return lexicon.changesets.published().latest("number")
