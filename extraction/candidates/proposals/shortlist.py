"""The few proposals of each term that are worth gathering evidence for."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from extraction.arrays.counts import PairCounts, offsets_of, ranks_in_groups, runs
from extraction.arrays.hashing import Array, Hashes, positions_in
from extraction.candidates.terms import SoughtTerms

MAX_RIVALS = 30  # A term's rivals are bits of one 32-bit mask.


@dataclass(frozen=True)
class Shortlist:
    """Term t has the candidates offsets[t]:offsets[t + 1], those with most votes first."""

    term_hashes: Hashes
    term_phrases: Hashes
    proposed: Array  # For each term, how many targets were proposed in all.
    offsets: Array
    targets: Hashes
    votes: Array  # The candidate's part of its term's votes.

    def terms(self) -> Array:
        """Each candidate's term."""
        return np.repeat(np.arange(len(self.term_hashes)), np.diff(self.offsets))

    def rows_of(self, terms: Array) -> Array:
        return runs(self.offsets[terms], np.diff(self.offsets)[terms])

    def at(self, terms: Array) -> "Shortlist":
        rows, offsets = self.rows_of(terms), offsets_of(np.diff(self.offsets)[terms])
        hashes, phrases, proposed = self.term_hashes[terms], self.term_phrases[terms], self.proposed[terms]
        return Shortlist(hashes, phrases, proposed, offsets, self.targets[rows], self.votes[rows])

    @classmethod
    def joined(cls, parts: Sequence["Shortlist"]) -> "Shortlist":
        columns = {name: np.concatenate([getattr(part, name) for part in parts]) for name in cls.__annotations__}
        return cls(**columns | {"offsets": offsets_of(np.concatenate([np.diff(part.offsets) for part in parts]))})


def shortlist(terms: SoughtTerms, votes: PairCounts, size: int, least_share: float) -> Shortlist:
    numbers = positions_in(terms.hashes, votes.sources)
    totals = np.bincount(numbers, votes.counts, len(terms.hashes))
    strong = np.flatnonzero(votes.counts >= least_share * totals[numbers])
    order = strong[np.lexsort((-votes.counts[strong], numbers[strong]))]
    kept = order[ranks_in_groups(numbers[order]) < min(size, MAX_RIVALS)]
    return Shortlist(
        terms.hashes,
        terms.phrases,
        np.bincount(numbers, minlength=len(terms.hashes)),
        np.searchsorted(numbers[kept], np.arange(len(terms.hashes) + 1)),
        votes.targets[kept],
        (votes.counts[kept] / totals[numbers[kept]]).astype(np.float32),
    )
