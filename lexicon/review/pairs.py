"""A candidate as something to link to, and to read in its sentences."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from lexicon.access.models import Lexicon
from lexicon.batching import batches
from lexicon.corpora.models import SentencePair
from lexicon.mining.models import Candidate

_ADDRESS = re.compile(r"([0-9]{1,18})_(-?[0-9]{1,19})_(-?[0-9]{1,19})")
_TARGET = "alignment__target_document"
_PROVENANCE = ["document__number", f"{_TARGET}__number", "label", "document__ipc", "document", _TARGET]


@dataclass(frozen=True)
class Example:
    """A sentence pair in which the source term was translated by the target term."""

    id: int
    source: str
    target: str
    source_spans: list[tuple[int, int]]
    target_spans: list[tuple[int, int]]
    source_number: str
    target_number: str
    label: str
    ipc: str
    source_document: int
    target_document: int


def candidate_at(lexicon: Lexicon, address: str) -> Candidate | None:
    """The current row for a `Candidate.address`."""
    if not (parts := _ADDRESS.fullmatch(address)):
        return None
    corpus, term, pair = map(int, parts.groups())
    rows = Candidate.objects.current().filter(corpus=corpus, term_hash=term, pair_hash=pair)
    return next((candidate for candidate in rows if candidate.lexicon_id == lexicon.pk), None)


def examples_of(candidates: Sequence[Candidate], most: int) -> list[list[Example]]:
    """For each candidate, its first examples. One whose document has just been withdrawn is left out."""
    sentences: dict[int, tuple[Any, ...]] = {}
    for batch in batches({example[0] for candidate in candidates for example in candidate.examples[:most]}):
        rows = SentencePair.objects.filter(pk__in=batch).values_list("pk", "source", "target", *_PROVENANCE)
        sentences |= {row[0]: row[1:] for row in rows}

    def example(pk: int, source_start: int, source_end: int, target_start: int, target_end: int) -> Example:
        source, target, *provenance = sentences[pk]
        return Example(pk, source, target, [(source_start, source_end)], [(target_start, target_end)], *provenance)

    return [[example(*one) for one in candidate.examples[:most] if one[0] in sentences] for candidate in candidates]
