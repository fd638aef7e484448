"""The few proposals of each term that are worth gathering evidence for."""

from dataclasses import dataclass

import numpy as np

from extraction.arrays.counts import PairCounts, ranks_in_groups
from extraction.arrays.hashing import Array, Hashes, positions_in
from extraction.candidates.terms import Terms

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

    def part(self, first: int, last: int) -> "Shortlist":
        offsets = self.offsets[first : last + 1]
        rows = slice(offsets[0], offsets[-1])
        return Shortlist(
            self.term_hashes[first:last],
            self.term_phrases[first:last],
            self.proposed[first:last],
            offsets - offsets[0],
            self.targets[rows],
            self.votes[rows],
        )


def shortlist(terms: Terms, votes: PairCounts, size: int, least_share: float) -> Shortlist:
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
