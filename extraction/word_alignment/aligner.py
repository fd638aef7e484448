"""Runs the two directions' samplers side by side over one chunk of text."""

import math
from collections.abc import Sequence
from functools import partial
from operator import call

import numpy as np

from extraction.arrays.counts import PairCounts
from extraction.arrays.hashing import Array, build_index, extend, find_all
from extraction.arrays.threads import side_by_side
from extraction.word_alignment import sampler
from extraction.word_alignment.links import DirectedLinks, Words
from extraction.word_alignment.lists import match_items
from extraction.word_alignment.model import NO_WORD, AlignerCounts, DirectionCounts
from extraction.word_alignment.sampler import MAX_FERTILITY, MAX_JUMP, NO_LIST, UNLINKED

MAX_TOKENS = 4000  # In one sentence. Links are 16-bit, and the work grows with the square of the length.

_LEXICAL_PRIOR = 0.001
_FIRST_FLATNESS = 30
_LEAST_VOCABULARY = 1000  # With only the words of a tiny text to choose from, any guess would look likely.
_NULL_ODDS = 0.2
_JUMP_PRIOR = 0.5
_FERTILITY_PRIOR = 4.0
# A link is favoured when the opposite direction has it, or has the one beside it.
_AGREEMENT = (2.0, 4.0, 2.0)
_VOTES = 9  # The last sweeps, whose samples decide.


def align(
    source: Words,
    target: Words,
    *,
    alike: PairCounts,
    others: AlignerCounts,
    sweeps: int,
    seed: int,
    start: DirectedLinks | None = None,
    threads: int = 1,
) -> DirectedLinks:
    """Link a chunk's words, given the counts of the rest of the corpus and the words that look alike.

    With `start`, carry on from earlier links, which `others` includes. The links are the same with any `threads`.
    """
    of_target, of_source = (start.of_target, start.of_source) if start else (None, None)
    directions = [
        partial(_Direction, source, target, others.forward, alike, extend(seed, 1), of_target),
        partial(_Direction, target, source, others.backward, alike.mirrored(), extend(seed, 2), of_source),
    ]
    forward, backward = side_by_side(call, directions, threads)
    # Words alone first, then with their order, then with fertility: each model starts the next off well.
    lexical = ordered = 0 if start else max(2, sweeps // 4)
    total = lexical + ordered + max(3, sweeps // 2)
    for number in range(total):
        if number == lexical:
            source_items, target_items = match_items(source, target, DirectedLinks(backward.links, forward.links))
            forward.keep_within(source_items, target_items)
            backward.keep_within(target_items, source_items)
        # A prior as sparse as the final one would freeze the first guesses, so it starts flatter.
        prior = _LEXICAL_PRIOR * (1 if start else _FIRST_FLATNESS ** max(0, 1 - number / (0.6 * total)))
        # Each direction sees the other's links as they were before this sweep, so neither waits for the other.
        sweeps_due = [
            partial(direction.sweep, other.links.copy(), prior, number >= lexical, number >= lexical + ordered)
            for direction, other in ((forward, backward), (backward, forward))
        ]
        side_by_side(call, sweeps_due, threads)
    return DirectedLinks(*side_by_side(_Direction.result, (backward, forward), threads))


def sweeps_for(pairs: int) -> int:
    """A larger corpus holds more evidence per word, and settles sooner."""
    return round(min(120, 5000 / math.sqrt(max(pairs, 1))))


class _Direction:
    def __init__(
        self,
        given: Words,
        emitted: Words,
        others: DirectionCounts,
        alike: PairCounts,
        seed: int,
        links: sampler.Links | None,
    ) -> None:
        word_offsets = np.concatenate([[0], np.cumsum(np.bincount(emitted.ids, minlength=len(emitted.hashes)))])
        visits = sampler.arrange_visits(emitted.ids, emitted.offsets, given.offsets, word_offsets)
        items = np.full(len(given.ids), NO_LIST, np.int16)
        self.layout = sampler.Layout(
            given.ids.view(np.uint32), given.offsets, emitted.offsets, word_offsets, visits, items
        )
        self.links = sampler.random_links(emitted.offsets, given.offsets, seed) if links is None else links.copy()
        self.fertilities = sampler.count_fertilities(self.links, emitted.offsets, given.offsets)
        self.reach = 2 + max(MAX_JUMP, np.diff(given.offsets).max(initial=0), np.diff(emitted.offsets).max(initial=0))
        self.seed = seed
        self.samples: list[sampler.Links] = []

        self.words = len(given.hashes)
        drawn = self.links[visits[:, 0]]
        self.linked = np.full(len(visits), self.words, np.uint32)
        self.linked[drawn != UNLINKED] = given.ids[(visits[:, 3] + drawn)[drawn != UNLINKED]]
        index = build_index(np.append(given.hashes, NO_WORD))
        outside = [others] if links is None else [others, DirectionCounts.of(given, emitted, links).negated()]
        self.background, totals = _background(
            index, self.words + 1, emitted, [alike, *(part.words for part in outside)]
        )
        totals[:-1] += np.bincount(given.ids, self.fertilities, self.words)
        totals[-1] += np.count_nonzero(self.links == UNLINKED)
        self.totals, self.prior = totals, 0.0
        self.other_jumps = np.sum([part.jumps for part in outside], axis=0)
        self.other_fertilities = np.zeros((self.words, MAX_FERTILITY + 1))
        for table in (part.fertilities for part in outside):
            rows = find_all(index, table.sources)
            self.other_fertilities[rows[rows >= 0], table.targets[rows >= 0]] += table.counts[rows >= 0]

    def keep_within(self, given_items: sampler.Items, emitted_items: sampler.Items) -> None:
        self.layout.given_items[:] = given_items
        self.layout.visits[:, 5] = emitted_items[self.layout.visits[:, 0]]

    def sweep(self, opposite_links: sampler.Links, prior: float, jumps: bool, fertility: bool) -> None:
        self.seed = extend(self.seed, 0)
        self.totals += (prior - self.prior) * max(_LEAST_VOCABULARY, len(self.layout.word_offsets) - 1)
        self.prior = prior
        agreement = np.ones(3 * self.reach + 1, np.float32)
        agreement[self.reach - 1 : self.reach + 2] = _AGREEMENT
        # An unlinked token would look like a link just before the sentence, so it is moved out of reach.
        opposite = np.where(opposite_links == UNLINKED, np.int16(2 * self.reach), opposite_links)
        sampler.sweep(
            self.layout,
            self.background,
            self.links,
            self.linked,
            opposite,
            self.fertilities,
            self.totals,
            self._fertility_odds() if fertility else np.ones((self.words, MAX_FERTILITY + 1), np.float32),
            self._jump_probabilities() if jumps else np.empty(0, np.float32),
            agreement,
            prior,
            _NULL_ODDS,
            self.seed,
        )
        if fertility:
            self.samples = [*self.samples[1 - _VOTES :], self.links.copy()]

    def result(self) -> sampler.Links:
        return sampler.commonest_links(np.asfortranarray(self.samples))

    def _jump_probabilities(self) -> Array:
        own = sampler.count_jumps(self.links, self.layout.emitted_offsets, self.layout.given_offsets)
        counts = own + self.other_jumps + _JUMP_PRIOR
        counts[[0, -1]] /= MAX_JUMP  # These two hold all the longer jumps.
        return np.pad(counts / counts.sum(), self.reach - MAX_JUMP, mode="edge").astype(np.float32)

    def _fertility_odds(self) -> Array:
        """Each word's own fertilities, leaning on those of all words while it is rare."""
        counts = self.other_fertilities + sampler.count_fertilities_by_word(
            self.layout.given.view(np.int32), self.fertilities, self.words
        )
        overall = counts.sum(axis=0) + 1
        counts += _FERTILITY_PRIOR * overall / overall.sum()
        odds = np.full(counts.shape, 0.01, np.float32)
        odds[:, :-1] = counts[:, 1:] / counts[:, :-1]
        return odds


def _background(
    given_index: Array, given_words: int, emitted: Words, tables: Sequence[PairCounts]
) -> tuple[sampler.Background, Array]:
    """The tables' counts for this chunk's words, and each given word's total over all words."""
    rows = find_all(given_index, np.concatenate([table.sources for table in tables]))
    columns = find_all(build_index(emitted.hashes), np.concatenate([table.targets for table in tables]))
    counts = np.concatenate([table.counts for table in tables])
    totals = np.bincount(rows[rows >= 0], counts[rows >= 0], given_words).astype(np.float64)
    local = np.flatnonzero((rows >= 0) & (columns >= 0))
    local = local[np.argsort(columns[local], kind="stable")]
    offsets = np.searchsorted(columns[local], np.arange(len(emitted.hashes) + 1))
    return sampler.Background(offsets, rows[local].astype(np.int32), counts[local].astype(np.float32)), totals
