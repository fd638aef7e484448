"""Takes documents out of a corpus: out of sight at once, then row by row."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from lexicon.batching import batches
from lexicon.corpora import former_documents
from lexicon.corpora.alignment.storage import delete_alignments
from lexicon.corpora.families.grouping import keep_together, regroup
from lexicon.corpora.ingestion import originals
from lexicon.corpora.models import Alignment, Copy, Corpus, Document, Family
from lexicon.corpora.pairs import unpublish
from lexicon.jobs.models import Job
from lexicon.jobs.registry import scheduled


def discard(corpus: Corpus, document_ids: Iterable[int]) -> None:
    """Hide the documents and their pairs. Call it in a transaction, and `sweep` after it."""
    for batch in batches(document_ids):
        documents = Document.objects.filter(pk__in=batch)
        families = set(documents.exclude(family=None).values_list("family", flat=True))
        former_documents.remember(documents.ready())
        keep_together(documents)
        documents.update(state=Document.State.DISCARDED, family=None)
        unpublish(corpus, _alignments_of(batch))
        Family.objects.filter(pk__in=families, documents=None).delete()
        left = Document.objects.filter(family__in=families)
        # The family may have been named after one of them, or held together by it.
        ids = list(left.values_list("pk", flat=True))
        Family.objects.filter(pk__in=families).update(changed=True)
        regroup(corpus, ids)


def empty(corpus: Corpus) -> None:
    with transaction.atomic():
        former_documents.remember(corpus.documents.ready())
        corpus.documents.update(state=Document.State.DISCARDED, family=None)
        corpus.alignments.update(batch=None)
        Corpus.objects.filter(pk=corpus.pk).update(pair_count=0)
    sweep(corpus)


def sweep(corpus: Corpus) -> None:
    """Delete what was discarded or never read to its end. Only for a caller who knows that no step is reading."""
    leftovers = corpus.documents.filter(state__in=[Document.State.READING, Document.State.DISCARDED])
    _delete(corpus, list(leftovers.values_list("pk", flat=True)))


def _delete(corpus: Corpus, document_ids: list[int]) -> None:
    former_documents.take_fingerprints(document_ids)
    for batch in batches(document_ids):
        originals.keep_receipts(Copy.objects.filter(document__in=batch))
        delete_alignments(corpus, _alignments_of(batch))
        # A file that was being read is still needed by the step that will read it again.
        gone = Copy.objects.filter(document__in=batch, document__state=Document.State.DISCARDED)
        original_ids = set(gone.values_list("original", flat=True))
        gone.update(first=False)
        originals.erase_unused(original_ids)
        Document.objects.filter(pk__in=batch).delete()


def _alignments_of(document_ids: list[int]) -> QuerySet[Alignment]:
    return Alignment.objects.filter(Q(source_document__in=document_ids) | Q(target_document__in=document_ids))


@scheduled("corpora.tidy")
def tidy() -> None:
    """Remove what failed and cancelled jobs left behind."""
    never_admitted = Q(state=Document.State.READ, added__lt=timezone.now() - originals.RETRY_TIME)
    for corpus in Corpus.objects.all():
        # Listed before the look at the jobs, so that nothing of a job that starts meanwhile is among them.
        leftovers = corpus.documents.filter(Q(state=Document.State.READING) | never_admitted)
        ids = list(leftovers.values_list("pk", flat=True))
        if not Job.objects.filter(lock=corpus.lock, state__in=[Job.State.QUEUED, Job.State.RUNNING]).exists():
            _delete(corpus, ids)
    originals.erase_abandoned()
