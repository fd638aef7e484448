"""All that a decision on one pair needs."""

import json
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from django.db.models import TextField, prefetch_related_objects
from django.db.models.functions import Cast

from extraction.languages import same_language
from lexicon.access.models import Lexicon, Member
from lexicon.mining.models import Attestation, Candidate
from lexicon.mining.validators.explanation import explain
from lexicon.review.assignments import assignee_of, comments_on
from lexicon.review.models import Comment
from lexicon.review.pairs import Example, examples_of
from lexicon.review.queue.standing import Standing, standings
from lexicon.termbase.entries.entry import Entry
from lexicon.termbase.entries.reading import load_revisions
from lexicon.termbase.models import Term
from lexicon.termbase.subject_fields import field_for_ipc

_EXAMPLES = 5
_OTHER_ENTRIES = 4


@dataclass(frozen=True)
class Rival:
    candidate: Candidate
    standing: Standing
    families: int
    applicants: int


@dataclass(frozen=True)
class Influence:
    """A group of features, and how far it moved the score, as a share of the group that moved it most."""

    label: str
    value: str
    raises: bool
    strength: float


@dataclass(frozen=True)
class Dossier:
    candidate: Candidate
    standing: Standing
    rivals: list[Rival]
    elsewhere: list[Candidate]
    examples: list[Example]
    influences: list[Influence]
    entries: list[Entry]
    entries_of_target: list[Entry]
    suggested_field: str
    comments: list[Comment]
    assignee: Member | None


def dossier_of(lexicon: Lexicon, candidate: Candidate) -> Dossier:
    rows = Candidate.objects.current().filter(lexicon=lexicon, source_key=candidate.source_key)
    translations = sorted(rows.defer("features", "examples"), key=lambda one: (one.rank, one.pk))
    prefetch_related_objects([candidate, *translations], "corpus")
    # A run may have been published since the candidate was read.
    here = [
        one for one in translations if one.corpus_id == candidate.corpus_id and one.pair_hash != candidate.pair_hash
    ]
    rivals = rivals_among(lexicon, sorted([candidate, *here], key=lambda one: one.rank))
    [examples] = examples_of([candidate], _EXAMPLES)
    entries, entries_of_target = _entries(lexicon, candidate)
    classes = Counter(name for example in examples for name in example.ipc.split())
    field = field_for_ipc(lexicon, [name for name, _ in classes.most_common()])
    return Dossier(
        candidate=candidate,
        standing=next(rival.standing for rival in rivals if rival.candidate is candidate),
        rivals=rivals,
        elsewhere=[one for one in translations if one.rank == 1 and _is_comparable(one, candidate)],
        examples=examples,
        influences=_influences(candidate),
        entries=entries,
        entries_of_target=entries_of_target,
        suggested_field=field.name if field else "",
        comments=list(comments_on(candidate)),
        assignee=assignee_of(candidate),
    )


def rivals_among(lexicon: Lexicon, candidates: Sequence[Candidate]) -> list[Rival]:
    """For candidates of one corpus."""
    hashes = [candidate.pair_hash for candidate in candidates]
    attested = Attestation.objects.current().filter(corpus=candidates[0].corpus_id, pair_hash__in=hashes)
    families: dict[int, set[int | None]] = defaultdict(set)
    applicants: dict[int, set[str]] = defaultdict(set)
    rows = attested.values_list("pair_hash", "document__family", Cast("document__applicants", TextField()))
    for pair_hash, family, names in rows:
        families[pair_hash].add(family)
        applicants[pair_hash].update(_applicant_keys(names))
    return [
        Rival(candidate, standing, len(families[candidate.pair_hash] - {None}), len(applicants[candidate.pair_hash]))
        for candidate, standing in zip(candidates, standings(lexicon, candidates), strict=True)
    ]


def _entries(lexicon: Lexicon, candidate: Candidate) -> tuple[list[Entry], list[Entry]]:
    """Those with the source term, and a few others with the target term."""
    terms = Term.objects.filter(lexicon=lexicon, key__in=[candidate.source_key, candidate.target_key])
    rows = sorted(terms.values_list("concept_id", "revision_id", "key", "language"))

    def holding(wanted: str, language: str) -> list[int]:
        return [revision for _, revision, key, code in rows if key == wanted and same_language(code, language)]

    of_source = holding(candidate.source_key, candidate.source_language)
    of_target = [one for one in holding(candidate.target_key, candidate.target_language) if one not in of_source]
    entries = list(load_revisions(lexicon, of_source + of_target[:_OTHER_ENTRIES]).values())
    return entries[: len(set(of_source))], entries[len(set(of_source)) :]


@lru_cache(maxsize=1 << 16)
def _applicant_keys(names: str) -> tuple[str, ...]:
    """For a JSON list of names. `ACME CO., LTD.` and `Acme Co.,Ltd` have one key."""
    plain = (unicodedata.normalize("NFKC", name) for name in json.loads(names))
    return tuple("".join(filter(str.isalnum, name)).casefold() for name in plain)


def _is_comparable(other: Candidate, candidate: Candidate) -> bool:
    return (
        other.corpus_id != candidate.corpus_id
        and same_language(other.source_language, candidate.source_language)
        and same_language(other.target_language, candidate.target_language)
    )


def _influences(candidate: Candidate) -> list[Influence]:
    reasons = explain(candidate)
    strongest = max((abs(reason.weight) for reason in reasons), default=0) or 1
    return [Influence(one.label, one.value, one.weight >= 0, abs(one.weight) / strongest) for one in reasons]
