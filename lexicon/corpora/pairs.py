"""Which sentence pairs there are to show, to mine and to export, and how many."""

from collections.abc import Iterator
from itertools import count

from django.db.models import F, QuerySet

from lexicon.corpora.models import Alignment, Corpus, SentencePair
from lexicon.database import Among

_ALIGNMENTS_PER_READ = 1000


def counted_pairs(corpus: Corpus) -> QuerySet[SentencePair]:
    """The pairs that count now, in an order that depends only on their content and their batches."""
    return SentencePair.objects.filter(
        corpus=corpus, standing=SentencePair.Standing.COUNTED, alignment__batch__isnull=False
    ).order_by("alignment__batch", "alignment__fingerprint", "place", "part")


def latest_pairs(corpus: Corpus, limit: int) -> list[tuple[str, str]]:
    """The text of the last counted pairs, last first. Asked for at once, the database would sort the whole corpus."""
    found: list[tuple[str, str]] = []
    for alignment_id in _latest_alignments(corpus):
        pairs = SentencePair.objects.filter(alignment=alignment_id, standing=SentencePair.Standing.COUNTED)
        found += pairs.order_by("-place", "-part").values_list("source", "target")[: limit - len(found)]
        if len(found) == limit:
            break
    return found


def _latest_alignments(corpus: Corpus) -> Iterator[int]:
    ids = corpus.alignments.filter(batch__isnull=False).order_by("-batch", "-fingerprint").values_list("pk", flat=True)
    for start in count(0, _ALIGNMENTS_PER_READ):
        if not (some := list(ids[start : start + _ALIGNMENTS_PER_READ])):
            return
        yield from some


def change_count(corpus_id: int, change: int) -> None:
    """Call it in every transaction that makes pairs count, or stop counting."""
    if change:
        Corpus.objects.filter(pk=corpus_id).update(pair_count=F("pair_count") + change)


def unpublish(corpus: Corpus, alignments: QuerySet[Alignment]) -> None:
    """Their pairs stop counting. Call it in a transaction."""
    if ids := list(alignments.filter(batch__isnull=False).values_list("pk", flat=True)):
        pairs = SentencePair.objects.filter(Among("alignment", ids), standing=SentencePair.Standing.COUNTED)
        change_count(corpus.pk, -pairs.count())
        Alignment.objects.filter(Among("pk", ids)).update(batch=None)
