"""The aligner's stored model. It is nothing but sums over links, so a withdrawal subtracts exactly."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from extraction.arrays.counts import PairCounts
from extraction.arrays.hashing import Array, Hashes, build_index, find_all
from extraction.arrays.shares import Share, rows_by_share
from extraction.word_alignment import sampler
from extraction.word_alignment.links import DirectedLinks, Words

NO_WORD = 0  # The hash that unlinked tokens are counted under.
_ANY_OTHER = 1


@dataclass(frozen=True)
class DirectionCounts:
    words: PairCounts  # (given word, emitted word)
    fertilities: PairCounts  # (given word, number of links)
    jumps: Array

    @classmethod
    def of(cls, given: Words, emitted: Words, links: sampler.Links) -> Self:
        linked = links != sampler.UNLINKED
        positions = np.repeat(given.offsets[:-1], np.diff(emitted.offsets)) + links
        given_ids = np.full(len(links), len(given.hashes), np.int64)
        given_ids[linked] = given.ids[positions[linked]]
        # Sorting plain numbers is several times as quick as ordering rows by their hashes.
        pairs, counts = np.unique(given_ids << 32 | emitted.ids, return_counts=True)
        fertilities = sampler.count_fertilities(links, emitted.offsets, given.offsets)
        by_word = sampler.count_fertilities_by_word(given.ids, fertilities, len(given.hashes))
        words, numbers = np.nonzero(by_word)
        return cls(
            PairCounts.tally(np.append(given.hashes, NO_WORD)[pairs >> 32], emitted.hashes[pairs & 0xFFFFFFFF], counts),
            PairCounts.tally(given.hashes[words], numbers, by_word[words, numbers]),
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

    def within(self, given_index: Array, emitted_index: Array) -> "DirectionCounts":
        """The emitted words that are left out are counted as one, which keeps each given word's total."""
        words = self.words.where(find_all(given_index, self.words.sources) >= 0)
        emitted = np.where(find_all(emitted_index, words.targets) >= 0, words.targets, _ANY_OTHER)
        fertilities = self.fertilities.where(find_all(given_index, self.fertilities.sources) >= 0)
        return DirectionCounts(PairCounts.tally(words.sources, emitted, words.counts), fertilities, self.jumps)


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

    def split(self, of: int) -> list["AlignerCounts"]:
        """Both directions' links by the hash of their source word."""
        rows = zip(*(rows_by_share(column, of) for column in self._split_by()), strict=True)
        return [self._at(number, *ours) for number, ours in enumerate(rows)]

    def part(self, share: Share) -> "AlignerCounts":
        return self._at(share.number, *map(share.holds, self._split_by()))

    def _split_by(self) -> list[Hashes]:
        forward, backward = self.forward, self.backward
        return [
            forward.words.sources,
            forward.fertilities.sources,
            backward.words.targets,
            backward.fertilities.sources,
        ]

    def _at(self, number: int, *rows: Array) -> "AlignerCounts":
        forward, backward = (
            DirectionCounts(
                counts.words.where(words), counts.fertilities.where(fertilities), counts.jumps * (not number)
            )
            for counts, (words, fertilities) in ((self.forward, rows[:2]), (self.backward, rows[2:]))
        )
        return AlignerCounts(forward, backward)

    @classmethod
    def for_text(cls, shares: Iterable["AlignerCounts"], source: Words, target: Words) -> Self:
        """As much of the counts as aligning this text needs."""
        sources, targets = (build_index(np.append(side.hashes, NO_WORD)) for side in (source, target))
        return cls.total(
            [cls(part.forward.within(sources, targets), part.backward.within(targets, sources)) for part in shares]
        )
