"""Starting clustering jobs, now or on a schedule."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.db import transaction

from clustering.options import DEFAULT_MODEL, Options
from lexicon.corpora.models import Corpus
from lexicon.jobs.models import Job
from lexicon.jobs.registry import scheduled
from lexicon.jobs.scheduling.schedules import remove_schedule, set_schedule
from lexicon.jobs.steps import start_job
from lexicon.messages import message
from lexicon.topics.errors import as_user_errors
from lexicon.topics.models import Run, Schedule
from lexicon.topics.runs import set_current
from lexicon.topics.steps import cluster_corpus, place_documents

JOB_KIND = "clustering"


def checked_options(*, embeddings: bool = False, model: str | None = None, **given: Any) -> Options:
    """Options as a form or a command has them: None leaves the default."""
    if embeddings or model:
        given["model"] = model or settings.EMBEDDING_MODEL or DEFAULT_MODEL
    with as_user_errors():
        return Options(**{name: value for name, value in given.items() if value is not None})


def start_clustering(
    corpus: Corpus, options: Options | None = None, *, actor: User | None, languages: Sequence[str] = ()
) -> Job:
    """With no options, it repeats those of the current run."""
    chosen = asdict(options) | {"languages": list(languages)} if options else None
    title, stages = message("Cluster %(corpus)s", corpus=corpus.name), [[cluster_corpus.task(corpus.pk, chosen)]]
    return start_job(corpus.lexicon, kind=JOB_KIND, title=title, actor=actor, stages=stages, lock=corpus.lock)


def return_to(run: Run, *, actor: User | None) -> None:
    """Make an earlier run current, and place in it the documents that have arrived since."""
    corpus = run.corpus
    with transaction.atomic():
        set_current(run)
        title, stages = (
            message("Place documents of %(corpus)s", corpus=corpus.name),
            [[place_documents.task(corpus.pk)]],
        )
        start_job(corpus.lexicon, kind="placement", title=title, actor=actor, stages=stages, lock=corpus.lock)


def schedule_clustering(corpus: Corpus, cron: str) -> None:
    """An empty cron line ends the schedule."""
    with transaction.atomic():
        if cron:
            set_schedule(_schedule_name(corpus.pk), start_scheduled.task(corpus.pk), cron=cron)
            Schedule.objects.update_or_create(corpus=corpus, defaults={"cron": cron})
        else:
            remove_schedule(_schedule_name(corpus.pk))
            Schedule.objects.filter(corpus=corpus).delete()


@scheduled("topics.start_clustering")
def start_scheduled(corpus_id: int) -> None:
    corpus = Corpus.objects.filter(pk=corpus_id).first()
    if corpus is None:
        remove_schedule(_schedule_name(corpus_id))
    elif not active_job(corpus):
        start_clustering(corpus, actor=None)


def active_job(corpus: Corpus) -> Job | None:
    return Job.objects.filter(kind=JOB_KIND, lock=corpus.lock, state__in=[Job.State.QUEUED, Job.State.RUNNING]).first()


def _schedule_name(corpus_id: int) -> str:
    return f"clustering:{corpus_id}"
