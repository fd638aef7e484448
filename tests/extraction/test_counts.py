from collections import Counter

import numpy as np
import pytest
import zstandard
from hypothesis import given
from hypothesis import strategies as st

from extraction.arrays.counts import PairCounts, ranks_in_groups
from extraction.arrays.hashing import hash_strings, positions_in
from extraction.arrays.packing import pack, unpack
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


@given(st.lists(st.text('\\", []\n\0a𠮷')))
def test_strings_decoded_one_by_one_are_those_decoded_together(texts):
    restored = unpack(Phrases, pack(Phrases(tally([]), texts, [])), lazily=True).sources
    assert (len(restored), list(restored), restored[1::2]) == (len(texts), texts, texts[1::2])


@pytest.mark.parametrize("counts", [np.zeros((0, 2)), np.arange(300_000), np.eye(3, 2, 1, order="F"), np.array(7)])
def test_arrays_of_any_shape_come_back_writable(counts):
    restored = unpack(PairCounts, pack(PairCounts(counts, counts.astype(np.int16), counts)))
    assert np.array_equal(restored.counts, counts)
    assert (restored.targets.dtype, restored.targets.flags.writeable) == (np.int16, True)


def test_a_changed_byte_is_noticed():
    hashes = hash_strings([str(n) for n in range(50_000)])
    packed = bytearray(pack(PairCounts(hashes, ~hashes, hashes * 3)))
    packed[len(packed) // 2] ^= 1
    with pytest.raises(zstandard.ZstdError, match="checksum"):
        unpack(PairCounts, bytes(packed))


def test_what_was_unpacked_lazily_packs_to_the_same_bytes():
    packed = pack(Phrases(tally([(1, 2)]), ['a\n"𠮷"'], ["電極"]))
    assert pack(unpack(Phrases, packed, lazily=True)) == packed
