"""Terms that the other language reveals: a span that a whole target term aligns to is a term too."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from extraction.arrays.hashing import Array, hash_pairs, hash_strings, positions_in
from extraction.arrays.kernels import inner_kernel, kernel
from extraction.chunks import CAN_END, CAN_START, DOUBTFUL, IN_TERM, TERM_END, TERM_START, Bitext, Linked
from extraction.languages import UNSPACED, base_language
from extraction.languages.registry import language_module
from extraction.phrases import MAX_PHRASE_TOKENS, links_stay_within
from extraction.tokens import FUNCTION, NOUN, PUNCTUATION, SIGN, WORD_START, TermSpans

_NO_CONTENT = FUNCTION | PUNCTUATION | SIGN


def with_projected_terms(bitext: Bitext, text: Linked, sources: Sequence[str], language: str) -> Bitext:
    """Each sentence pair is judged by itself, so a withdrawal takes away exactly the spans that the pair added.

    The new spans may overlap the tagger's, whose flags stay as they are.
    """
    terms, module = bitext.terms, language_module(base_language(language))
    spans = _project(text, base_language(language) in UNSPACED)
    if base_language(language) == "de":
        spans = np.unique(np.concatenate([spans, _compound_heads(terms, bitext.source.flags)]), axis=0)
    firsts, lasts = spans.T
    new = positions_in(
        hash_pairs(terms.firsts.astype(np.int64), terms.lasts.astype(np.int64)), hash_pairs(firsts, lasts)
    )
    firsts, lasts = firsts[new < 0], lasts[new < 0]
    places = bitext.pairs_at(firsts), bitext.source.starts[firsts], bitext.source.ends[lasts - 1]
    surfaces = [sources[pair][start:end] for pair, start, end in zip(*(c.tolist() for c in places), strict=True)]

    numbers, form_of = {form: number for number, form in enumerate(terms.forms)}, {}
    for surface in dict.fromkeys(surfaces):
        form = module.dictionary_form(surface)
        form_of[surface] = numbers.setdefault(form, len(numbers)) if module.is_term(form) else -1
    form_ids = np.array([form_of[surface] for surface in surfaces], np.int32)
    forms = list(numbers)
    keys = [module.key(form) for form in forms[len(terms.forms) :]]
    form_ids, firsts, lasts = (
        np.concatenate([old, added[form_ids >= 0]]).astype(np.int32)
        for old, added in ((terms.form_ids, form_ids), (terms.firsts, firsts), (terms.lasts, lasts))
    )
    order = np.argsort(firsts, kind="stable")
    return replace(
        bitext,
        terms=TermSpans(forms, [*terms.keys, *keys], form_ids[order], firsts[order], lasts[order]),
        term_hashes=np.concatenate([bitext.term_hashes, hash_strings(keys)]),
    )


def _compound_heads(terms: TermSpans, flags: Array) -> Array:
    """A compound is a term without its adjectives too: durchschnittliche Teilchengröße."""
    words = np.flatnonzero(flags & WORD_START)
    heads = words[np.searchsorted(words, terms.lasts) - 1]
    return np.column_stack([heads, terms.lasts])[terms.lasts - heads > 1]


@kernel
def _project(text: Linked, may_cut: bool) -> Array:
    """Rows of (first token, last token) of source spans."""
    spans, found = np.empty((len(text.target_flags), 2), np.int64), 0
    for pair in range(len(text.target_offsets) - 1):
        start = 0
        for token in range(text.target_offsets[pair], text.target_offsets[pair + 1]):
            if text.target_flags[token] & TERM_START:
                start = token
            if text.target_flags[token] & TERM_END:
                spans[found, 0], spans[found, 1] = _aligned_span(text, pair, start, token + 1, may_cut)
                found += spans[found, 1] > 0
    return spans[:found].copy()


@inner_kernel
def _aligned_span(text: Linked, pair: int, start: int, end: int, may_cut: bool) -> tuple[int, int]:
    """The whole source words that the target tokens start:end are linked to, if nothing else is; or (0, 0)."""
    base, limit, flags = text.source_offsets[pair], text.source_offsets[pair + 1], text.source_flags
    first, last, word_linked = limit, base, True
    for token in range(start, end):
        if text.target_flags[token] & WORD_START:
            if not word_linked:
                return 0, 0
            word_linked = False
        if text.target_extents[token, 1] >= 0:
            word_linked = True
            first, last = (
                min(first, base + text.target_extents[token, 0]),
                max(last, base + text.target_extents[token, 1] + 1),
            )
    while first < last and not _is_content(text, pair, first):
        first += 1
    while first < last and flags[last - 1] & _NO_CONTENT:
        last -= 1
    if not word_linked or first >= last:
        return 0, 0
    while first > base and not flags[first] & WORD_START:
        first -= 1
    while last < limit and not flags[last] & WORD_START:
        last += 1
    for token in range(first, last):
        if not (_is_content(text, pair, token) or flags[token] & NOUN):  # The de of a French term has both flags.
            return 0, 0
    # What is cut from a tagger's term must have its translation elsewhere. One word, such as Tintentropfen, is often
    # linked to just a part of its phrase. And one token inside a term does not count as an occurrence of that word.
    # Where words are spaced, the tagger's term is surer than the links: maximum air pressure, maximaler Luftdruck.
    compounds = may_cut and last - first > 1 and end - start > 1
    for edge, neighbour, flag in ((first, first - 1, TERM_START), (last - 1, last, TERM_END)):
        if flags[edge] & (IN_TERM | flag) == IN_TERM and not (compounds and _word_is_linked(text, neighbour)):
            return 0, 0
    target_base = text.target_offsets[pair]
    whole = flags[first] & CAN_START and flags[last - 1] & CAN_END and last - first <= MAX_PHRASE_TOKENS
    if whole and links_stay_within(text.source_extents, first, last, start - target_base, end - target_base):
        return first, last
    return 0, 0


@inner_kernel
def _is_content(text: Linked, pair: int, token: int) -> bool:
    """A doubtful word is, if both directions agree on a link for it."""
    flags = text.source_flags
    if not flags[token] & DOUBTFUL:
        return not flags[token] & _NO_CONTENT
    while not flags[token] & WORD_START:
        token -= 1
    while True:
        link = text.source_links[token]
        if link >= 0 and text.target_links[text.target_offsets[pair] + link] == token - text.source_offsets[pair]:
            return True
        token += 1
        if token == len(flags) or flags[token] & WORD_START:
            return False


@inner_kernel
def _word_is_linked(text: Linked, token: int) -> bool:
    while not text.source_flags[token] & WORD_START:
        token -= 1
    while text.source_extents[token, 1] < 0:
        token += 1
        if token == len(text.source_flags) or text.source_flags[token] & WORD_START:
            return False
    return True
