"""A memory that is read in several steps."""

import pytest

from lexicon.corpora import removal
from lexicon.corpora.alignment import duplicates
from lexicon.corpora.former_documents import wording
from lexicon.corpora.ingestion import originals, pieces
from lexicon.corpora.models import Document, Piece
from lexicon.corpora.pairs import counted_pairs, latest_pairs
from lexicon.inbox.ingestion import start_ingestion
from lexicon.jobs.dispatch import dispatch
from lexicon.jobs.models import Step
from lexicon.jobs.running import run_step
from lexicon.jobs.steps import cancel_job, retry_job
from lexicon.operations.withdrawal import start_withdrawal
from tests.corpora.building import make_corpus
from tests.corpora.ingesting import counted, finish, ingest, table

STORING = "corpora.store_piece"
TWO_SENTENCES = ("電極1を形成する。基板2を洗浄する。", "形成电极1。清洗基板2。")
PAIRS = [(f'"膜{n % 5}"を洗う。', f"洗膜{n % 5}。") for n in range(8)]
PAIRS[2:2] = [TWO_SENTENCES, ("訳なし", ""), ("膜" * 1001, "膜" * 1001)]


@pytest.fixture
def small_pieces(monkeypatch):
    monkeypatch.setattr(pieces, "_CHARACTERS_PER_PIECE", 150)
    monkeypatch.setattr(duplicates, "_PLACES_AT_ONCE", 4)


def stored(corpus):
    columns = "place", "part", "source", "target", "digest", "standing", "alignment__fingerprint", "document__checksum"
    return list(corpus.pairs.order_by("alignment__batch", "place", "part").values_list(*columns))


def run_until(job, name, done=0):
    """Steps of one stage are run last first."""
    dispatch()
    while (step := Step.objects.due().filter(job=job).last()).name != name or (done := done - 1) >= 0:
        run_step(step.pk)
    return job


def start(corpus, pairs=PAIRS):
    return start_ingestion(corpus, [table("a.tsv", *pairs)], actor=None, mine=False)


def test_the_result_depends_neither_on_the_pieces_nor_on_their_order(corpus, lexicon, request):
    whole = make_corpus(lexicon, "whole")
    reports = [finish(start(whole, PAIRS[:2])), finish(start(whole))]
    request.getfixturevalue("small_pieces")
    first, job = finish(start(corpus, PAIRS[:2])), run_until(start(corpus), "corpora.clear_up")
    assert job.steps.filter(name=STORING).count() == 4
    assert [first, finish(job)] == reports
    assert (reports[1]["pairs"], reports[1]["repeated_pairs"], reports[1]["overlong_pairs"]) == (6, 4, 1)
    assert (stored(corpus), counted(corpus)) == (stored(whole), counted(whole))
    assert not Piece.objects.exists()


@pytest.mark.usefixtures("small_pieces")
def test_a_job_that_stops_keeps_the_pieces_it_stored_and_needs_its_file_no_more(corpus, monkeypatch):
    job = run_until(start(corpus), STORING, done=2)
    cancel_job(job)
    kept = set(corpus.pairs.values_list("pk", flat=True))
    ingest(corpus, table("b.tsv", ("層", "层")))
    removal.tidy.function()
    assert (counted(corpus), Piece.objects.count()) == ([("層", "层")], 2)
    monkeypatch.setattr(originals, "as_input", None)
    retry_job(job)
    assert finish(job)["pairs"] == 10
    assert kept < set(corpus.pairs.values_list("pk", flat=True))


@pytest.mark.usefixtures("small_pieces")
def test_a_memory_that_is_here_already_is_stored_only_if_that_one_goes_meanwhile(corpus):
    finish(start(corpus))
    before, again = counted(corpus), start(corpus)
    assert (finish(again)["already_present"], again.steps.filter(name=STORING).count()) == (1, 0)
    job = run_until(start(corpus), "corpora.admit")
    cancel_job(job)
    finish(start_withdrawal(corpus, [corpus.documents.ready().get()], actor=None))
    retry_job(job)
    finish(job)
    assert (counted(corpus), Piece.objects.count()) == (before, 0)


@pytest.mark.usefixtures("small_pieces")
def test_a_fault_late_in_the_file_leaves_no_piece(corpus):
    report = finish(start(corpus, [*PAIRS, ("長" * 100_001, "长")]))
    assert "unit 12 is longer than the limit" in str(report["failures"])
    assert (Piece.objects.count(), Document.objects.count(), corpus.pairs.count()) == (0, 0, 0)


@pytest.mark.usefixtures("small_pieces")
def test_the_wording_of_a_memory_is_known_while_its_pieces_wait(corpus):
    run_until(start(corpus), STORING)
    assert {"基板2を洗浄する。", "洗膜4。"} <= set(wording(corpus.documents.get().pk))


def test_the_latest_pairs_are_the_end_of_the_counted_ones(corpus):
    ingest(corpus, table("a.tsv", *PAIRS[:4]), table("b.tsv", ("層", "层"), ("板", "板")))
    ingest(corpus, table("c.tsv", *PAIRS))
    every = list(counted_pairs(corpus).reverse().values_list("source", "target"))
    for limit in 1, len(every) - 1, 100:
        assert latest_pairs(corpus, limit) == every[:limit]
