import json

import numpy as np
import pytest
from sklearn.svm import SVC

from extraction.validation.feature_groups import FEATURE_GROUPS
from extraction.validation.model import SHIPPED, Validator, shipped_validator
from extraction.validation.svm import TooFewLabels, adapt_validator, fit_svm, fit_validator
from extraction.validation.thresholds import curve


def ring(count, seed=0):
    """Right inside a circle, which no linear rule can tell."""
    points = np.random.default_rng(seed).uniform(-1, 1, (2, count))
    return {"x": points[0], "y": points[1]}, (points**2).sum(axis=0) < 0.6, np.arange(count)


@pytest.fixture(scope="module")
def validator():
    return fit_validator("wide", *ring(400))


def test_the_quadratic_form_is_what_libsvm_finds_with_the_same_kernel():
    features, right, _ = ring(200)
    values = np.column_stack(list(features.values()))
    svm = SVC(kernel="poly", degree=2, gamma=0.75, coef0=1, C=2).fit(values, right)
    quadratic, linear, bias = fit_svm(values, right, np.full(200, 2.0))
    # The hinge is rounded, so margins differ a little.
    margins = ((values @ quadratic + linear) * values).sum(axis=1) + bias
    assert margins == pytest.approx(svm.decision_function(values), rel=0.05, abs=0.1)


def test_scores_are_probabilities_where_labels_are_noisy():
    features, right, terms = ring(1500)
    noisy = right ^ (np.random.default_rng(1).random(1500) < 0.15)
    scores = fit_validator("wide", features, noisy, terms).scores(features)
    assert scores[scores > 0.75].mean() == pytest.approx(noisy[scores > 0.75].mean(), abs=0.05)


def test_it_scores_the_same_after_json(validator):
    features, right, _ = ring(300, seed=1)
    restored = Validator.from_json(json.loads(json.dumps(validator.to_json())))
    assert restored.scores(features) == pytest.approx(validator.scores(features), abs=1e-4)
    assert ((restored.scores(features) > 0.5) == right).mean() > 0.95


def test_contributions_add_up_to_the_log_odds(validator):
    score = validator.scores({"x": np.array([0.7]), "y": np.array([-0.3])})[0]
    parts = validator.contributions({"x": 0.7, "y": -0.3})
    assert sum(parts.values()) + validator.bias == pytest.approx(np.log(score / (1 - score)), abs=1e-3)


def test_a_score_is_the_same_among_thousands_as_alone(validator):
    features, _, _ = ring(2500)
    alone = [validator.scores({name: column[[row]] for name, column in features.items()})[0] for row in range(2500)]
    assert validator.scores(features) == pytest.approx(alone, abs=1e-6)


def test_a_bias_may_be_written_as_a_whole_number(validator):
    features, _, _ = ring(20)
    whole, decimal = (Validator.from_json(validator.to_json() | {"bias": bias}) for bias in (1, 1.0))
    assert whole.scores(features).tolist() == decimal.scores(features).tolist()


def test_a_later_format_is_refused(validator):
    with pytest.raises(ValueError, match="format version 2"):
        Validator.from_json(validator.to_json() | {"version": 2})


def test_a_team_that_disagrees_moves_the_validator_its_way(validator):
    (features, _, terms), (unseen, _, _) = ring(300, seed=2), ring(300, seed=3)
    adapted, _ = adapt_validator(validator, features, features["x"] > 0, terms)
    assert ((adapted.scores(unseen) > 0.5) == (unseen["x"] > 0)).mean() > 0.9


def test_a_few_decisions_do_not_undo_what_it_knew(validator):
    unseen, right, _ = ring(300, seed=3)
    adapted, _ = adapt_validator(validator, *ring(12, seed=4))
    assert ((adapted.scores(unseen) > 0.5) == right).mean() > 0.9


def test_labels_of_one_kind_are_refused():
    features, _, terms = ring(50)
    with pytest.raises(TooFewLabels, match="50 and 0"):
        fit_validator("wide", features, np.ones(50, bool), terms)


def test_thresholds_worked_out_on_paper():
    points = curve([0.9, 0.8, 0.8, 0.6, 0.4, 0.2], [1, 1, 0, 1, 0, 0])
    assert points.precisions.tolist() == pytest.approx([1, 2 / 3, 3 / 4, 3 / 5, 1 / 2])
    assert (points.best_precision_at(0.6), points.best_f(), points.best_recall_at(0.9)) == (0.6, 0.6, 0.9)
    assert curve([0.9, 0.1], [0, 1]).best_recall_at(0.9) is None


@pytest.mark.parametrize("method", ["paper", "wide"])
def test_a_shipped_validator_holds_numbers_and_feature_names_only(method):
    stored = json.loads((SHIPPED / f"{method}.json").read_text())
    assert sorted(stored.pop("features")) == sorted(name for names in FEATURE_GROUPS[method].values() for name in names)
    assert stored.pop("method") == method
    assert all(np.array(value).dtype.kind in "if" for value in stored.values())
    assert 0.5 < shipped_validator(method).threshold < 1
