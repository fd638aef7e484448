"""Fits a validator: an SVM with the second-order polynomial kernel, calibrated by Platt's method."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedGroupKFold
from sklearn.svm import SVC

from extraction.validation.model import Numbers, Validator, standardise

_COST = 2.0
_WIDTH = 1.5
_LEAST_SCALE = 0.25
_FOLDS = 3
_TRUST_IN_BASE = 5.0

_Form = tuple[Numbers, Numbers, float]  # Q, l and b of xQx + lx + b.


class TooFewLabels(ValueError):
    pass


def fit_validator(method: str, features: Mapping[str, Numbers], right: Numbers, terms: Numbers) -> Validator:
    """Its threshold is 0.5, for the caller to tune."""
    _require_both_kinds(right, terms)
    values = np.column_stack(list(features.values())).astype(float)
    # A floor under the scale keeps a feature that seldom fires from dwarfing the rest when it does.
    means, scales = values.mean(axis=0), np.maximum(values.std(axis=0), _LEAST_SCALE)
    standard = standardise(values, means, scales)
    platt = LogisticRegression().fit(_held_out_margins(standard, right, terms)[:, None], right)
    slope, shift = platt.coef_[0, 0], platt.intercept_[0]
    quadratic, linear, bias = _fit(standard, right)
    return Validator(
        method, list(features), means, scales, slope * quadratic, slope * linear, float(slope * bias + shift), 0.5
    )


def adapt_validator(
    base: Validator, features: Mapping[str, Numbers], right: Numbers, terms: Numbers
) -> tuple[Validator, Numbers]:
    """Blend `base` with an SVM fitted to a team's labels; also gives each label's score with its term held out.

    A few dozen labels could not replace `base`, so each is weighted by how well it predicts held-out labels. Both have
    the same kernel, and so does their sum.
    """
    _require_both_kinds(right, terms)
    standard = base.standardised(features)
    old = _margins(standard, (base.quadratic, base.linear, base.bias))
    inputs = np.column_stack([old, _held_out_margins(standard, right, terms), np.ones(len(right))])
    unchanged = np.array([1.0, 0, 0])

    def loss(weights: Numbers) -> float:
        log_odds = inputs @ weights
        return float(
            (np.logaddexp(0, log_odds) - right * log_odds).sum() + _TRUST_IN_BASE * ((weights - unchanged) ** 2).sum()
        )

    weights = minimize(loss, unchanged, bounds=[(0, None), (0, None), (None, None)]).x
    (kept, learnt, shift), (quadratic, linear, bias) = weights, _fit(standard, right)
    blend = replace(
        base,
        quadratic=kept * base.quadratic + learnt * quadratic,
        linear=kept * base.linear + learnt * linear,
        bias=float(kept * base.bias + learnt * bias + shift),
    )
    return blend, expit(inputs @ weights)


def _require_both_kinds(right: Numbers, terms: Numbers) -> None:
    with_right, with_wrong = len(np.unique(terms[right])), len(np.unique(terms[~right]))
    if min(with_right, with_wrong) < _FOLDS:
        raise TooFewLabels(
            f"training needs right candidates of at least {_FOLDS} terms and wrong ones of as many, "
            f"but there are {with_right} and {with_wrong}"
        )


def _held_out_margins(values: Numbers, right: Numbers, terms: Numbers) -> Numbers:
    """Whole terms are held out, as rivals are not independent."""
    margins = np.zeros(len(right))
    for training, held_out in StratifiedGroupKFold(_FOLDS).split(values, right, terms):
        if len(held_out) and right[training].any() and not right[training].all():
            margins[held_out] = _margins(values[held_out], _fit(values[training], right[training]))
    return margins


def _fit(values: Numbers, right: Numbers) -> _Form:
    gamma = _WIDTH / values.shape[1]
    return collapse(SVC(C=_COST, kernel="poly", degree=2, gamma=gamma, coef0=1, cache_size=1000).fit(values, right))


def collapse(svm: SVC) -> _Form:
    """The SVM's decision function as a quadratic form."""
    weights, vectors = svm.dual_coef_[0], svm.support_vectors_
    quadratic = svm.gamma**2 * (vectors.T * weights) @ vectors
    return quadratic, 2 * svm.gamma * weights @ vectors, float(weights.sum() + svm.intercept_[0])


def _margins(values: Numbers, form: _Form) -> Numbers:
    quadratic, linear, bias = form
    margins: Numbers = ((values @ quadratic + linear) * values).sum(axis=1) + bias
    return margins
