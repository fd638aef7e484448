"""The aligner's stored model. It is nothing but sums over links, so a withdrawal subtracts exactly."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from extraction.arrays.counts import PairCounts
from extraction.arrays.hashing import Array
from extraction.word_alignment import sampler
from extraction.word_alignment.links import DirectedLinks, Words

NO_WORD = 0  # The hash that unlinked tokens are counted under.


@dataclass(frozen=True)
class DirectionCounts:
    words: PairCounts  # (given word, emitted word)
    fertilities: PairCounts  # (given word, number of links)
    jumps: Array

    @classmethod
    def of(cls, given: Words, emitted: Words, links: sampler.Links) -> Self:
        linked = links != sampler.UNLINKED
        positions = np.repeat(given.offsets[:-1], np.diff(emitted.offsets)) + links
        given_hashes = np.full(len(links), NO_WORD, np.int64)
        given_hashes[linked] = given.hashes[given.ids[positions[linked]]]
        fertilities = sampler.count_fertilities(links, emitted.offsets, given.offsets)
        by_word = sampler.count_fertilities_by_word(given.ids, fertilities, len(given.hashes))
        words, numbers = np.nonzero(by_word)
        return cls(
            PairCounts.tally(given_hashes, emitted.hashes[emitted.ids]),
            PairCounts.tally(given.hashes[words], np.ascontiguousarray(numbers), by_word[words, numbers]),
            sampler.count_jumps(links, emitted.offsets, given.offsets),
        )

    @classmethod
    def total(cls, parts: Sequence["DirectionCounts"]) -> Self:
        return cls(
            PairCounts.total(part.words for part in parts),
            PairCounts.total(part.fertilities for part in parts),
            sum((part.jumps for part in parts), np.zeros(2 * sampler.MAX_JUMP + 1, np.int64)),
        )

    def negated(self) -> "DirectionCounts":
        return DirectionCounts(self.words.negated(), self.fertilities.negated(), -self.jumps)


@dataclass(frozen=True)
class AlignerCounts:
    forward: DirectionCounts  # Source words emit target words.
    backward: DirectionCounts

    @classmethod
    def of(cls, source: Words, target: Words, links: DirectedLinks) -> Self:
        return cls(
            DirectionCounts.of(source, target, links.of_target), DirectionCounts.of(target, source, links.of_source)
        )

    @classmethod
    def total(cls, parts: Sequence["AlignerCounts"]) -> Self:
        return cls(
            DirectionCounts.total([part.forward for part in parts]),
            DirectionCounts.total([part.backward for part in parts]),
        )

    def negated(self) -> "AlignerCounts":
        return AlignerCounts(self.forward.negated(), self.backward.negated())
