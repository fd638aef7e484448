"""Writes and deletes sentence pairs."""

import hashlib
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from django.db import transaction
from django.db.models import Max, Min, QuerySet

from lexicon.batching import batches
from lexicon.corpora.alignment.long_pairs import is_too_long, split_pair
from lexicon.corpora.concordance import index
from lexicon.corpora.models import Alignment, Corpus, SentencePair
from lexicon.corpora.pairs import unpublish
from lexicon.database import Among, bulk_insert

_ROWS_PER_WRITE = 10_000
_COUNTED = SentencePair.Standing.COUNTED.value
_TOO_LONG = SentencePair.Standing.TOO_LONG.value


class Row(NamedTuple):
    place: int
    source: str
    target: str
    label: str = ""
    score: float = 1.0
    standing: int = _COUNTED
    part: int = 0


def digest(*texts: str) -> int:
    return int.from_bytes(hashlib.blake2b("\0".join(texts).encode(), digest_size=8).digest(), signed=True)


def with_long_pairs_split(corpus: Corpus, rows: Iterable[Row]) -> Iterator[Row]:
    """A pair that the corpus already holds in one piece stays so, or it would not be known for a repeat."""
    for batch in batches(rows, _ROWS_PER_WRITE):
        splits = [_parts(corpus, row) for row in batch]
        digests = [
            digest(row.source, row.target) if len(parts) > 1 else 0 for row, parts in zip(batch, splits, strict=True)
        ]
        whole = _published(corpus, set(digests) - {0})
        for row, parts, row_digest in zip(batch, splits, digests, strict=True):
            yield from [row] if row_digest in whole and not is_too_long(row.source, row.target) else parts


def _published(corpus: Corpus, digests: set[int]) -> set[int]:
    """Those that earlier batches have. What this batch has stored so far depends on which step was quicker."""
    if not digests:
        return set()
    # No join, so that the digest's index is the only one that the planner can choose.
    twins = set(SentencePair.objects.filter(Among("digest", digests)).values_list("digest", "alignment").distinct())
    holders = Alignment.objects.filter(Among("pk", {pk for _, pk in twins})).values_list("pk", "corpus", "batch")
    earlier = {pk for pk, corpus_id, batch in holders if corpus_id == corpus.pk and batch is not None}
    return {twin for twin, pk in twins if pk in earlier}


def _parts(corpus: Corpus, row: Row) -> list[Row]:
    if row.standing != _COUNTED:
        return [row]
    parts = split_pair(row.source, row.target, corpus.languages)
    if len(parts) == 1 and not is_too_long(row.source, row.target):
        return [row]
    return [
        row._replace(
            source=source, target=target, standing=_TOO_LONG if is_too_long(source, target) else _COUNTED, part=part
        )
        for part, (source, target) in enumerate(parts, 1 if len(parts) > 1 else 0)
    ]


def store_pairs(alignment: Alignment, rows: Iterable[Row]) -> None:
    """Outside a transaction this writes in short ones, and so leaves SQLite's one write lock to reviewers between."""
    owners = alignment.corpus_id, alignment.source_document_id, alignment.pk
    for batch in batches(rows, _ROWS_PER_WRITE):
        values = [(*owners, digest(row.source, row.target), *row) for row in batch]
        bulk_insert(SentencePair, ["corpus", "document", "alignment", "digest", *Row._fields], values)


def delete_alignments(corpus: Corpus, alignments: QuerySet[Alignment]) -> None:
    for alignment in alignments.only("pk", "batch"):
        if alignment.batch is not None:
            with transaction.atomic():
                unpublish(corpus, Alignment.objects.filter(pk=alignment.pk))
        span = alignment.pairs.aggregate(first=Min("pk"), last=Max("pk"))
        if span["first"] is not None:
            index.forget(corpus, span["first"], span["last"])
        while SentencePair.objects.filter(pk__in=alignment.pairs.values("pk")[:_ROWS_PER_WRITE]).delete()[0]:
            pass
        alignment.delete()
