"""Splits the range of hashes into equal shares, so that a table too large for one step is worked on by several."""

from typing import NamedTuple

import numpy as np

from extraction.arrays.hashing import Array, Hashes

_SLOTS = 1 << 16


class Share(NamedTuple):
    number: int
    of: int

    def holds(self, hashes: Hashes) -> Array:
        return np.asarray(share_numbers(hashes, self.of) == self.number)

    def bounds(self) -> tuple[int, int]:
        """Its lowest and highest hash."""
        first, following = (-(-number * _SLOTS // self.of) - _SLOTS // 2 for number in (self.number, self.number + 1))
        return first << 48, (following << 48) - 1

    def overlapping(self, of: int) -> range:
        """The shares of another division that hold some of its hashes."""
        first, last = share_numbers(np.array(self.bounds()), of).tolist()
        return range(first, last + 1)


def share_numbers(hashes: Hashes, of: int) -> Array:
    """They rise with the hashes, so a share is one stretch of an ordered array or of a database index."""
    return ((hashes >> 48) + _SLOTS // 2) * of >> 16


def rows_by_share(hashes: Hashes, of: int) -> list[Array]:
    numbers = share_numbers(hashes, of).astype(np.uint16)
    return np.split(np.argsort(numbers, kind="stable"), np.cumsum(np.bincount(numbers, minlength=of))[:-1])
