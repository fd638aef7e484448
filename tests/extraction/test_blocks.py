"""Chunks in blocks, their index, and tables in shares."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from extraction.arrays.shares import Share, rows_by_share
from extraction.blocks import BLOCK_PAIRS, cut_into_blocks, joined_up_to, read_pairs
from extraction.candidates.evidence.presence import Presence, without_the_term
from extraction.candidates.occurrences import TermFinder, TermIndex
from extraction.candidates.terms import TermCounts, Terms
from extraction.chunks import Segment, analyse, keep_pairs
from extraction.word_alignment.aligner import align
from extraction.word_alignment.model import AlignerCounts
from tests.mining.mining import SAMPLE_PAIRS


def aligned(pairs, first_id=0):
    bitext = analyse([Segment(n, *pair, n // 7) for n, pair in enumerate(pairs, first_id)], "ja", "zh")
    nothing = AlignerCounts.total([])
    return bitext, align(bitext.source, bitext.target, alike=bitext.alike, others=nothing, sweeps=4, seed=0)


@pytest.fixture(scope="module")
def chunk():
    return aligned([*SAMPLE_PAIRS[:150], ("。", "。")])


def content(bitext, links):
    columns = [bitext.pair_ids, bitext.documents, links.of_source, links.of_target]
    for side in bitext.source, bitext.target:
        columns += [side.hashes[side.ids], side.offsets, side.flags, side.starts, side.ends]
    columns += [bitext.term_hashes[bitext.terms.form_ids], bitext.terms.firsts, bitext.terms.lasts]
    return [column.tolist() for column in columns]


@given(st.sets(st.integers(0, 150), min_size=1), st.integers(0, 150))
def test_pairs_come_back_from_their_blocks_alone_and_join_up(chunk, places, cut):
    (outline, blocks), places = cut_into_blocks(*chunk), np.array(sorted(places))
    halves = [half for half in (places[places < cut], places[places >= cut]) if len(half)]
    read = [read_pairs(outline, half, [(n, blocks[n]) for n in np.unique(half // BLOCK_PAIRS)]) for half in halves]
    [joined] = joined_up_to(read, 10**6)
    assert content(*joined) == content(*keep_pairs(*chunk, np.isin(np.arange(151), places)))
    assert len(list(joined_up_to(read, 1))) == len(halves)


def test_a_missing_block_is_noticed(chunk):
    outline, blocks = cut_into_blocks(*chunk)
    with pytest.raises(LookupError):
        read_pairs(outline, np.array([0, 70]), [(0, blocks[0])])


def test_the_index_finds_the_pairs_of_each_term_also_inside_longer_ones(chunk):
    bitext, _ = chunk
    terms, index = Terms.among(TermCounts.of(bitext)).sought(), TermIndex.of(bitext)
    occurrences = TermFinder(terms.hashes, terms.phrases).occurrences(bitext)
    assert len(occurrences) > len(bitext.terms.firsts)
    for term in range(len(terms.hashes)):
        assert index.pairs_with(terms.at([term])).tolist() == sorted(set(occurrences[occurrences[:, 0] == term, 1]))
    assert not index.holds(np.array([1]), np.array([2])).any()


def test_counts_for_a_text_give_the_links_that_all_the_counts_do(chunk):
    counts, (text, _) = AlignerCounts.of(chunk[0].source, chunk[0].target, chunk[1]), aligned(SAMPLE_PAIRS[150:170])
    needed = AlignerCounts.for_text(counts.split(3), text.source, text.target)
    assert len(needed.forward.words.counts) < len(counts.forward.words.counts) / 2
    few, every = (
        align(text.source, text.target, alike=text.alike, others=others, sweeps=12, seed=0, threads=threads)
        for others, threads in ((needed, 2), (counts, 1))
    )
    assert content(text, few) == content(text, every)


@given(st.lists(st.integers(-(2**63), 2**63 - 1)), st.integers(1, 300), st.integers(1, 300))
def test_each_hash_has_one_share_whose_bounds_hold_it(values, of, other):
    edges = [edge for number in (0, of // 2, of - 1) for edge in Share(number, of).bounds()]
    hashes = np.array(values + edges, np.int64)
    shares = rows_by_share(hashes, of)
    assert sorted(np.concatenate(shares)) == list(range(len(hashes)))
    for number, rows in enumerate(shares):
        low, high = Share(number, of).bounds()
        assert rows.tolist() == np.flatnonzero((hashes >= low) & (hashes <= high)).tolist()
        held = [Share(one, other).holds(hashes[rows]) for one in Share(number, of).overlapping(other)]
        assert np.any(held, axis=0).all()


def test_a_targets_frequency_is_exact_in_a_small_corpus_and_scaled_up_in_a_large_one():
    sample = Presence(np.array([3, 4, 103]), np.array([3, 3, 3]), None)
    assert without_the_term(sample, 1).tolist() == [0, 1, 100]
    assert without_the_term(sample, 10).tolist() == [0, 1, 991]
