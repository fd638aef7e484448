"""What Japanese and Chinese share once their tokens have flags."""

import re
import unicodedata

import numpy as np
from numpy.typing import NDArray

from extraction.languages.folding import HAN
from extraction.languages.letter_case import ELEMENTS
from extraction.tokens import Tokens

_HALF_WIDTH_KANA = re.compile("[ｦ-ﾟ]+")
_HAS_WORDS = re.compile(f"[{HAN}]|[ぁ-ゖァ-ヺ]..?").search
_AFFIXES = frozenset("器部性化式型者们們状狀用等件子例")
_NAME = re.compile(r"[^\W\d_][^\W_]*(?:[ /-][^\W_]+){0,2}\+*").fullmatch
# Step and part labels, Roman numerals, and sequences of bases or amino acids.
_LABEL = re.compile(
    r"(?![HNO]2$)\w?[a-z]?\d*[a-z]?|[ivx]+|[IVX]+|[acgtu]{6,}.*|[A-Z\d]{10,}|(?:[A-Z][a-z]{2} ?){2,}"
).fullmatch


def breaks(tokens: Tokens) -> NDArray[np.bool_]:
    """A space ends a term, unless it is a single one beside Latin letters or between katakana."""
    initials = np.array([ord(word[0]) for word in tokens.vocabulary], np.int32)[tokens.ids]
    is_latin, is_katakana = initials < ord("ぁ"), (initials >= ord("ァ")) & (initials <= ord("ー"))
    bridged = is_latin | np.roll(is_latin, 1) | (is_katakana & np.roll(is_katakana, 1))
    return tokens.starts - np.roll(tokens.ends, 1) > bridged


def recased(text: str) -> str:
    return text


def dictionary_form(text: str) -> str:
    """As written, but for half-width kana, which no glossary wants."""
    if _HALF_WIDTH_KANA.search(text):
        text = _HALF_WIDTH_KANA.sub(lambda kana: unicodedata.normalize("NFKC", kana[0]), text)
    return " ".join(text.split())


def is_term(form: str) -> bool:
    """Letters alone are a term if they read as a name and not as code."""
    if _HAS_WORDS(form):
        return form not in _AFFIXES and form[0] not in "ァィゥェォッャュョーン"  # No word begins so.
    name = unicodedata.normalize("NFKC", form)
    return bool(_NAME(name)) and (name == "pH" or name in ELEMENTS or not _LABEL(name))
