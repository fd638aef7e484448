"""Which shortlisted targets each sentence holds."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from extraction.arrays.counts import PairCounts
from extraction.arrays.hashing import Array, build_filter, build_index, extend, find, find_all, may_hold
from extraction.arrays.kernels import inner_kernel, kernel
from extraction.blocks import Excerpt
from extraction.candidates.occurrences import TermFinder
from extraction.candidates.proposals.shortlist import Shortlist
from extraction.chunks import Bitext
from extraction.phrases import MAX_PHRASE_TOKENS


class Targets(NamedTuple):
    offsets: Array
    filter: Array
    table: Array
    numbers: Array  # Candidates with the same target share a number.


class Found(NamedTuple):
    """Scratch space."""

    spans: Array  # Those of the current sentence that are a target: start, end, its previous span or -1, the target.
    latest: Array  # For each target, the last pair that held it, and its last span there.
    phrases: Array  # For each place in the sentence, the hash of the span of the current length that starts there.
    suspects: Array  # The places whose hash passes the filter.


@dataclass(frozen=True)
class Presence:
    """In sentence pairs."""

    targets: Array  # For each candidate, those that hold its target,
    pairs: Array  # and those that hold its term too.
    documents: PairCounts  # As in Evidence.


def targets_of(shortlist: Shortlist) -> Targets:
    table = build_index(shortlist.targets)
    return Targets(shortlist.offsets, build_filter(shortlist.targets), table, find_all(table, shortlist.targets))


def new_found(bitext: Bitext, targets: Targets) -> Found:
    longest = int(np.diff(bitext.target.offsets).max(initial=0))
    spans, latest = (
        np.empty((longest * MAX_PHRASE_TOKENS, 4), np.int64),
        np.full((len(targets.numbers), 2), -1, np.int32),
    )
    return Found(spans, latest, np.empty(longest, np.int64), np.empty(longest, np.int64))


def count_presence(excerpts: Iterable[Excerpt], shortlist: Shortlist) -> Presence:
    finder, targets = TermFinder(shortlist.term_hashes, shortlist.term_phrases), targets_of(shortlist)
    (alone, together), documents = np.zeros((2, len(shortlist.targets)), np.int64), PairCounts.empty()
    for bitext, _ in excerpts:
        occurrences, target = finder.first_occurrences(bitext), bitext.target
        masks, found = np.zeros(len(occurrences), np.int64), new_found(bitext, targets)
        _count(occurrences, target.hashes[target.ids], target.offsets, targets, found, alone, together, masks)
        usage = PairCounts.tally(occurrences[:, 0] << 32 | masks, bitext.documents[occurrences[:, 1]])
        documents = PairCounts.total([documents, usage])
    return Presence(alone[targets.numbers], together, documents)


def without_the_term(sample: Presence, scale: float) -> Array:
    """How many sentence pairs of a corpus hold each target but not its term, if it is `scale` times the sample.

    One such pair in the sample is more often one of a few than one of `scale`, so it stands for itself alone.
    """
    others = sample.targets - sample.pairs
    return np.asarray(others + np.round(np.maximum(others - 1, 0) * (scale - 1)), np.int64)


@kernel
def _count(
    occurrences: Array,
    words: Array,
    offsets: Array,
    targets: Targets,
    found: Found,
    alone: Array,
    together: Array,
    masks: Array,
) -> None:
    number = 0
    for pair in range(len(offsets) - 1):
        for span in range(find_targets(words[offsets[pair] : offsets[pair + 1]], pair, targets, found)):
            alone[found.spans[span, 3]] += found.spans[span, 2] < 0
        while number < len(occurrences) and occurrences[number, 1] == pair:
            first = targets.offsets[occurrences[number, 0]]
            for row in range(first, targets.offsets[occurrences[number, 0] + 1]):
                if found.latest[targets.numbers[row], 0] == pair:
                    together[row] += 1
                    masks[number] |= 1 << (row - first)
            number += 1


@inner_kernel
def find_targets(words: Array, pair: int, targets: Targets, found: Found) -> int:
    """Length by length, so that the loops over all spans have no branches, and the first can use vector units."""
    spans, latest, phrases, suspects = found
    total = 0
    for start in range(len(words)):
        phrases[start] = 0
    for length in range(1, min(len(words), MAX_PHRASE_TOKENS) + 1):
        last_words, count = words[length - 1 :], 0
        for start in range(len(last_words)):
            phrases[start] = extend(phrases[start], last_words[start])
        for start in range(len(last_words)):
            suspects[np.uint64(count)] = start
            count += may_hold(targets.filter, phrases[start])
        for number in range(count):
            start = suspects[number]
            target = find(targets.table, phrases[start])
            if target >= 0:
                spans[total, 0], spans[total, 1], spans[total, 3] = start, start + length, target
                spans[total, 2] = latest[target, 1] if latest[target, 0] == pair else -1
                latest[target, 0], latest[target, 1] = pair, total
                total += 1
    return total
