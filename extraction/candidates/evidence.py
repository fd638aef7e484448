"""One pass over a chunk, gathering what every occurrence of a term says about its shortlisted targets."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from extraction.bitext import Bitext, Linked
from extraction.candidates.association import Associations, Partners, partners_in
from extraction.candidates.measures import MEASURE_COUNT, composition, measure
from extraction.candidates.profile import Profile, fill_profile, new_profile
from extraction.candidates.shortlist import Shortlist
from extraction.candidates.terms import occurrences_of
from extraction.candidates.wide import span_fit
from extraction.counts import PairCounts, group_starts, ranks_in_groups
from extraction.hashing import Array, build_index, extend, find, find_all, hash_pairs
from extraction.kernels import kernel
from extraction.phrases import MAX_PHRASE_TOKENS, PhraseTable, phrase_hash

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

    def part(self, shortlist: Shortlist, first: int, last: int) -> "Evidence":
        """The evidence for the terms first:last, numbered as in `shortlist.part(first, last)`."""
        low, high = shortlist.offsets[first], shortlist.offsets[min(last, len(shortlist.term_hashes))]
        rows = slice(*np.searchsorted(self.candidates, [low, high]))
        examples = slice(*np.searchsorted(self.examples[:, 0], [low, high]))

        def usage(counts: PairCounts) -> PairCounts:
            kept = (counts.sources >= first << 32) & (counts.sources < last << 32)
            return PairCounts.tally(counts.sources[kept] - (first << 32), counts.targets[kept], counts.counts[kept])

        return Evidence(
            self.target_frequencies[low:high],
            self.candidates[rows] - low,
            self.sums[rows],
            self.maxima[rows],
            self.examples[examples] - np.array([low, 0, 0, 0, 0, 0]),
            self.example_fits[examples],
            usage(self.documents),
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


class _Lookups(NamedTuple):
    offsets: Array
    target_index: Array
    target_numbers: Array  # Candidates with the same target share a number.
    slots: Array  # For each term in this chunk, the row of its first candidate in the tallies.
    phrase_index: Array
    probabilities: Array
    ranks: Array


class _Tallies(NamedTuple):
    target_frequencies: Array
    sums: Array
    maxima: Array
    examples: Array  # [slot, n] = occurrence, first target token, last target token
    example_fits: Array
    masks: Array  # For each occurrence.


def gather(
    bitext: Bitext, text: Linked, shortlist: Shortlist, associations: Associations, table: PhraseTable
) -> Evidence:
    occurrences = occurrences_of(shortlist.term_hashes, shortlist.term_phrases, bitext)
    # A sentence pair counts once for a term, at its first occurrence.
    _, firsts = np.unique(hash_pairs(occurrences[:, 0], occurrences[:, 1]), return_index=True)
    occurrences = occurrences[np.sort(firsts)]
    present = np.bincount(occurrences[:, 0], minlength=len(shortlist.term_hashes)) > 0
    sizes = np.diff(shortlist.offsets) * present
    candidates = np.flatnonzero(present[shortlist.terms()])
    target_index = build_index(shortlist.targets)
    lookups = _Lookups(
        shortlist.offsets,
        target_index,
        find_all(target_index, shortlist.targets),
        np.cumsum(sizes) - sizes,
        build_index(table.keys),
        table.probabilities,
        table.ranks,
    )
    tallies = _Tallies(
        np.zeros(len(shortlist.targets), np.int32),
        np.zeros((len(candidates), WINS + 1), np.float32),
        np.zeros((len(candidates), TARGET_TOKENS + 1), np.float32),
        np.zeros((len(candidates), EXAMPLES, 3), np.int32),
        np.full((len(candidates), EXAMPLES), -np.inf, np.float32),
        np.zeros(len(occurrences), np.int64),
    )
    _scan(occurrences, text, lookups, tallies, partners_in(bitext, associations), new_profile(bitext))

    slots, places = np.nonzero(tallies.example_fits > -np.inf)
    numbers, target_firsts, target_lasts = tallies.examples[slots, places].T
    _, pairs, term_firsts, term_lasts = occurrences[numbers].T
    source, target = bitext.source, bitext.target
    offsets = (
        source.starts[term_firsts],
        source.ends[term_lasts - 1],
        target.starts[target_firsts],
        target.ends[target_lasts - 1],
    )
    seen, usage = tallies.sums[:, PAIRS] > 0, occurrences[:, 0] << 32 | tallies.masks
    return Evidence(
        tallies.target_frequencies[lookups.target_numbers],
        candidates[seen],
        tallies.sums[seen],
        tallies.maxima[seen],
        np.column_stack([candidates[slots], bitext.pair_ids[pairs], *offsets]),
        tallies.example_fits[slots, places],
        PairCounts.tally(usage, bitext.documents[occurrences[:, 1]]),
    )


@kernel
def _scan(
    occurrences: Array, text: Linked, lookups: _Lookups, tallies: _Tallies, partners: Partners, profile: Profile
) -> None:
    # The spans of the current sentence that are some term's target: (start, end, the target's previous span or -1).
    spans = np.empty((profile.tokens.shape[1] * MAX_PHRASE_TOKENS, 3), np.int64)
    latest = np.full((len(lookups.target_numbers), 2), -1, np.int32)  # Each target's last pair, and last span there.
    number = 0
    for pair in range(len(text.target_offsets) - 1):
        _find_targets(text, pair, lookups.target_index, spans, latest, tallies.target_frequencies)
        while number < len(occurrences) and occurrences[number, 1] == pair:
            fill_profile(profile, text, partners, pair, occurrences[number, 2], occurrences[number, 3])
            _weigh_rivals(occurrences, number, text, lookups, tallies, profile, spans, latest)
            number += 1


@kernel
def _find_targets(text: Linked, pair: int, index: Array, spans: Array, latest: Array, frequencies: Array) -> None:
    words, found = text.target_words[text.target_offsets[pair] : text.target_offsets[pair + 1]], 0
    for start in range(len(words)):
        phrase = np.int64(0)
        for end in range(start + 1, min(len(words), start + MAX_PHRASE_TOKENS) + 1):
            phrase = extend(phrase, words[end - 1])
            target = find(index, phrase)
            if target >= 0:
                if latest[target, 0] != pair:
                    frequencies[target] += 1
                    latest[target, 0], latest[target, 1] = pair, -1
                spans[found, 0], spans[found, 1], spans[found, 2] = start, end, latest[target, 1]
                latest[target, 1] = found
                found += 1


@kernel
def _weigh_rivals(
    occurrences: Array,
    number: int,
    text: Linked,
    lookups: _Lookups,
    tallies: _Tallies,
    profile: Profile,
    spans: Array,
    latest: Array,
) -> None:
    term, pair, first, last = occurrences[number]
    base, measures = text.target_offsets[pair], np.empty(MEASURE_COUNT, np.float32)
    winner, winning_fit = -1, -np.inf
    for rival in range(lookups.offsets[term + 1] - lookups.offsets[term]):
        target, slot = lookups.target_numbers[lookups.offsets[term] + rival], lookups.slots[term] + rival
        if latest[target, 0] != pair:
            continue
        span, fit, start, end = latest[target, 1], -np.inf, 0, 0
        while span >= 0:
            this_fit = span_fit(profile, text, pair, first, last, spans[span, 0], spans[span, 1])
            if this_fit >= fit:
                fit, start, end = this_fit, spans[span, 0], spans[span, 1]
            span = spans[span, 2]
        if fit > winning_fit:
            winner, winning_fit = slot, fit
        measure(measures, profile, text, pair, first, last, start, end)
        for column in range(MEASURE_COUNT):
            tallies.sums[slot, column] += measures[column]
        tallies.sums[slot, PAIRS] += 1
        tallies.sums[slot, FIT] += fit
        tallies.masks[number] |= 1 << rival
        if not tallies.maxima[slot, PROBABILITY]:
            _look_up(
                tallies.maxima[slot],
                text.source_words[first:last],
                text.target_words[base + start : base + end],
                lookups,
            )
        # Between equal fits, a shorter sentence is the quicker example to read.
        _keep_example(
            tallies, slot, fit - 0.002 * (text.target_offsets[pair + 1] - base), number, base + start, base + end
        )
    if winner >= 0:
        tallies.sums[winner, WINS] += 1


@kernel
def _look_up(out: Array, source: Array, target: Array, lookups: _Lookups) -> None:
    row = find(lookups.phrase_index, extend(phrase_hash(source, 0, len(source)), phrase_hash(target, 0, len(target))))
    if row >= 0:
        out[PROBABILITY], out[INVERSE_RANK] = lookups.probabilities[row], 1 / lookups.ranks[row]
    if row >= 0 or not out[TERM_TOKENS]:
        out[COMPOSITION] = composition(source, target, lookups.phrase_index, lookups.probabilities)
        out[TERM_TOKENS], out[TARGET_TOKENS] = len(source), len(target)


@kernel
def _keep_example(tallies: _Tallies, slot: int, fit: float, number: int, first: int, last: int) -> None:
    worst = np.argmin(tallies.example_fits[slot])
    if fit > tallies.example_fits[slot, worst]:
        tallies.example_fits[slot, worst] = fit
        tallies.examples[slot, worst, 0], tallies.examples[slot, worst, 1], tallies.examples[slot, worst, 2] = (
            number,
            first,
            last,
        )
