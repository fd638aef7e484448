"""From scores to verdicts: which rival is the translation in each sentence, and which candidates are kept."""

from dataclasses import dataclass

import numpy as np

from extraction.candidates.pool import Pool
from extraction.counts import PairCounts, ranks_in_groups
from extraction.hashing import Array, positions_in
from extraction.kernels import kernel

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
    chosen = _choose(pool.shortlist.offsets, pool.usage.sources, scores, passed, pool.containers, pool.frequencies)
    uses = np.bincount(chosen[chosen >= 0], pool.usage.counts[chosen >= 0], len(scores)).astype(np.int64)
    # A candidate that never occurs without a better one is that one's fragment, or that one with something attached.
    order = np.lexsort((-scores, pool.term_of))
    order = order[uses[order] > 0]
    ranks = ranks_in_groups(pool.term_of[order])
    kept = order[(ranks == 0) | passed[order] | ((ranks < _KEPT) & (scores[order] >= _WORTH_SHOWING))]
    documents = pool.evidence.documents
    users = chosen[positions_in(pool.usage.sources, documents.sources)]
    shown = np.isin(users, kept)
    return Verdicts(
        kept,
        passed & (uses > 0),
        uses,
        PairCounts.tally(users[shown], documents.targets[shown], documents.counts[shown]),
    )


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
