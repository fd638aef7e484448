import itertools
import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks import sentence_alignment as benchmark
from extraction.sentence_alignment import WordTranslations, align_documents, learn_translations
from extraction.sentence_alignment.band import _band
from extraction.sentence_alignment.lattice import FIRST_PRIORS, SHAPES, TWO_SIDED, bead_probabilities


def invented(count, seed=0, signs=True):
    """Sentences of two languages that share nothing but reference signs. Word n of one is word n of the other."""
    chance = random.Random(seed)
    spell = [
        random.Random(1).sample(list(map("".join, itertools.product(a, repeat=4))), 400) for a in ("abdgil", "mnorsu")
    ]
    pairs = []
    for _ in range(count):
        words = chance.choices(range(400), [1 / (rank + 5) for rank in range(400)], k=chance.randint(6, 24))
        sign = f" ({chance.randint(10, 400)})" if signs else ""
        pairs.append([" ".join(language[word] for word in words) + sign + "." for language in spell])
    return [list(side) for side in zip(*pairs, strict=True)]


def beads(source, target, known=None):
    (alignment,) = align_documents([[(source, target)]], known)
    return [(list(bead.source), list(bead.target)) for bead in alignment.sections[0] if bead.is_good]


def test_merged_split_and_dropped_sentences_are_found():
    source, target = invented(60)
    source[10:12] = [" ".join(source[10:12])]
    target[30:32] = [" ".join(target[30:32])]
    del target[45]
    found = beads(source, target)
    assert ([10], [10, 11]) in found
    assert ([29, 30], [30]) in found
    assert 45 not in [n for sources, _ in found for n in sources]
    assert len(found) == 57


def test_passages_that_moved_are_aligned_where_they_went():
    source, target = invented(300)
    order = [*range(200, 300), *range(100, 200), *range(100)]
    assert beads(source, [target[n] for n in order]) == [([n], [order.index(n)]) for n in range(300)]


def test_a_long_passage_that_only_one_member_has_stays_unmatched():
    source, target = invented(200)
    added = invented(400, seed=5)[1]
    found = beads(source, target[:100] + added + target[100:])
    assert found == [([n], [n + 400 * (n >= 100)]) for n in range(200)]


def test_an_amended_claim_is_no_good_pair_and_its_neighbours_are():
    source, target = invented(40)
    target[20] = " ".join([target[20], *invented(3, seed=7)[1]])
    assert beads(source, target) == [([n], [n]) for n in range(40) if n != 20]


def test_a_member_that_is_no_translation_gives_no_pairs():
    source, target = invented(80)
    true, false = align_documents([[(source, target)], [(invented(80, seed=2)[0], invented(80, seed=3)[1])]])
    assert true.is_translation and true.score > 0.9
    assert not false.is_translation and false.sections == [[]]


def test_the_corpus_so_far_aligns_what_lengths_cannot():
    known = learn_translations(zip(*invented(1500, seed=4, signs=False), strict=True))
    source, target = invented(9, signs=False)
    target = target[4:] + target[:4]
    swapped = [([n], [(n - 4) % 9]) for n in range(9)]
    assert beads(source, target) != swapped
    assert beads(source, target, WordTranslations.from_bytes(known.to_bytes())) == swapped


def test_kanji_meet_hanzi_and_an_offices_heading_joins_no_sentence():
    source = [
        "電極１２を基板１１の上に形成する。",
        "次に、絶縁膜１３を洗浄して乾燥させる。",
        "図２は発光装置の断面図である。",
    ]
    target = ["在基板11上形成电极12。", "接着，清洗并干燥绝缘膜13。", "具体实施方式", "图2是发光装置的剖面图。"]
    assert beads(source, target) == [([0], [0]), ([1], [1]), ([2], [3])]


def test_sections_are_aligned_apart_and_may_be_missing():
    source, target = invented(20)
    (alignment,) = align_documents([[(source[:5], []), (source[5:], target[5:]), ([], [])]], learn_translations([]))
    assert [len(section) for section in alignment.sections] == [0, 15, 0]
    assert alignment.sections[1][0].source == range(1)


@settings(max_examples=30)
@given(
    st.lists(st.lists(st.tuples(*[st.lists(st.text("ab1 電。", max_size=8), max_size=5)] * 2), max_size=2), max_size=2)
)
def test_any_text_gives_beads_that_never_overlap(documents):
    for document, alignment in zip(documents, align_documents(documents), strict=True):
        assert 0 <= alignment.score <= 1
        for (source, target), found in zip(document, alignment.sections, strict=True):
            for sentences, side in ((source, [b.source for b in found]), (target, [b.target for b in found])):
                used = list(itertools.chain(*side))
                assert len(used) == len(set(used)) and set(used) <= set(range(len(sentences)))
            assert all(0 <= bead.score <= 1 for bead in found)


def test_the_lattice_agrees_with_adding_up_every_path():
    evidence = np.random.default_rng(0).normal(0, 2, (4, 3, TWO_SIDED)).astype(np.float32)

    def paths(row, column, in_stretch):
        if in_stretch:
            yield from ((0.3 * weight, used) for weight, used in paths(row, column, False))
        elif (row, column) == (3, 2):
            yield 1.0, []
        for shape, (a, b) in enumerate(SHAPES):
            end = row + a, column + b
            if end[0] > 3 or end[1] > 2:
                continue
            if shape >= TWO_SIDED:
                yield from (((0.33 if in_stretch else 0.004) * weight, used) for weight, used in paths(*end, True))
            if not in_stretch:
                step = FIRST_PRIORS[shape] * (np.exp(evidence[*end, shape]) if shape < TWO_SIDED else 1)
                yield from ((step * weight, [(*end, shape), *used]) for weight, used in paths(*end, False))

    expected, every = np.zeros((4, 3, len(SHAPES))), list(paths(0, 0, False))
    for weight, used in every:
        for bead in used:
            expected[bead] += weight / sum(weight for weight, _ in every)
    found = bead_probabilities(_band(np.zeros(4, int), np.full(4, 3)), evidence.reshape(12, -1), FIRST_PRIORS)
    assert found.reshape(evidence.shape) == pytest.approx(expected[..., :TWO_SIDED], abs=1e-4)


@pytest.mark.parametrize("name", benchmark.TARGETS)
def test_real_documents_reach_the_target(shared, name):
    sections, gold = benchmark.gold_set(name)
    assert benchmark.f1(benchmark.beads_of(benchmark.together(sections)), gold) >= benchmark.TARGETS[name]
