"""What people's verdicts on term pairs teach about the candidates of those terms."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from extraction.arrays.hashing import Array, Hashes
from extraction.candidates.pool import Pool
from extraction.validation.model import Validator


@dataclass(frozen=True)
class TrainingExamples:
    values: Array  # [candidate, feature]
    names: list[str]
    right: Array
    decided: Array  # A person judged this very pair; the others follow from a verdict on a rival.
    terms: Hashes

    @classmethod
    def total(cls, parts: Sequence["TrainingExamples"]) -> "TrainingExamples":
        values, right, decided, terms = (
            np.concatenate([getattr(part, name) for part in parts]) for name in ("values", "right", "decided", "terms")
        )
        return cls(values, parts[0].names, right, decided, terms)

    def where(self, rows: Array) -> "TrainingExamples":
        return TrainingExamples(self.values[rows], self.names, self.right[rows], self.decided[rows], self.terms[rows])

    def features(self) -> dict[str, Array]:
        return dict(zip(self.names, self.values.T, strict=True))


def examples_from(
    pool: Pool, features: Mapping[str, Array], base: Validator, verdicts: Sequence[bool | None]
) -> TrainingExamples:
    """Reviewers never see an accepted pair's fragments, or the pair with something attached. Those count as wrong."""
    decided, right = np.array([v is not None for v in verdicts], bool), np.array([v is True for v in verdicts], bool)
    firsts = pool.shortlist.offsets[pool.term_of]
    bits = 1 << (np.arange(len(right)) - firsts)
    accepted, around_accepted = np.zeros((2, len(pool.terms.hashes)), np.int64)
    np.bitwise_or.at(accepted, pool.term_of[right], bits[right])
    np.bitwise_or.at(around_accepted, pool.term_of[right], pool.containers[right])
    implied = (pool.containers & accepted[pool.term_of] | bits & around_accepted[pool.term_of]) != 0
    values = base.table(features)
    return TrainingExamples(values, base.features, right, decided, pool.terms.hashes[pool.term_of]).where(
        decided | implied
    )
