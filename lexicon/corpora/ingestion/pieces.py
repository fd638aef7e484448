"""A translation memory is read once, into pieces, which any worker then cuts into sentence pairs and stores.

Only the reading is done in one go: quoting, XML and the checksum all depend on what came before.
"""

import json
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from django.db.models import Exists, OuterRef, QuerySet

from lexicon.corpora.alignment.storage import Row, store_pairs, with_long_pairs_split
from lexicon.corpora.models import Alignment, Document, Piece
from lexicon.database import bulk_insert, read_bytes
from lexicon.formats.records import SegmentPair
from lexicon.jobs.registry import Task, job_step
from lexicon.jobs.steps import RunningStep

# Any size gives the same result.
_CHARACTERS_PER_PIECE = 1_000_000
_CHARACTERS_PER_ROW = 40  # What a row costs beside its text.


def cut(pairs: Iterable[SegmentPair]) -> Iterator[list[SegmentPair]]:
    piece, size = [], 0
    for pair in pairs:
        piece.append(pair)
        size += len(pair.source) + len(pair.target) + len(pair.place) + _CHARACTERS_PER_ROW
        if size >= _CHARACTERS_PER_PIECE:
            yield piece
            piece, size = [], 0
    if piece:
        yield piece


def keep(alignment: Alignment, pieces: Iterator[list[SegmentPair]]) -> None:
    """A lone piece is not worth a step, and is stored at once."""
    first = list(islice(pieces, 2))
    if len(first) == 1:
        store_pairs(alignment, _rows(alignment, first[0]))
        return
    for piece in chain(first, pieces):
        bulk_insert(Piece, ["alignment", "pairs"], [(alignment.pk, json.dumps(piece, ensure_ascii=False).encode())])


def storing_tasks(documents: QuerySet[Document]) -> list[Task]:
    """For the pieces that these have left. A memory that its corpus has already need not be stored."""
    same = Document.objects.ready().filter(corpus=OuterRef("corpus"), checksum=OuterRef("checksum"))
    new = documents.filter(~Exists(same), kind=Document.Kind.MEMORY)
    pieces = Piece.objects.filter(alignment__source_document__in=new).order_by("pk")
    return [store_piece.task(pk) for pk in pieces.values_list("pk", flat=True)]


@job_step("corpora.store_piece")
def store_piece(step: RunningStep, piece_id: int) -> None:
    alignment = Alignment.objects.select_related("corpus").filter(pieces=piece_id).first()
    if alignment is None:  # Its document was purged or cleared away while the job was stopped.
        return
    rows = _rows(alignment, json.loads(read_bytes(Piece, piece_id, "pairs")))
    with step.commit():
        store_pairs(alignment, rows)
        Piece.objects.filter(pk=piece_id).delete()


def _rows(alignment: Alignment, pairs: Iterable[SegmentPair]) -> list[Row]:
    return list(with_long_pairs_split(alignment.corpus, (Row(*pair) for pair in pairs)))
