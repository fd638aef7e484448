import numpy as np
import pytest

from extraction.validation.feature_groups import FEATURE_GROUPS
from extraction.validation.model import shipped_validator
from lexicon.messages import Message
from lexicon.mining.validators.comparison import at_precision, compare
from lexicon.mining.validators.labels import label_of
from lexicon.mining.validators.selection import validator_in_use
from lexicon.mining.validators.training import MIN_DECISIONS
from tests.review.building import publish_run, words
from tests.termbase import deciding
from tests.termbase.building import pair


@pytest.fixture(autouse=True)
def _signed_in(client, curator):
    client.force_login(curator)


@pytest.fixture
def trained(lexicon):
    """Of five held-out pairs it ranks one wrong one too high. The old validator let every pair through."""
    scores, right = np.array([0.95, 0.9, 0.8, 0.7, 0.1]), np.array([True, True, False, True, False])
    sides = {"old_scores": np.full(5, 0.9), "new_scores": scores, "right": right, "old_threshold": 0.5}
    comparison = at_precision(compare(tuning_scores=scores, tuning_right=right, **sides), 0.95)
    parameters = shipped_validator("wide").to_json()
    return lexicon.validators.create(parameters=parameters, comparison=comparison | {"old_validator": None})


def test_retraining_says_what_it_lacks_and_then_starts_a_job_with_the_wanted_precision(lexicon, client):
    assert "there are 0 so far" in words(client.post("/l/acme/validators/", {"precision": 90}))
    pairs = [pair(f"部材{number}", f"部件{number}") for number in range(MIN_DECISIONS)]
    for verdict, half in ("accepted", pairs[::2]), ("rejected", pairs[1::2]):
        deciding.decide_all(lexicon, half, verdict, actor=None)
    assert "is being trained" in words(client.post("/l/acme/validators/", {"precision": 90}, follow=True))
    assert lexicon.jobs.get().steps.get().arguments == {"precision": 0.9}


def test_the_old_and_the_new_validator_are_shown_side_by_side(trained, client):
    page = client.get(f"/l/acme/validators/{trained.pk}/")
    assert words(page, "tr[td = 'Precision' or td = 'Recall']/td") == "Precision 60.0% 100.0% Recall 100.0% 66.7%"


def test_another_precision_gives_a_copy_with_another_threshold(lexicon, trained, client):
    page = client.post(f"/l/acme/validators/{trained.pk}/", {"precision": 70}, follow=True)
    assert words(page, "tr[td = 'Precision' or td = 'Recall']/td") == "Precision 60.0% 75.0% Recall 100.0% 100.0%"
    assert lexicon.validators.count() == 2 and validator_in_use(lexicon, "wide") is None


def test_switching_rescores_the_corpora_and_switching_back_is_one_click(lexicon, corpus, trained, client):
    publish_run(corpus, ("電極", "电极"))
    page = client.post(f"/l/acme/validators/{trained.pk}/switch/", follow=True)
    assert validator_in_use(lexicon, "wide") == trained and lexicon.jobs.get().lock == corpus.lock
    assert "Switch back" in words(page, "form[@action='/l/acme/validators/shipped/switch/']")
    client.post("/l/acme/validators/shipped/switch/")
    assert validator_in_use(lexicon, "wide") is None


def test_a_comparison_on_few_decisions_is_called_rough(trained, client):
    assert "With only 5 held-out decisions" in words(client.get(f"/l/acme/validators/{trained.pk}/"))


def test_a_validator_keeps_its_makers_name(lexicon, client, reviewer):
    lexicon.validators.create(parameters={}, created_by=reviewer)
    reviewer.delete()
    assert "reviewer ·" in words(client.get("/l/acme/validators/"), "tbody")


def test_every_feature_and_group_has_a_name_that_can_be_translated():
    names = {name for groups in FEATURE_GROUPS.values() for group in groups.items() for name in (group[0], *group[1])}
    assert {name for name in names if not isinstance(label_of(name), Message)} == set()
