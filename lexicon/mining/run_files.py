"""Where a run keeps its files, and removing what is no longer needed."""

from collections.abc import Collection

from django.db import transaction

from lexicon.corpora.models import Corpus
from lexicon.mining.models import Attestation, Candidate, Chunk, PhrasePair, Run
from lexicon.storage import storage

# The files that the next run starts from. All others go once their run is published.
LASTING = WORD_COUNTS, PHRASE_COUNTS, TERM_COUNTS, LINK_COUNTS, LEXICON = (
    "words",
    "phrases",
    "terms",
    "links",
    "lexicon",
)


def folder_of(run: Run) -> str:
    return f"mining/{run.corpus_id}/{run.pk}"


def has_lasting_files(run: Run) -> bool:
    files = list(run.files.filter(name__in=LASTING).values_list("name", "path"))
    stored = set(storage.names(folder_of(run)))
    return {name for name, _ in files} == set(LASTING) and all(path in stored for _, path in files)


def remove_files(run: Run, keep: Collection[str] = ()) -> None:
    """Also those of attempts that never committed, which have no row."""
    kept = set(run.files.filter(name__in=keep).values_list("path", flat=True))
    storage.delete_many(set(storage.names(folder_of(run))) - kept)
    if not kept:
        storage.delete(folder_of(run))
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
