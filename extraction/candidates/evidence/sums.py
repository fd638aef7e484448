"""What the occurrences of terms say about their shortlisted targets, in a form that adds up over chunks."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from extraction.arrays.counts import PairCounts, ranks_in_groups
from extraction.arrays.hashing import Array
from extraction.candidates.evidence.measures import MEASURE_COUNT
from extraction.candidates.proposals.shortlist import Shortlist

EXAMPLES = 4
_EXAMPLES_HELD = 2_000_000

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
        """The evidence for the terms first:last, numbered as in a shortlist of them alone."""
        low, high = shortlist.offsets[first], shortlist.offsets[last]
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

    def renumbered(self, terms: Array, candidates: Array) -> "Evidence":
        """For a longer shortlist, given the place there of each term and candidate."""
        usage, examples = self.documents, self.examples.copy()
        examples[:, 0] = candidates[examples[:, 0]]
        usages = terms[usage.sources >> 32] << 32 | usage.sources & 0xFFFFFFFF
        documents = PairCounts.tally(usages, usage.targets, usage.counts)
        return replace(self, candidates=candidates[self.candidates], examples=examples, documents=documents)


def total(parts: Iterable[Evidence], others: Array) -> Evidence:
    """Of every candidate. `others` are the sentence pairs that hold each one's target without its term."""
    sums, maxima = (np.zeros((len(others), last + 1), np.float32) for last in (WINS, TARGET_TOKENS))
    examples, fits, documents = [np.zeros((0, 6), np.int64)], [np.zeros(0, np.float32)], []
    for part in parts:
        sums[part.candidates] += part.sums
        maxima[part.candidates] = np.maximum(maxima[part.candidates], part.maxima)
        examples.append(part.examples)
        fits.append(part.example_fits)
        documents.append(part.documents)
        if sum(map(len, fits[1:])) > _EXAMPLES_HELD:
            examples, fits = ([best] for best in _best_examples(examples, fits))
    frequencies, best = others + sums[:, PAIRS].astype(np.int64), _best_examples(examples, fits)
    return Evidence(frequencies, np.arange(len(others)), sums, maxima, *best, PairCounts.total(documents))


def _best_examples(example_parts: Sequence[Array], fit_parts: Sequence[Array]) -> tuple[Array, Array]:
    examples, fits = np.concatenate(example_parts), np.concatenate(fit_parts)
    order = np.lexsort((-fits, examples[:, 0]))
    kept = order[ranks_in_groups(examples[order, 0]) < EXAMPLES]
    return examples[kept], fits[kept]
