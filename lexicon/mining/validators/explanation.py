"""Why the validator scored a candidate as it did, in a reviewer's words."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from extraction.validation.feature_groups import FEATURE_GROUPS
from lexicon.messages import listed
from lexicon.mining.models import Candidate
from lexicon.mining.validators.labels import label_of
from lexicon.mining.validators.selection import parameters_of


class Reason(NamedTuple):
    label: str
    value: str
    weight: float  # What it adds to the log-odds of being right, against an average candidate.


def features_of(candidate: Candidate) -> dict[str, float]:
    return dict(zip(candidate.run.feature_names, np.frombuffer(candidate.features, "<f4").tolist(), strict=False))


def explain(candidate: Candidate) -> list[Reason]:
    """A reason for each group of features, the weightiest first, in the reader's language."""
    run, features = candidate.run, features_of(candidate)
    validator = parameters_of(run.validator, run.method)
    # A release may ship a validator with other features; the next run then rescores everything.
    if list(features) != validator.features:
        return []
    weights: dict[str, float] = defaultdict(float)
    values: dict[str, list[str]] = defaultdict(list)
    for name, weight in validator.contributions(features).items():
        group = next(label for label, names in FEATURE_GROUPS[run.method].items() if name in names)
        weights[group] += weight
        values[group].append(f"{label_of(name)} {features[name]:.2f}")
    reasons = [Reason(str(label_of(label)), str(listed(values[label])), weight) for label, weight in weights.items()]
    return sorted(reasons, key=lambda reason: -abs(reason.weight))
