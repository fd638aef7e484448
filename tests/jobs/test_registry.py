import runpy
from pathlib import Path

import pytest

from lexicon.errors import UserError
from lexicon.jobs.registry import registered

LISTING = """
    from django.conf import settings
    from importlib import import_module
    from pkgutil import walk_packages
    from lexicon.jobs.registry import REGISTRY
    list(map(import_module, settings.STEP_MODULES))
    found = set(REGISTRY)
    for module in walk_packages(import_module("lexicon").__path__, "lexicon."):
        if not module.name.endswith(("__main__", "sheet_reader")):
            import_module(module.name)
    from lexicon.jobs.labels import STEP_LABELS
    steps = [name for name, one in REGISTRY.items() if one.is_step]
    print(json.dumps([sorted(found), sorted(REGISTRY), sorted(steps), sorted(STEP_LABELS)]))
"""


def test_a_worker_finds_every_step_that_any_module_registers_and_each_has_a_label(termloom):
    found, every, steps, labelled = termloom.python(LISTING)
    assert found == every
    assert steps == labelled


def test_every_name_that_a_migration_stores_is_registered():
    migration = Path(__file__).parents[2] / "lexicon/jobs/migrations/0002_step_names.py"
    names = runpy.run_path(str(migration))["NAMES"].values()
    # A later migration puts one step in the place of all those of an unfinished purge.
    names = [*(name for name in names if not name.startswith("purge.")), "purge.restart"]
    assert [registered(name).name for name in names] == names


def test_wrong_arguments_are_refused_before_a_job_is_stored():
    with pytest.raises(TypeError, match="corpus_id"):
        registered("corpora.admit").task(corpus=1)


def test_an_unknown_name_says_what_to_do():
    with pytest.raises(UserError, match="Upgrade all workers"):
        registered("of.a.later.version")
