"""What the upgrade derives for the validators and the clusterings that 0.1.0 stored."""

from importlib import import_module

import pytest
from django.apps import apps

from lexicon.mining.models import Run, Validator
from lexicon.topics.models import Run as Clustering
from tests.corpora.building import make_corpus

fill_validators = import_module("lexicon.mining.migrations.0003_fill_validators").fill_validators
name_actors = import_module("lexicon.topics.migrations.0002_actor_name").name_actors


@pytest.mark.parametrize(("used", "predecessor"), [([None, 0, 1], 0), ([0, None, 1, 1], None), ([1], None)])
def test_the_validator_in_use_follows_the_one_that_scored_the_runs_before(lexicon, corpus, used, predecessor):
    validators = {n: Validator.objects.create(lexicon=lexicon, parameters={}, in_use=n == 1) for n in (0, 1)}
    for number in used:
        Run.objects.create(corpus=corpus, method="wide", validator=validators.get(number))
    Run.objects.create(corpus=make_corpus(lexicon, "other"), method="another")
    fill_validators(apps, None)
    assert [one.predecessor for one in Validator.objects.order_by("pk")] == [None, validators.get(predecessor)]


def test_validators_and_clusterings_get_the_names_of_their_makers(lexicon, corpus, curator, reviewer):
    curator.first_name, curator.last_name = "Aiko", "Mori"
    curator.save()
    for user in curator, reviewer, None:
        Validator.objects.create(lexicon=lexicon, parameters={}, created_by=user, creator_name="?")
        Clustering.objects.create(corpus=corpus, actor=user, actor_name="?")
    fill_validators(apps, None)
    name_actors(apps, None)
    for model, column in (Validator, "creator_name"), (Clustering, "actor_name"):
        names = model.objects.order_by("pk").values_list(column, flat=True)
        assert list(names) == ["Aiko Mori", "reviewer", "Local curator"]
