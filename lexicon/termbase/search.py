"""Searching and browsing entries."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from django.db.models import Exists, F, OuterRef, QuerySet, Sum

from extraction.languages import base_language, same_language
from extraction.languages.ja.inflection import uninflected
from lexicon.access.models import Lexicon
from lexicon.messages import message
from lexicon.termbase.entries.entry import LONGEST_TERM, Entry, clean_text
from lexicon.termbase.entries.reading import entry_revisions, languages_of, load_revisions
from lexicon.termbase.history.field_names import field_as_of
from lexicon.termbase.keys import identity_key, search_key
from lexicon.termbase.models import Revision, State, Term
from lexicon.termbase.substrings import containing

# So many hits are ranked together. The rest of a very common query follow them, and only a late page reads those.
_WINDOW = 1000
_COLUMNS = "revision_id", "concept_id", "text", "search_key"


@dataclass(frozen=True)
class Filters:
    """`field` is "" for entries with none, and None for any. Proposed entries are those with any proposed term."""

    language: str = ""
    field: str | None = None
    usage: str | None = None
    state: str = ""
    as_of: int | None = None


@dataclass(frozen=True)
class Found:
    """Unless `counted`, there are more than `total`. `languages` are all that the lexicon had at that moment."""

    entries: list[Entry]
    total: int
    counted: bool
    languages: list[str]


def search(
    lexicon: Lexicon, query: str = "", filters: Filters | None = None, *, offset: int = 0, limit: int = 50
) -> Found:
    """The entries with a term that holds the query: exact hits, terms that begin with it, then the shortest others.

    A Japanese verb is also found by an inflected form, and a term by its reading.

    With no query, every entry: alphabetically if the filters name a language, else the last changed first.
    """
    filters = _in_force_then(lexicon, filters or Filters())
    languages = languages_of(lexicon, filters.as_of)
    codes = _chosen(languages, filters)
    if query := clean_text(query, message("A search"), LONGEST_TERM):
        hits, complete = ranked_hits(_terms(lexicon, filters), query, codes, offset + limit + 1)
        page, total = list(hits)[offset : offset + limit], len(hits)
    else:
        revisions = _browsed(lexicon, filters, codes)
        page, complete = list(revisions[offset : offset + limit]), True
        total = _count(lexicon, filters.as_of) if filters == Filters(as_of=filters.as_of) else revisions.count()
    return Found(list(load_revisions(lexicon, page).values()), total, complete, languages)


def matching_ids(lexicon: Lexicon, query: str = "", filters: Filters | None = None) -> list[int]:
    """The ids of all the entries that `search` would page through."""
    filters = _in_force_then(lexicon, filters or Filters())
    languages = languages_of(lexicon, filters.as_of)
    codes = _chosen(languages, filters)
    if query := clean_text(query, message("A search"), LONGEST_TERM):
        return sorted(ranked_hits(_terms(lexicon, filters), query, codes, None)[0].values())
    return sorted(set(_browsed(lexicon, filters, codes).values_list("concept_id", flat=True)))


def _in_force_then(lexicon: Lexicon, filters: Filters) -> Filters:
    return replace(filters, field=field_as_of(lexicon, filters.field, filters.as_of)) if filters.field else filters


def _keys(query: str, language: str) -> set[str]:
    forms = uninflected(query) if base_language(language) == "ja" else ()
    return {identity_key(form, language) for form in (query, *forms)}


def ranked_hits(terms: QuerySet[Term], query: str, codes: list[str], wanted: int | None) -> tuple[dict[int, int], bool]:
    """Concept ids by revision id, best first, and whether that is all of them."""
    part = search_key(query)
    keys = {code: _keys(query, code) for code in codes}
    alike = terms.filter(key__in=set().union(*keys.values())).values_list("language", "key", *_COLUMNS)
    exact = [tuple(row) for code, key, *row in alike if key in keys.get(code, ())]
    holders = containing(terms, part, codes).values_list(*_COLUMNS)
    window = list(holders[: _WINDOW + 1]) if part else []
    readers = containing(terms, part, codes, "reading_key").values_list(*_COLUMNS[:-1], "reading_key")
    read = list(readers[: _WINDOW + 1]) if part else []
    complete = max(len(window), len(read)) <= _WINDOW
    if len(window) > _WINDOW:
        for code in codes:
            following = terms.filter(language=code, search_key__gte=part).order_by("search_key")
            window += [row for row in following.values_list(*_COLUMNS)[:100] if row[3].startswith(part)]

    def ranked(rows: Iterable[tuple[int, int, str, str]]) -> dict[int, int]:
        def rank(row: tuple[int, int, str, str]) -> tuple[object, ...]:
            _, concept, text, key = row
            return text != query, key != part, not key.startswith(part), len(key), key, concept

        return {revision: concept for revision, concept, _, _ in sorted(rows, key=rank)}

    hits = ranked(exact) | ranked(row for row in read if row[3] == part) | ranked(window) | ranked(read)
    if not complete and (wanted is None or len(hits) < wanted):
        return hits | ranked(holders) | ranked(readers), True
    return hits, complete


def _chosen(codes: list[str], filters: Filters) -> list[str]:
    return [code for code in codes if not filters.language or same_language(code, filters.language)]


def _terms(lexicon: Lexicon, filters: Filters) -> QuerySet[Term]:
    terms = Term.history.as_of(lexicon, filters.as_of)
    if filters.usage is not None:
        terms = terms.filter(usage=filters.usage)
    if filters.field is not None or filters.state:
        terms = terms.filter(Exists(_narrowed(Revision.history.filter(pk=OuterRef("revision")), filters)))
    return terms


def _narrowed(revisions: QuerySet[Revision], filters: Filters) -> QuerySet[Revision]:
    if filters.field is not None:
        revisions = revisions.filter(field=filters.field)
    if filters.state == State.PROPOSED:
        return revisions.filter(has_proposals=True)
    return revisions.filter(state=filters.state) if filters.state else revisions


def _browsed(lexicon: Lexicon, filters: Filters, codes: list[str]) -> QuerySet[Any, int]:
    """Revision ids, in order."""
    siblings = Term.history.filter(revision=OuterRef("revision" if filters.language else "pk"))
    if filters.usage is not None:
        siblings = siblings.filter(usage=filters.usage)
    if filters.language:
        # An entry stands once, at the first of its terms.
        earlier = siblings.filter(language__in=codes, pk__lt=OuterRef("pk"))
        terms = _terms(lexicon, filters).filter(~Exists(earlier), language__in=codes)
        return terms.order_by("search_key", "pk").values_list("revision_id", flat=True)
    revisions = _narrowed(entry_revisions(lexicon, filters.as_of), filters)
    if filters.usage is not None:
        revisions = revisions.filter(Exists(siblings))
    return revisions.order_by("-pk").values_list("pk", flat=True)


def _count(lexicon: Lexicon, as_of: int | None) -> int:
    changesets = lexicon.changesets.published() if as_of is None else lexicon.changesets.filter(number__lte=as_of)
    return int(changesets.aggregate(total=Sum(F("added") - F("removed")))["total"] or 0)
