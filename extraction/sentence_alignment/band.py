"""The part of the sentence-by-sentence matrix that is worth searching: a band along a chain of likely matches."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, diags_array

from extraction.arrays.kernels import kernel

_SEARCHED_WHOLE = 2_500  # Cells.
_MARGIN = 8
_COMMONEST_CLUE = 60  # A word in more sentences than this says little of where we are, and costs the most to compare.
_JUMP_COST = 0.15


class Band(NamedTuple):
    """Cell (i, j) is the point after i source and j target sentences. Row i holds the columns lows[i]:highs[i]."""

    lows: NDArray[np.int64]
    highs: NDArray[np.int64]
    starts: NDArray[np.int64]  # Of each row, in arrays that have a value per cell.

    def cells(self) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        rows = np.repeat(np.arange(len(self.lows)), self.highs - self.lows)
        return rows, np.arange(len(rows)) - self.starts[rows] + self.lows[rows]

    def transposed(self) -> "Band":
        columns = np.arange(self.highs[-1])
        return _band(np.searchsorted(self.highs, columns, "right"), np.searchsorted(self.lows, columns, "right"))


def _band(lows: NDArray[np.int64], highs: NDArray[np.int64]) -> Band:
    return Band(lows, highs, np.concatenate([[0], np.cumsum(highs - lows)]))


def find_band(source: csr_array, target: csr_array, glosses: csr_array, stray: int) -> Band:
    """`glosses` turns source words into likely target words. The path may leave the line between anchors by `stray`."""
    rows, columns = source.shape[0], target.shape[0]
    if rows * columns <= _SEARCHED_WHOLE:
        return _band(np.zeros(rows + 1, dtype=np.int64), np.full(rows + 1, columns + 1))
    anchor_rows, anchor_columns, likeness = _mutual_best(source @ glosses, target)
    chain = _best_chain(anchor_rows, anchor_columns, likeness, columns - rows)
    ys = np.concatenate([[-1], anchor_rows[chain], [rows + 1]])
    xs = np.concatenate([[0], anchor_columns[chain], [columns]])
    every_row = np.arange(rows + 1)
    before, after = every_row - _MARGIN, every_row + _MARGIN
    lows = np.maximum(xs[np.maximum(np.searchsorted(ys, before, "right") - 1, 0)], np.interp(before, ys, xs) - stray)
    highs = np.minimum(xs[np.minimum(np.searchsorted(ys, after), len(ys) - 1)], np.interp(after, ys, xs) + stray)
    return _band(np.maximum(lows - 2, 0).astype(np.int64), np.minimum(highs + 3, columns + 1).astype(np.int64))


def _mutual_best(
    source: csr_array, target: csr_array
) -> tuple[NDArray[np.int64], NDArray[np.int64], NDArray[np.float64]]:
    """Pairs of sentences that are each other's nearest, by the cosine of their rarer words."""
    spread = np.maximum((source > 0).sum(axis=0), (target > 0).sum(axis=0))
    weights = diags_array(np.log(1 + max(source.shape[0], target.shape[0]) / np.maximum(spread, 1)))
    clues = np.flatnonzero(spread <= _COMMONEST_CLUE)

    def directions(words: csr_array) -> csr_array:
        weighted = words.sqrt() @ weights
        norms = np.sqrt(weighted.power(2).sum(axis=1))
        # The added constant keeps two sentences of one word each from looking certain.
        return (diags_array(1 / (norms + 3)) @ weighted).tocsr()[:, clues]

    likeness = (directions(source) @ directions(target).T).tocoo()
    best_of_row, best_of_column = np.zeros(source.shape[0]), np.zeros(target.shape[0])
    np.maximum.at(best_of_row, likeness.row, likeness.data)
    np.maximum.at(best_of_column, likeness.col, likeness.data)
    # Near ties stay in: patents repeat their claims, and only the chain can tell the copies apart.
    best = np.flatnonzero(likeness.data >= 0.95 * np.maximum(best_of_row[likeness.row], best_of_column[likeness.col]))
    best = best[np.argsort(-likeness.data[best], kind="stable")[: 3 * source.shape[0]]]
    best = best[np.lexsort((likeness.col[best], likeness.row[best]))]
    return likeness.row[best].astype(np.int64), likeness.col[best].astype(np.int64), likeness.data[best]


@kernel
def _best_chain(
    rows: NDArray[np.int64], columns: NDArray[np.int64], likeness: NDArray[np.float64], last_offset: int
) -> NDArray[np.bool_]:
    """Mark the ascending anchors of most likeness. Leaving the diagonal has a price, so lone strays stay out."""
    offsets = columns - rows
    jump_costs = _JUMP_COST * np.log1p(np.arange(2 * np.abs(np.append(offsets, last_offset)).max() + 1) / 3)
    gains, previous = np.zeros(len(rows)), np.full(len(rows), -1)
    last, best = -1, -jump_costs[abs(last_offset)]
    for anchor in range(len(rows)):
        gain = -jump_costs[abs(offsets[anchor])]
        for earlier in range(anchor):
            if rows[earlier] < rows[anchor] and columns[earlier] < columns[anchor]:
                through = gains[earlier] - jump_costs[abs(offsets[anchor] - offsets[earlier])]
                if through > gain:
                    gain, previous[anchor] = through, earlier
        gains[anchor] = gain + likeness[anchor]
        finished = gains[anchor] - jump_costs[abs(last_offset - offsets[anchor])]
        if finished > best:
            last, best = anchor, finished
    chain = np.zeros(len(rows), dtype=np.bool_)
    while last >= 0:
        chain[last] = True
        last = previous[last]
    return chain
