import pytest
from django.core.management import call_command
from django.urls import reverse

from lexicon.corpora.models import Corpus, SentencePair
from lexicon.errors import UserError
from lexicon.inbox.watching import watch
from lexicon.jobs.models import Job
from lexicon.mining.export import phrase_rows
from lexicon.mining.models import Candidate
from tests.corpora.building import make_corpus
from tests.corpora.ingesting import (
    CN,
    CN_GRANT,
    JP,
    OTHER_CN,
    OTHER_JP,
    counted,
    families,
    finish,
    ingest,
    stored_files,
)


def counts(corpus):
    candidates = Candidate.objects.current().filter(corpus=corpus, rank=1)
    return counted(corpus), list(phrase_rows(corpus)), set(candidates.values_list("source", "source_frequency"))


def test_adding_a_batch_and_withdrawing_it_restores_the_counts_exactly(lexicon, settings):
    corpus = make_corpus(lexicon)
    ingest(corpus, JP, CN, mine=True)
    before = counts(corpus)
    ingest(corpus, OTHER_JP, OTHER_CN, CN_GRANT, mine=True)
    assert "永久磁石" in dict(counts(corpus)[2])
    call_command("withdraw", "--job", Job.objects.first().pk, "--corpus", "patents", "--lexicon", "acme")
    assert counts(corpus) == before
    assert len(stored_files(settings)) == 2


def test_an_unknown_number_withdraws_nothing(lexicon):
    corpus = make_corpus(lexicon)
    ingest(corpus, JP)
    with pytest.raises(UserError, match="has no document JP1"):
        call_command("withdraw", JP, "JP1", "--corpus", "patents", "--lexicon", "acme")
    assert families(corpus) == [[JP]]


def test_a_curator_withdraws_a_whole_family_and_can_ingest_it_again(client, curator, lexicon):
    corpus = make_corpus(lexicon)
    ingest(corpus, JP, CN, OTHER_JP)
    before = counted(corpus)
    client.force_login(curator)
    client.post(reverse("operations:withdraw", args=["acme", corpus.documents.get(number=CN).pk]), {"extent": "family"})
    assert finish(Job.objects.first())["withdrawn"] == 2
    assert families(corpus) == [[OTHER_JP]]
    ingest(corpus, JP, CN)
    assert counted(corpus) == before


def test_a_corpus_is_deleted_with_its_files_only_when_its_name_is_typed(client, curator, lexicon, settings):
    corpus = make_corpus(lexicon)
    ingest(corpus, JP, CN, mine=True)
    watch(corpus, "weekly", cron="0 2 * * *")
    client.force_login(curator)
    address = reverse("operations:delete_corpus", args=["acme", corpus.pk])
    assert "Nothing was deleted" in client.post(address, {"name": "patent"}).text
    client.post(address, {"name": "patents"})
    finish(Job.objects.first())
    assert [model.objects.count() for model in (Corpus, SentencePair, Candidate)] == [0, 0, 0]
    assert [path for path in settings.MEDIA_ROOT.rglob("*") if path.is_file()] == []
