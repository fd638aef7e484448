"""Places documents in clusters that already exist, whichever method made them."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from clustering.documents import Document
from clustering.graph.space import Space
from clustering.vectors import TOLERANCE, indicator

_CHUNK = 2000


class Centres:
    """The centre of each cluster, from some of its members. `clusters` holds their places in `examples`."""

    def __init__(
        self, examples: Sequence[Document], clusters: Sequence[Sequence[int]], space: Space | None = None
    ) -> None:
        self._space = space or Space(examples)
        members = indicator([np.array(cluster, dtype=np.int64) for cluster in clusters], len(examples))
        self._sums = self._space.vectors(examples).sums(members)
        self._lengths = np.linalg.norm(self._sums, axis=0)

    def cosines(self, documents: Sequence[Document]) -> NDArray[np.float64]:
        """With each centre. A document that has nothing in common with the examples gets a row of zeros."""
        return np.vstack([np.zeros((0, len(self._lengths))), *self._chunks(documents)])

    def without_itself(self, cosines: NDArray[np.float64], clusters: NDArray[np.int64]) -> NDArray[np.float64]:
        """Turn examples' cosines with their own centres into those with the other members' centre."""
        products = cosines * self._lengths[clusters]
        rest = np.sqrt(np.maximum(self._lengths[clusters] ** 2 - 2 * products + 1, 0))
        return np.where(rest > 1e-3, (products - 1) / np.maximum(rest, TOLERANCE), 1.0)

    def _chunks(self, documents: Sequence[Document]) -> Iterator[NDArray[np.float64]]:
        for start in range(0, len(documents), _CHUNK):
            vectors = self._space.vectors(documents[start : start + _CHUNK])
            yield vectors.dot(self._sums) / np.maximum(self._lengths, TOLERANCE)


def nearest(cosines: NDArray[np.float64], families: NDArray[np.int64]) -> NDArray[np.int64]:
    """The cluster that suits each document's whole family best, or -1 where nothing is known of the family."""
    totals = np.zeros((families.max(initial=-1) + 1, cosines.shape[1]))
    np.add.at(totals, families, cosines)
    return np.asarray(np.where(totals.any(axis=1), totals.argmax(axis=1), -1)[families])


def family_numbers(documents: Sequence[Document]) -> NDArray[np.int64]:
    """Documents of no family stand alone, but for copies of one text."""
    numbers: dict[tuple[str, str], int] = {}
    keys = ((document.family, "" if document.family else document.words) for document in documents)
    return np.array([numbers.setdefault(key, len(numbers)) for key in keys], dtype=np.int64)
