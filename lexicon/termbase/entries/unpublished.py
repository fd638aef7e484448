"""Keeping the sentences of unpublished documents inside their lexicon.

Documents lie above this part, so they are reached through their lexicons. A copy of their mark kept here could lag.
"""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from django.db.models import Q

from lexicon.access.models import Lexicon
from lexicon.batching import batches
from lexicon.termbase.entries.contexts import Context, citation_keys, number_key
from lexicon.termbase.entries.entry import Entry


class _Origin(NamedTuple):
    lexicon: int | None
    number: str
    is_secret: bool


_UNKNOWN = _Origin(None, "", True)


def publishable(document_ids: Iterable[int]) -> set[int]:
    """Those of the documents whose text may leave their lexicon: in an export, a copy, the API or a mail."""
    return {pk for pk, origin in _origins(set(document_ids)).items() if not origin.is_secret}


def without_unpublished(lexicon: Lexicon, entries: Iterable[Entry]) -> Iterator[Entry]:
    """The entries as they may leave the lexicon, with no context from an unpublished document."""
    secrets = _Secrets(lexicon)
    for batch in batches(entries):
        secrets.look_up(batch)
        yield from (_keeping(entry, lambda context: not secrets.owners(context)) for entry in batch)


def as_copies(lexicon: Lexicon, entries: Iterable[Entry]) -> Iterator[Entry]:
    """The entries as another lexicon may take them. Each context remembers where it came from."""

    def stamped(contexts: tuple[Context, ...]) -> tuple[Context, ...]:
        return tuple(replace(context, copied_from=context.copied_from or lexicon.pk) for context in contexts)

    return (entry.with_contexts(stamped) for entry in without_unpublished(lexicon, entries))


def without_foreign_secrets(lexicon: Lexicon, entries: list[Entry]) -> list[Entry]:
    """Hide contexts that were copied from another lexicon before their document was marked unpublished."""
    if not any(context.is_traced for context in _contexts(entries)):
        return entries
    secrets = _Secrets(lexicon, own=False)
    secrets.look_up(entries)
    return [_keeping(entry, lambda context: secrets.owners(context) <= {lexicon.pk}) for entry in entries]


class _Secrets:
    def __init__(self, lexicon: Lexicon, *, own: bool = True) -> None:
        self._own = lexicon.pk if own else None
        self._origins: dict[int, _Origin] = {}
        self._numbers: dict[int, set[str]] = {}

    def look_up(self, entries: list[Entry]) -> None:
        self._origins |= _origins({c.origin for c in _contexts(entries) if c.origin} - self._origins.keys())

    def owners(self, context: Context) -> set[int | None]:
        """The lexicons of the unpublished documents that the context is from."""
        owners: set[int | None] = set()
        key = number_key(context.document)
        if context.origin:
            origin = self._origins.get(context.origin, _UNKNOWN)
            if origin.is_secret:
                owners.add(origin.lexicon)
            # Unless somebody has changed it, the number means the origin, and no other document of that name.
            if key in citation_keys(origin.number):
                return owners
        return owners | {pk for pk in (self._own, context.copied_from) if pk and key and key in self._secret_keys(pk)}

    def _secret_keys(self, lexicon_id: int) -> set[str]:
        if lexicon_id not in self._numbers:
            lexicon = Lexicon.objects.filter(pk=lexicon_id)
            present = lexicon.filter(corpora__unpublished=True).values_list("corpora__documents__number", flat=True)
            marked = Q(former_documents__corpus__unpublished=True) | Q(former_documents__unpublished=True)
            former = lexicon.filter(marked).values_list("former_documents__number", flat=True)
            numbers = filter(None, [*present, *former])
            self._numbers[lexicon_id] = {key for number in numbers for key in citation_keys(number)}
        return self._numbers[lexicon_id]


def _origins(ids: Collection[int]) -> dict[int, _Origin]:
    found: dict[int, _Origin] = {}
    for batch in batches(ids):
        present = Lexicon.objects.filter(corpora__documents__in=batch).values_list(
            "corpora__documents", "pk", "corpora__documents__number", "corpora__unpublished"
        )
        found |= {pk: _Origin(lexicon, number, bool(mark)) for pk, lexicon, number, mark in present}
        if gone := set(batch) - found.keys():
            names = "id", "number", "corpus__unpublished", "unpublished", "purged"
            columns = (f"former_documents__{name}" for name in names)
            former = Lexicon.objects.filter(former_documents__in=gone).values_list("pk", *columns)
            found |= {pk: _Origin(lexicon, number, any(marks)) for lexicon, pk, number, *marks in former}
    return found


def _contexts(entries: list[Entry]) -> Iterator[Context]:
    return (context for entry in entries for context in entry.contexts)


def _keeping(entry: Entry, keep: Callable[[Context], bool]) -> Entry:
    return entry if all(map(keep, entry.contexts)) else entry.with_contexts(lambda cited: tuple(filter(keep, cited)))
