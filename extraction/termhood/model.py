"""Second-order logistic regression, stored as numbers."""

import json
from collections.abc import Collection
from dataclasses import dataclass, fields
from functools import cache
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from extraction.termhood.features import Table

SHIPPED = Path(__file__).with_name("shipped")
_REGULARISATION = 0.003  # scikit-learn's C.
_OUTLIERS = 0.001


@dataclass(frozen=True)
class Model:
    low: Table  # Features are clipped to the range that was fitted, since a quadratic is wild outside it.
    high: Table
    mean: Table
    scale: Table
    weights: Table  # Of each product of two features; the first feature is the constant 1.

    @classmethod
    def fit(cls, features: Table, is_term: NDArray[np.bool_]) -> Self:
        from sklearn.linear_model import LogisticRegression

        low, high = np.quantile(features, [_OUTLIERS, 1 - _OUTLIERS], axis=0)
        clipped = features.clip(low, high)
        weights = np.zeros((features.shape[1] + 1,) * 2)
        model = cls(low, high, clipped.mean(axis=0), clipped.std(axis=0).clip(min=1e-3), weights)
        values, (rows, columns) = model._standardised(features), np.triu_indices(len(weights))
        regression = LogisticRegression(C=_REGULARISATION, max_iter=1000)
        weights[rows, columns] = regression.fit(values[:, rows] * values[:, columns], is_term).coef_[0]
        weights[0, 0] += regression.intercept_[0]
        return model

    def log_odds(self, features: Table) -> Table:
        """Of the table's first columns, as many as the model was fitted on."""
        values = self._standardised(features[:, : len(self.mean)])
        odds: Table = ((values @ self.weights) * values).sum(axis=1)
        return odds

    def _standardised(self, features: Table) -> Table:
        return np.column_stack([np.ones(len(features)), (features.clip(self.low, self.high) - self.mean) / self.scale])

    def to_json(self) -> str:
        return json.dumps({field.name: getattr(self, field.name).round(5).tolist() for field in fields(self)}) + "\n"


def mean_log_odds(models: Collection[Model], features: Table) -> Table:
    """The corpus model alone overrates the general nouns that head many terms. With the other it does better."""
    odds: Table = np.mean([model.log_odds(features) for model in models], axis=0)
    return odds


@cache
def shipped(name: str) -> Model:
    """`own` reads the features of that name, and `corpus` reads them all."""
    arrays = json.loads((SHIPPED / f"{name}.json").read_text(encoding="utf-8"))
    return Model(**{field: np.array(values) for field, values in arrays.items()})
