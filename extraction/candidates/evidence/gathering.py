"""One pass over some chunks, gathering the evidence for a shortlist."""

from typing import NamedTuple

import numpy as np

from extraction.arrays.counts import PairCounts
from extraction.arrays.hashing import Array, build_filter, build_index, extend, find, find_all, hash_pairs, may_hold
from extraction.arrays.kernels import inner_kernel, kernel
from extraction.candidates.evidence.association import Associations, Partners, partners_in
from extraction.candidates.evidence.measures import MEASURE_COUNT, composition, measure
from extraction.candidates.evidence.profile import Profile, fill_profile, new_profile
from extraction.candidates.evidence.sums import (
    COMPOSITION,
    EXAMPLES,
    FIT,
    INVERSE_RANK,
    PAIRS,
    PROBABILITY,
    TARGET_TOKENS,
    TERM_TOKENS,
    WINS,
    Evidence,
)
from extraction.candidates.proposals.shortlist import Shortlist
from extraction.candidates.proposals.wide import span_fit
from extraction.candidates.terms import TermFinder
from extraction.chunks import Bitext, Chunks, Linked, link
from extraction.phrases import MAX_PHRASE_TOKENS, PhraseTable, phrase_hash


class _Lookups(NamedTuple):
    offsets: Array
    target_filter: Array
    target_index: Array
    target_numbers: Array  # Candidates with the same target share a number.
    phrase_index: Array
    probabilities: Array
    ranks: Array


class _Tallies(NamedTuple):
    """A term gets rows when it is first met. They follow each other, so the rest of each array takes no memory."""

    slots: Array  # For each term, the row of its first candidate, or -1.
    target_frequencies: Array
    sums: Array
    maxima: Array
    examples: Array  # [row, n] = pair id, source start, source end, target start, target end
    example_fits: Array


class _Chunk(NamedTuple):
    occurrences: Array
    masks: Array  # For each occurrence, a bit for each rival present.
    pair_ids: Array
    source_starts: Array
    source_ends: Array
    target_starts: Array
    target_ends: Array


class _Scratch(NamedTuple):
    spans: Array  # Those of the current sentence that are some term's target: start, end, its previous span or -1.
    latest: Array  # For each target, the id of the last pair that held it, and its last span there.
    phrases: Array  # For each place in the sentence, the hash of the span of the current length that starts there.
    suspects: Array  # The places whose hash passes the filter.
    measures: Array
    cuts: Array


def gather(chunks: Chunks, shortlist: Shortlist, associations: Associations, table: PhraseTable) -> Evidence:
    finder, count = TermFinder(shortlist.term_hashes, shortlist.term_phrases), len(shortlist.targets)
    target_index = build_index(shortlist.targets)
    lookups = _Lookups(
        shortlist.offsets,
        build_filter(shortlist.targets),
        target_index,
        find_all(target_index, shortlist.targets),
        build_index(table.keys),
        table.probabilities,
        table.ranks,
    )
    tallies = _Tallies(
        np.full(len(shortlist.term_hashes), -1, np.int64),
        np.zeros(count, np.int32),
        np.zeros((count, WINS + 1), np.float32),
        np.zeros((count, TARGET_TOKENS + 1), np.float32),
        np.empty((count, EXAMPLES, 5), np.int64),
        np.empty((count, EXAMPLES), np.float32),
    )
    latest, sizes, used, documents = np.full((count, 2), -1, np.int64), np.diff(shortlist.offsets), 0, []
    for bitext, links in chunks:
        chunk, profile = _chunk(bitext, finder), new_profile(bitext)
        terms, pairs = chunk.occurrences[:, :2].T
        new = np.unique(terms[tallies.slots[terms] < 0])
        tallies.slots[new] = used + np.cumsum(sizes[new]) - sizes[new]
        tallies.example_fits[used : (used := used + sizes[new].sum())] = -np.inf
        longest = profile.tokens.shape[1]
        scratch = _Scratch(
            np.empty((longest * MAX_PHRASE_TOKENS, 3), np.int64),
            latest,
            np.empty(longest, np.int64),
            np.empty(longest, np.int64),
            np.empty(MEASURE_COUNT, np.float32),
            np.empty((MAX_PHRASE_TOKENS + 1, MAX_PHRASE_TOKENS + 1)),
        )
        _scan(chunk, link(bitext, links, pairs), lookups, tallies, partners_in(bitext, associations), profile, scratch)
        documents.append(PairCounts.tally(terms << 32 | chunk.masks, bitext.documents[pairs]))
    return _evidence(shortlist, lookups, tallies, PairCounts.total(documents))


def _chunk(bitext: Bitext, finder: TermFinder) -> _Chunk:
    occurrences = finder.occurrences(bitext)
    # A sentence pair counts once for a term, at its first occurrence.
    keys = hash_pairs(occurrences[:, 0], occurrences[:, 1])
    occurrences = occurrences[find_all(build_index(keys), keys) == np.arange(len(keys))]
    source, target, masks = bitext.source, bitext.target, np.zeros(len(occurrences), np.int64)
    return _Chunk(occurrences, masks, bitext.pair_ids, source.starts, source.ends, target.starts, target.ends)


def _evidence(shortlist: Shortlist, lookups: _Lookups, tallies: _Tallies, documents: PairCounts) -> Evidence:
    terms = shortlist.terms()
    candidates = np.flatnonzero(tallies.slots[terms] >= 0)
    rows = candidates + (tallies.slots - shortlist.offsets[:-1])[terms[candidates]]
    seen = tallies.sums[rows, PAIRS] > 0
    candidates, rows = candidates[seen], rows[seen]
    owners, places = np.nonzero(tallies.example_fits[rows] > -np.inf)
    return Evidence(
        tallies.target_frequencies[lookups.target_numbers],
        candidates,
        tallies.sums[rows],
        tallies.maxima[rows],
        np.column_stack([candidates[owners], tallies.examples[rows[owners], places]]),
        tallies.example_fits[rows[owners], places],
        documents,
    )


@kernel
def _scan(
    chunk: _Chunk,
    text: Linked,
    lookups: _Lookups,
    tallies: _Tallies,
    partners: Partners,
    profile: Profile,
    scratch: _Scratch,
) -> None:
    occurrences, number = chunk.occurrences, 0
    for pair, pair_id in enumerate(chunk.pair_ids):
        words = text.target_words[text.target_offsets[pair] : text.target_offsets[pair + 1]]
        _find_targets(words, pair_id, lookups, scratch, tallies.target_frequencies)
        while number < len(occurrences) and occurrences[number, 1] == pair:
            fill_profile(profile, text, partners, pair, occurrences[number, 2], occurrences[number, 3])
            _weigh_rivals(chunk, number, text, lookups, tallies, profile, scratch)
            number += 1


@inner_kernel
def _find_targets(words: Array, pair_id: int, lookups: _Lookups, scratch: _Scratch, frequencies: Array) -> None:
    """Length by length, so that the loops over all spans have no branches, and the first can use vector units."""
    spans, latest, phrases, suspects, found = scratch.spans, scratch.latest, scratch.phrases, scratch.suspects, 0
    phrases[: len(words)] = 0
    for length in range(1, min(len(words), MAX_PHRASE_TOKENS) + 1):
        last_words, count = words[length - 1 :], 0
        for start in range(len(last_words)):
            phrases[start] = extend(phrases[start], last_words[start])
        for start in range(len(last_words)):
            suspects[np.uint64(count)] = start
            count += may_hold(lookups.target_filter, phrases[start])
        for number in range(count):
            start = suspects[number]
            target = find(lookups.target_index, phrases[start])
            if target >= 0:
                if latest[target, 0] != pair_id:
                    frequencies[target] += 1
                    latest[target, 0], latest[target, 1] = pair_id, -1
                spans[found, 0], spans[found, 1], spans[found, 2] = start, start + length, latest[target, 1]
                latest[target, 1] = found
                found += 1


@inner_kernel
def _weigh_rivals(
    chunk: _Chunk, number: int, text: Linked, lookups: _Lookups, tallies: _Tallies, profile: Profile, scratch: _Scratch
) -> None:
    term, pair, first, last = chunk.occurrences[number]
    spans, base = scratch.spans, text.target_offsets[pair]
    winner, winning_fit = -1, -np.inf
    for rival in range(lookups.offsets[term + 1] - lookups.offsets[term]):
        target, row = lookups.target_numbers[lookups.offsets[term] + rival], tallies.slots[term] + rival
        if scratch.latest[target, 0] != chunk.pair_ids[pair]:
            continue
        span, fit, start, end = scratch.latest[target, 1], -np.inf, 0, 0
        while span >= 0:
            this_fit = span_fit(profile, text, pair, first, last, spans[span, 0], spans[span, 1])
            if this_fit >= fit:
                fit, start, end = this_fit, spans[span, 0], spans[span, 1]
            span = spans[span, 2]
        if fit > winning_fit:
            winner, winning_fit = row, fit
        measure(scratch.measures, profile, text, pair, first, last, start, end)
        for column in range(MEASURE_COUNT):
            tallies.sums[row, column] += scratch.measures[column]
        tallies.sums[row, PAIRS] += 1
        tallies.sums[row, FIT] += fit
        chunk.masks[number] |= 1 << rival
        if not tallies.maxima[row, PROBABILITY]:
            source, phrase = text.source_words[first:last], text.target_words[base + start : base + end]
            _look_up(tallies.maxima[row], source, phrase, lookups, scratch.cuts)
        # Between equal fits, a shorter sentence is the quicker example to read.
        place = _make_room(tallies, row, fit - 0.002 * (text.target_offsets[pair + 1] - base))
        if place < EXAMPLES:
            example = tallies.examples[row, place]
            example[0], example[1], example[2] = (
                chunk.pair_ids[pair],
                chunk.source_starts[first],
                chunk.source_ends[last - 1],
            )
            example[3], example[4] = chunk.target_starts[base + start], chunk.target_ends[base + end - 1]
    if winner >= 0:
        tallies.sums[winner, WINS] += 1


@inner_kernel
def _look_up(out: Array, source: Array, target: Array, lookups: _Lookups, cuts: Array) -> None:
    row = find(lookups.phrase_index, extend(phrase_hash(source, 0, len(source)), phrase_hash(target, 0, len(target))))
    if row >= 0:
        out[PROBABILITY], out[INVERSE_RANK] = lookups.probabilities[row], 1 / lookups.ranks[row]
    if row >= 0 or not out[TERM_TOKENS]:
        out[COMPOSITION] = composition(source, target, lookups.phrase_index, lookups.probabilities, cuts)
        out[TERM_TOKENS], out[TARGET_TOKENS] = len(source), len(target)


@inner_kernel
def _make_room(tallies: _Tallies, row: int, fit: float) -> int:
    """Enter the fit among the row's best, and return the place for its example; EXAMPLES if it has none."""
    fits, examples, place = tallies.example_fits[row], tallies.examples[row], EXAMPLES
    while place and np.float32(fit) > fits[place - 1]:
        place -= 1
        if place + 1 < EXAMPLES:
            fits[place + 1] = fits[place]
            for column in range(5):
                examples[place + 1, column] = examples[place, column]
        fits[place] = fit
    return place
