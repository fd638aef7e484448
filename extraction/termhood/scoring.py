"""How much a string looks like a technical term, from its wording and its own counts alone."""

import math
import re
from functools import cache, lru_cache

from extraction.languages import base_language, identity_key
from extraction.languages.folding import HAN, KATAKANA
from extraction.languages.general_words import BOILERPLATE, GENERAL

_BOILERPLATE, _GENERAL = 0.05, 0.15
_SCRIPT_RUNS = re.compile(f"([{HAN}]+)|([{KATAKANA}]+)|([a-z][a-z\\d_.]*)")
_LOOKS_LIKE_CODE = re.compile(r"[_./]|\d{3}|^[a-z\d]$").search
# A term of one, two, three or more words. Long ones are more often descriptions, or two terms run together.
_BY_WORD_COUNT = (0.3, 0.55, 1.0, 1.0, 0.9, 0.7, 0.5)
_FEW_DOCUMENTS = 20


def termhood(form: str, language: str, frequency: int, documents: int, corpus_documents: int) -> float:
    """From 0 to 1. Compounds that recur in some of the documents are high; general words and boilerplate are low."""
    recurrence = 1 - 0.7 / math.sqrt(max(frequency, 1))
    # Being in every document says little when there are only a few.
    spread = min(documents, corpus_documents) / (corpus_documents + _FEW_DOCUMENTS)
    return _wording(form, base_language(language)) * recurrence * (1 - 0.5 * spread**2)


@cache
def _general_keys(language: str) -> frozenset[str]:
    return frozenset(identity_key(word, language) for word in GENERAL.get(language, "").split())


@lru_cache(maxsize=1 << 16)
def _wording(form: str, language: str) -> float:
    key = identity_key(form, language)
    if language in BOILERPLATE and re.search(BOILERPLATE[language], key):
        return _BOILERPLATE
    if key in _general_keys(language):
        return _GENERAL
    words = _unspaced_words(key) if language in ("ja", "zh") else _spaced_words(form, language)
    whole = min(int(words), len(_BY_WORD_COUNT) - 1)
    low, high = _BY_WORD_COUNT[whole], _BY_WORD_COUNT[min(whole + 1, len(_BY_WORD_COUNT) - 1)]
    return (low + (high - low) * (words - int(words))) * (0.5 if _LOOKS_LIKE_CODE(key) else 1)


def _unspaced_words(key: str) -> float:
    """About how many words: two Han characters make one, and so do four katakana. Latin alone is a name."""
    runs = _SCRIPT_RUNS.findall(key)
    if key.isascii():
        return 0.5
    return sum(
        0.6 * len(han) - 0.2 * bool(han) + min(len(kana), 8 + len(kana) // 4) / 4 + 0.6 * bool(latin)
        for han, kana, latin in runs
    )


def _spaced_words(form: str, language: str) -> float:
    """About how many content words. A long word is a compound in German, and a learned word in the others."""
    words = [word for word in re.split(r"[\s'’-]+", form) if word not in ("de", "d", "à", "of", "")]
    letters_a_word = 7 if language == "de" else 9
    return sum(max(1.0, len(word) / letters_a_word) for word in words)
