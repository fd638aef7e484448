"""From scores to verdicts: which rival is the translation in each sentence, and which candidates are kept."""

from dataclasses import dataclass

import numpy as np

from extraction.arrays.counts import PairCounts, ranks_in_groups
from extraction.arrays.hashing import Array
from extraction.arrays.kernels import kernel
from extraction.candidates.pool import Pool

_KEPT = 5  # For each term; further rivals that reach the threshold are kept too.
_WORTH_SHOWING = 0.05
_ESTABLISHED = 20  # Sentence pairs. A rival in so many is not measured against the usual translation.
_PLAUSIBLE = 0.3
_RECURRING = 2
_DOUBT_IF_SURE = 0.5  # Of what the threshold allows.
_MALFORMED = 0.3  # What is left of the score of a target that is no whole noun phrase.


@dataclass(frozen=True)
class Verdicts:
    scores: Array
    kept: Array  # Candidates, by term and best first.
    validated: Array
    uses: Array  # Sentence pairs in which each candidate is taken for the translation.
    attestations: PairCounts  # Those uses, by (candidate, document).


def judge(pool: Pool, scores: Array, threshold: float) -> Verdicts:
    """`scores` are the validator's. Whatever it says, only a well-formed target is validated."""
    own = np.where(pool.well_formed, scores, _MALFORMED * scores)
    scores = _by_usage(pool, own, _usage(pool, own, threshold)[1]).round(6)
    used, uses = _usage(pool, scores, threshold)
    passed = (scores >= threshold) & pool.well_formed
    # A candidate that never occurs without a better one is that one's fragment, or that one with something attached.
    order = np.lexsort((-scores, pool.term_of))
    order = order[uses[order] > 0]
    ranks = ranks_in_groups(pool.term_of[order])
    kept = order[(ranks == 0) | passed[order] | ((ranks < _KEPT) & (own[order] >= _WORTH_SHOWING))]
    validated = passed & (uses > 0)
    validated &= _well_supported(pool, order[validated[order]], own, uses, threshold)
    return Verdicts(scores, kept, validated, uses, used.where(np.isin(used.sources, kept)))


def _usage(pool: Pool, scores: Array, threshold: float) -> tuple[PairCounts, Array]:
    passed = (scores >= threshold) & pool.well_formed
    used = attest(pool.shortlist.offsets, pool.evidence.documents, scores, passed, pool.containers, pool.frequencies)
    return used, np.bincount(used.sources, used.counts, len(scores)).astype(np.int64)


def _by_usage(pool: Pool, scores: Array, uses: Array) -> Array:
    """Lowers the odds of a rival that is rarer than the term's usual translation, in proportion.

    The validator cannot weigh that, since which rival a sentence counts for depends on the scores.
    """
    usual = np.zeros(len(pool.terms.hashes))
    np.maximum.at(usual, pool.term_of, np.minimum(uses, _ESTABLISHED) * (scores > _PLAUSIBLE))
    lowered = scores * np.minimum(1, (uses + 0.5) / (usual[pool.term_of] + 0.5))
    return np.asarray(lowered / (lowered + (1 - scores)))


def _well_supported(pool: Pool, ranked: Array, scores: Array, uses: Array, threshold: float) -> Array:
    """A term's first translation must recur or be sure. A further one is more often a slip, and must be both.

    Shared characters bear out a single sentence, so there the first needs neither.
    """
    recurs, sure = uses >= _RECURRING, 1 - scores <= _DOUBT_IF_SURE * (1 - threshold)
    allowed: Array = recurs & sure
    firsts = ranked[ranks_in_groups(pool.term_of[ranked]) == 0]
    allowed[firsts] = (recurs | sure | pool.shares_script)[firsts]
    return allowed


def attest(
    offsets: Array, documents: PairCounts, scores: Array, passed: Array, containers: Array, frequencies: Array
) -> PairCounts:
    """Sentence pairs by (the candidate that is the translation there, document), from `Evidence.documents`."""
    chosen = _choose(offsets, documents.sources, scores, passed, containers, frequencies.astype(np.int64))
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
