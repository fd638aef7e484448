"""What the occurrences of terms say about their shortlisted targets, in a form that adds up over chunks."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from extraction.arrays.counts import PairCounts, group_starts, ranks_in_groups
from extraction.arrays.hashing import Array
from extraction.candidates.evidence.measures import MEASURE_COUNT
from extraction.candidates.proposals.shortlist import Shortlist

EXAMPLES = 4

# Columns of Evidence.sums, after the MEASURES.
PAIRS = MEASURE_COUNT  # Sentence pairs that hold both the term and the target.
FIT = MEASURE_COUNT + 1
WINS = MEASURE_COUNT + 2  # Of those, where it fits best of all the rivals.
# Columns of Evidence.maxima, which spelling variants of a term can differ in.
PROBABILITY, INVERSE_RANK, COMPOSITION, TERM_TOKENS, TARGET_TOKENS = range(5)


@dataclass(frozen=True)
class Evidence:
    """Candidates and terms are numbered as in the shortlist."""

    target_frequencies: Array  # For every candidate; the rest is only for those listed.
    candidates: Array
    sums: Array
    maxima: Array
    examples: Array  # Rows of (candidate, pair id, source start, source end, target start, target end), best first.
    example_fits: Array
    documents: PairCounts  # Sentence pairs by (term << 32 | a bit for each rival present), and by document.

    def term_frequencies(self, terms: int) -> Array:
        return np.bincount(self.documents.sources >> 32, self.documents.counts, terms).astype(np.int64)

    def part(self, shortlist: Shortlist, first: int, last: int) -> "Evidence":
        """The evidence for the terms first:last, numbered as in `shortlist.part(first, last)`."""
        low, high = shortlist.offsets[first], shortlist.offsets[min(last, len(shortlist.term_hashes))]
        rows = slice(*np.searchsorted(self.candidates, [low, high]))
        examples = slice(*np.searchsorted(self.examples[:, 0], [low, high]))
        usage = self.documents
        kept = (usage.sources >= first << 32) & (usage.sources < last << 32)
        return Evidence(
            self.target_frequencies[low:high],
            self.candidates[rows] - low,
            self.sums[rows],
            self.maxima[rows],
            self.examples[examples] - np.array([low, 0, 0, 0, 0, 0]),
            self.example_fits[examples],
            PairCounts.tally(usage.sources[kept] - (first << 32), usage.targets[kept], usage.counts[kept]),
        )


def total(parts: Sequence[Evidence]) -> Evidence:
    candidates = np.concatenate([part.candidates for part in parts])
    order = np.argsort(candidates, kind="stable")
    starts = group_starts(candidates[order])
    return Evidence(
        np.sum([part.target_frequencies for part in parts], axis=0),
        candidates[order[starts]],
        np.add.reduceat(np.concatenate([part.sums for part in parts])[order], starts),
        np.maximum.reduceat(np.concatenate([part.maxima for part in parts])[order], starts),
        *_best_examples(np.concatenate([p.examples for p in parts]), np.concatenate([p.example_fits for p in parts])),
        PairCounts.total(part.documents for part in parts),
    )


def _best_examples(examples: Array, fits: Array) -> tuple[Array, Array]:
    order = np.lexsort((-fits, examples[:, 0]))
    kept = order[ranks_in_groups(examples[order, 0]) < EXAMPLES]
    return examples[kept], fits[kept]
