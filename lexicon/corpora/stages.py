"""The stages of jobs that change a corpus. They run under `corpus.lock`, and the caller adds mining after them."""

from lexicon.corpora import counting, families, originals, removal
from lexicon.corpora.admission import admission_task
from lexicon.corpora.models import Corpus, Document
from lexicon.errors import UserError
from lexicon.jobs.steps import RunningStep, Task

Stages = list[list[Task]]


def ingestion_stages(corpus: Corpus, original_ids: list[int]) -> Stages:
    files = {"corpus_id": corpus.pk, "original_ids": original_ids}
    return [
        [Task("lexicon.corpora.reading.plan_reading", files, "Reading files")],
        [admission_task(corpus.pk)],
        *_settling_stages(corpus, original_ids),
    ]


def withdrawal_stages(corpus: Corpus, document_ids: list[int]) -> Stages:
    arguments = {"corpus_id": corpus.pk, "document_ids": document_ids}
    return [[Task(f"{__name__}.withdraw", arguments, "Withdrawing")], *_settling_stages(corpus, [])]


def linking_stages(first: Document, second: Document) -> Stages:
    arguments = {"document_ids": [first.pk, second.pk]}
    return [[Task(f"{__name__}.link", arguments, "Linking")], *_settling_stages(first.corpus, [])]


def unlinking_stages(document: Document) -> Stages:
    arguments = {"document_id": document.pk}
    return [[Task(f"{__name__}.unlink", arguments, "Unlinking")], *_settling_stages(document.corpus, [])]


def _settling_stages(corpus: Corpus, original_ids: list[int]) -> Stages:
    """Each works from the state of the corpus, and so also finishes what a cancelled job left undone."""
    ours = {"corpus_id": corpus.pk}
    return [
        [Task(f"{__name__}.clear_up", {**ours, "original_ids": original_ids}, "Clearing up")],
        [Task("lexicon.corpora.aligning.plan_alignment", ours, "Aligning sentences")],
        [Task("lexicon.corpora.aligning.publish", ours, "Storing the sentence pairs")],
        [Task("lexicon.corpora.text_index.plan_index", ours, "Indexing the sentences")],
    ]


def clear_up(step: RunningStep, corpus_id: int, original_ids: list[int]) -> None:
    corpus = Corpus.objects.get(pk=corpus_id)
    withdrawn = corpus.documents.filter(state=Document.State.DISCARDED, kind=Document.Kind.MEMORY)
    # Those of this job were read a second time, and never counted.
    if withdrawn.exclude(job=step.job).exists():
        counting.recount_memories(corpus)
    removal.sweep(corpus)
    originals.erase_unused(original_ids)


def withdraw(step: RunningStep, corpus_id: int, document_ids: list[int]) -> None:
    corpus = Corpus.objects.get(pk=corpus_id)
    with step.commit():
        present = list(corpus.documents.filter(pk__in=document_ids).values_list("pk", flat=True))
        removal.discard(corpus, present)
        step.report(withdrawn=len(present))


def link(step: RunningStep, document_ids: list[int]) -> None:
    with step.commit():
        families.link(*map(_still_here, document_ids))


def unlink(step: RunningStep, document_id: int) -> None:
    with step.commit():
        families.unlink(_still_here(document_id))


def _still_here(document_id: int) -> Document:
    document = Document.objects.ready().filter(pk=document_id).first()
    if document is None:
        raise UserError("The document was withdrawn or replaced before this job's turn came.")
    return document
