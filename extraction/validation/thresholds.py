"""Precision and recall over labelled pairs, and choosing a threshold by them."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from extraction.validation.model import Numbers


class Rates(NamedTuple):
    precision: float
    recall: float
    f: float


def rates(accepted: Numbers, right: Numbers) -> Rates:
    hits = int((accepted & right).sum())
    taken, wanted = int(accepted.sum()), int(right.sum())
    return Rates(hits / max(1, taken), hits / max(1, wanted), 2 * hits / max(1, taken + wanted))


class Curve(NamedTuple):
    """A point for each distinct score, from the highest down."""

    thresholds: Numbers
    precisions: Numbers
    recalls: Numbers

    def best_precision_at(self, recall: float) -> float:
        return self._best(np.where(self.recalls >= recall, self.precisions, -1))

    def best_f(self) -> float:
        return self._best(self.precisions * self.recalls / np.maximum(self.precisions + self.recalls, 1e-9))

    def best_recall_at(self, precision: float) -> float | None:
        """None if no threshold is that precise."""
        reaching = self.thresholds[self.precisions >= precision]
        return float(reaching[-1]) if len(reaching) else None

    def _best(self, merits: Numbers) -> float:
        """The lowest threshold among equals, as it keeps most."""
        return float(self.thresholds[::-1][np.argmax(merits[::-1])])


def curve(scores: ArrayLike, right: ArrayLike) -> Curve:
    thresholds, groups = np.unique(-np.asarray(scores), return_inverse=True)
    hits, taken = np.cumsum(np.bincount(groups, np.asarray(right, float))), np.cumsum(np.bincount(groups))
    return Curve(-thresholds, hits / taken, hits / max(1, hits[-1]))
