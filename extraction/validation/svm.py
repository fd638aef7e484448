"""Fits a validator: an SVM with the second-order polynomial kernel, calibrated by Platt's method."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from extraction.validation.model import Numbers, Validator, standardise

# With its many features, the default method needs a wider margin to carry over to languages that it has not seen.
_COSTS = {"paper": 2.0, "wide": 0.9}
_COST_OF_DECISIONS = 2.0
_WIDTH = 1.5
_LEAST_SCALE = 0.25
_ROUNDING = 0.5  # The width of margins over which the hinge is a parabola.
_MOST_ITERATIONS = 200
_FOLDS = 3
_TRUST_IN_BASE = 5.0

_Form = tuple[Numbers, Numbers, float]  # Q, l and b of xQx + lx + b.


class TooFewLabels(ValueError):
    def __init__(self, reason: str, **counts: int) -> None:
        super().__init__(reason % counts)
        self.counts = counts


def fit_validator(
    method: str, features: Mapping[str, Numbers], right: Numbers, terms: Numbers, weights: Numbers | None = None
) -> Validator:
    """Its threshold is 0.5, for the caller to tune."""
    _require_both_kinds(right, terms)
    weights = np.ones(len(right)) if weights is None else weights
    costs = _COSTS[method] * weights
    values = np.column_stack(list(features.values())).astype(float)
    # A floor under the scale keeps a feature that seldom fires from dwarfing the rest when it does.
    means, scales = values.mean(axis=0), np.maximum(values.std(axis=0), _LEAST_SCALE)
    standard = standardise(values, means, scales)
    platt = LogisticRegression().fit(_held_out_margins(standard, right, terms, costs)[:, None], right, weights)
    slope, shift = platt.coef_[0, 0], platt.intercept_[0]
    quadratic, linear, bias = fit_svm(standard, right, costs)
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
    standard, costs = base.standardised(features), np.full(len(right), _COST_OF_DECISIONS)
    old = _margins(standard, (base.quadratic, base.linear, base.bias))
    inputs = np.column_stack([old, _held_out_margins(standard, right, terms, costs), np.ones(len(right))])
    unchanged = np.array([1.0, 0, 0])

    def loss(weights: Numbers) -> float:
        log_odds = inputs @ weights
        return float(
            (np.logaddexp(0, log_odds) - right * log_odds).sum() + _TRUST_IN_BASE * ((weights - unchanged) ** 2).sum()
        )

    weights = minimize(loss, unchanged, bounds=[(0, None), (0, None), (None, None)]).x
    (kept, learnt, shift), (quadratic, linear, bias) = weights, fit_svm(standard, right, costs)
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
            "training needs right candidates of at least %(least)s terms and wrong ones of as many, "
            "but there are %(right)s and %(wrong)s",
            least=_FOLDS,
            right=with_right,
            wrong=with_wrong,
        )


def _held_out_margins(values: Numbers, right: Numbers, terms: Numbers, costs: Numbers) -> Numbers:
    """Whole terms are held out, as rivals are not independent."""
    margins = np.zeros(len(right))
    # Terms are dealt out in turn, those with a right candidate first, so that each fold has some of them.
    distinct, term_of = np.unique(terms, return_inverse=True)
    folds = np.argsort(np.lexsort((distinct, np.bincount(term_of, right) == 0)))[term_of] % _FOLDS
    for held_out in (folds == fold for fold in range(_FOLDS)):
        if right[~held_out].any() and not right[~held_out].all():
            form = fit_svm(values[~held_out], right[~held_out], costs[~held_out])
            margins[held_out] = _margins(values[held_out], form)
    return margins


def fit_svm(values: Numbers, right: Numbers, costs: Numbers) -> _Form:
    """The SVM with the kernel (γ x·y + 1)², solved in the primal with a rounded hinge.

    The kernel's feature space is that of the quadratic forms, so the time is linear in the number of examples, where
    libsvm's is quadratic.
    """
    size, signs = values.shape[1], np.where(right, 1, -1)
    gamma, values = _WIDTH / size, values.astype(np.float32)

    def form_of(point: Numbers) -> _Form:
        return gamma * point[: size**2].reshape(size, size), np.sqrt(2 * gamma) * point[size**2 : -1], point[-1]

    def loss(point: Numbers) -> tuple[float, Numbers]:
        quadratic, linear, bias = form_of(point)
        shortfalls = 1 + _ROUNDING / 2 - signs * _margins(values, (quadratic.astype("f"), linear.astype("f"), bias))
        rows = np.flatnonzero(shortfalls > 0)
        support, slopes = values[rows], np.minimum(shortfalls[rows] / _ROUNDING, 1)
        pulls = (costs[rows] * slopes * signs[rows]).astype(np.float32)
        gradient = np.concatenate(
            [gamma * ((support.T * pulls) @ support).ravel(), np.sqrt(2 * gamma) * pulls @ support, [pulls.sum()]]
        )
        hinge = costs[rows] @ (slopes * (shortfalls[rows] - slopes * _ROUNDING / 2))
        return float(hinge + point[:-1] @ point[:-1] / 2), np.append(point[:-1], 0) - gradient

    options = {"maxiter": _MOST_ITERATIONS, "ftol": 1e-6}
    return form_of(minimize(loss, np.zeros(size**2 + size + 1), jac=True, method="L-BFGS-B", options=options).x)


def _margins(values: Numbers, form: _Form) -> Numbers:
    quadratic, linear, bias = form
    margins: Numbers = np.einsum("ij,ij->i", values @ quadratic + linear, values) + bias
    return margins
