import pytest

from lexicon.errors import UserError
from lexicon.jobs.terminal import run_to_end
from lexicon.mining.validators.training import retrain, switch_validator, with_precision
from lexicon.review.decide import pairs_of
from lexicon.termbase.models import Verdict
from tests.mining.mining import candidates, mine, results
from tests.termbase import deciding

pytestmark = pytest.mark.one_database


def train(lexicon, precision=0.9):
    run_to_end(job := retrain(lexicon, actor=None, precision=precision))
    return lexicon.validators.get(pk=job.report["validator"])


def switch(lexicon, validator):
    for job in switch_validator(lexicon, validator, actor=None):
        run_to_end(job)


def test_a_team_teaches_a_validator_switches_to_it_and_back(lexicon, sample_corpus):
    mine(sample_corpus)
    # This team trusts no pair that was seen only once.
    best = candidates(sample_corpus, rank=1)
    deciding.decide_all(lexicon, pairs_of(list(best.filter(frequency=1))), Verdict.REJECTED, actor=None)
    deciding.decide_all(lexicon, pairs_of(list(best.filter(frequency__gt=1))), Verdict.ACCEPTED, actor=None)
    mine(sample_corpus)
    shipped = results(sample_corpus)

    validator = train(lexicon)
    comparison = validator.comparison
    assert comparison["new"]["precision"] > comparison["old"]["precision"] + 0.1
    assert comparison["trained_on"] > 2 * comparison["held_out"] > 0
    assert results(sample_corpus) == shipped

    switch(lexicon, validator)
    assert sample_corpus.runs.latest("pk").validator == validator
    assert (
        candidates(sample_corpus, frequency=1, validated=True).count()
        < sum(row[3] and row[4] == 1 for row in shipped) / 3
    )
    validator.comparison["tuning"] = {"scores": [0.9, 0.8, 0.7, 0.6], "right": [True, True, False, True]}
    assert 0.7 < with_precision(validator, 0.999, actor=None).parameters["threshold"] <= 0.8
    switch(lexicon, None)
    assert results(sample_corpus) == shipped


def test_rejections_for_being_no_term_do_not_count(lexicon, sample_corpus):
    mine(sample_corpus)
    deciding.decide_all(
        lexicon, pairs_of(list(candidates(sample_corpus))), Verdict.REJECTED, actor=None, reason="Not a term"
    )
    with pytest.raises(UserError, match="there are 0 so far"):
        retrain(lexicon, actor=None)


def test_only_rejections_are_not_enough_to_learn_from(lexicon, sample_corpus):
    mine(sample_corpus)
    deciding.decide_all(lexicon, pairs_of(list(candidates(sample_corpus))), Verdict.REJECTED, actor=None)
    with pytest.raises(UserError, match="too few decisions"):
        train(lexicon)
