"""Erases what mining remembers of text that has left a corpus, and checks that the latest run has none of it."""

from collections.abc import Callable

from django.db.models import Exists, OuterRef

from lexicon.batching import batches
from lexicon.corpora.models import Corpus
from lexicon.corpora.pairs import counted_pairs
from lexicon.database import Among, row_batches
from lexicon.errors import UserError
from lexicon.messages import message
from lexicon.mining.models import Attestation, Candidate, Change, Chunk, PastCandidate, PhrasePair, RunFile
from lexicon.mining.run_files import LASTING, discard_unpublished, remove_files
from lexicon.storage import storage


def forget_removed_text(corpus: Corpus, suspect: Callable[[set[str]], set[str]]) -> None:
    """Call it under the corpus's lock, after the run that takes the text out. `suspect` picks the terms it may have."""
    _finish_tidying(corpus)
    _require_up_to_date(corpus)
    rivals = Candidate.objects.current().filter(
        lexicon=corpus.lexicon_id, corpus=corpus, source_key=OuterRef("source_key")
    )
    unattested = ~Exists(rivals.filter(target_key=OuterRef("target_key")))
    changes = Change.objects.filter(run__corpus=corpus)
    for rows, column in (
        (PastCandidate.objects.filter(unattested, lexicon=corpus.lexicon_id, run__corpus=corpus), "target"),
        (changes.filter(unattested), "target"),
        (
            changes.exclude(previous_target="").filter(~Exists(rivals.filter(target=OuterRef("previous_target")))),
            "previous_target",
        ),
    ):
        for batch in row_batches(rows, column):
            terms = suspect({term for _, term in batch})
            rows.model._base_manager.filter(Among("pk", [pk for pk, term in batch if term in terms])).delete()


def _finish_tidying(corpus: Corpus) -> None:
    """Interrupted runs leave rows and files behind, and a run that finds no work does not come to them."""
    discard_unpublished(corpus)
    for model in (Chunk, PhrasePair, Candidate, Attestation):
        retired = model.objects.filter(corpus=corpus, retired_in__isnull=False)
        for batch in batches(list(retired.values_list("pk", flat=True)), 5000):
            model.objects.filter(Among("pk", batch)).delete()
    for place, run in enumerate(corpus.runs.filter(files__isnull=False).distinct().order_by("-pk")):
        remove_files(run, keep=[] if place else LASTING)
    kept = set(RunFile.objects.filter(run__corpus=corpus).values_list("path", flat=True))
    storage.delete_many(set(storage.names(f"mining/{corpus.pk}")) - kept)


def _require_up_to_date(corpus: Corpus) -> None:
    """Every count and candidate is a sum over the chunks, so none of the text is left once no chunk holds any."""
    from lexicon.mining.steps.planning import id_mask
    from lexicon.mining.steps.stored_text import unpack_ids

    counted, chunks = id_mask(counted_pairs(corpus)), Chunk.objects.filter(corpus=corpus)
    held = map(unpack_ids, chunks.values_list("pair_ids", flat=True).iterator(16))
    if not all(counted.take(ids, mode="clip").all() for ids in held) or (
        not chunks.exists() and any(model.objects.filter(corpus=corpus).exists() for model in (PhrasePair, Candidate))
    ):
        raise UserError(
            message(
                "Not purged: the phrase table and the candidates of the corpus %(corpus)s still hold removed text. "
                "Run the purge again.",
                corpus=corpus.name,
            )
        )
