"""Sentences as bags of crude words, chosen so that two languages have as many in common as they can."""

import re
import unicodedata
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from extraction.languages import fold_han

_HAN = "\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003134f"
_HAN_RUN = re.compile(f"[{_HAN}]+")
_SYLLABLE_RUN = re.compile("[\u3040-\u30ff\uac00-\ud7af]+")
_WORD = re.compile(rf"\d+|[{_HAN}]|[ァ-ヺ][ァ-ヺー]*|[^\W\d_{_HAN}\u3040-\u30ff]+|[?!:(%=]")
_ACCENT = re.compile("[\u0300-\u036f]")
_DOUBLED = re.compile(r"([a-z])\1")
_SAME_SOUND = str.maketrans("kzy", "cci")
_STEM_LENGTH = 5
_LONGEST_HEADING = 45


@dataclass(frozen=True)
class Bags:
    """Both sides over one vocabulary: a row counts a sentence's words, and column w is the word hashes[w]."""

    hashes: NDArray[np.uint32]
    source: csr_array
    target: csr_array


def bags_of_words(sources: Sequence[str], targets: Sequence[str]) -> Bags:
    sentences = [_WORD.findall(unicodedata.normalize("NFKC", text)) for text in chain(sources, targets)]
    words = list(chain.from_iterable(sentences))
    hash_of = {word: zlib.crc32(_stem(word).encode()) for word in set(words)}
    hashes, columns = np.unique(np.array([hash_of[word] for word in words], dtype=np.uint32), return_inverse=True)
    rows = np.repeat(np.arange(len(sentences), dtype=np.int32), [len(sentence) for sentence in sentences])
    counts = csr_array((np.ones(len(words)), (rows, columns.astype(np.int32))), shape=(len(sentences), len(hashes)))
    return Bags(hashes, counts[: len(sources)], counts[len(sources) :])


def _stem(word: str) -> str:
    """Kanji become hanzi, and cognates such as Elektrode and électrode become one word."""
    if word.isdigit():
        return word.lstrip("0")
    if _HAN_RUN.match(word):
        return fold_han(word)
    plain = unicodedata.normalize("NFC", _ACCENT.sub("", unicodedata.normalize("NFD", word.casefold())))
    plain = plain.replace("ー", "").replace("ph", "f").translate(_SAME_SOUND)
    return _DOUBLED.sub(r"\1", plain)[:_STEM_LENGTH]


def length_in_letters(text: str) -> float:
    """About how many Latin letters would say as much, so that lengths compare across scripts and mixed text."""
    han = sum(map(len, _HAN_RUN.findall(text)))
    syllables = sum(map(len, _SYLLABLE_RUN.findall(text)))
    return max(1.0, len(text) - text.count(" ") + 1.8 * han + 0.3 * syllables)


def is_heading(text: str) -> bool:
    return length_in_letters(text) <= _LONGEST_HEADING and text.rstrip().rstrip("】]")[-1:].isalpha()
