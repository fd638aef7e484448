from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.support.moses import compare_with_moses
from extraction.arrays.counts import PairCounts
from extraction.arrays.hashing import build_index, extend, hash_strings
from extraction.candidates.evidence.measures import composition
from extraction.chunks import Segment, analyse, link
from extraction.phrases import consistent_spans, extract_phrases, phrase_hash, phrase_table
from extraction.word_alignment.links import DirectedLinks, SymmetricLinks


def plain_spans(links, source_length, target_length):
    return {
        (a, b, c, d)
        for a, b in combinations(range(source_length + 1), 2)
        for c, d in combinations(range(target_length + 1), 2)
        if d - c <= 15 and any(a <= i < b for i, _ in links) and all((a <= i < b) == (c <= j < d) for i, j in links)
    }


@given(st.sets(st.tuples(st.integers(0, 4), st.integers(0, 17)), max_size=8))
def test_extraction_equals_the_definition_of_a_consistent_phrase(links):
    places = np.array(sorted(links), np.int16).reshape(-1, 2)
    offsets = np.array([0, 5]), np.array([0, 18])
    extents = SymmetricLinks(places[:, 0].copy(), places[:, 1].copy(), np.array([0, len(links)])).extents(*offsets)
    spans = consistent_spans(*extents, *offsets, np.full(5, 5))
    assert sorted(map(tuple, spans[:, 1:].tolist())) == sorted(plain_spans(links, 5, 18))


def test_it_reproduces_the_table_of_moses(shared):
    rows, differing = compare_with_moses(shared / "data" / "moses")
    assert rows > 50_000
    assert differing == 0


def test_only_phrases_inside_terms_are_kept_and_they_are_shown_as_written():
    source, target = "駆動回路を作る", "制造驱动电路"
    bitext = analyse([Segment(1, source, target)], "ja", "zh")
    links = DirectedLinks(np.array([2, 4, -1, 0], np.int16), np.array([3, 3, 0, 0, 1, 1], np.int16))
    phrases = extract_phrases(bitext, link(bitext, links), [source], [target])
    assert set(zip(phrases.sources, phrases.targets, strict=True)) == {
        ("駆動", "驱动"),
        ("回路", "电路"),
        ("駆動回路", "驱动电路"),
    }


def test_probabilities_are_by_source_and_ties_share_a_rank():
    counts = PairCounts.tally(np.array([1, 1, 1, 1, 2, 3]), np.array([7, 8, 9, 6, 7, 7]), np.array([5, 2, 2, 1, 3, 4]))
    table = phrase_table([counts], np.array([1, 2]))
    order = np.argsort(table.probabilities)
    assert table.probabilities[order].tolist() == pytest.approx([0.1, 0.2, 0.2, 0.5, 1])
    assert table.ranks[order].tolist() == [4, 2, 2, 1, 1]
    assert table.keys[order[-1]] == extend(2, 7)


def composed(source, target, table):
    def hashed(text):
        return phrase_hash(hash_strings(list(text)), 0, len(text))

    index = build_index(np.array([extend(hashed(s), hashed(t)) for s, t in table]))
    return composition(
        hash_strings(list(source)),
        hash_strings(list(target)),
        index,
        np.array(list(table.values()), np.float32),
        np.ones((16, 16)),
    )


def test_composition_sums_over_cuts_and_leaves_out_the_whole_term():
    table = {("a", "x"): 0.5, ("b", "yz"): 0.4, ("a", "xy"): 0.1, ("b", "z"): 0.3, ("ab", "xyz"): 1.0}
    assert composed("ab", "xyz", table) == pytest.approx(0.5 * 0.4 + 0.1 * 0.3)


def test_composition_ignores_unlikely_parts():
    assert composed("ab", "xy", {("a", "x"): 0.004, ("b", "y"): 1.0}) == 0
