"""Starts mining. The steps are in `lexicon.mining.steps`, and are only named here, so that no page loads numba."""

from typing import Any

from django.contrib.auth.models import User

from lexicon.corpora.models import Corpus
from lexicon.jobs.models import Job
from lexicon.jobs.steps import Task, start_job


def mining_task(
    corpus_id: int, *, method: str | None = None, rebuild: bool = False, validator_id: int | None = None
) -> Task:
    """Bring a corpus's candidates up to date. Run it alone in its stage, in a job that holds the corpus's lock.

    With no method, the corpus keeps the one it was last mined by.
    """
    arguments = {"corpus_id": corpus_id, "method": method, "rebuild": rebuild, "validator_id": validator_id}
    return Task("lexicon.mining.steps.planning.plan_run", arguments, "Planning the run")


def start_mining(corpus: Corpus, *, actor: User | None, **options: Any) -> Job:
    """`options` are those of `mining_task`."""
    stages = [[mining_task(corpus.pk, **options)]]
    return start_job(
        corpus.lexicon, kind="mine", title=f"Mine {corpus.name}", actor=actor, stages=stages, lock=corpus.lock
    )
