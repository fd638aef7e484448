"""What is doubled or contradictory among the entries that hold one term."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import combinations
from typing import NamedTuple

from django.db import models
from django.utils.translation import gettext_lazy

from extraction.languages import base_language, same_language
from lexicon.access.models import Lexicon
from lexicon.batching import batches
from lexicon.termbase.models import DISCOURAGED, Decision, Revision, State, Term, Usage, Verdict


class ConflictKind(models.TextChoices):
    USAGE = "usage", gettext_lazy("Allowed in one entry, ruled out in another")
    REJECTED = "rejected", gettext_lazy("Approved here, but rejected in review")
    AMBIGUOUS = "ambiguous", gettext_lazy("One term, two translations")
    PREFERRED = "preferred", gettext_lazy("More than one preferred term")


class Overlap(NamedTuple):
    """With no kind, the entries are duplicates."""

    kind: ConflictKind | None
    concepts: tuple[int, ...]


class _Key(NamedTuple):
    language: str
    key: str


@dataclass(slots=True)
class _Outline:
    """As much of an entry as it takes to compare it. `terms` tells whether each is allowed."""

    concept: int
    subject: str
    defined: bool
    terms: dict[_Key, bool] = field(default_factory=dict)
    in_use: set[_Key] = field(default_factory=set)
    preferred_in: list[str] = field(default_factory=list)


def examine(lexicon: Lexicon, keys: Collection[str]) -> dict[str, set[Overlap]]:
    """The overlaps under each identity key. They depend only on the entries that hold it and the verdicts on it."""
    found: dict[str, set[Overlap]] = defaultdict(set)
    holders = _holders(lexicon, keys)
    for term, outlines in holders.items():
        if len(outlines) > 1:
            found[term.key].update(_duplicates(term, outlines), _disagreements(term, outlines))
        for outline in outlines:
            if len(set(outline.preferred_in)) < len(outline.preferred_in):
                found[term.key].add(Overlap(ConflictKind.PREFERRED, (outline.concept,)))
    for source, target, subject in _rejections(lexicon, keys):
        for outline in holders.get(source, ()):
            if {source, target} <= outline.in_use and subject in ("", outline.subject):
                found[source.key].add(Overlap(ConflictKind.REJECTED, (outline.concept,)))
    return {key: overlaps for key, overlaps in found.items() if overlaps}


def _holders(lexicon: Lexicon, keys: Collection[str]) -> dict[_Key, list[_Outline]]:
    revisions: dict[_Key, set[int]] = defaultdict(set)
    for some in batches(keys):
        held = Term.objects.filter(lexicon=lexicon, key__in=some).values_list("language", "key", "revision_id")
        for language, key, revision in held:
            revisions[_Key(_plain(language), key)].add(revision)
    outlines = _outlines(set().union(*revisions.values()))
    return {
        term: sorted((outlines[pk] for pk in ids), key=lambda outline: outline.concept)
        for term, ids in revisions.items()
    }


def _outlines(revision_ids: set[int]) -> dict[int, _Outline]:
    outlines = {}
    for batch in batches(sorted(revision_ids)):
        revisions = Revision.history.filter(pk__in=batch).values_list("pk", "concept_id", "field", "definition")
        for pk, concept, subject, definition in revisions:
            outlines[pk] = _Outline(concept, subject, bool(definition))
        terms = Term.history.filter(revision__in=batch).values_list("revision_id", "language", "key", "usage", "state")
        for pk, language, key, usage, state in terms:
            outline, term, allowed = outlines[pk], _Key(_plain(language), key), usage not in DISCOURAGED
            outline.terms[term] = outline.terms.get(term, False) or allowed
            if allowed and state == State.APPROVED:
                outline.in_use.add(term)
            if usage == Usage.PREFERRED:
                outline.preferred_in.append(language)
    return outlines


def _rejections(lexicon: Lexicon, keys: Collection[str]) -> Iterator[tuple[_Key, _Key, str]]:
    columns = "source_language", "source_key", "target_language", "target_key", "field"
    for some in batches(keys):
        rejected = Decision.objects.filter(lexicon=lexicon, source_key__in=some, verdict=Verdict.REJECTED)
        for source_language, source, target_language, target, subject in rejected.values_list(*columns):
            yield _Key(_plain(source_language), source), _Key(_plain(target_language), target), subject


def _duplicates(shared: _Key, outlines: list[_Outline]) -> Iterator[Overlap]:
    for holders in [*_by_translation(shared, outlines).values(), *_with_lone_terms(outlines)]:
        if len(holders) > 1:
            for subject in {outline.subject for outline in holders if outline.subject} or {""}:
                group = tuple(outline.concept for outline in holders if outline.subject in (subject, ""))
                if len(group) > 1:
                    yield Overlap(None, group)


def _disagreements(shared: _Key, outlines: list[_Outline]) -> Iterator[Overlap]:
    by_subject = defaultdict(list)
    for outline in outlines:
        by_subject[outline.subject].append(outline)
    for neighbours in (group for group in by_subject.values() if len(group) > 1):
        for other, holders in _by_translation(shared, neighbours).items():
            if len({outline.terms[shared] and outline.terms[other] for outline in holders}) > 1:
                yield Overlap(ConflictKind.USAGE, tuple(outline.concept for outline in holders))
        allowing = [outline for outline in neighbours if outline.terms[shared]]
        if any(_rivals(shared, one, other) for one, other in combinations(allowing, 2)):
            yield Overlap(ConflictKind.AMBIGUOUS, tuple(outline.concept for outline in allowing))


def _by_translation(shared: _Key, outlines: list[_Outline]) -> dict[_Key, list[_Outline]]:
    holders = defaultdict(list)
    for outline in outlines:
        for other in outline.terms:
            if other.language != shared.language:
                holders[other].append(outline)
    return holders


def _with_lone_terms(outlines: list[_Outline]) -> list[list[_Outline]]:
    lone = [outline for outline in outlines if len({key.language for key in outline.terms}) == 1]
    return [[other for other in outlines if other.terms.keys() >= outline.terms.keys()] for outline in lone]


def _rivals(shared: _Key, one: _Outline, other: _Outline) -> bool:
    """They translate the term differently, and no definitions tell a translator which is meant."""
    languages = {key.language for key in one.terms} & {key.language for key in other.terms} - {shared.language}
    agreed = {key.language for key in one.terms.keys() & other.terms.keys()}
    return bool(languages - agreed) and not (one.defined and other.defined)


@cache
def _plain(language: str) -> str:
    """ja for ja-JP, as the two are one language. zh-TW stays."""
    return base if same_language(base := base_language(language), language) else language
