"""Small helpers for matrices with a row per document."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, diags_array

TOLERANCE = 1e-9  # A cosine of exactly 1 comes out a little under.
_BLOCK_CELLS = 4_000_000


def blocks(rows: int, columns: int) -> Iterator[slice]:
    """Runs of rows, few enough for their part of a rows-by-columns product to fit in memory."""
    step = max(_BLOCK_CELLS // max(columns, 1), 1)
    return (slice(start, min(start + step, rows)) for start in range(0, rows, step))


def unit_rows(matrix: csr_array) -> csr_array:
    """Rows of zeros come out empty."""
    lengths = np.sqrt(matrix.power(2).sum(axis=1))
    return (diags_array(1 / np.maximum(lengths, TOLERANCE)) @ matrix).tocsr()


def unit_points(points: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.asarray(points / np.maximum(np.linalg.norm(points, axis=1, keepdims=True), TOLERANCE))


def indicator(groups: Sequence[NDArray[np.int64]], size: int) -> csr_array:
    """A row per group, with ones at its members."""
    starts = np.cumsum([0, *map(len, groups)])
    return csr_array((np.ones(starts[-1]), np.concatenate(groups), starts), shape=(len(groups), size))


def groups_of(labels: NDArray[np.int64]) -> list[NDArray[np.int64]]:
    """The places of each label from 0 up. A negative label belongs to no group."""
    order = np.argsort(labels, kind="stable")
    return np.split(order, np.searchsorted(labels[order], np.arange(labels.max(initial=-1) + 1)))[1:]
