"""Words of two languages that look alike, which the word aligner takes as a hint."""

import re
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from extraction.arrays.counts import PairCounts
from extraction.arrays.hashing import hash_strings
from extraction.languages import fold_han, search_key

_WORTH_IN_LINKS = 2
_SHORTEST_COGNATE = 5
_SOUNDS = str.maketrans({"c": "k", "z": "k", "y": "i", "h": None})
_SILENT = re.compile(r"(\D)(?=\1)|[aeo]$")


def alike_words(source_words: Sequence[str], target_words: Sequence[str]) -> PairCounts:
    """Words spelt the same, and a word with each of its Han characters that the other side has as a token."""
    sources, targets = [fold_han(word) for word in source_words], [fold_han(word) for word in target_words]
    pairs = _same_or_part(sources, targets) | {(source, target) for target, source in _same_or_part(targets, sources)}
    pairs |= _cognates(sources, targets)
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


def _cognates(sources: Sequence[str], targets: Sequence[str]) -> set[tuple[int, int]]:
    """In a list of chemicals that occurs once, only the spelling ties Valin to valine."""
    by_sound = defaultdict(list)
    for number, sound in _sounds(targets):
        by_sound[sound].append(number)
    return {(source, target) for source, sound in _sounds(sources) for target in by_sound.get(sound, ())}


def _sounds(words: Sequence[str]) -> list[tuple[int, str]]:
    return [
        (number, _SILENT.sub("", search_key(word).replace("ph", "f").translate(_SOUNDS)))
        for number, word in enumerate(words)
        if len(word) >= _SHORTEST_COGNATE and word[-1] < "ぁ"
    ]
