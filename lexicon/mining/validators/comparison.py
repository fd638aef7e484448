"""`Validator.comparison`: a new validator beside its forerunner, on decisions that neither was trained on."""

from typing import Any

import numpy as np

from extraction.validation.model import Numbers
from extraction.validation.thresholds import curve, rates

_LOWEST_THRESHOLD = 0.5  # A pair that is more likely wrong than right is never validated.


def compare(
    *,
    tuning_scores: Numbers,
    tuning_right: Numbers,
    old_scores: Numbers,
    new_scores: Numbers,
    right: Numbers,
    old_threshold: float,
) -> dict[str, Any]:
    """It keeps the scores, so that `at_precision` can choose any threshold later. They are numbers only."""
    return {
        "trained_on": len(tuning_right),
        "held_out": len(right),
        "old": _measure(old_scores, right, old_threshold),
        "tuning": {"scores": tuning_scores.round(4).tolist(), "right": tuning_right.tolist()},
        "testing": {"scores": new_scores.round(4).tolist(), "right": right.tolist()},
    }


def at_precision(comparison: dict[str, Any], precision: float) -> dict[str, Any]:
    """The threshold is chosen on the training decisions' cross-validated scores, and tried on the held-out ones."""
    points, testing = curve(**comparison["tuning"]), comparison["testing"]
    reaching = points.best_recall_at(precision)
    threshold = max(_LOWEST_THRESHOLD, points.best_precision_at(0.2) if reaching is None else reaching)
    new = _measure(np.array(testing["scores"]), np.array(testing["right"], bool), threshold)
    return comparison | {"wanted_precision": precision, "reachable": reaching is not None, "new": new}


def _measure(scores: Numbers, right: Numbers, threshold: float) -> dict[str, Any]:
    steps = [step / 20 for step in range(1, 20)]
    return {
        "threshold": threshold,
        **rates(scores >= threshold, right)._asdict(),
        "auc": _area_under_roc(scores[right], np.sort(scores[~right])),
        "curve": [[step, *rates(scores >= step, right)[:2]] for step in steps],
    }


def _area_under_roc(right: Numbers, sorted_wrong: Numbers) -> float | None:
    if not len(right) or not len(sorted_wrong):
        return None
    beaten = np.searchsorted(sorted_wrong, right, "left") + np.searchsorted(sorted_wrong, right, "right")
    return float(beaten.mean() / 2 / len(sorted_wrong))
