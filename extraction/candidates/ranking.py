"""From scores to verdicts: which rival is the translation in each sentence, and which candidates are kept."""

from dataclasses import dataclass

import numpy as np

from extraction.arrays.counts import PairCounts, ranks_in_groups
from extraction.arrays.hashing import Array
from extraction.arrays.kernels import kernel
from extraction.candidates.pool import Pool

_KEPT = 5  # For each term; further validated rivals are kept too.
_WORTH_SHOWING = 0.05


@dataclass(frozen=True)
class Verdicts:
    kept: Array  # Candidates, by term and best first.
    validated: Array
    uses: Array  # Sentence pairs in which each candidate is taken for the translation.
    attestations: PairCounts  # Those uses, by (candidate, document).


def judge(pool: Pool, scores: Array, threshold: float) -> Verdicts:
    passed = scores >= threshold
    used = attest(pool.shortlist.offsets, pool.evidence.documents, scores, passed, pool.containers, pool.frequencies)
    uses = np.bincount(used.sources, used.counts, len(scores)).astype(np.int64)
    # A candidate that never occurs without a better one is that one's fragment, or that one with something attached.
    order = np.lexsort((-scores, pool.term_of))
    order = order[uses[order] > 0]
    ranks = ranks_in_groups(pool.term_of[order])
    kept = order[(ranks == 0) | passed[order] | ((ranks < _KEPT) & (scores[order] >= _WORTH_SHOWING))]
    return Verdicts(kept, passed & (uses > 0), uses, used.where(np.isin(used.sources, kept)))


def attest(
    offsets: Array, documents: PairCounts, scores: Array, passed: Array, containers: Array, frequencies: Array
) -> PairCounts:
    """Sentence pairs by (the candidate that is the translation there, document), from `Evidence.documents`."""
    chosen = _choose(offsets, documents.sources, scores, passed, containers, frequencies)
    return PairCounts.tally(chosen[chosen >= 0], documents.targets[chosen >= 0], documents.counts[chosen >= 0])


@kernel
def _choose(
    offsets: Array, usages: Array, scores: Array, passed: Array, containers: Array, frequencies: Array
) -> Array:
    """For each set of rivals found together in a sentence, the translation there; -1 for an empty set."""
    chosen = np.full(len(usages), -1, np.int64)
    for row, usage in enumerate(usages):
        first, last = offsets[usage >> 32], offsets[(usage >> 32) + 1]
        best = -1
        for rival in range(first, last):
            if usage >> (rival - first) & 1 and (best < 0 or scores[rival] > scores[best]):
                best = rival
        chosen[row] = best
        # 文件名称 is a translation in its own right beside 文件名, provided that the shorter also occurs alone.
        for rival in range(first, last):
            around = best >= 0 and (usage & containers[best]) >> (rival - first) & 1
            in_its_own_right = around and passed[rival] and frequencies[rival] < frequencies[best]
            if in_its_own_right and (chosen[row] == best or scores[rival] > scores[chosen[row]]):
                chosen[row] = rival
    return chosen
