"""A trained SVM, as numbers only.

With the kernel (γ x·y + 1)², the sum over support vectors collapses exactly into a quadratic form. So a validator is a
few arrays in JSON, and scoring is one matrix product.
"""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, fields
from functools import cache
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

FORMAT_VERSION = 1
SHIPPED = Path(__file__).parent / "shipped"
_ROWS_AT_A_TIME = 1000  # They stay in the processor's cache.
_ALL = slice(None)

Numbers = NDArray[Any]


@dataclass(frozen=True)
class Validator:
    method: str
    features: list[str]
    means: Numbers
    scales: Numbers
    quadratic: Numbers
    linear: Numbers
    bias: float  # The three terms include Platt's calibration, so their sum is the log-odds of being right.
    threshold: float

    def scores(self, features: Mapping[str, Numbers]) -> Numbers:
        """The probability that each candidate is right. Rounding hides the last bits, which vary between processors."""
        log_odds = np.empty(len(features[self.features[0]]))
        for first in range(0, len(log_odds), _ROWS_AT_A_TIME):
            rows = slice(first, first + _ROWS_AT_A_TIME)
            standard = self.standardised(features, rows)
            log_odds[rows] = np.einsum("ij,ij->i", standard @ self.quadratic + self.linear, standard) + self.bias
        return np.asarray(0.5 + 0.5 * np.tanh(log_odds / 2)).round(6)

    def contributions(self, features: Mapping[str, float]) -> dict[str, float]:
        """Each feature's Shapley value: what it adds to the log-odds, against a candidate average in everything."""
        standard = self.standardised({name: np.array([value]) for name, value in features.items()})[0]
        return dict(zip(self.features, ((standard @ self.quadratic + self.linear) * standard).tolist(), strict=True))

    def standardised(self, features: Mapping[str, Numbers], rows: slice = _ALL) -> Numbers:
        return standardise(self.table(features, rows), self.means, self.scales)

    def table(self, features: Mapping[str, Numbers], rows: slice | Numbers = _ALL) -> Numbers:
        return np.array([features[name][rows] for name in self.features]).T

    def to_json(self) -> dict[str, Any]:
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        arrays = {name: np.round(value, 6).tolist() for name, value in values.items() if isinstance(value, np.ndarray)}
        return {"version": FORMAT_VERSION, **values, **arrays}

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Self:
        if stored["version"] != FORMAT_VERSION:
            raise ValueError(
                f"the validator has format version {stored['version']}, and this release reads {FORMAT_VERSION}"
            )
        means, scales, quadratic, linear = (
            np.array(stored[name], float) for name in ("means", "scales", "quadratic", "linear")
        )
        if (
            not means.shape == scales.shape == linear.shape == (len(stored["features"]),)
            or quadratic.shape != 2 * means.shape
        ):
            raise ValueError("the validator's arrays do not match its features")
        return cls(
            stored["method"], stored["features"], means, scales, quadratic, linear, stored["bias"], stored["threshold"]
        )

    def digest(self) -> str:
        return hashlib.sha256(json.dumps(self.to_json(), sort_keys=True).encode()).hexdigest()


def standardise(values: Numbers, means: Numbers, scales: Numbers) -> Numbers:
    # A quadratic says nothing useful far from its training data.
    standard: Numbers = values - means
    standard /= scales
    return np.clip(standard, -3.0, 3.0, out=standard)


@cache
def shipped_validator(method: str) -> Validator:
    return Validator.from_json(json.loads((SHIPPED / f"{method}.json").read_text(encoding="utf-8")))
