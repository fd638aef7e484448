"""CLUTO's Direct (Karypis 2002): spherical k-means by single moves, each of which raises the I2 criterion.

I2 is the summed length of the clusters' vector sums. Moving all documents at once, as ordinary k-means does, leaves
sparse vectors stuck where they started, because each is its own centroid's best evidence.
"""

import numba
import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

_MOST_SWEEPS = 30


def direct(vectors: csr_array, clusters: int, *, trials: int = 10, seed: int = 0) -> NDArray[np.int64]:
    """The cluster of each row, from the best of several trials. Rows have unit length."""
    random = np.random.default_rng(seed)
    rows = vectors.indptr.astype(np.int64), vectors.indices.astype(np.int32), vectors.data.astype(np.float64)
    best, best_criterion = np.zeros(vectors.shape[0], dtype=np.int64), -1.0
    for _ in range(trials):
        seeds = random.choice(vectors.shape[0], clusters, replace=False)
        likeness = (vectors @ vectors[seeds].T).toarray()
        # The noise spreads out the documents that resemble no seed.
        labels = (likeness + 1e-9 * random.random(likeness.shape)).argmax(axis=1)
        labels[seeds] = np.arange(clusters)
        sums, sizes = np.zeros((vectors.shape[1], clusters)), np.bincount(labels)
        squares = _improve(*rows, labels, sums, sizes, random.permutation(len(labels)))
        criterion = float(np.sqrt(squares).sum())
        if criterion > best_criterion + 1e-9:
            best, best_criterion = labels, criterion
    return best


@numba.njit(cache=True, nogil=True)
def _improve(
    starts: NDArray[np.int64],
    columns: NDArray[np.int32],
    values: NDArray[np.float64],
    labels: NDArray[np.int64],
    sums: NDArray[np.float64],
    sizes: NDArray[np.int64],
    order: NDArray[np.int64],
) -> NDArray[np.float64]:
    """Move documents until no move helps, changing `labels` in place, and return each cluster's squared length."""
    for row in order:
        for k in range(starts[row], starts[row + 1]):
            sums[columns[k], labels[row]] += values[k]
    squares, products = np.zeros(len(sizes)), np.zeros(len(sizes))
    for column in range(len(sums)):  # As an array expression, this takes numba seconds to compile.
        for cluster in range(len(sizes)):
            squares[cluster] += sums[column, cluster] ** 2
    for _ in range(_MOST_SWEEPS):
        moved = False
        for row in order:
            home = labels[row]
            products[:] = 0.0
            for k in range(starts[row], starts[row + 1]):
                for cluster in range(len(products)):
                    products[cluster] += values[k] * sums[columns[k], cluster]
            without = max(squares[home] - 2 * products[home] + 1, 0.0)
            target, best_gain = home, np.sqrt(squares[home]) - np.sqrt(without) + 1e-9
            for cluster in range(len(products)):
                gain = np.sqrt(max(squares[cluster] + 2 * products[cluster] + 1, 0.0)) - np.sqrt(squares[cluster])
                if cluster != home and gain > best_gain:
                    target, best_gain = cluster, gain
            if target == home or sizes[home] == 1:
                continue
            squares[home], squares[target] = without, max(squares[target] + 2 * products[target] + 1, 0.0)
            sizes[home], sizes[target] = sizes[home] - 1, sizes[target] + 1
            for k in range(starts[row], starts[row + 1]):
                sums[columns[k], home] -= values[k]
                sums[columns[k], target] += values[k]
            labels[row], moved = target, True
        if not moved:
            break
    return squares
