"""Sparse counts of pairs of hashes, which add up batch by batch and subtract exactly."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, Self

import numpy as np
from numpy.typing import NDArray

from extraction.arrays.hashing import Array, Hashes, hash_pairs, positions_in


@dataclass(frozen=True)
class PairCounts:
    """Rows are distinct, never zero, and ordered by the pair's hash, so equal counts are equal arrays."""

    sources: Hashes
    targets: Hashes
    counts: NDArray[np.int32]

    @classmethod
    def tally(cls, sources: Hashes, targets: Hashes, counts: Array | None = None) -> Self:
        return cls._summed(sources, targets, counts, "quicksort")

    @classmethod
    def _summed(
        cls, sources: Hashes, targets: Hashes, counts: Array | None, sort: Literal["quicksort", "stable"]
    ) -> Self:
        if not len(sources):
            return cls.empty()
        keys = hash_pairs(sources, targets)
        order = np.argsort(keys, kind=sort)
        firsts = group_starts(keys[order])
        sums = np.diff(firsts, append=len(keys)) if counts is None else np.add.reduceat(counts[order], firsts)
        rows = order[firsts[sums != 0]]
        return cls(sources[rows], targets[rows], sums[sums != 0].astype(np.int32))

    @classmethod
    def empty(cls) -> Self:
        return cls(np.zeros(0, np.int64), np.zeros(0, np.int64), np.zeros(0, np.int32))

    @classmethod
    def total(cls, parts: Iterable["PairCounts"]) -> Self:
        tables: list[PairCounts] = [cls.empty(), *parts]
        return cls._summed(
            np.concatenate([table.sources for table in tables]),
            np.concatenate([table.targets for table in tables]),
            np.concatenate([table.counts for table in tables]),
            "stable",  # It merges runs that are in order already.
        )

    def where(self, mask: Array) -> "PairCounts":
        return PairCounts(self.sources[mask], self.targets[mask], self.counts[mask])

    def negated(self) -> "PairCounts":
        return PairCounts(self.sources, self.targets, -self.counts)

    def mirrored(self) -> "PairCounts":
        return PairCounts.tally(self.targets, self.sources, self.counts)

    def keys(self) -> Hashes:
        return hash_pairs(self.sources, self.targets)


def totals_by(hashes: Hashes, counts: Array) -> Array:
    """For each row, the sum of the counts of all rows with its hash."""
    groups = positions_in(hashes, hashes)
    return np.bincount(groups, counts)[groups]


def group_starts(ordered: Array) -> NDArray[np.int64]:
    """Where each run of equal values begins."""
    begins = np.ones(len(ordered), bool)
    begins[1:] = ordered[1:] != ordered[:-1]
    return np.flatnonzero(begins)


def runs(starts: Array, sizes: Array) -> NDArray[np.int64]:
    """The numbers from each start on, as many as its size, one run after another."""
    sizes = sizes.astype(np.int64)
    return np.asarray(np.repeat(starts - np.cumsum(sizes) + sizes, sizes) + np.arange(sizes.sum()))


def offsets_of(sizes: Array) -> NDArray[np.int64]:
    return np.concatenate([[0], np.cumsum(sizes, dtype=np.int64)])


def ranks_in_groups(ordered: Array) -> NDArray[np.int64]:
    """Each value's place, from 0, in its run of equal values."""
    starts = group_starts(ordered)
    return np.arange(len(ordered)) - np.repeat(starts, np.diff(starts, append=len(ordered)))
