"""One pass over some sentence pairs, gathering the evidence for a shortlist."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from extraction.arrays.counts import PairCounts, runs
from extraction.arrays.hashing import Array, build_index, extend, find, hash_pairs, hash_spans, positions_in
from extraction.arrays.kernels import inner_kernel, kernel
from extraction.arrays.threads import side_by_side
from extraction.blocks import Excerpt
from extraction.candidates.evidence.association import Associations, Partners, partners_in
from extraction.candidates.evidence.measures import MEASURE_COUNT, composition, measure
from extraction.candidates.evidence.presence import Found, Targets, find_targets, new_found, targets_of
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
from extraction.candidates.occurrences import TermFinder
from extraction.candidates.proposals.shortlist import Shortlist
from extraction.candidates.proposals.wide import span_fit
from extraction.chunks import Linked, link
from extraction.phrases import MAX_PHRASE_TOKENS, parts_of, phrase_hash, phrase_table


class _Lookups(NamedTuple):
    targets: Targets
    phrase_index: Array
    probabilities: Array
    ranks: Array


class _Tallies(NamedTuple):
    sums: Array
    maxima: Array
    examples: Array  # [candidate, n] = pair id, source start, source end, target start, target end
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
    found: Found
    measures: Array
    cuts: Array


def gather(
    excerpt: Excerpt,
    shortlist: Shortlist,
    associations: Associations,
    phrases: Iterable[PairCounts],
    ranked: bool,
    threads: int = 1,
) -> Evidence:
    """`phrases` are the shares of the phrase counts. The targets' own frequencies are left at 0: see `presence`."""
    bitext, count = excerpt.bitext, len(shortlist.targets)
    occurrences = TermFinder(shortlist.term_hashes, shortlist.term_phrases).first_occurrences(bitext)
    text, partners = link(*excerpt, occurrences[:, 1]), partners_in(bitext, associations)
    lookups = _lookups(text, occurrences, shortlist, phrases, ranked)
    tallies = _Tallies(
        np.zeros((count, WINS + 1), np.float32),
        np.zeros((count, TARGET_TOKENS + 1), np.float32),
        np.empty((count, EXAMPLES, 5), np.int64),
        np.full((count, EXAMPLES), -np.inf, np.float32),
    )

    def scan(thread: int) -> PairCounts:
        # Each term is one thread's, so its sums are made in the same order with any number of them.
        ours, source, target = occurrences[occurrences[:, 0] % threads == thread], bitext.source, bitext.target
        masks, cuts = np.zeros(len(ours), np.int64), np.empty((MAX_PHRASE_TOKENS + 1, MAX_PHRASE_TOKENS + 1))
        chunk = _Chunk(ours, masks, bitext.pair_ids, source.starts, source.ends, target.starts, target.ends)
        scratch = _Scratch(new_found(bitext, lookups.targets), np.empty(MEASURE_COUNT, np.float32), cuts)
        _scan(chunk, text, lookups, tallies, partners, new_profile(bitext), scratch)
        return PairCounts.tally(ours[:, 0] << 32 | masks, bitext.documents[ours[:, 1]])

    return _evidence(tallies, PairCounts.total(side_by_side(scan, range(threads), threads)))


def _lookups(
    text: Linked, occurrences: Array, shortlist: Shortlist, phrases: Iterable[PairCounts], ranked: bool
) -> _Lookups:
    """Of the phrase table, only the rows for each spelling of a term with its candidates, and for its parts."""
    terms, _, firsts, lasts = occurrences.T
    sources = hash_spans(text.source_words, firsts, lasts)
    keys = hash_pairs(terms, sources)
    distinct = np.flatnonzero(positions_in(keys, keys) == np.arange(len(keys)))
    sizes = np.diff(shortlist.offsets)[terms[distinct]]
    targets = shortlist.targets[runs(shortlist.offsets[terms[distinct]], sizes)]
    parts = parts_of(text.source_words, firsts[distinct], lasts[distinct])
    table = phrase_table(phrases, parts, hash_pairs(np.repeat(sources[distinct], sizes), targets), ranked)
    return _Lookups(targets_of(shortlist), build_index(table.keys), table.probabilities, table.ranks)


def _evidence(tallies: _Tallies, documents: PairCounts) -> Evidence:
    seen = np.flatnonzero(tallies.sums[:, PAIRS])
    owners, places = np.nonzero(tallies.example_fits > -np.inf)
    return Evidence(
        np.zeros(len(tallies.sums), np.int64),
        seen,
        tallies.sums[seen],
        tallies.maxima[seen],
        np.column_stack([owners, tallies.examples[owners, places]]),
        tallies.example_fits[owners, places],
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
    occurrences = chunk.occurrences
    for number in range(len(occurrences)):
        pair = occurrences[number, 1]
        if not number or pair != occurrences[number - 1, 1]:
            words = text.target_words[text.target_offsets[pair] : text.target_offsets[pair + 1]]
            find_targets(words, pair, lookups.targets, scratch.found)
        fill_profile(profile, text, partners, pair, occurrences[number, 2], occurrences[number, 3])
        _weigh_rivals(chunk, number, text, lookups, tallies, profile, scratch)


@inner_kernel
def _weigh_rivals(
    chunk: _Chunk, number: int, text: Linked, lookups: _Lookups, tallies: _Tallies, profile: Profile, scratch: _Scratch
) -> None:
    term, pair, first, last = chunk.occurrences[number]
    spans, latest, base = scratch.found.spans, scratch.found.latest, text.target_offsets[pair]
    offsets = lookups.targets.offsets
    winner, winning_fit = -1, -np.inf
    for row in range(offsets[term], offsets[term + 1]):
        target = lookups.targets.numbers[row]
        if latest[target, 0] != pair:
            continue
        span, fit, start, end = np.int64(latest[target, 1]), -np.inf, 0, 0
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
        chunk.masks[number] |= 1 << (row - offsets[term])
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
