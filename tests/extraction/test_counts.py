from collections import Counter

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from extraction.counts import PairCounts, ranks_in_groups
from extraction.hashing import hash_strings, positions_in
from extraction.packing import pack, unpack
from extraction.phrases import Phrases

pairs = st.lists(st.tuples(st.integers(-3, 3), st.integers(-3, 3)))
any_hashes = st.lists(st.integers(-(2**63), 2**63 - 1) | st.integers(0, 40))


def tally(rows):
    return PairCounts.tally(*np.array(rows, np.int64).reshape(-1, 2).T.copy())


def test_hashes_never_change_because_they_are_stored():
    assert hash_strings(["", "電極", "𠮷"]).tolist() == [0, -5799293642827671099, 3079598895091635127]


@given(any_hashes, any_hashes)
def test_the_index_finds_first_positions_as_a_list_does(held, asked):
    found = positions_in(np.array(held, np.int64), np.array(asked + held, np.int64))
    assert found.tolist() == [held.index(value) if value in held else -1 for value in asked + held]


@given(pairs)
def test_a_tally_is_a_counter(rows):
    counts = tally(rows)
    assert dict(zip(zip(counts.sources, counts.targets, strict=True), counts.counts, strict=True)) == Counter(rows)


@given(pairs, pairs)
def test_adding_and_subtracting_leaves_the_same_bytes(first, second):
    both = PairCounts.total([tally(second), tally(first)])
    assert pack(PairCounts.total([both, tally(second).negated()])) == pack(tally(first))


def test_ranks_start_again_in_each_group():
    assert ranks_in_groups(np.array([7, 7, 7, 2, 9, 9])).tolist() == [0, 1, 2, 0, 0, 1]


def test_nested_dataclasses_with_strings_come_back_whole():
    restored = unpack(Phrases, pack(Phrases(tally([(1, 2), (1, 2)]), ['a\n"𠮷"'], [""])))
    assert (restored.counts.counts.tolist(), restored.sources, restored.targets) == ([2], ['a\n"𠮷"'], [""])
