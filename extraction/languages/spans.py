"""Term spans: the runs of tokens that a language flagged as nouns, and the lexicon's own terms."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from extraction.languages.common.characters import number_strings
from extraction.languages.known_terms import Matcher, character_symbols, lemma_symbols
from extraction.languages.registry import UNSPACED, language_module
from extraction.tokens import NOUN, WORD_START, TermSpans, Tokens

_LONGEST_TERM = 80  # Characters. Anything longer is a table or a sequence listing that has lost its spaces.


@dataclass(frozen=True)
class _Runs:
    inside: NDArray[np.bool_]  # The token is part of a term,
    joined: NDArray[np.bool_]  # and of the same one as the token before. One longer than the tokens.
    starts: NDArray[np.int32]  # The tokens' offsets, drawn in where a known term begins or ends inside one.
    ends: NDArray[np.int32]


def find_spans(texts: Sequence[str], tokens: Tokens, language: str, known: Collection[str]) -> TermSpans:
    module = language_module(language)
    inside = tokens.flags & NOUN > 0
    joined = np.append(inside & np.roll(inside, 1) & ~module.breaks(tokens), False)
    joined[tokens.offsets] = False
    runs = _Runs(inside, joined, tokens.starts.copy(), tokens.ends.copy())
    known_keys: frozenset[str] = frozenset()
    if known and len(inside):
        matcher, known_keys = _prepared(frozenset(known), language)
        _join_known(runs, texts, tokens, language, matcher, known_keys)

    firsts, lasts = np.flatnonzero(inside & ~joined[:-1]), np.flatnonzero(inside & ~joined[1:]) + 1
    owners = np.searchsorted(tokens.offsets, firsts, "right") - 1
    places = zip(owners.tolist(), runs.starts[firsts].tolist(), runs.ends[lasts - 1].tolist(), strict=True)
    recased = list(map(module.recased, texts))
    surfaces, surface_ids = number_strings([recased[owner][start:end] for owner, start, end in places])

    def form_of(surface: str) -> str:
        form = module.dictionary_form(surface)
        is_term = len(form) <= _LONGEST_TERM and module.is_term(form)
        return form if is_term or (known_keys and module.key(form) in known_keys) else ""

    forms, form_ids = number_strings(["", *map(form_of, surfaces)])
    form_ids = form_ids[1:][surface_ids] - 1
    kept = form_ids >= 0
    return TermSpans(
        forms=forms[1:],
        keys=[module.key(form) for form in forms[1:]],
        form_ids=form_ids[kept],
        firsts=firsts[kept].astype(np.int32),
        lasts=lasts[kept].astype(np.int32),
    )


@lru_cache(maxsize=4)
def _prepared(known: frozenset[str], language: str) -> tuple[Matcher, frozenset[str]]:
    """Kept, since every chunk of a corpus comes with the same lexicon."""
    module, terms = language_module(language), list(known)
    symbols = character_symbols(terms) if language in UNSPACED else lemma_symbols(module.tokenise(terms))
    return Matcher(symbols), frozenset(map(module.key, terms))


def _join_known(
    runs: _Runs, texts: Sequence[str], tokens: Tokens, language: str, matcher: Matcher, keys: frozenset[str]
) -> None:
    """Make each known term one run, with any compound that it is part of."""
    key = lru_cache(maxsize=None)(language_module(language).key)
    owners, starts, ends = matcher.find(character_symbols(texts) if language in UNSPACED else lemma_symbols(tokens))
    text_starts = np.cumsum([0, *map(len, texts)])
    token_starts = tokens.starts + np.repeat(text_starts[:-1], np.diff(tokens.offsets))
    firsts = np.searchsorted(token_starts, text_starts[owners] + starts, "right") - 1
    lasts = np.searchsorted(token_starts, text_starts[owners] + ends)

    starts_word = np.append(tokens.flags & WORD_START > 0, True)
    clean_start = starts_word[firsts] & (tokens.starts[firsts] == starts)
    clean_end = starts_word[lasts] & (tokens.ends[lasts - 1] == ends)
    # Most matches are within a run already.
    cuts = np.cumsum(~runs.joined)
    is_cut = ~runs.inside[firsts] | (cuts[firsts] != cuts[lasts - 1])
    taken = 0
    columns = (column[is_cut].tolist() for column in (owners, starts, ends, firsts, lasts, clean_start, clean_end))
    for owner, start, end, first, last, starts_cleanly, ends_cleanly in zip(*columns, strict=True):
        text = texts[owner]
        if text[end : end + 1] in ("ー", "ｰ"):
            end += 1
            ends_cleanly = end == tokens.ends[last - 1]
        # One edge may lie inside a word that the tokeniser made up, unless the term is only a part of that word.
        one_edge = starts_cleanly != ends_cleanly and starts_word[first + 1 : last].any()
        cuts_latin = one_edge and (text[end - 1] if starts_cleanly else text[start]).isascii()
        fits = (starts_cleanly and ends_cleanly) or (one_edge and not cuts_latin)
        if first < taken or not fits or key(text[start:end]) not in keys:
            continue
        if not runs.joined[first]:
            runs.starts[first] = start
        if not runs.joined[last]:
            runs.ends[last - 1] = end
        runs.inside[first:last] = runs.joined[first + 1 : last] = True
        taken = last
