"""The stages of jobs that change a corpus. They run under `corpus.lock`, and the caller adds mining after them.

The concordance's index comes last of all, since mining builds it on the way where a core would be idle.
"""

from lexicon.corpora import removal
from lexicon.corpora.alignment import duplicates
from lexicon.corpora.alignment.steps import plan_alignment, publish
from lexicon.corpora.concordance.index import plan_index
from lexicon.corpora.families import grouping
from lexicon.corpora.ingestion import originals
from lexicon.corpora.ingestion.admission import admit
from lexicon.corpora.ingestion.reading import plan_reading
from lexicon.corpora.models import Corpus, Document
from lexicon.errors import UserError
from lexicon.jobs.registry import Task, job_step
from lexicon.jobs.steps import RunningStep
from lexicon.messages import message

Stages = list[list[Task]]


def ingestion_stages(corpus: Corpus, original_ids: list[int]) -> Stages:
    return [[plan_reading.task(corpus.pk, original_ids)], [admit.task(corpus.pk)], *_update(corpus, original_ids)]


def withdrawal_stages(corpus: Corpus, document_ids: list[int]) -> Stages:
    return [[withdraw.task(corpus.pk, document_ids)], *_update(corpus, []), *indexing_stages(corpus)]


def linking_stages(first: Document, second: Document) -> Stages:
    return [[link.task([first.pk, second.pk])], *_update(first.corpus, [])]


def unlinking_stages(document: Document) -> Stages:
    return [[unlink.task(document.pk)], *_update(document.corpus, [])]


def indexing_stages(corpus: Corpus) -> Stages:
    return [[plan_index.task(corpus.pk)]]


def _update(corpus: Corpus, original_ids: list[int]) -> Stages:
    """Each works from the state of the corpus, and so also finishes what a cancelled job left undone."""
    return [
        [clear_up.task(corpus.pk, original_ids)],
        [plan_alignment.task(corpus.pk)],
        [publish.task(corpus.pk)],
    ]


@job_step("corpora.clear_up")
def clear_up(step: RunningStep, corpus_id: int, original_ids: list[int]) -> None:
    corpus = Corpus.objects.get(pk=corpus_id)
    withdrawn = corpus.documents.filter(state=Document.State.DISCARDED, kind=Document.Kind.MEMORY)
    # Those of this job were read a second time, and never counted.
    if withdrawn.exclude(job=step.job).exists():
        duplicates.recount_memories(corpus)
    removal.sweep(corpus)
    originals.erase_unused(original_ids)


@job_step("corpora.withdraw")
def withdraw(step: RunningStep, corpus_id: int, document_ids: list[int]) -> None:
    corpus = Corpus.objects.get(pk=corpus_id)
    with step.commit():
        present = list(corpus.documents.filter(pk__in=document_ids).values_list("pk", flat=True))
        removal.discard(corpus, present)
        step.report(withdrawn=len(present))


@job_step("corpora.link")
def link(step: RunningStep, document_ids: list[int]) -> None:
    with step.commit():
        grouping.link(*map(_still_here, document_ids))


@job_step("corpora.unlink")
def unlink(step: RunningStep, document_id: int) -> None:
    with step.commit():
        grouping.unlink(_still_here(document_id))


def _still_here(document_id: int) -> Document:
    document = Document.objects.ready().filter(pk=document_id).first()
    if document is None:
        raise UserError(message("The document was withdrawn or replaced before this job's turn came."))
    return document
