"""The words of a term, in the same shape for every language."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from extraction.languages import tokenise
from extraction.languages.folding import fold_width_and_case, simplified
from extraction.languages.frequencies import zipf_frequencies
from extraction.languages.registry import UNSPACED
from extraction.tokens import FUNCTION, WORD_START

_HEAD_FIRST = ("fr", "es")
_COMMON = 2.0  # Zipf frequency. Rarer words are found inside others by chance.
_LONGEST_COMPOUND = 24
_PARTS = re.compile(r"[^\W\d_]+").findall
# An identifier, a number, an amino acid, or a variable such as βref, PrefSmT or rdr.
_CODE = re.compile(
    r"[_.\\]|\d{3}|[α-ωϕ][A-Za-z]|[A-Za-z] ?[α-ωϕΑ-Ω]|\b[A-Z]{2,}[a-z]{2}|[a-z]{2}[A-Z]|\b[b-df-hj-np-tv-xz]{3,}\b"
    r"|\b(?:Ala|Arg|As[np]|Cys|Gl[nuy]|Ile|Leu|Lys|Phe|Ser|T[hy]r|Trp|Val)\b"
).search
_LATIN = re.compile("[A-Za-z]").search


class Word(NamedTuple):
    folded: str
    start: int  # Character offsets into the term.
    end: int
    zipf: float  # Its frequency in the general language; 0 if it is not known there.


class Wording(NamedTuple):
    words: tuple[Word, ...]  # Content words, from the head outwards. There is at least one.
    has_link: bool  # A preposition joins them: arbre de transmission.
    is_name: bool
    is_acronym: bool
    is_code: bool


def wordings(forms: Sequence[str], language: str) -> list[Wording]:
    tokens = tokenise(forms, language)
    firsts = np.flatnonzero(tokens.flags & WORD_START)
    lasts = np.append(firsts[1:], len(tokens.ids))[: len(firsts)] - 1
    offsets = np.searchsorted(firsts, tokens.offsets).tolist()
    # Out of its sentence, a Japanese or Chinese term is tagged less well, and has no link word anyway.
    links = (tokens.flags[firsts] & FUNCTION > 0) & (language not in UNSPACED)
    places = list(zip(tokens.starts[firsts].tolist(), tokens.ends[lasts].tolist(), links.tolist(), strict=True))
    seen: dict[str, list[Word]] = {}
    found = []
    for form, first, last in zip(forms, offsets, offsets[1:], strict=False):
        words, has_link = [], False
        for start, end, is_link in places[first:last]:
            if is_link:
                has_link = True
                continue
            if (written := form[start:end]) not in seen:
                seen[written] = _words(written, language)
            words += [Word(word.folded, start + word.start, start + word.end, word.zipf) for word in seen[written]]
        words = words or [Word(fold_width_and_case(form), 0, len(form), 0.0)]
        ordered = words if language in _HEAD_FIRST else words[::-1]
        found.append(Wording(tuple(ordered), has_link, *shape(form, language)))
    return found


def _words(written: str, language: str) -> list[Word]:
    """A compound that is written as one word is as many words as its English translation."""
    if not any(map(str.isalnum, written)):
        return []
    starts = [0]
    if language == "de":
        from extraction.languages.de.compounds import part_starts

        starts = part_starts(written)
    elif language in UNSPACED and written[0] > "\u3000" and written[-1] < "\uff00":
        starts = _unspaced_starts(simplified(written) if language == "zh" else written, zipf_frequencies(language))
    words = []
    for start, end in zip(starts, [*starts[1:], len(written)], strict=True):
        folded = fold_width_and_case(written[start:end]).rstrip("-")
        words.append(Word(folded, start, end, _zipf(simplified(folded) if language == "zh" else folded, language)))
    return words


def _unspaced_starts(word: str, frequencies: Mapping[str, float]) -> list[int]:
    """The dictionaries have whole compounds, and take any run of katakana for one word: ガイド|ローラ."""

    def is_word(part: str) -> bool:
        return len(part) > (2 if part[0] < "㐀" else 1) and frequencies.get(part, 0.0) >= _COMMON

    if word not in frequencies and len(word) <= _LONGEST_COMPOUND:
        for start in range(2, len(word) - 1):
            if is_word(word[start:]) and (
                len(starts := _unspaced_starts(word[:start], frequencies)) > 1 or is_word(word[:start])
            ):
                return [*starts, start]
    return [0]


def _zipf(word: str, language: str) -> float:
    frequencies = zipf_frequencies(language)
    if language == "de" and word.endswith("s"):  # The joint of a compound: Verbindungs|element.
        return max(frequencies.get(word, 0.0), frequencies.get(word[:-1], 0.0))
    return frequencies.get(word) or min((frequencies.get(part, 0.0) for part in _PARTS(word)), default=0.0)


def shape(form: str, language: str) -> tuple[bool, bool, bool]:
    """Whether it is a name, an acronym, or code."""
    if language in UNSPACED:
        form = unicodedata.normalize("NFKC", form)
        if not _LATIN(form):
            return False, False, bool(_CODE(form))
        if form.isascii():  # A word that was left untranslated is a name.
            return not form.isupper(), form.isupper(), bool(_CODE(form))
    words = form.split()
    capitalised = language not in ("de", *UNSPACED) and any(word[:1].isupper() and word[1:].islower() for word in words)
    return capitalised, form.isupper() and language not in UNSPACED, bool(_CODE(form))
