"""Where the lexicon says one thing twice, or contradicts itself.

A process reads the whole lexicon once. After that it examines only the terms that later changesets have touched.
"""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Count, F, Max, Min

from extraction import languages
from lexicon.access.models import Lexicon
from lexicon.batching import batches
from lexicon.termbase.conflicts.detection import ConflictKind, Overlap, examine
from lexicon.termbase.models import Decision, Revision, Term, Usage, Verdict

# Past so many changed entries and verdicts, starting afresh is quicker.
_MOST_CHANGES = 10_000


@dataclass(frozen=True)
class Conflict:
    kind: ConflictKind
    concepts: tuple[int, ...]


@dataclass(frozen=True)
class _Survey:
    """`published_at` tells its changeset from one of the same number in a database that was since restored."""

    number: int
    published_at: datetime | None
    by_key: dict[str, set[Overlap]]


_surveys: dict[tuple[int, int], _Survey] = {}


def find_duplicates(lexicon: Lexicon) -> list[tuple[int, ...]]:
    """Groups of entries that have the same pair of terms, or of which one has nothing but a term of the other.

    Entries of two different subject fields are two concepts.
    """
    return _largest([concepts for kind, concepts in _overlaps(lexicon) if kind is None])


def find_conflicts(lexicon: Lexicon) -> list[Conflict]:
    found = [Conflict(kind, concepts) for kind, concepts in _overlaps(lexicon) if kind]
    return sorted(found, key=lambda one: (ConflictKind.values.index(one.kind), one.concepts))


def _overlaps(lexicon: Lexicon) -> set[Overlap]:
    # Read first, so that whatever is published during the survey is examined again by the next.
    latest = lexicon.changesets.published().order_by("-number").first()
    if latest is None or latest.number is None:
        return set()
    name = lexicon.pk, languages.KEY_VERSION
    if (known := _surveys.get(name)) and (touched := _touched_since(lexicon, known)) is not None:
        by_key = {key: found for key, found in known.by_key.items() if key not in touched} | examine(lexicon, touched)
    else:
        by_key = examine(lexicon, _suspects(lexicon))
    _surveys[name] = _Survey(latest.number, latest.published_at, by_key)
    return set().union(*by_key.values())


def _touched_since(lexicon: Lexicon, survey: _Survey) -> set[str] | None:
    """The keys of every entry and verdict that was written or replaced since. None if the survey is of no use."""
    if not lexicon.changesets.filter(number=survey.number, published_at=survey.published_at).exists():
        return None
    sizes = dict(
        lexicon.changesets.filter(number__gt=survey.number).values_list(
            "pk", F("added") + F("changed") + F("removed") + F("decided") + F("reopened")
        )
    )
    if sum(sizes.values()) > _MOST_CHANGES:
        return None
    keys: set[str] = set()
    for batch in batches(sizes):
        for link in {"changeset__in": batch}, {"replaced_by__in": batch}:
            terms = Term.history.filter(revision__in=Revision.history.filter(**link))
            keys.update(terms.values_list("key", flat=True))
            keys.update(Decision.history.filter(**link).values_list("source_key", flat=True))
    return keys


def _suspects(lexicon: Lexicon) -> set[str]:
    """The keys under which there can be any overlap."""
    terms = Term.objects.filter(lexicon=lexicon)
    # An index alone answers this, and leaves few rows to read. Most are one entry's term in two languages.
    repeated = Term.history.filter(lexicon=lexicon).values("key").annotate(n=Count("*")).filter(n__gt=1).values("key")
    spans = terms.filter(key__in=repeated).values("key").annotate(first=Min("concept"), last=Max("concept"))
    preferred = terms.filter(usage=Usage.PREFERRED).values("revision", "language").annotate(n=Count("*"))
    rejected = Decision.objects.filter(lexicon=lexicon, verdict=Verdict.REJECTED)
    keys = {*spans.filter(first__lt=F("last")).values_list("key", flat=True)}
    keys.update(rejected.values_list("source_key", flat=True))
    for batch in batches(row["revision"] for row in preferred.filter(n__gt=1)):
        keys.update(Term.history.filter(revision__in=batch).values_list("key", flat=True))
    return keys


def _largest(groups: list[tuple[int, ...]]) -> list[tuple[int, ...]]:
    """Those that are not part of another."""
    kept: dict[int, list[set[int]]] = defaultdict(list)
    result = []
    for group in sorted(groups, key=len, reverse=True):
        if not any(larger.issuperset(group) for larger in kept[group[0]]):
            result.append(group)
            for concept in group:
                kept[concept].append(set(group))
    return sorted(result)
