from datetime import timedelta

import pytest
from django.utils import timezone

from lexicon.corpora import removal
from lexicon.corpora.models import Document, Original
from lexicon.inbox.ingestion import start_ingestion
from lexicon.jobs.dispatch import dispatch
from lexicon.jobs.models import Step
from lexicon.jobs.running import run_step
from lexicon.jobs.steps import cancel_job, retry_job
from tests.corpora.building import make_corpus
from tests.corpora.ingesting import CN, JP, counted, finish, ingest, publication, stored_files, table

FORM = ("電極を形成する。", "形成电极。")


def files():
    return [publication(JP), publication(CN), table("a.tsv", FORM)]


def cancelled_before(corpus, name):
    job = start_ingestion(corpus, files(), actor=None, mine=False)
    dispatch()
    while not (step := Step.objects.due().filter(job=job).first()).name.endswith(name):
        run_step(step.pk)
    cancel_job(job)
    return job


@pytest.mark.parametrize("name", [".admit", ".clear_up", ".publish_batch"])
def test_no_pair_counts_until_its_batch_is_complete_and_a_retry_completes_it(corpus, lexicon, name):
    undisturbed = make_corpus(lexicon, "undisturbed")
    ingest(undisturbed, *files())
    job = cancelled_before(corpus, name)
    assert counted(corpus) == []
    retry_job(job)
    finish(job)
    assert counted(corpus) == counted(undisturbed)


def test_a_job_that_is_retried_after_its_files_came_again_counts_nothing_twice(corpus):
    job = cancelled_before(corpus, ".admit")
    ingest(corpus, *files())
    before = counted(corpus)
    retry_job(job)
    assert finish(job)["already_present"] == 3
    assert counted(corpus) == before


def test_what_a_cancelled_job_had_only_read_stays_out_and_is_cleared_away_after_a_week(corpus, settings):
    cancelled_before(corpus, ".admit")
    ingest(corpus, table("b.tsv", ("膜", "膜")))
    removal.tidy.function()
    assert (counted(corpus), len(stored_files(settings))) == ([("膜", "膜")], 4)
    long_ago = timezone.now() - timedelta(days=8)
    Document.objects.update(added=long_ago)
    Original.objects.update(received=long_ago)
    removal.tidy.function()
    assert (corpus.documents.get().number, corpus.pairs.count(), len(stored_files(settings))) == ("b.tsv", 1, 1)
