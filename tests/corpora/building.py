"""Corpora made directly, for tests of what comes after ingestion."""

import uuid

from lexicon.corpora.models import Alignment, Corpus, Document, SentencePair
from lexicon.termbase.entries.contexts import Context


def make_corpus(lexicon, name="patents", source="ja", target="zh", **fields):
    return Corpus.objects.create(lexicon=lexicon, name=name, source_language=source, target_language=target, **fields)


def mined(text, number, corpus):
    """A context from a new document of the corpus."""
    return Context(text, number, origin=add_pairs(corpus, [], number=number).pk)


def add_pairs(corpus, pairs, number="JP2020000001A", **document_fields):
    """Store the pairs as one document and a batch of their own."""
    document = Document.objects.create(corpus=corpus, number=number, checksum=uuid.uuid4().hex, **document_fields)
    alignment = Alignment.objects.create(
        corpus=corpus, source_document=document, target_document=document, batch=corpus.alignments.count() + 1
    )
    SentencePair.objects.bulk_create(
        SentencePair(corpus=corpus, document=document, alignment=alignment, place=place, source=source, target=target)
        for place, (source, target) in enumerate(pairs, 1)
    )
    corpus.pair_count = corpus.pairs.count()
    corpus.save(update_fields=["pair_count"])
    return document
