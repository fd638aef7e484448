"""The pieces of words that documents are compared by. They are hashed, so there is no vocabulary to build or hold.

There are two views. The first has 4-grams of letters, and Han characters. The second has the beginnings of words,
Han characters and their pairs, and the lexicon's concepts.
"""

import re
import unicodedata
from collections.abc import Sequence

import numba
import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from clustering.documents import Document

VIEW_SIZE = 1 << 22
FIRST_CONCEPT = 2 * VIEW_SIZE
FEATURES = FIRST_CONCEPT + (1 << 20)

_GRAM = 4
_PREFIX = 6
_SPACE = ord(" ")
_ACCENT = re.compile("[\u0300-\u036f]")
_DOUBLED = re.compile(r"([a-z])\1")


def feature_counts(documents: Sequence[Document]) -> csr_array:
    rows = [np.unique(_features(document), return_counts=True) for document in documents]
    starts = np.cumsum([0, *(len(features) for features, _ in rows)], dtype=np.int32)
    features, counts = (np.concatenate(column) for column in zip(*rows, strict=True))
    return csr_array((counts.astype(np.float32), features, starts), shape=(len(rows), FEATURES))


def _features(document: Document) -> NDArray[np.int32]:
    letters = np.frombuffer(f" {_plain(document.words)} ".encode("utf-32-le"), dtype=np.uint32)
    concepts = FIRST_CONCEPT + np.array(document.concepts, dtype=np.int64) % (FEATURES - FIRST_CONCEPT)
    return np.concatenate([_pieces(letters), concepts.astype(np.int32)])


def _plain(words: str) -> str:
    """Spelling that related languages share: Physik, physique and física all begin with fisic."""
    if not words.isascii():
        words = unicodedata.normalize("NFC", _ACCENT.sub("", unicodedata.normalize("NFD", words)))
    for spelling, sound in (("ph", "f"), ("th", "t"), ("qu", "c"), ("k", "c"), ("y", "i"), ("z", "s")):
        words = words.replace(spelling, sound)
    return _DOUBLED.sub(r"\1", words)


@numba.njit(cache=True, nogil=True)
def _hash(letters: NDArray[np.uint32], start: int, end: int) -> int:
    value = 0
    for place in range(start, end):
        value = (value + int(letters[place])) * 1_103_515_245 % 2_147_483_647
        value ^= value >> 13
    return value % VIEW_SIZE


@numba.njit(cache=True, nogil=True)
def _pieces(letters: NDArray[np.uint32]) -> NDArray[np.int32]:
    """`letters` begins and ends with a space, and the 4-grams take in the spaces around a word."""
    pieces = np.empty(3 * len(letters), dtype=np.int32)
    count, start = 0, 1
    for end in range(1, len(letters)):
        if letters[end] != _SPACE:
            continue
        if 0x3400 <= letters[start] < 0xA000 or letters[start] >= 0x20000:
            for place in range(start, end):
                pieces[count] = _hash(letters, place, place + 1)
                pieces[count + 1] = VIEW_SIZE + pieces[count]
                pieces[count + 2] = VIEW_SIZE + _hash(letters, place, place + 2)
                count += 3 if place + 1 < end else 2
        elif end > start:
            for place in range(start - 1, end + 2 - _GRAM):
                pieces[count] = _hash(letters, place, place + _GRAM)
                count += 1
            pieces[count] = VIEW_SIZE + _hash(letters, start, min(start + _PREFIX, end))
            count += 1
        start = end + 1
    return pieces[:count]
