"""A space in which documents of any language can be compared."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, hstack

from clustering.documents import Document
from clustering.graph.features import FIRST_CONCEPT, VIEW_SIZE, feature_counts
from clustering.vectors import groups_of, indicator, unit_rows

_RARITY_POWER = 1.25
_CONCEPT_WEIGHT = 1.5


@dataclass(frozen=True)
class Vectors:
    """Row d stands for (sparse[d] - means[languages[d]]) * scales[d], which would be dense if written out.

    Without its language's mean, a document is no longer closest to whatever else is in its language.
    """

    sparse: csr_array
    means: NDArray[np.float64]
    languages: NDArray[np.int64]
    scales: NDArray[np.float64]  # Zero for a document with no features.

    def dot(self, points: NDArray[np.float64]) -> NDArray[np.float64]:
        """With each column of `points`."""
        return np.asarray((self.sparse @ points - (self.means @ points)[self.languages]) * self.scales[:, np.newaxis])

    def sums(self, groups: csr_array) -> NDArray[np.float64]:
        """A column for each row of `groups`."""
        weighted = groups.multiply(self.scales).tocsr()
        by_language = weighted @ np.eye(len(self.means))[self.languages]
        return np.ascontiguousarray(((weighted @ self.sparse).toarray() - by_language @ self.means).T)


class Space:
    """TF-IDF over the features that two or more of these documents have, those of one language included."""

    def __init__(self, documents: Sequence[Document]) -> None:
        self._languages = {name: n for n, name in enumerate(sorted({document.language for document in documents}))}
        counts = feature_counts(documents)
        features, spread = np.unique(counts.indices, return_counts=True)
        self._features = features[spread >= 2]
        counts = counts[:, self._features]
        by_language = indicator(groups_of(self._numbers(documents)), len(documents))
        sizes = by_language.sum(axis=1)[:, np.newaxis]
        # A feature is as common as it is in the language that has it most, so that "the" does not pass for rare.
        commonness = ((by_language @ counts.sign()).toarray() / (sizes + 5)).max(axis=0)
        self._weights = np.log(1 / commonness) ** _RARITY_POWER
        self._weights[self._features >= FIRST_CONCEPT] *= _CONCEPT_WEIGHT
        # The mean of a few documents is mostly their topic, and so is shrunk. An unseen language has a mean of zero.
        means = (by_language @ self._weighted(counts)).toarray() / (sizes + 2)
        self._means = np.vstack([means, np.zeros(len(self._features))])

    def vectors(self, documents: Sequence[Document]) -> Vectors:
        sparse, languages = self._weighted(feature_counts(documents)[:, self._features]), self._numbers(documents)
        squares = sparse.power(2).sum(axis=1)
        along_mean = (sparse @ self._means.T)[np.arange(len(documents)), languages]
        centred = squares - 2 * along_mean + np.square(self._means).sum(axis=1)[languages]
        return Vectors(sparse, self._means, languages, (squares > 0) / np.sqrt(np.maximum(centred, 1e-9)))

    def _numbers(self, documents: Sequence[Document]) -> NDArray[np.int64]:
        return np.array([self._languages.get(document.language, len(self._languages)) for document in documents])

    def _weighted(self, counts: csr_array) -> csr_array:
        values = (1 + np.log(counts.data)) * self._weights[counts.indices]
        weighted = csr_array((values, counts.indices, counts.indptr), shape=counts.shape)
        split = int(np.searchsorted(self._features, VIEW_SIZE))
        return hstack([unit_rows(weighted[:, :split]), unit_rows(weighted[:, split:])], format="csr")
