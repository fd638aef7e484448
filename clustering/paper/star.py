"""The Star algorithm (Aslam, Pelekhov and Rus 1999), whose clusters overlap."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from clustering.vectors import TOLERANCE, blocks


def star(vectors: csr_array, sigma: float) -> list[NDArray[np.int64]]:
    """Cover the graph of cosines from sigma up with stars, best-connected centre first. Rows have unit length."""
    size = vectors.shape[0]
    by_feature = vectors.T.tocsr()

    def linked(rows: slice) -> NDArray[np.bool_]:
        return np.asarray((vectors[rows] @ by_feature).toarray() >= sigma - TOLERANCE)

    degrees = np.concatenate([linked(block).sum(axis=1) for block in blocks(size, size)])
    covered = np.zeros(size, dtype=bool)
    stars = []
    for centre in np.argsort(-degrees, kind="stable"):  # Among equals, the earlier document.
        if not covered[centre]:
            stars.append(np.flatnonzero(linked(slice(centre, centre + 1))))
            covered[stars[-1]] = True
    return stars
