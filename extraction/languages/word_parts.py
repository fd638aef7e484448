"""Compounds cut into their parts for mining, so that Luft|druck can be linked to both words of air pressure.

As with the characters of a Chinese word, only the first part has the flag WORD_START.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from importlib import import_module

import numpy as np

from extraction.languages.common.characters import number_strings, ranges
from extraction.languages.folding import fold_width_and_case
from extraction.languages.registry import UNSPACED
from extraction.tokens import MODIFIER, NOUN, WORD_START, TermSpans, Tokens

_SHORTEST_COMPOUND = 7
_MOST_PARTS = 5  # More make a chemical name or a sequence, which is the same in every language.
_AFTER_HYPHEN = re.compile(r"(?<=[^\W\d]{3}-)(?=[^\W\d]{2})").finditer


def in_parts(texts: Sequence[str], tokens: Tokens, terms: TermSpans, language: str) -> tuple[Tokens, TermSpans]:
    if language in UNSPACED:
        return tokens, terms
    long = np.flatnonzero((tokens.flags & (NOUN | MODIFIER) > 0) & (tokens.ends - tokens.starts >= _SHORTEST_COMPOUND))
    places = np.searchsorted(tokens.offsets, long, "right") - 1, tokens.starts[long], tokens.ends[long]
    words, word_ids = number_strings(
        [texts[text][start:end] for text, start, end in zip(*(column.tolist() for column in places), strict=True)]
    )
    bounds = [_bounds(word, language) for word in words]
    written = [word[start:end] for word, parts in zip(words, bounds, strict=True) for start, end in parts]
    if not written:
        return tokens, terms
    sizes = np.array(list(map(len, bounds)))
    compounds, word_ids = long[sizes[word_ids] > 0], word_ids[sizes[word_ids] > 0]
    counts = np.ones(len(tokens.ids), np.intp)
    counts[compounds] = sizes[word_ids]
    moved = np.append(0, np.cumsum(counts))
    rows, parts = (
        ranges(moved[compounds], sizes[word_ids]),
        ranges((np.cumsum(sizes) - sizes)[word_ids], sizes[word_ids]),
    )

    vocabulary, numbers = number_strings([*tokens.vocabulary, *_lemmas(written, language)])
    ids, flags = tokens.ids.repeat(counts), tokens.flags.repeat(counts)
    starts, ends = tokens.starts.repeat(counts), tokens.ends.repeat(counts)
    edges = np.array([edge for word in bounds for edge in word])[parts]
    ids[rows] = numbers[len(tokens.vocabulary) + parts]
    starts[rows], ends[rows] = (starts[rows, None] + edges).T
    flags[rows[edges[:, 0] > 0]] &= ~np.uint8(WORD_START)
    used, renumbered = np.unique(ids, return_inverse=True)
    ids = renumbered.astype(np.int32)
    return (
        Tokens([vocabulary[word] for word in used], ids, starts, ends, flags, moved[tokens.offsets]),
        replace(terms, firsts=moved[terms.firsts].astype(np.int32), lasts=moved[terms.lasts].astype(np.int32)),
    )


def _bounds(word: str, language: str) -> list[tuple[int, int]]:
    """Where each part starts and ends, without hyphens. Nothing for a word that stays whole."""
    if language == "de":
        from extraction.languages.de.tagger import compound_starts

        starts = compound_starts(word)
    else:
        starts = [0, *(hyphen.start() for hyphen in _AFTER_HYPHEN(word))] if "-" in word else [0]
    if not 1 < len(starts) <= _MOST_PARTS:
        return []
    return [(start, end - (word[end - 1] == "-")) for start, end in zip(starts, [*starts[1:], len(word)], strict=True)]


def _lemmas(parts: list[str], language: str) -> list[str]:
    lemma = import_module(f"extraction.languages.{language}.tagger").part_lemma
    return [fold_width_and_case(lemma(part)) or part for part in parts]
