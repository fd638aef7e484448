"""Where a run keeps its files, and removing what is no longer needed."""

from collections.abc import Collection
from contextlib import suppress

from django.core.files.storage import default_storage
from django.db import transaction

from lexicon.corpora.models import Corpus
from lexicon.mining.models import Attestation, Candidate, Chunk, PhrasePair, Run

# The files that the next run starts from. All others go once their run is published.
MODEL = "model"
LEXICON = "lexicon"


def folder_of(run: Run) -> str:
    return f"mining/{run.corpus_id}/{run.pk}"


def remove_files(run: Run, keep: Collection[str] = ()) -> None:
    """Also those of attempts that never committed, which have no row."""
    kept = set(run.files.filter(name__in=keep).values_list("path", flat=True))
    with suppress(FileNotFoundError):
        for name in default_storage.listdir(folder_of(run))[1]:
            if f"{folder_of(run)}/{name}" not in kept:
                default_storage.delete(f"{folder_of(run)}/{name}")
        if not kept:
            default_storage.delete(folder_of(run))
    run.files.exclude(name__in=keep).delete()


def discard_unpublished(corpus: Corpus) -> None:
    """Undo the runs that failed or were cancelled. The caller holds the corpus's lock."""
    for run in corpus.runs.filter(published_at=None):
        # Were the run to stay while its files went, a retry of its job would go on from half of its work.
        with transaction.atomic():
            for model in Chunk, PhrasePair, Candidate, Attestation:
                model.objects.filter(retired_in=run).update(retired_in=None)
                model.objects.filter(corpus=corpus, run=run).delete()
            Run.objects.filter(pk=run.pk).delete()
        remove_files(run)
