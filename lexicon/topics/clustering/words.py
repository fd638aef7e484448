"""Turns text into the words that clustering compares."""

import re
import unicodedata

from extraction.languages import base_language, fold_han, tokenise
from extraction.tokens import NUMBER, PUNCTUATION, WORD_START

_HAN = "\u3400-\u9fff\U00020000-\U000323af"
_WORD = re.compile(rf"[{_HAN}]+|[ァ-ヺ][ァ-ヺー]+|[^\W\d_{_HAN}\u3005\u3040-\u30ff]{{2,}}")


def plain_words(text: str) -> str:
    """With no dictionary, for speed: runs of letters, of katakana, and of Han characters folded to hanzi."""
    return fold_han(written_words(text))


def written_words(text: str) -> str:
    return " ".join(_WORD.findall(unicodedata.normalize("NFKC", text).casefold()))


def whole_words(text: str, language: str) -> str:
    """For the paper's methods, which compare word with word, and so need Japanese and Chinese cut by a dictionary."""
    if base_language(language) not in ("ja", "zh"):
        return written_words(text)
    tokens = tokenise([text], language)
    pieces = (
        " " * bool(flags & WORD_START) + text[start:end]
        for start, end, flags in zip(tokens.starts.tolist(), tokens.ends.tolist(), tokens.flags.tolist(), strict=True)
        if not flags & (NUMBER | PUNCTUATION)
    )
    return written_words("".join(pieces))
