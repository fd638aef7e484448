import random
import re
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from extraction.arrays.counts import PairCounts
from extraction.arrays.hashing import hash_strings
from extraction.word_alignment import sampler
from extraction.word_alignment.aligner import _Direction, align
from extraction.word_alignment.cognates import alike_words
from extraction.word_alignment.links import DirectedLinks, Words, symmetrise
from extraction.word_alignment.lists import match_items
from extraction.word_alignment.model import AlignerCounts
from extraction.word_alignment.plain_text import align_words


def reversed_language(count, seed=1):
    """Word `sN` translates as `tN`, in the opposite order."""
    rng = random.Random(seed)
    sentences = [rng.sample(range(30), rng.randint(2, 7)) for _ in range(count)]
    return [" ".join(f"s{n}" for n in s) for s in sentences], [" ".join(f"t{n}" for n in s[::-1]) for s in sentences]


def words(sentences):
    vocabulary = {}
    ids = [vocabulary.setdefault(word, len(vocabulary)) for sentence in sentences for word in sentence.split()]
    offsets = np.cumsum([0, *(len(sentence.split()) for sentence in sentences)])
    return Words(hash_strings(list(vocabulary)), np.array(ids, np.int32), offsets)


def aligned(sources, targets, others=None, seed=0):
    source, target = words(sources), words(targets)
    others = others or AlignerCounts.total([])
    links = align(source, target, alike=PairCounts.empty(), others=others, sweeps=40, seed=seed)
    return links, AlignerCounts.of(source, target, links)


def test_it_learns_words_and_their_order_from_nothing():
    sources, targets = reversed_language(200)
    for source, links in zip(sources, align_words(sources, targets), strict=True):
        length = len(source.split())
        assert links == [(place, length - 1 - place) for place in range(length)]


def test_one_word_can_have_two_links():
    sources, targets = reversed_language(300)
    doubled = [re.sub(r"t(\d*[02468])\b", r"x\1 y\1", text) for text in [*targets, "t4 t3"]]
    assert list(align_words([*sources, "s3 s4"], doubled))[-1] == [(0, 2), (1, 0), (1, 1)]


def _links_between(source, target, known):
    """Each word to the first that translates it."""
    ours, theirs = source.split(), target.split()
    of_source = [next((n for n, other in enumerate(theirs) if (word, other) in known), -1) for word in ours]
    of_target = [next((n for n, word in enumerate(ours) if (word, other) in known), -1) for other in theirs]
    return DirectedLinks(np.array(of_source, np.int16), np.array(of_target, np.int16))


def test_unknown_items_between_known_ones_are_matched_in_order():
    source, target = "so , a , x , y y , b", "A 、 X 、 Y 、 B"
    links = _links_between(source, target, {("a", "A"), ("b", "B")})
    source_items, target_items = match_items(words([source]), words([target]), links)
    assert (source_items.tolist(), target_items.tolist()) == ([0, 0, 0, 0, 2, 0, 3, 3, 0, 0], [0, 0, 2, 0, 3, 0, 0])


@pytest.mark.parametrize("target", ["B 、 X 、 A", "A X B", "P 、 Q 、 R"])
def test_items_are_not_matched_without_support_for_their_order(target):
    links = _links_between("a , x , b", target, {("a", "A"), ("b", "B")})
    assert set(np.concatenate(match_items(words(["a , x , b"]), words([target]), links))) == {sampler.NO_LIST}


def test_an_empty_side_has_no_links_and_keeps_its_line():
    assert list(align_words(["a b", "", "a", "b"], ["a b", "a", "", "b"])) == [[(0, 0), (1, 1)], [], [], [(0, 0)]]


def test_the_seed_alone_decides_what_the_text_leaves_open():
    text = ["a b c d e f g"], ["p q r s t u v"]
    results = [aligned(*text, seed=seed)[0].of_target.tolist() for seed in (1, 1, 2, 3)]
    assert results[0] == results[1]
    assert results[0] not in results[2:]


def test_a_single_new_pair_is_aligned_by_the_stored_counts():
    _, stored = aligned(*reversed_language(200))
    assert aligned(["s1 s2 s3 s4"], ["t4 t3 t2 t1"], stored)[0].of_target.tolist() == [3, 2, 1, 0]


def test_going_over_links_again_counts_them_once():
    sources, targets = reversed_language(50)
    links, own = aligned(sources, targets)
    again = _Direction(words(sources), words(targets), own.forward, PairCounts.empty(), 0, links.of_target)
    assert again.totals.sum() == len(links.of_target)
    assert not again.other_jumps.any()
    assert not again.other_fertilities.any()


def test_words_look_alike_through_their_han_characters():
    alike = alike_words(["電極", "usb", "を"], ["电", "usb", "的"])
    expected = zip(hash_strings(["電極", "usb"]), hash_strings(["电", "usb"]), strict=True)
    assert set(zip(alike.sources, alike.targets, strict=True)) == set(expected)


@pytest.mark.parametrize("ordered", [True, False])
def test_a_link_is_drawn_with_the_probability_that_the_model_gives_it(ordered):
    outside, totals, odds = np.array([3.0, 1.0, 2.0]), np.array([10.0, 4.0, 20.0]), np.array([0.5, 2.0])
    jumps, agreement = np.linspace(0.1, 0.9, 9, dtype=np.float32), np.ones(13, np.float32)
    agreement[4] = 3
    offsets = np.array([0, 1])
    visits = sampler.arrange_visits(np.zeros(1, np.int32), offsets, offsets * 2, offsets)
    layout = sampler.Layout(
        np.array([0, 1], np.uint32), offsets * 2, offsets, offsets, visits, np.full(2, -1, np.int16)
    )
    background = sampler.Background(np.array([0, 3]), np.arange(3, dtype=np.int32), outside.astype(np.float32))
    odds_table, opposite = np.repeat(odds[:, None], 9, axis=1).astype(np.float32), np.array([8, 0], np.int16)
    drawn, given = Counter(), jumps if ordered else jumps[:0]
    for seed in range(6000):
        word = seed % 3  # The link that it had makes no difference.
        links, linked, held = np.array([[0, 1, -1][word]], np.int16), np.array([word], np.uint32), np.eye(3)[word]
        state = held[:2].astype(np.int16), totals + held
        sampler.sweep(layout, background, links, linked, opposite, *state, odds_table, given, agreement, 0.1, 0.2, seed)
        drawn[links[0]] += 1

    lexical = (outside + 0.1) / totals
    weights = [lexical[i] * odds[i] * jumps[4 + i + 1] * jumps[4 + 2 - i] * (3 if i == 1 else 1) for i in (0, 1)]
    weights.append(0.2 * lexical[2] * jumps[4 + 3])
    if not ordered:
        weights = lexical * [*odds, 0.2]
    assert [drawn[link] / 6000 for link in (0, 1, -1)] == pytest.approx(np.array(weights) / sum(weights), abs=0.012)


def test_a_link_needs_half_of_the_votes():
    assert sampler.commonest_links(np.asfortranarray([[1, 1], [1, 2], [2, 3]], np.int16)).tolist() == [1, -1]


def plain_symmetrise(of_source, of_target):
    forward = [(i, j) for j, i in enumerate(of_target) if i >= 0]
    backward = [(i, j) for i, j in enumerate(of_source) if j >= 0]
    union, kept = list(dict.fromkeys(forward + backward)), set(forward) & set(backward)

    def unlinked(i, j):
        return all(i != a for a, _ in kept) + all(j != b for _, b in kept)

    size = None
    while size != len(kept):
        size = len(kept)
        for i, j in union:
            distances = [abs(i - a) + abs(j - b) for a, b in kept if max(abs(i - a), abs(j - b)) == 1]
            if distances and unlinked(i, j) >= min(distances):
                kept.add((i, j))
    for i, j in union:
        if unlinked(i, j) == 2:
            kept.add((i, j))
    return sorted(kept)


@given(st.lists(st.integers(-1, 5), min_size=5, max_size=5), st.lists(st.integers(-1, 4), min_size=6, max_size=6))
def test_symmetrising_equals_its_plain_version(of_source, of_target):
    links = DirectedLinks(np.array(of_source, np.int16), np.array(of_target, np.int16))
    found = symmetrise(links, np.array([0, 5]), np.array([0, 6]))
    assert sorted(zip(found.sources, found.targets, strict=True)) == plain_symmetrise(of_source, of_target)
