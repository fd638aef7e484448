"""Starts the jobs that change a corpus and then bring its terms up to date."""

from collections.abc import Iterable, Sequence

from django.contrib.auth.models import User

from extraction.languages import MINED_LANGUAGES, base_language
from lexicon.corpora import pipeline
from lexicon.corpora.ingestion.originals import receive
from lexicon.corpora.models import Corpus, Document
from lexicon.errors import UserError
from lexicon.formats.files.inputs import Input
from lexicon.formats.side_files import notes_on_pictures
from lexicon.jobs.models import Job
from lexicon.jobs.registry import job_step
from lexicon.jobs.steps import RunningStep, start_job
from lexicon.messages import Text, counted, message
from lexicon.mining.runs import start_run
from lexicon.topics.steps import place_documents

INGESTION = "ingestion"
DELETION_STEP = "corpora.delete"


def start_ingestion(
    corpus: Corpus,
    files: Iterable[Input],
    *,
    actor: User | None,
    mine: bool = True,
    method: str | None = None,
    pictures: Sequence[str] = (),
) -> Job:
    """Copy the files, which may be archives, into the storage, and start the job that reads them.

    `pictures` names those that the caller passed over in finding the files.
    """
    require_staying(corpus)
    original_ids, unreadable = receive(corpus, files)
    opening = open_report.task([[error.name, error.text] for error in unreadable], notes_on_pictures(list(pictures)))
    work = [[opening], *reading_stages(corpus, original_ids)]
    count = len(original_ids) + len(unreadable)
    title = counted(
        "Ingest %(count)s file into %(corpus)s", "Ingest %(count)s files into %(corpus)s", count, corpus=corpus.name
    )
    return start_change(corpus, kind=INGESTION, title=title, actor=actor, work=work, mine=mine, method=method)


def require_staying(corpus: Corpus) -> None:
    ahead = Job.objects.filter(lock=corpus.lock, state__in=[Job.State.QUEUED, Job.State.RUNNING])
    if ahead.filter(steps__name=DELETION_STEP).exists():
        raise UserError(
            message("The corpus %(corpus)s is being deleted, so nothing can be added to it.", corpus=corpus.name)
        )


def reading_stages(corpus: Corpus, original_ids: list[int]) -> pipeline.Stages:
    return [*pipeline.ingestion_stages(corpus, original_ids), [place_documents.task(corpus.pk)]]


@job_step("inbox.open_report")
def open_report(step: RunningStep, failures: list[list[Text]], notes: Sequence[Text] = ()) -> None:
    """`failures` holds the name and the reason of each file that could not even be copied."""
    step.report(notes=notes)
    step.report(documents=0, failed_files=[name for name, _ in failures], failures=[line for _, line in failures])


def start_linking(first: Document, second: Document, *, actor: User | None) -> Job:
    if first.corpus_id != second.corpus_id or first == second:
        raise UserError(message("Choose another document of the same corpus."))
    if Document.Kind.MEMORY in (first.kind, second.kind):
        raise UserError(message("A translation memory is aligned already, and has no family."))
    work = pipeline.linking_stages(first, second)
    title = message("Link %(first)s and %(second)s", first=first, second=second)
    return start_change(first.corpus, kind="linking", title=title, actor=actor, work=work)


def start_unlinking(document: Document, *, actor: User | None) -> Job:
    if document.family is None or document.family.documents.count() < 2:
        raise UserError(message("%(name)s is linked to no other document.", name=document))
    title = message("Unlink %(name)s from its family", name=document)
    return start_change(
        document.corpus, kind="linking", title=title, actor=actor, work=pipeline.unlinking_stages(document)
    )


def start_change(
    corpus: Corpus,
    *,
    kind: str,
    title: Text,
    actor: User | None,
    work: pipeline.Stages,
    mine: bool | None = None,
    method: str | None = None,
) -> Job:
    """Do the work, then mine."""
    work = [*work, *mining_stages(corpus, mine=mine, method=method), *pipeline.indexing_stages(corpus)]
    return start_job(corpus.lexicon, kind=kind, title=title, actor=actor, stages=work, lock=corpus.lock)


def mining_stages(corpus: Corpus, *, mine: bool | None = None, method: str | None = None) -> pipeline.Stages:
    """Unless `mine` says otherwise, a corpus is mined only if it has been before, or may be by a job ahead of ours."""
    if mine is None:
        ahead = Job.objects.filter(lock=corpus.lock, state__in=[Job.State.QUEUED, Job.State.RUNNING])
        mine = ahead.exists() or corpus.runs.exists()
    if not mine or unmined_languages(corpus.source_language, corpus.target_language):
        return []
    return [[start_run.task(corpus.pk, method=method)]]


def unmined_languages(*codes: str) -> list[str]:
    return [code for code in codes if base_language(code) not in MINED_LANGUAGES]
