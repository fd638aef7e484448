"""Keeping the sentences of unpublished corpora inside their lexicon."""

import unicodedata
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any

from django.apps import apps
from django.db.models import QuerySet

from lexicon.access.models import Lexicon
from lexicon.termbase.entries import Context, Entry


def parse_contexts(stored: list[dict[str, Any]]) -> tuple[Context, ...]:
    return tuple(Context(**context) for context in stored)


def stored_contexts(contexts: Iterable[Context]) -> list[dict[str, Any]]:
    return [{"text": context.text, "document": context.document, "corpus": context.corpus} for context in contexts]


def number_key(number: str) -> str:
    """Equal for the ways in which people type one document number: JP 2020-123456 A, jp2020123456a."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", number))).casefold()


def without_unpublished(lexicon: Lexicon, entries: Iterable[Entry]) -> Iterator[Entry]:
    """The entries as they may leave the lexicon, in an export or as a copy.

    A context goes if its corpus is unpublished or is no longer there to ask, or if it was typed with the number of an
    unpublished document.
    """
    published = set(_rows("Corpus").filter(unpublished=False).values_list("pk", flat=True))
    documents = _rows("Document").filter(corpus__lexicon=lexicon, corpus__unpublished=True)
    secret = {number_key(number) for number in documents.values_list("number", flat=True)} - {""}

    def may_leave(context: Context) -> bool:
        return number_key(context.document) not in secret if context.corpus is None else context.corpus in published

    return (_keeping(entry, may_leave) for entry in entries)


def without_foreign_secrets(lexicon: Lexicon, entries: list[Entry]) -> list[Entry]:
    """Hide contexts that were copied from another lexicon before their corpus was marked unpublished."""
    cited = {context.corpus for entry in entries for term in entry.terms for context in term.contexts} - {None}
    if not cited:
        return entries
    corpora = _rows("Corpus").filter(pk__in=cited, unpublished=True).exclude(lexicon=lexicon)
    secret = set(corpora.values_list("pk", flat=True))
    return [_keeping(entry, lambda context: context.corpus not in secret) for entry in entries]


def _keeping(entry: Entry, keep: Callable[[Context], bool]) -> Entry:
    if all(keep(context) for term in entry.terms for context in term.contexts):
        return entry
    terms = tuple(replace(term, contexts=tuple(filter(keep, term.contexts))) for term in entry.terms)
    return replace(entry, terms=terms)


def _rows(model: str) -> QuerySet[Any]:
    # Corpora lie above this app. Asking them by name is safer than keeping a copy of the mark, which could lag.
    return QuerySet(apps.get_model("corpora", model))
