import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import LCSseq
from scipy.sparse import csr_array

from clustering import vectors
from clustering.direct import direct
from clustering.documents import ClusteringError, Document
from clustering.measures import cross_f, f_measure
from clustering.methods import cluster
from clustering.options import Options
from clustering.paper import word_pairs
from clustering.paper.star import star
from clustering.paper.word_pairs import orthographic_pairs, pair_vectors
from clustering.vectors import unit_rows

NEWS = [
    Document("es", "el presidente obama congreso elecciones"),
    Document("en", "the president obama congress voters voters"),
    Document("es", "messi barcelona partido"),
    Document("en", "messi barcelona striker"),
    Document("en", "weather"),
]


def spelled_alike(first, second, alpha):
    return {(first[a], second[b]): likeness for a, b, likeness in orthographic_pairs(first, second, alpha).tolist()}


def test_australiano_and_australien_are_nine_elevenths_alike():
    assert spelled_alike(["australiano"], ["australien"], 0.8) == {("australiano", "australien"): 9 / 11}
    assert spelled_alike(["australiano"], ["australien"], 0.82) == {}


def test_a_pair_exactly_at_alpha_is_kept():
    assert list(spelled_alike(["abcdefghij"], ["abcdefgxyz"], 0.7).values()) == [0.7]


def test_a_word_keeps_only_its_best_partners_and_all_of_them():
    assert list(spelled_alike(["presidente"], ["president", "presidential"], 0.6)) == [("presidente", "president")]
    assert len(spelled_alike(["presidente"], ["president", "presidenta"], 0.6)) == 2


@given(*[st.lists(st.text("abc", min_size=1, max_size=6), unique=True, max_size=8)] * 2, st.integers(5, 10))
def test_the_search_agrees_with_comparing_every_word_with_every_other(first, second, tenths):
    likeness = {(a, b): LCSseq.similarity(a, b) / max(len(a), len(b)) for a in first for b in second}
    expected = {
        (a, b): value
        for (a, b), value in likeness.items()
        if value >= tenths / 10 - 1e-9 and not any(v > value for (x, y), v in likeness.items() if x == a or y == b)
    }
    assert spelled_alike(first, second, tenths / 10) == expected


def test_elecciones_and_voters_are_a_thematic_pair_even_at_a_beta_of_one(monkeypatch):
    monkeypatch.setattr(vectors, "_BLOCK_CELLS", 10)
    thematic = {(pair.first, pair.second): pair.thematic for pair in pair_vectors(NEWS, 0.7, 1)[1]}
    assert thematic["voters", "elecciones"] is True
    assert thematic["president", "presidente"] is False
    assert ("voters", "partido") not in thematic
    assert not {"el", "the"} & {word for pair in thematic for word in pair}


def test_rare_words_can_be_kept_out_of_thematic_pairs():
    assert not any(pair.thematic for pair in pair_vectors(NEWS, 0.7, 0.9, min_documents=2)[1])


def test_the_weight_is_the_papers_with_documents_counted_in_the_idf():
    weights, pairs = pair_vectors(NEWS, 0.7, 0.9)
    column = [pair[:2] for pair in pairs].index(("voters", "elecciones"))
    assert weights.toarray()[:, column] == pytest.approx(np.array([1 / 5, 2 / 6, 0, 0, 0]) * math.log(5 / 2))


@pytest.mark.parametrize("options", [Options("direct", 2), Options("star")])
def test_topics_form_across_languages_and_a_document_with_no_features_is_unassigned(options):
    found = cluster(NEWS, options).clusters
    assert sorted(sorted(member.document for member in members) for members in found) == [[0, 1], [2, 3]]


def test_direct_ends_where_no_single_move_raises_the_criterion():
    points = unit_rows(csr_array(np.random.default_rng(0).random((30, 8)) ** 4))
    labels = direct(points, 4)

    def criterion(labels):
        return sum(np.linalg.norm(points.toarray()[labels == n].sum(axis=0)) for n in range(4))

    moves = [np.where(np.arange(30) == row, target, labels) for row in range(30) for target in range(4)]
    assert max(map(criterion, moves)) == pytest.approx(criterion(labels))


def test_stars_overlap_and_the_earlier_of_two_equal_centres_goes_first():
    angles = np.radians([0, 40, 80, 120, 160])
    found = star(csr_array(np.column_stack([np.cos(angles), np.sin(angles)])), 0.7)
    assert [members.tolist() for members in found] == [[0, 1, 2], [2, 3, 4]]


def test_f_rewards_sorting_by_language_and_cross_f_does_not():
    topics, languages = ["a", "a", "b", "b"], ["en", "es", "en", "es"]
    assert f_measure([[0], [1], [2], [3]], topics) == pytest.approx(2 / 3)
    assert cross_f([[0], [1], [2], [3]], topics, languages) == 0
    assert f_measure([[0, 1], [2, 3]], topics) == cross_f([[0, 1], [2, 3]], topics, languages) == 1


def test_one_language_and_too_many_pairs_are_refused_with_a_remedy(monkeypatch):
    with pytest.raises(ClusteringError, match=r"exactly two languages.*graph method"):
        cluster(NEWS[3:], Options("star"))
    monkeypatch.setattr(word_pairs, "MOST_PAIRS", 10)
    with pytest.raises(ClusteringError, match="Raise beta"):
        cluster(NEWS, Options("star"))
