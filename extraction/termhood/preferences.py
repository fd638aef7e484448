"""Learns from a lexicon's decisions a correction to the shipped model's log odds.

It is a logistic regression on a term's head, its other words, and its kind. With 上側構成 and 全体構成 rejected, other
terms that end in 構成 sink; with many common words rejected, all common words do.
"""

import math
import zlib
from collections.abc import Collection, Mapping, Sequence

import numpy as np

from extraction.termhood.features import Table
from extraction.termhood.wording import Wording, wordings

# Weights by the hash of a trait, so that a run's files hold no words of rejected terms.
Preferences = Mapping[str, float]

_PENALTY = 0.5
_KIND_PENALTY = 10.0  # A kind holds so many terms that it takes many decisions to move it.
_STEP = 0.25  # Corrections are rounded, so that one more decision changes few of them and a run rescores few terms.
_MOST_BASE_ODDS = 2.0


def learn_preferences(accepted: Collection[str], rejected: Collection[str], language: str) -> dict[str, float]:
    """From the source terms that reviewers accepted, and those that they rejected as no terms or too general."""
    if not rejected:
        return {}
    from scipy.optimize import minimize
    from scipy.sparse import csr_array
    from scipy.special import expit

    traits = [_traits(wording) for wording in wordings([*sorted(accepted), *sorted(rejected)], language)]
    names, columns = np.unique([trait for row in traits for trait in row], return_inverse=True)
    table = csr_array((np.ones(len(columns)), columns, np.cumsum([0, *map(len, traits)])))
    labels = np.arange(len(traits)) < len(accepted)
    # Were there only rejections, the odds of the examples would explain them all, and nothing would be learned.
    base = min(max(math.log((len(accepted) + 1) / len(rejected)), 0), _MOST_BASE_ODDS)

    penalties = np.full(len(names), _PENALTY)
    penalties[columns[table.indptr[:-1]]] = _KIND_PENALTY

    def loss(weights: Table) -> tuple[float, Table]:
        odds = base + table @ weights
        value = np.logaddexp(0, np.where(labels, -odds, odds)).sum() + penalties @ weights**2 / 2
        return value, table.T @ (expit(odds) - labels) + penalties * weights

    weights = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B").x.round(2)
    return {name: weight for name, weight in zip(names.tolist(), weights.tolist(), strict=True) if weight}


def corrections(preferences: Preferences, terms: Sequence[Wording]) -> Table:
    if not preferences:
        return np.zeros(len(terms))
    sums = np.array([sum(preferences.get(trait, 0.0) for trait in _traits(wording)) for wording in terms], np.float64)
    return (sums / _STEP).round() * _STEP


def _traits(wording: Wording) -> list[str]:
    """The kind comes first."""
    head, *modifiers = words = wording.words
    commonness = min(max(int(min(word.zipf for word in words)), 2), 5)
    traits = [
        f"kind {min(len(words), 3)} {commonness} {wording.is_name or wording.is_code} {wording.is_acronym}",
        f"term {' '.join(word.folded for word in words)}",
        # That 装置 alone is too general says nothing against 撮像装置.
        *([f"head {head.folded}"] if modifiers else []),
        *(f"modifier {word.folded}" for word in modifiers),
    ]
    return [f"{zlib.crc32(trait.encode()):08x}" for trait in dict.fromkeys(traits)]
