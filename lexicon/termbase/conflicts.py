"""Where the lexicon says one thing twice, or contradicts itself."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import combinations
from typing import NamedTuple

from django.contrib.auth.models import User
from django.db import models
from django.db.models import Count, Exists, OuterRef, Q

from extraction.languages import base_language, same_language
from lexicon.access.models import Lexicon
from lexicon.termbase.drafts import Draft, Kind, locked
from lexicon.termbase.models import DISCOURAGED, Changeset, Decision, Revision, State, Term, Usage, Verdict
from lexicon.termbase.reading import chunks


class Trouble(models.TextChoices):
    USAGE = "usage", "Allowed in one entry, ruled out in another"
    REJECTED = "rejected", "Approved here, but rejected in review"
    AMBIGUOUS = "ambiguous", "One term, two translations"
    PREFERRED = "preferred", "More than one preferred term"


@dataclass(frozen=True)
class Conflict:
    trouble: Trouble
    concepts: tuple[int, ...]


class _Key(NamedTuple):
    language: str
    key: str


class _Outline(NamedTuple):
    """As much of an entry as it takes to compare it. `terms` tells whether each is allowed."""

    concept: int
    field: str
    defined: bool
    terms: dict[_Key, bool]


def find_duplicates(lexicon: Lexicon) -> list[tuple[int, ...]]:
    """Groups of entries that have the same pair of terms, or of which one has nothing but a term of the other.

    Entries of two different subject fields are two concepts.
    """
    groups = set()
    for shared, outlines in _sharing_a_term(lexicon):
        alike = [holders for holders in _by_translation(shared, outlines).values() if len(holders) > 1]
        if any(len({key.language for key in outline.terms}) == 1 for outline in outlines):
            alike += _with_lone_terms(outlines)
        for holders in alike:
            for field in {outline.field for outline in holders if outline.field} or {""}:
                groups.add(tuple(outline.concept for outline in holders if outline.field in (field, "")))
    return _largest([group for group in groups if len(group) > 1])


def find_conflicts(lexicon: Lexicon) -> list[Conflict]:
    found: dict[Trouble, set[tuple[int, ...]]] = {trouble: set() for trouble in Trouble}
    for shared, outlines in _sharing_a_term(lexicon):
        by_field = defaultdict(list)
        for outline in outlines:
            by_field[outline.field].append(outline)
        for neighbours in by_field.values():
            for other, holders in _by_translation(shared, neighbours).items():
                if len({outline.terms[shared] and outline.terms[other] for outline in holders}) > 1:
                    found[Trouble.USAGE].add(tuple(outline.concept for outline in holders))
            allowing = [outline for outline in neighbours if outline.terms[shared]]
            if any(_rivals(shared, one, other) for one, other in combinations(allowing, 2)):
                found[Trouble.AMBIGUOUS].add(tuple(outline.concept for outline in allowing))
    found[Trouble.REJECTED] = {(concept,) for concept in _rejected_but_approved(lexicon)}
    preferred = Term.objects.filter(lexicon=lexicon, usage=Usage.PREFERRED).values("concept_id", "language")
    found[Trouble.PREFERRED] = {(row["concept_id"],) for row in preferred.annotate(n=Count("pk")).filter(n__gt=1)}
    return [Conflict(trouble, concepts) for trouble, groups in found.items() for concepts in sorted(groups)]


def colliding_verdicts(lexicon: Lexicon) -> list[list[Decision]]:
    """Verdicts that disagree on one pair. They arise when new rules for keys make two spellings one term."""
    same = {
        name: OuterRef(name) for name in ["source_language", "target_language", "source_key", "target_key", "field"]
    }
    decisions = Decision.objects.filter(lexicon=lexicon)
    accepted = Q(verdict=Verdict.ACCEPTED)
    opposed = (accepted & Exists(decisions.filter(~accepted, **same))) | (
        ~accepted & Exists(decisions.filter(accepted, **same))
    )
    groups = defaultdict(list)
    for decision in decisions.filter(opposed).select_related("actor").order_by("pk"):
        groups[decision.pair_key, decision.field].append(decision)
    return list(groups.values())


def keep_verdict(lexicon: Lexicon, decision: Decision, *, actor: User | None) -> Changeset | None:
    """Settle a collision by taking back the verdicts that disagree with this one."""
    with locked(lexicon), Draft(lexicon, Kind.REOPEN, actor=actor, reason="Settled colliding verdicts") as draft:
        for group in colliding_verdicts(lexicon):
            if decision in group:
                draft.retract(other for other in group if other.verdict != decision.verdict)
        return draft.publish()


def _sharing_a_term(lexicon: Lexicon) -> Iterator[tuple[_Key, list[_Outline]]]:
    terms = Term.objects.filter(lexicon=lexicon)
    repeated = terms.values("key").annotate(n=Count("pk")).filter(n__gt=1).values("key")
    revisions_by_key = defaultdict(set)
    for language, key, revision in terms.filter(key__in=repeated).values_list("language", "key", "revision_id"):
        revisions_by_key[_Key(_plain(language), key)].add(revision)
    shared = {key: revisions for key, revisions in revisions_by_key.items() if len(revisions) > 1}
    outlines = {}
    for chunk in chunks(set().union(*shared.values())):
        for pk, concept, field, definition in Revision.history.filter(pk__in=chunk).values_list(
            "pk", "concept_id", "field", "definition"
        ):
            outlines[pk] = _Outline(concept, field, bool(definition), {})
        rows = Term.history.filter(revision__in=chunk).values_list("revision_id", "language", "key", "usage")
        for pk, language, key, usage in rows:
            held, term = outlines[pk].terms, _Key(_plain(language), key)
            held[term] = held.get(term, False) or usage not in DISCOURAGED
    for term, revisions in shared.items():
        yield term, sorted((outlines[pk] for pk in revisions), key=lambda outline: outline.concept)


@cache
def _plain(language: str) -> str:
    """ja for ja-JP, as the two are one language. zh-TW stays."""
    return base if same_language(base := base_language(language), language) else language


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


def _rejected_but_approved(lexicon: Lexicon) -> set[int]:
    concepts = set()
    rejected = Decision.objects.filter(lexicon=lexicon, verdict=Verdict.REJECTED)
    allowed = Term.objects.filter(lexicon=lexicon, state=State.APPROVED).exclude(usage__in=DISCOURAGED)
    columns = "source_language", "source_key", "target_language", "target_key", "field"
    for chunk in chunks(list(rejected.values_list(*columns))):
        holders = defaultdict(set)
        rows = allowed.filter(key__in={key for row in chunk for key in (row[1], row[3])})
        for language, key, concept, field in rows.values_list("language", "key", "concept_id", "revision__field"):
            holders[_plain(language), key].add((concept, field))
        for source_language, source, target_language, target, field in chunk:
            both = holders[_plain(source_language), source] & holders[_plain(target_language), target]
            concepts |= {concept for concept, held_in in both if field in ("", held_in)}
    return concepts
