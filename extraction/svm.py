"""Fits a validator: an SVM with the second-order polynomial kernel, calibrated by Platt's method."""

from collections.abc import Mapping

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold
from sklearn.svm import SVC

from extraction.validator import Numbers, Validator, standardise

_COST = 1.0
_WIDTH = 0.5
_CALIBRATION_FOLDS = 3
_LEAST_SCALE = 0.25


def fit_validator(method: str, features: Mapping[str, Numbers], right: Numbers, terms: Numbers) -> Validator:
    """Its threshold is 0.5, for the caller to tune. Calibration holds out whole terms, as rivals are not independent."""
    values = np.column_stack(list(features.values())).astype(float)
    # A floor under the scale keeps a feature that seldom fires from dwarfing the rest when it does.
    means, scales = values.mean(axis=0), np.maximum(values.std(axis=0), _LEAST_SCALE)
    standard = standardise(values, means, scales)
    margins = np.zeros(len(right))
    for training, held_out in GroupKFold(_CALIBRATION_FOLDS).split(standard, groups=terms):
        margins[held_out] = _margins(standard[held_out], *fit_quadratic(standard[training], right[training]))
    platt = LogisticRegression().fit(margins[:, None], right)
    slope, shift = platt.coef_[0, 0], platt.intercept_[0]
    quadratic, linear, bias = fit_quadratic(standard, right)
    return Validator(
        method, list(features), means, scales, slope * quadratic, slope * linear, float(slope * bias + shift), 0.5
    )


def fit_quadratic(values: Numbers, right: Numbers) -> tuple[Numbers, Numbers, float]:
    gamma = _WIDTH / values.shape[1]
    return collapse(SVC(C=_COST, kernel="poly", degree=2, gamma=gamma, coef0=1, cache_size=1000).fit(values, right))


def collapse(svm: SVC) -> tuple[Numbers, Numbers, float]:
    """(Q, l, b) such that the SVM's decision function is xQx + lx + b."""
    weights, vectors = svm.dual_coef_[0], svm.support_vectors_
    quadratic = svm.gamma**2 * (vectors.T * weights) @ vectors
    return quadratic, 2 * svm.gamma * weights @ vectors, float(weights.sum() + svm.intercept_[0])


def _margins(values: Numbers, quadratic: Numbers, linear: Numbers, bias: float) -> Numbers:
    margins: Numbers = ((values @ quadratic + linear) * values).sum(axis=1) + bias
    return margins
