"""Starting clustering jobs, now or on a schedule."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.db import transaction

from clustering.documents import ClusteringError
from clustering.options import DEFAULT_MODEL, Options
from lexicon.corpora.models import Corpus
from lexicon.errors import UserError
from lexicon.jobs.models import Job
from lexicon.jobs.schedules import remove_schedule, set_schedule
from lexicon.jobs.steps import Task, start_job
from lexicon.topics.models import Schedule

JOB_KIND = "clustering"


def checked_options(*, embeddings: bool = False, model: str | None = None, **given: Any) -> Options:
    """Options as a form or a command has them: None leaves the default."""
    if embeddings or model:
        given["model"] = model or settings.EMBEDDING_MODEL or DEFAULT_MODEL
    try:
        return Options(**{name: value for name, value in given.items() if value is not None})
    except ClusteringError as error:
        raise UserError(str(error)) from error


def clustering_task(corpus_id: int, options: Options | None = None, languages: Sequence[str] = ()) -> Task:
    """For a job that holds the corpus's lock. With no options, it repeats those of the current run."""
    chosen = None if options is None else asdict(options) | {"languages": list(languages)}
    return Task("lexicon.topics.steps.cluster_corpus", {"corpus_id": corpus_id, "chosen": chosen}, "Clustering")


def placement_task(corpus_id: int) -> Task:
    """For a job that holds the corpus's lock. It does nothing if the corpus was never clustered."""
    return Task("lexicon.topics.steps.place_documents", {"corpus_id": corpus_id}, "Placing documents in clusters")


def start_clustering(
    corpus: Corpus, options: Options | None = None, *, actor: User | None, languages: Sequence[str] = ()
) -> Job:
    stages = [[clustering_task(corpus.pk, options, languages)]]
    title = f"Cluster {corpus.name}"
    return start_job(corpus.lexicon, kind=JOB_KIND, title=title, actor=actor, stages=stages, lock=corpus.lock)


def schedule_clustering(corpus: Corpus, cron: str) -> None:
    """An empty cron line ends the schedule."""
    with transaction.atomic():
        if cron:
            set_schedule(_schedule_name(corpus.pk), f"{__name__}.start_scheduled", {"corpus_id": corpus.pk}, cron=cron)
            Schedule.objects.update_or_create(corpus=corpus, defaults={"cron": cron})
        else:
            remove_schedule(_schedule_name(corpus.pk))
            Schedule.objects.filter(corpus=corpus).delete()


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
