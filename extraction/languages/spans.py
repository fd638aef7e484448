"""From flags to term spans, and from spans to their forms."""

import re
import unicodedata
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from extraction.languages.characters import number_strings
from extraction.languages.folding import HAN
from extraction.tokens import NOUN, TermSpans, Tokens

Spans = tuple[NDArray[np.intp], NDArray[np.intp]]  # First tokens, and the tokens after the last.
_LONGEST_TERM = 80  # Characters. Anything longer is a table or a sequence listing that has lost its spaces.
_HALF_WIDTH_KANA = re.compile("[ｦ-ﾟ]+")
_HAS_WORDS = re.compile(f"[{HAN}ァ-ヺ]|[ぁ-ゖ]{{2}}").search
_NAME = re.compile(r"[^\W\d_][^\W_]+(?:[ /-][^\W_]+){0,2}\+*").fullmatch


def runs(inside: NDArray[np.bool_], breaks: NDArray[np.bool_]) -> Spans:
    """The longest runs of tokens that are inside. A new run starts at each break."""
    joined = np.zeros(len(inside) + 1, np.bool_)
    joined[1:-1] = inside[1:] & inside[:-1] & ~breaks[1:]
    return np.flatnonzero(inside & ~joined[:-1]), np.flatnonzero(inside & ~joined[1:]) + 1


def text_beginnings(tokens: Tokens) -> NDArray[np.bool_]:
    begins = np.zeros(len(tokens.ids) + 1, np.bool_)
    begins[tokens.offsets] = True
    return begins[:-1]


def unspaced_spans(tokens: Tokens) -> Spans:
    """Runs of nouns. A space ends one, unless it is beside Latin letters or between katakana."""
    initials = np.array([ord(word[0]) for word in tokens.vocabulary], np.int32)[tokens.ids]
    is_latin, is_katakana = initials < ord("ぁ"), (initials >= ord("ァ")) & (initials <= ord("ー"))
    breaks = text_beginnings(tokens)
    gaps = tokens.starts[1:] - tokens.ends[:-1]
    bridged = is_latin[1:] | is_latin[:-1] | (is_katakana[1:] & is_katakana[:-1])
    breaks[1:] |= gaps > bridged
    return runs(tokens.flags & NOUN > 0, breaks)


def unspaced_form(text: str) -> str:
    """As written, but for half-width kana, which no glossary wants."""
    text = " ".join(text.split())
    return _HALF_WIDTH_KANA.sub(lambda kana: unicodedata.normalize("NFKC", kana[0]), text)


def is_unspaced_term(form: str) -> bool:
    """In Japanese or Chinese text, letters alone are a term if they read as a name and not as code."""
    return bool(_HAS_WORDS(form) or _NAME(form))


def written(texts: Sequence[str], tokens: Tokens, spans: Spans) -> list[str]:
    firsts, lasts = spans
    sentences = np.searchsorted(tokens.offsets, firsts, "right") - 1
    places = zip(sentences.tolist(), tokens.starts[firsts].tolist(), tokens.ends[lasts - 1].tolist(), strict=True)
    return [texts[sentence][start:end] for sentence, start, end in places]


def name_spans(
    texts: Sequence[str], tokens: Tokens, spans: Spans, form_of: Callable[[str], str], key_of: Callable[[str], str]
) -> TermSpans:
    """Spans whose form is empty are left out."""
    surfaces, surface_ids = number_strings(written(texts, tokens, spans))
    forms, form_ids = number_strings(["", *(form_of(text) if len(text) <= _LONGEST_TERM else "" for text in surfaces)])
    form_ids = form_ids[1:][surface_ids] - 1
    kept = form_ids >= 0
    return TermSpans(
        forms=forms[1:],
        keys=[key_of(form) for form in forms[1:]],
        form_ids=form_ids[kept],
        firsts=spans[0][kept].astype(np.int32),
        lasts=spans[1][kept].astype(np.int32),
    )
