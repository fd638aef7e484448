"""Words of two languages that look alike, which the word aligner takes as a hint."""

from collections.abc import Sequence

import numpy as np

from extraction.arrays.counts import PairCounts
from extraction.arrays.hashing import hash_strings
from extraction.languages import fold_han

_WORTH_IN_LINKS = 2


def alike_words(source_words: Sequence[str], target_words: Sequence[str]) -> PairCounts:
    """Words spelt the same, and a word with each of its Han characters that the other side has as a token."""
    sources, targets = [fold_han(word) for word in source_words], [fold_han(word) for word in target_words]
    pairs = _same_or_part(sources, targets) | {(source, target) for target, source in _same_or_part(targets, sources)}
    rows = np.array(list(pairs), np.int64).reshape(-1, 2)
    return PairCounts.tally(
        hash_strings(source_words)[rows[:, 0]],
        hash_strings(target_words)[rows[:, 1]],
        np.full(len(rows), _WORTH_IN_LINKS),
    )


def _same_or_part(wholes: Sequence[str], parts: Sequence[str]) -> set[tuple[int, int]]:
    numbers = {part: number for number, part in enumerate(parts)}
    return {
        (number, numbers[piece])
        for number, whole in enumerate(wholes)
        for piece in (whole, *(character for character in whole if "㐀" <= character <= "鿿"))
        if piece in numbers
    }
