"""Many sentences' tokens and term spans, as flat arrays that kernels can read."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

# Bits of Tokens.flags. They are plain integers so that compiled kernels can use them.
WORD_START = 1  # A word begins here. Chinese characters and, in mining, the parts of compounds may lack it.
NOUN = 2  # Part of a noun, or of an unknown word.
VERB = 4
MODIFIER = 8  # Part of an adjective, a participle or a prefix.
FUNCTION = 16  # Never the edge of a term: particles, articles, pronouns, 前記, 所述, ordinals.
PUNCTUATION = 32
NUMBER = 64
SIGN = 128  # Part of a reference sign, such as 12 or 12a after a noun.


@dataclass(frozen=True)
class Tokens:
    """Sentence s holds the tokens offsets[s]:offsets[s + 1]."""

    vocabulary: list[str]  # Folded forms: what the word aligner treats as one word.
    ids: NDArray[np.int32]
    starts: NDArray[np.int32]  # Character offsets into the sentence as written.
    ends: NDArray[np.int32]
    flags: NDArray[np.uint8]
    offsets: NDArray[np.int64]


@dataclass(frozen=True)
class TermSpans:
    """Occurrence n covers the tokens firsts[n]:lasts[n] of the flat arrays, and is written as forms[form_ids[n]]."""

    forms: list[str]  # Dictionary forms, in the spelling of the text.
    keys: list[str]  # The identity key of each form; spelling variants share one.
    form_ids: NDArray[np.int32]
    firsts: NDArray[np.int32]  # Ascending.
    lasts: NDArray[np.int32]  # Exclusive.
