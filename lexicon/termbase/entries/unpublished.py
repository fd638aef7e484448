"""Keeping the sentences of unpublished corpora inside their lexicon.

Corpora lie above this part, so they are reached through their lexicons. A copy of their mark kept here could lag.
"""

import unicodedata
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from lexicon.access.models import Lexicon
from lexicon.termbase.entries.contexts import Context
from lexicon.termbase.entries.entry import Entry


def number_key(number: str) -> str:
    """Equal for the ways in which people type one document number: JP 2020-123456 A, jp2020123456a."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", number))).casefold()


def without_unpublished(lexicon: Lexicon, entries: Iterable[Entry]) -> Iterator[Entry]:
    """The entries as they may leave the lexicon, in an export or as a copy.

    A context goes if its corpus is unpublished or is no longer there to ask, or if it was typed with the number of an
    unpublished document.
    """
    published = set(Lexicon.objects.filter(corpora__unpublished=False).values_list("corpora", flat=True))
    numbers = lexicon.corpora.filter(unpublished=True).values_list("documents__number", flat=True)
    secret = {number_key(number) for number in numbers if number} - {""}

    def may_leave(context: Context) -> bool:
        return number_key(context.document) not in secret if context.corpus is None else context.corpus in published

    return (_keeping(entry, may_leave) for entry in entries)


def without_foreign_secrets(lexicon: Lexicon, entries: list[Entry]) -> list[Entry]:
    """Hide contexts that were copied from another lexicon before their corpus was marked unpublished."""
    cited = {context.corpus for entry in entries for term in entry.terms for context in term.contexts} - {None}
    if not cited:
        return entries
    others = Lexicon.objects.exclude(pk=lexicon.pk)
    secret = set(others.filter(corpora__in=cited, corpora__unpublished=True).values_list("corpora", flat=True))
    return [_keeping(entry, lambda context: context.corpus not in secret) for entry in entries]


def _keeping(entry: Entry, keep: Callable[[Context], bool]) -> Entry:
    if all(keep(context) for term in entry.terms for context in term.contexts):
        return entry
    terms = tuple(replace(term, contexts=tuple(filter(keep, term.contexts))) for term in entry.terms)
    return replace(entry, terms=terms)
