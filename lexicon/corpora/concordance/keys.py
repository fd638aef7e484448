"""`search_key` for millions of characters, by a table of what it makes of each one."""

import unicodedata

import numpy as np
from numpy.typing import NDArray

from extraction.languages import search_key

Codes = NDArray[np.uint32]

# The table holds each key's character plus one, so that zero stands for a character that has not been met yet.
_table = np.zeros(0x110000, np.uint32)
_DROPPED, _IRREGULAR = 0x110001, 0x110002
_JAMO = range(0x1100, 0x1200)


def codes_of(text: str) -> Codes:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4")


def key_codes(texts: list[str]) -> Codes:
    """The characters of the texts' search keys, in a row."""
    codes = codes_of("".join(texts))
    keys = _table.take(codes)
    if not keys.all():
        new = np.unique(codes[keys == 0])
        _table[new] = [_entry(chr(code)) for code in new.tolist()]
        keys = _table.take(codes)
    ends = np.cumsum([0, *map(len, texts)])
    parts, done = [], 0
    for place in np.unique(np.searchsorted(ends, np.flatnonzero(keys == _IRREGULAR), side="right") - 1).tolist():
        parts += [keys[done : ends[place]], codes_of(search_key(texts[place])) + 1]
        done = ends[place + 1]
    keys = np.concatenate([*parts, keys[done:]])
    return keys.compress(keys != _DROPPED) - 1


def _entry(character: str) -> int:
    key, first = search_key(character), unicodedata.normalize("NFKD", character)[0]
    # A mark, or part of a Hangul syllable, may join the character before it.
    if len(key) > 1 or unicodedata.category(first).startswith("M") or ord(first) in _JAMO:
        return _IRREGULAR
    return ord(key) + 1 if key else _DROPPED
