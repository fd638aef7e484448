"""Stable 64-bit names for words, phrases and pairs.

Steps on different hosts agree on a hash without sharing a vocabulary. Hashes are stored, so these functions are part of
the data format. Among 100 million phrases the chance of any collision is about 1 in 4,000.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from extraction.arrays.kernels import inner_kernel, kernel
from extraction.arrays.prefetch import prefetch

Hashes = NDArray[np.int64]
Array = NDArray[Any]

_LOOK_AHEAD = 24


@kernel
def extend(prefix: Any, item: Any) -> Any:
    """The hash of a sequence with one more item; the empty sequence is 0. The finaliser is SplitMix64's."""
    mixed = np.uint64(prefix) * np.uint64(0x9E3779B97F4A7C15) + np.uint64(item) + np.uint64(0x632BE59BD9B4E019)
    mixed = (mixed ^ (mixed >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    mixed = (mixed ^ (mixed >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return np.int64(mixed ^ (mixed >> np.uint64(31)))


def hash_pairs(firsts: Array, seconds: Array) -> Hashes:
    return _hash_pairs(*map(_plain, (firsts, seconds)))


def hash_spans(items: Array, firsts: Array, lasts: Array) -> Hashes:
    return _hash_spans(*map(_plain, (items, firsts, lasts)))


def _plain(values: Array) -> Hashes:
    """A kernel is compiled again for each kind of array."""
    return np.require(values, np.int64, ["C", "W"])


@kernel
def _hash_pairs(firsts: Array, seconds: Array) -> Hashes:
    hashes = np.empty(len(firsts), np.int64)
    for n in range(len(firsts)):
        hashes[n] = extend(firsts[n], seconds[n])
    return hashes


@kernel
def _hash_spans(items: Array, firsts: Array, lasts: Array) -> Hashes:
    hashes = np.zeros(len(firsts), np.int64)
    for n in range(len(firsts)):
        for position in range(firsts[n], lasts[n]):
            hashes[n] = extend(hashes[n], items[position])
    return hashes


def hash_strings(strings: Sequence[str]) -> Hashes:
    lengths = np.fromiter(map(len, strings), np.int64, len(strings))
    ends = np.cumsum(lengths)
    code_points = np.frombuffer("".join(strings).encode("utf-32-le", "surrogatepass"), np.uint32)
    return hash_spans(code_points, ends - lengths, ends)


@kernel
def build_index(hashes: Hashes) -> Hashes:
    """An open-addressed table for `find`. A slot is a hash and its position, side by side to share a cache line."""
    size = 4
    while size < 2 * len(hashes):
        size *= 2
    slots = np.full((size, 2), -1, np.int64)
    for position, value in enumerate(hashes):
        _expect(slots, hashes, position)
        slot = value & (size - 1)
        while slots[slot, 1] >= 0 and slots[slot, 0] != value:
            slot = (slot + 1) & (size - 1)
        if slots[slot, 1] < 0:
            slots[slot, 0], slots[slot, 1] = value, position
    return slots


@inner_kernel
def _expect(index: Hashes, values: Hashes, current: int) -> None:
    """Start loading the slot of a value that comes soon: a large index is far out of the processor's cache."""
    prefetch(index, 2 * (values[min(current + _LOOK_AHEAD, len(values) - 1)] & (len(index) - 1)))


@inner_kernel
def find(index: Hashes, value: Any) -> Any:
    """The first position of a hash in the indexed array, or -1."""
    mask = len(index) - 1
    slot = value & mask
    while index[slot, 1] >= 0 and index[slot, 0] != value:
        slot = (slot + 1) & mask
    return index[slot, 1]


@kernel
def find_all(index: Hashes, values: Hashes) -> NDArray[np.int64]:
    positions = np.empty(len(values), np.int64)
    for n, value in enumerate(values):
        _expect(index, values, n)
        positions[n] = find(index, value)
    return positions


@kernel
def build_filter(hashes: Hashes) -> NDArray[np.uint8]:
    """Two bits for each hash, for `may_hold`. Unlike an index, it mostly fits in the processor's cache."""
    size = 1
    while size < 2 * len(hashes):
        size *= 2
    bits = np.zeros(size, np.uint8)
    for value in hashes:
        bits[value >> 32 & (size - 1)] |= _bits_of(value)
    return bits


@inner_kernel
def may_hold(bits: NDArray[np.uint8], value: Any) -> Any:
    """True for every hash in the filter, and at worst for about one in thirty others."""
    return bits[np.uint64(value >> 32 & (len(bits) - 1))] & _bits_of(value) == _bits_of(value)


@inner_kernel
def _bits_of(value: Any) -> Any:
    return 1 << (value >> 29 & 7) | 1 << (value >> 26 & 7)


def positions_in(hashes: Hashes, values: Hashes) -> NDArray[np.int64]:
    return find_all(build_index(hashes), values)
