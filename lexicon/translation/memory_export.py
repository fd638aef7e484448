"""A corpus's aligned sentences as a translation memory."""

from collections.abc import Iterator
from typing import IO

from lexicon.batching import batches
from lexicon.corpora.models import Alignment, Corpus, SentencePair
from lexicon.corpora.pairs import counted_pairs
from lexicon.errors import UserError
from lexicon.formats.parallel.tmx_writing import write_tmx
from lexicon.formats.records import SegmentPair
from lexicon.messages import message
from lexicon.termbase.exchange.exporting import Exported


def export_sentences(stream: IO[bytes], corpus: Corpus) -> Exported:
    """The pairs that count, each with the number of its document. An unpublished corpus is refused."""
    # Asked afresh, since the mark may have been set after the caller read the corpus.
    if Corpus.objects.filter(pk=corpus.pk, unpublished=True).exists():
        raise UserError(
            message("The corpus %(corpus)s is unpublished, so its sentences cannot be exported.", corpus=corpus.name)
        )
    pairs = counted_pairs(corpus).exclude(alignment__kind=Alignment.Kind.SIGNS)
    ids = list(pairs.values_list("pk", flat=True))
    if not ids:
        raise UserError(message("The corpus %(corpus)s has no aligned sentences.", corpus=corpus.name))
    return Exported(len(ids), write_tmx(stream, _pairs(ids), corpus.source_language, corpus.target_language))


def _pairs(ids: list[int]) -> Iterator[SegmentPair]:
    for batch in batches(enumerate(ids, 1)):
        rows = SentencePair.objects.filter(pk__in=[pk for _, pk in batch])
        found = {pk: texts for pk, *texts in rows.values_list("pk", "source", "target", "document__number")}
        yield from (SegmentPair(row, *found[pk]) for row, pk in batch if pk in found)
