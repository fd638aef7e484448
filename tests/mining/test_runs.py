"""Runs add to each other, subtract exactly, and are seen whole or not at all."""

from dataclasses import replace

import numpy as np
import pytest
from django.core.files.storage import default_storage

from extraction.arrays.counts import PairCounts
from extraction.arrays.packing import pack
from extraction.candidates.terms import TermCounts
from extraction.word_alignment.model import AlignerCounts
from lexicon.errors import UserError
from lexicon.jobs.registry import REGISTRY, registered
from lexicon.jobs.steps import retry_job
from lexicon.jobs.terminal import run_to_end
from lexicon.mining import pipeline
from lexicon.mining.export import phrase_rows
from lexicon.mining.models import Attestation, Block, Candidate, Change, Chunk, PastCandidate, PhrasePair
from lexicon.mining.purging import forget_removed_text
from lexicon.mining.run_files import LASTING, folder_of
from lexicon.mining.runs import start_mining
from lexicon.mining.steps import affected_terms, planning, publishing, scoring, stored_text
from lexicon.mining.steps.artifacts import PHRASE_COUNTS, TERM_COUNTS, WORD_COUNTS
from lexicon.mining.steps.stored_text import load_chunk
from tests.corpora.building import add_pairs, make_corpus
from tests.mining.mining import SAMPLE_PAIRS, candidates, mine, results, validated
from tests.termbase import deciding

pytestmark = pytest.mark.one_database("postgresql")

LATER = [
    ("薄膜トランジスタ10は、超伝導磁石20を備える。", "薄膜晶体管10具备超导磁体20。"),
    ("超伝導磁石20を冷却する。", "冷却超导磁体20。"),
    ("図2は超伝導磁石20の断面図である。", "图2是超导磁体20的剖视图。"),
]


def counts(corpus):
    """Everything that is a sum over the corpus."""
    run = corpus.runs.published().latest("pk")
    tables = (WORD_COUNTS, AlignerCounts), (PHRASE_COUNTS, PairCounts), (TERM_COUNTS, TermCounts)
    sums = [pack(kind.total(list(artifact.files(run)))) for artifact, kind in tables]
    return sums, list(phrase_rows(corpus)), set(candidates(corpus).values_list("source", "source_frequency"))


def test_a_batch_rescores_only_the_terms_it_touches(sample_corpus):
    mine(sample_corpus)
    add_pairs(sample_corpus, LATER, "JP2")
    report = mine(sample_corpus)
    run = sample_corpus.runs.latest("pk")
    rescored = set(candidates(sample_corpus, run=run).values_list("source", flat=True))
    assert {"薄膜トランジスタ", "超伝導磁石"} <= rescored
    assert len(rescored) == run.terms_scored < 6
    assert (report["new_terms"], run.pairs_added) == (candidates(sample_corpus, first_run=run, rank=1).count(), 3)
    assert run.changes.filter(kind=Change.Kind.VALIDATED, source="超伝導磁石", target="超导磁体").exists()
    assert (
        PastCandidate.objects.get(target="薄膜晶体管").frequency + 1
        == candidates(sample_corpus).get(target="薄膜晶体管").frequency
    )


def test_withdrawing_a_batch_restores_everything_exactly(sample_corpus):
    mine(sample_corpus)
    before, scores, attestations = counts(sample_corpus), results(sample_corpus), Attestation.objects.count()
    later = add_pairs(sample_corpus, LATER + SAMPLE_PAIRS[:40], "JP2")
    mine(sample_corpus)
    assert counts(sample_corpus) != before
    later.delete()
    assert mine(sample_corpus)["no_longer_validated"] >= 1
    assert (counts(sample_corpus), results(sample_corpus), Attestation.objects.count()) == (
        before,
        scores,
        attestations,
    )


def test_withdrawing_part_of_a_chunk_leaves_no_trace_of_it(sample_corpus):
    later = add_pairs(sample_corpus, LATER, "JP2")
    mine(sample_corpus)
    later.delete()
    mine(sample_corpus)
    assert PastCandidate.objects.filter(target__contains="超导").exists()
    forget_removed_text(sample_corpus, set)
    bitext, _ = load_chunk(Chunk.objects.get().pk)
    assert len(bitext.pair_ids) == len(SAMPLE_PAIRS)
    assert "超伝導磁石" not in bitext.terms.forms
    for model in Candidate, PhrasePair, Change, PastCandidate:
        assert not model.objects.filter(target__contains="超导").exists()
    sample_corpus.documents.all().delete()
    mine(sample_corpus)
    words, phrases, terms = (
        one.file(sample_corpus.runs.latest("pk")) for one in (WORD_COUNTS, PHRASE_COUNTS, TERM_COUNTS)
    )
    assert not any(map(np.any, (phrases.counts, words.forward.words.counts, words.backward.jumps, terms.hashes)))
    assert not any(table.objects.exists() for table in (Candidate, PhrasePair, Chunk, Block))


def test_with_nothing_new_there_is_no_run(sample_corpus):
    mine(sample_corpus)
    assert mine(sample_corpus)["new_terms"] == 0
    assert sample_corpus.runs.count() == 1


def test_a_rebuild_equals_mining_everything_at_once(lexicon, sample_corpus):
    mine(sample_corpus)
    add_pairs(sample_corpus, LATER, "JP2")
    mine(sample_corpus)
    mine(sample_corpus, rebuild=True)
    whole = make_corpus(lexicon, "whole")
    add_pairs(whole, SAMPLE_PAIRS)
    add_pairs(whole, LATER, "JP2")
    mine(whole)
    assert (counts(sample_corpus), results(sample_corpus)) == (counts(whole), results(whole))


def test_another_method_rescores_the_same_links_and_is_kept(sample_corpus):
    mine(sample_corpus)
    wide, chunk = results(sample_corpus), Chunk.objects.get().pk
    mine(sample_corpus, method="paper")
    assert results(sample_corpus) != wide
    mine(sample_corpus)
    assert sample_corpus.runs.latest("pk").method == "paper"
    mine(sample_corpus, method="wide")
    assert (results(sample_corpus), Chunk.objects.get().pk) == (wide, chunk)


def test_many_chunks_count_as_one_does(lexicon, sample_corpus, monkeypatch):
    mine(sample_corpus)
    monkeypatch.setattr(planning, "CHUNK_CHARACTERS", 4000)
    cut = make_corpus(lexicon, "cut")
    add_pairs(cut, SAMPLE_PAIRS)
    mine(cut)
    assert Chunk.objects.filter(corpus=cut).count() > 2
    one, many = (
        set(candidates(c, rank=1, frequency__gt=4).values_list("source", "target", "frequency"))
        for c in (sample_corpus, cut)
    )
    assert len(one) > 20
    assert len(one & many) >= 0.9 * len(one)
    assert sum(row[-1] for row in phrase_rows(cut)) == PHRASE_COUNTS.file(cut.runs.get()).counts.sum()


@pytest.mark.parametrize("method", ["wide", "paper"])
def test_shares_and_threads_change_nothing(lexicon, monkeypatch, settings, method):
    def grown(name):
        corpus = make_corpus(lexicon, name)
        add_pairs(corpus, SAMPLE_PAIRS[:200], "JP1")
        mine(corpus, method=method)
        leaving = add_pairs(corpus, SAMPLE_PAIRS[200:300], "JP2")
        add_pairs(corpus, LATER, "JP3")
        mine(corpus)
        leaving.delete()
        mine(corpus)
        return corpus

    monkeypatch.setattr(planning, "CHUNK_CHARACTERS", 8000)
    settings.THREADS = 1
    whole = grown("whole")
    settings.THREADS = 3
    monkeypatch.setattr(pipeline, "PAIRS_PER_SHARE", 110)  # Two shares, then three, then two.
    monkeypatch.setattr(scoring, "TERMS_AT_A_TIME", 90)
    monkeypatch.setattr(pipeline, "_SMALL_SHARES", 3)
    split = grown("split")
    assert len(list(PHRASE_COUNTS.files(split.runs.latest("pk")))) == 2
    assert (counts(split), results(split)) == (counts(whole), results(whole))


def test_a_batch_reads_only_the_blocks_that_hold_its_terms(sample_corpus, monkeypatch):
    monkeypatch.setattr(stored_text, "SAMPLE_TOKENS", 1)
    add_pairs(sample_corpus, LATER[1:2], "JP2")
    mine(sample_corpus)
    chunk = Chunk.objects.get()
    bitext, _ = load_chunk(chunk.pk)
    needed = bitext.pairs_at(bitext.terms.firsts[bitext.terms.form_ids == bitext.terms.forms.index("超伝導磁石")]) // 64
    assert Block.objects.exclude(number__in=needed.tolist()).delete()[0] > 1
    add_pairs(sample_corpus, [("超伝導磁石30がある。", "有超导磁体30。")], "JP3")
    mine(sample_corpus)
    assert candidates(sample_corpus).get(source="超伝導磁石", target="超导磁体").frequency == 2


@pytest.fixture
def failed_job(sample_corpus, monkeypatch):
    """A second run that wrote everything, and failed before publishing it."""
    mine(sample_corpus)
    before = counts(sample_corpus), results(sample_corpus)
    add_pairs(sample_corpus, LATER, "JP2")
    job = start_mining(sample_corpus, actor=None)
    with monkeypatch.context() as patch:
        patch.setitem(REGISTRY, "mining.publish", replace(publishing.publish, function=_broken))
        with pytest.raises(UserError, match="disk"):
            run_to_end(job)
    assert Candidate.objects.filter(target="超导磁体").exists()
    assert (counts(sample_corpus), results(sample_corpus)) == before
    return job


def _broken(step, run_id):
    raise UserError("The disk is full.")


def test_a_failed_run_is_unseen_until_its_retry_publishes_it(sample_corpus, failed_job):
    retry_job(failed_job)
    run_to_end(failed_job)
    assert validated(sample_corpus, "超伝導磁石") == ["超导磁体"]


def test_a_later_run_discards_a_failed_one_whose_retry_then_does_nothing(sample_corpus, failed_job):
    mine(sample_corpus)
    after = counts(sample_corpus), results(sample_corpus)
    retry_job(failed_job)
    run_to_end(failed_job)
    assert (counts(sample_corpus), results(sample_corpus)) == after
    assert candidates(sample_corpus).get(source="超伝導磁石").frequency == 3
    assert Candidate.objects.count() == candidates(sample_corpus).count()


@pytest.mark.parametrize("step", ["mining.plan_chunks", "mining.gather"])
def test_a_run_that_an_earlier_release_began_starts_again(sample_corpus, monkeypatch, step):
    def stopped(*_, **__):
        raise UserError("The worker was stopped.")

    job = start_mining(sample_corpus, actor=None, method="paper")
    with monkeypatch.context() as patch:
        patch.setitem(REGISTRY, step, replace(registered(step), function=stopped))
        with pytest.raises(UserError, match="stopped"):
            run_to_end(job)
    begun = sample_corpus.runs.get()
    sample_corpus.runs.update(tokeniser_version=1)
    Chunk.objects.update(outline=b"another format")
    retry_job(job)
    run_to_end(job)
    run = sample_corpus.runs.get()
    assert (run.pk > begun.pk, run.method, run.published_at is not None) == (True, "paper", True)
    assert validated(sample_corpus, "薄膜トランジスタ") == ["薄膜晶体管"]


def test_only_the_latest_model_stays_in_the_storage_and_losing_it_means_a_rebuild(sample_corpus):
    mine(sample_corpus)
    add_pairs(sample_corpus, LATER, "JP2")
    mine(sample_corpus)
    run = sample_corpus.runs.latest("pk")
    assert default_storage.listdir(f"mining/{sample_corpus.pk}")[0] == [str(run.pk)]
    assert len(default_storage.listdir(folder_of(run))[1]) == len(LASTING)
    default_storage.delete(run.files.get(name=PHRASE_COUNTS.name).path)
    mine(sample_corpus)
    assert sample_corpus.runs.latest("pk").rebuild
    assert validated(sample_corpus, "超伝導磁石") == ["超导磁体"]


def test_the_stop_list_takes_a_term_out_and_lets_it_back(lexicon, sample_corpus):
    mine(sample_corpus)
    for stop_list, expected in ("薄膜ﾄﾗﾝｼﾞｽﾀ", []), ("", ["薄膜晶体管"]):
        lexicon.stop_list = stop_list
        lexicon.save()
        mine(sample_corpus)
        assert validated(sample_corpus, "薄膜トランジスタ") == expected


def test_a_new_entry_becomes_one_span_in_text_that_was_mined_before(lexicon, sample_corpus):
    add_pairs(sample_corpus, [(f"{n}個のてこの原理を用いる。", f"使用{n}个杠杆原理。") for n in range(3)], "JP2")
    mine(sample_corpus)
    assert not candidates(sample_corpus, source="てこの原理").exists()
    deciding.accept(lexicon, deciding.Pair("ja", "zh", "てこの原理", "杠杆原理"), actor=None)
    mine(sample_corpus)
    assert candidates(sample_corpus, source="てこの原理")[0].source_frequency == 3
    assert not candidates(sample_corpus, source="原理").exists()


def _sentences(target, numbers):
    return [(f"{n}個の超伝導磁石20を冷却する。", f"冷却{n}个{target}20。") for n in numbers]


@pytest.fixture
def settled(sample_corpus):
    """A term in 29 sentences, whose scores stand until it has 36."""
    add_pairs(sample_corpus, _sentences("超导磁体", range(29)), "JP2")
    mine(sample_corpus)
    return candidates(sample_corpus).get(source="超伝導磁石")


def test_a_frequent_term_gets_new_counts_at_once_and_new_scores_when_it_has_grown(sample_corpus, settled):
    later = add_pairs(sample_corpus, _sentences("超导磁体", range(29, 32)), "JP3")
    mine(sample_corpus)
    counted = candidates(sample_corpus).get(source="超伝導磁石")
    assert (counted.frequency, counted.source_frequency, counted.share) == (32, 32, 1)
    assert (counted.features, counted.first_run) == (settled.features, settled.first_run)
    attested = Attestation.objects.current().filter(pair_hash=settled.pair_hash)
    assert (attested.count(), attested.get(document=later).count) == (2, 3)
    add_pairs(sample_corpus, _sentences("超导磁体", range(32, 36)), "JP4")
    mine(sample_corpus)
    scored = candidates(sample_corpus).get(source="超伝導磁石")
    assert scored.features != settled.features
    assert scored.frequency == sum(attested.values_list("count", flat=True)) == 36


def test_a_new_translation_of_a_frequent_term_is_found_at_once(sample_corpus, settled):
    add_pairs(sample_corpus, _sentences("超导磁铁", range(29, 32)), "JP3")
    mine(sample_corpus)
    assert candidates(sample_corpus).get(source="超伝導磁石", target="超导磁铁").frequency == 3


def test_a_failed_run_leaves_no_counts_behind(sample_corpus, settled, monkeypatch):
    add_pairs(sample_corpus, _sentences("超导磁体", range(29, 32)), "JP3")
    attested = Attestation.objects.current().filter(pair_hash=settled.pair_hash).values_list("count", flat=True)
    with monkeypatch.context() as patch:
        patch.setitem(REGISTRY, "mining.publish", replace(publishing.publish, function=_broken))
        with pytest.raises(UserError, match="disk"):
            mine(sample_corpus)
    assert sum(attested.all()) == 29
    mine(sample_corpus)
    assert sum(attested.all()) == candidates(sample_corpus).get(source="超伝導磁石").frequency == 32


def test_counts_after_small_batches_equal_those_of_one_run(lexicon, sample_corpus, monkeypatch):
    monkeypatch.setattr(affected_terms, "SETTLED_FREQUENCY", 5)
    mine(sample_corpus)
    batched, first = make_corpus(lexicon, "batched"), len(SAMPLE_PAIRS) - 30
    for start, end in (0, first), (first, first + 15), (first + 15, None):
        add_pairs(batched, SAMPLE_PAIRS[start:end], f"JP{start}")
        mine(batched)
    one, many = (
        {row.pair_hash: (row.frequency, row.source_frequency) for row in candidates(corpus, source_frequency__gte=5)}
        for corpus in (sample_corpus, batched)
    )
    shared = one.keys() & many.keys()
    assert len(shared) > 0.9 * len(one) > 10
    assert [one[pair] for pair in shared] == [many[pair] for pair in shared]


def test_the_page_of_a_finished_job_leads_to_its_new_terms(sample_corpus, client, reviewer):
    mine(sample_corpus)
    run = sample_corpus.runs.get()
    client.force_login(reviewer)
    assert f"/l/acme/queue/?run={run.pk}" in client.get(run.job.get_absolute_url()).text
