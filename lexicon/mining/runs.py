"""Starts a mining run. `pipeline` has the rest of it, and is loaded late so that no page loads numba."""

from typing import Any

from django.contrib.auth.models import User

from extraction.languages import MINED_LANGUAGES, TOKENISER_VERSION, base_language
from lexicon.corpora.models import Corpus
from lexicon.errors import UserError
from lexicon.jobs.models import Job
from lexicon.jobs.registry import job_step
from lexicon.jobs.steps import RunningStep, start_job
from lexicon.messages import listed, message
from lexicon.mining.models import Method, Run, Validator
from lexicon.mining.run_files import discard_unpublished, has_lasting_files
from lexicon.mining.validators.selection import parameters_of, validator_in_use
from lexicon.termbase.entries.reading import latest_changeset

# Changing it changes results, which is why it is no setting.
SEED = 0


def start_mining(corpus: Corpus, *, actor: User | None, **options: Any) -> Job:
    """`options` are those of `start_run`."""
    stages = [[start_run.task(corpus.pk, **options)]]
    title = message("Mine %(corpus)s", corpus=corpus.name)
    return start_job(corpus.lexicon, kind="mine", title=title, actor=actor, stages=stages, lock=corpus.lock)


@job_step("mining.start_run")
def start_run(
    step: RunningStep, corpus_id: int, method: str | None = None, rebuild: bool = False, validator_id: int | None = None
) -> None:
    """Bring a corpus's candidates up to date. Run it alone in its stage, in a job that holds the corpus's lock.

    With no method, the corpus keeps the one it was last mined by.
    """
    from lexicon.mining.pipeline import plan_chunks
    from lexicon.mining.steps.workspace import Workspace

    corpus = Corpus.objects.select_related("lexicon").get(pk=corpus_id)
    for language in corpus.languages:
        if base_language(language) not in MINED_LANGUAGES:
            raise UserError(
                message(
                    "Terms cannot be mined in %(language)s. The mined languages are %(mined)s.",
                    language=language,
                    mined=listed(MINED_LANGUAGES),
                )
            )
    discard_unpublished(corpus)
    previous = corpus.runs.published().order_by("pk").last()
    chosen = Validator.objects.get(pk=validator_id) if validator_id else None
    method = method or (chosen.method if chosen else previous.method if previous else Method.WIDE)
    validator = chosen or validator_in_use(corpus.lexicon, method)
    parameters = parameters_of(validator, method)
    digest = parameters.digest()
    rebuild = rebuild or not _can_continue(corpus, previous)
    with step.commit():
        run = Run.objects.create(
            corpus=corpus,
            job=step.job,
            method=method,
            seed=SEED,
            tokeniser_version=TOKENISER_VERSION,
            validator=validator,
            validator_digest=digest,
            feature_names=parameters.features,
            changeset=latest_changeset(corpus.lexicon),
            rebuild=rebuild,
            rescores_all=rebuild or previous is None or previous.validator_digest != digest,
        )
        step.then([Workspace(step, run).task(plan_chunks)])


def _can_continue(corpus: Corpus, previous: Run | None) -> bool:
    # A database restored without its files still has everything that they were computed from.
    return previous is not None and corpus.tokeniser_version == TOKENISER_VERSION and has_lasting_files(previous)
