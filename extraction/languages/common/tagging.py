"""Rules that correct tags by their context, written as regular expressions over a string of one letter a word."""

import re
from collections.abc import Iterable, Mapping
from itertools import chain
from operator import methodcaller

import numpy as np
from numpy.typing import NDArray

from extraction.languages.common.characters import Pieces, ranges

Rule = tuple[re.Pattern[bytes], bytes]


def rule(pattern: str, tag: str) -> Rule:
    """Give the tag to the words in the pattern's group, or in all of its match if it has no group."""
    return re.compile(pattern.encode()), tag.encode()


def flag_table(flags: Mapping[str, int], default: int) -> NDArray[np.uint8]:
    """From {tags: flags} to an array indexed by tag."""
    table = np.full(256, default, np.uint8)
    for tags, value in flags.items():
        table[list(tags.encode())] = value
    return table


def apply_rules(
    pieces: Pieces, tags: NDArray[np.uint8], rules: Iterable[Rule], *, show_spaces: bool = True
) -> NDArray[np.uint8]:
    """The rules see a line break around each text and, if asked, a space wherever the text has one."""
    separators = np.zeros(len(tags) + 1, np.uint8)
    if show_spaces:
        separators[1:-1][pieces.starts[1:] != pieces.ends[:-1]] = ord(" ")
    separators[pieces.offsets] = ord("\n")
    places = np.arange(len(tags)) + np.cumsum(separators[:-1] > 0)
    line = np.insert(tags, np.flatnonzero(separators), separators[separators > 0])
    is_word = np.zeros(len(line), np.bool_)
    is_word[places] = True
    for pattern, tag in rules:
        spans = map(methodcaller("span", pattern.groups), pattern.finditer(line.tobytes()))
        starts, ends = np.fromiter(chain.from_iterable(spans), np.intp).reshape(-1, 2).T
        if starts.size:
            changed = ranges(starts, ends - starts)
            line[changed[is_word[changed]]] = ord(tag)
    return line[places]
