"""Remembering a document that leaves its corpus: which it was, and the fingerprints of its wording."""

import json
from collections.abc import Iterable, Iterator
from itertools import chain

from django.db.models import QuerySet

from extraction.languages import split_sentences
from lexicon.batching import batches
from lexicon.corpora.fingerprints import Fingerprints
from lexicon.corpora.models import Copy, Corpus, Document, FormerDocument, Piece, Section, SentencePair
from lexicon.database import row_batches


def remember(documents: QuerySet[Document]) -> None:
    """Call it while they are still in their families."""
    for batch in batches(list(documents.select_related("corpus"))):
        paths = dict(Copy.objects.filter(document__in=batch).order_by("first", "-pk").values_list("document", "name"))
        rows = (
            FormerDocument(
                pk=document.pk,
                lexicon_id=document.corpus.lexicon_id,
                corpus=document.corpus,
                kind=document.kind,
                number=document.number,
                path=paths.get(document.pk, ""),
                checksum=document.checksum,
                family_id=document.family_id,
            )
            for document in batch
        )
        FormerDocument.objects.bulk_create(rows, ignore_conflicts=True)


def take_fingerprints(document_ids: list[int]) -> None:
    """For those that are remembered. Call it before any of their text is deleted, and outside a transaction."""
    for batch in batches(document_ids):
        lacking = FormerDocument.objects.filter(pk__in=Document.objects.filter(pk__in=batch), fingerprints=None)
        for pk in list(lacking.values_list("pk", flat=True)):
            lacking.filter(pk=pk).update(fingerprints=Fingerprints.of(wording(pk)).to_bytes())


def fingerprints_of(document_id: int) -> Fingerprints | None:
    """None for a document that was purged, or withdrawn by a version that kept no fingerprints."""
    if stored := FormerDocument.objects.filter(pk=document_id).values_list("fingerprints", flat=True).first():
        return Fingerprints.from_bytes(stored)
    return Fingerprints.of(wording(document_id)) if Document.objects.filter(pk=document_id).exists() else None


def wording(document_id: int) -> Iterator[str]:
    """Its sentences, whether aligned or not."""
    for section in Section.objects.filter(document=document_id):
        for line in section.text.split("\n"):
            yield from split_sentences(line, section.language)
    # Before the sentence pairs, which a piece may become meanwhile.
    for batch in row_batches(Piece.objects.filter(alignment__source_document=document_id), "pairs"):
        languages = Corpus.objects.get(documents=document_id).languages
        for _, *sides, _ in chain.from_iterable(json.loads(bytes(piece)) for _, piece in batch):
            yield from chain.from_iterable(map(split_sentences, sides, languages))
    memory = SentencePair.objects.filter(document=document_id, alignment__source_section=None)
    memory = memory.order_by("alignment", "place", "part")
    yield from chain.from_iterable(memory.values_list("source", "target").iterator(5000))


def outlive(corpus: Corpus) -> None:
    """Call it in the transaction that deletes the corpus."""
    is_unpublished = Corpus.objects.select_for_update().values_list("unpublished", flat=True).get(pk=corpus.pk)
    corpus.former_documents.update(corpus=None, unpublished=is_unpublished)


def adopt(corpus: Corpus, documents: Iterable[Document]) -> None:
    """When a document of a deleted corpus is ingested again, its new corpus says whether it is unpublished."""
    orphans = FormerDocument.objects.filter(lexicon=corpus.lexicon_id, corpus=None, purged=False)
    orphans.filter(checksum__in={one.checksum for one in documents} - {""}).update(corpus=corpus, unpublished=False)
