"""The evaluation of Long et al., section 5.3: ten folds by source term; eight train, one tunes, one tests."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from extraction.arrays.hashing import Array
from extraction.candidates.features import BAND_ENDS, frequency_band
from extraction.validation.gold import Labelled
from extraction.validation.svm import TooFewLabels, fit_validator
from extraction.validation.thresholds import Rates, curve, rates

FOLDS = 10
BASELINE, BEST_PRECISION, BEST_F = "all candidates", "best precision", "best F"
_LEAST_RECALL = 0.6


@dataclass(frozen=True)
class Evaluation:
    """For each candidate, what the fold that tested it made of it."""

    labelled: Labelled
    folds: Array
    scores: Array
    accepted: dict[str, Array]  # By the way of choosing the threshold.

    def mean_rates(self, rule: str) -> Rates:
        by_fold = [
            rates(self.accepted[rule][self.folds == fold], self.labelled.right[self.folds == fold])
            for fold in range(FOLDS)
        ]
        return Rates(*np.mean(by_fold, axis=0).tolist())

    def by_band(self, rule: str) -> list[tuple[str, str, int, Rates]]:
        """(term's band, pair's band, candidates, rates), with each band of terms also as a whole."""
        pool = self.labelled.pool
        terms, pairs = frequency_band(pool.term_frequencies[pool.term_of]), frequency_band(pool.frequencies)
        cells = []
        for band in np.unique(terms):
            cells.append((_band_name(band), "all", terms == band))
            cells += [
                (_band_name(band), _band_name(inner), (terms == band) & (pairs == inner))
                for inner in np.unique(pairs[terms == band])
            ]
        accepted, right = self.accepted[rule], self.labelled.right
        return [(term, pair, int(rows.sum()), rates(accepted[rows], right[rows])) for term, pair, rows in cells]

    def plot(self, path: Path) -> None:
        from matplotlib.figure import Figure

        figure = Figure(figsize=(6, 4.5), layout="constrained")
        axes, points = figure.subplots(), curve(self.scores, self.labelled.right)
        axes.plot(points.recalls, points.precisions, label="held-out candidates")
        for rule in self.accepted:
            mean = self.mean_rates(rule)
            axes.plot(mean.recall, mean.precision, "o", label=rule)
        axes.set(xlabel="Recall", ylabel="Precision", xlim=(0, 1.02), ylim=(0, 1.02))
        axes.grid(alpha=0.3)
        axes.legend(loc="lower left")
        figure.savefig(path, dpi=150)


def cross_validate(method: str, labelled: Labelled, seed: int = 0) -> Evaluation:
    distinct, terms = np.unique(labelled.terms, return_inverse=True)
    if len(distinct) < FOLDS:
        raise TooFewLabels(
            f"ten folds need ten terms, and only {len(distinct)} of the gold's have candidates in the text"
        )
    folds, right = np.random.default_rng(seed).permutation(len(distinct))[terms] % FOLDS, labelled.right
    scores = np.zeros(len(right))
    accepted = {rule: np.ones(len(right), bool) for rule in (BASELINE, BEST_PRECISION, BEST_F)}
    for fold in range(FOLDS):
        testing, tuning = folds == fold, folds == (fold + 1) % FOLDS
        training = ~testing & ~tuning
        features = {name: values[training] for name, values in labelled.features.items()}
        predicted = fit_validator(method, features, right[training], terms[training]).scores(labelled.features)
        scores[testing], tuned = predicted[testing], curve(predicted[tuning], right[tuning])
        accepted[BEST_PRECISION][testing] = scores[testing] >= tuned.best_precision_at(_LEAST_RECALL)
        accepted[BEST_F][testing] = scores[testing] >= tuned.best_f()
    return Evaluation(labelled, folds, scores, accepted)


def _band_name(band: int) -> str:
    low = BAND_ENDS[band - 2] + 1 if band > 1 else 1
    if band > len(BAND_ENDS):
        return f"{low}+"
    return f"{low}-{BAND_ENDS[band - 1]}" if low < BAND_ENDS[band - 1] else str(low)
