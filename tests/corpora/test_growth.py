"""What a batch costs must not grow with the corpus. SQLite counts its own instructions, so no clock is needed."""

from collections import Counter

import pytest
from django.db import connection

from lexicon.corpora.alignment import steps
from lexicon.corpora.concordance.index import index_tasks
from lexicon.corpora.models import Alignment, Document, Family, FamilyKey, SentencePair
from lexicon.inbox.ingestion import start_ingestion
from lexicon.jobs.terminal import run_to_end
from tests.corpora.building import make_corpus
from tests.corpora.ingesting import CN, JP, ingest, publication, table, text_file

pytestmark = pytest.mark.one_database


def filled(corpus, size):
    """With families of one own document and one pair each."""
    families = Family.objects.bulk_create(Family(corpus=corpus, name=n) for n in range(size))
    documents = Document.objects.bulk_create(
        Document(corpus=corpus, family=one, kind="text", number=one.name, checksum=one.name) for one in families
    )
    FamilyKey.objects.bulk_create(FamilyKey(document=one, key=f"name:{one.pk}") for one in documents)
    alignments = Alignment.objects.bulk_create(
        Alignment(corpus=corpus, source_document=one, target_document=one, kind="claims", batch=1, fingerprint=one.pk)
        for one in documents
    )
    SentencePair.objects.bulk_create(
        SentencePair(
            corpus=corpus, document=one.source_document, alignment=one, source="膜", target="膜", digest=one.pk
        )
        for one in alignments
    )
    corpus.pair_count = size
    corpus.save()
    index_tasks(corpus.pk)
    corpus.index_segments.update(group_starts=b"")
    return corpus


def work_of(corpus, *files):
    """Hundreds of instructions, by statement."""
    work, running = Counter(), [""]

    def note(execute, sql, *arguments):
        running[0] = sql.partition(" IN (")[0]
        return execute(sql, *arguments)

    connection.connection.set_progress_handler(lambda: work.update(running), 100)
    try:
        with connection.execute_wrapper(note):
            run_to_end(start_ingestion(corpus, files, actor=None, mine=False))
    finally:
        connection.connection.set_progress_handler(None, 0)
    return work


def test_no_statement_of_an_ingestion_walks_the_corpus(lexicon, monkeypatch):
    monkeypatch.setattr(steps, "_PAIRS_TO_LEARN_FROM", 5)
    monkeypatch.setattr("lexicon.corpora.pairs._ALIGNMENTS_PER_READ", 5)
    own = [text_file("case_ja.txt", "電極を形成する。"), text_file("case_zh.txt", "形成电极。")]
    files = [publication(JP), publication(CN), *own, table("a.tsv", ("膜1を洗う。板2を洗う。", "洗膜1。洗板2。"))]
    small = work_of(filled(make_corpus(lexicon, "small"), 10), *files)
    large = work_of(filled(make_corpus(lexicon, "large"), 600), *files)
    assert small.total() > 100
    assert {sql: more for sql, more in (large - small).items() if more > 12} == {}


def test_the_repeats_of_one_sentence_cost_in_proportion_to_their_number(lexicon):
    totals = []
    for repeats in 500, 5000:
        corpus, pairs = make_corpus(lexicon, str(repeats)), [(f"図{repeats}", "图")] * repeats
        ingest(corpus, table("a.tsv", *pairs))
        totals.append(work_of(corpus, table("b.tsv", *pairs, ("膜", "膜"))).total())
    assert totals[1] <= 10 * totals[0]
