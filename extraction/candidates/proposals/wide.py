"""Wide candidates: every target span with fit edges competes, so that one wrong word link cannot hide a translation."""

from typing import Any

import numpy as np

from extraction.arrays.counts import PairCounts
from extraction.arrays.hashing import Array, hash_pairs, hash_spans
from extraction.arrays.kernels import inner_kernel, kernel
from extraction.arrays.threads import side_by_side
from extraction.blocks import Excerpt
from extraction.candidates.evidence.association import Associations, Partners, partners_in
from extraction.candidates.evidence.profile import (
    BELONGING,
    LINKED,
    MAX_TERM_TOKENS,
    Profile,
    fill_profile,
    new_profile,
)
from extraction.candidates.occurrences import TermFinder
from extraction.candidates.terms import SoughtTerms
from extraction.chunks import CAN_END, CAN_START, NO_PAIRS, TERM_END, TERM_START, Linked, link
from extraction.phrases import MAX_PHRASE_TOKENS, phrase_hash
from extraction.tokens import FUNCTION, PUNCTUATION, SIGN, WORD_START

_SAMPLED_OCCURRENCES = 40  # On average, of a term that has more.
_PER_OCCURRENCE = 8
_NEVER_AN_EDGE = FUNCTION | PUNCTUATION | SIGN
_VOTE = 1000  # Votes are integers, so that their sum does not depend on the order of chunks.


def propose(excerpt: Excerpt, terms: SoughtTerms, associations: Associations, threads: int = 1) -> PairCounts:
    """Votes for (term, target phrase), from a sample of each term's occurrences."""
    bitext, text = excerpt.bitext, link(*excerpt, NO_PAIRS)
    occurrences, partners = (
        TermFinder(terms.hashes, terms.phrases).occurrences(bitext),
        partners_in(bitext, associations),
    )
    lots = _lots(terms.hashes[occurrences[:, 0]], occurrences[:, 1], occurrences[:, 2], text)
    occurrences = occurrences[lots * terms.frequencies[occurrences[:, 0]] < _SAMPLED_OCCURRENCES * 0x1000000]

    def vote(ours: Array) -> PairCounts:
        targets, votes = _vote(ours, text, partners, new_profile(bitext))
        return PairCounts.tally(np.repeat(terms.hashes[ours[:, 0]], _PER_OCCURRENCE), targets.ravel(), votes.ravel())

    return PairCounts.total(side_by_side(vote, np.array_split(occurrences, threads), threads))


def _lots(terms: Array, pairs: Array, firsts: Array, text: Linked) -> Array:
    """Drawn from the wording alone, so that the sample is the same whichever other sentences are read."""
    wording = hash_spans(text.target_words, text.target_offsets[:-1], text.target_offsets[1:])
    return hash_pairs(hash_pairs(terms, wording[pairs]), firsts - text.source_offsets[pairs]) & 0xFFFFFF


@kernel
def _vote(occurrences: Array, text: Linked, partners: Partners, profile: Profile) -> tuple[Array, Array]:
    targets = np.zeros((len(occurrences), _PER_OCCURRENCE), np.int64)
    votes = np.zeros((len(occurrences), _PER_OCCURRENCE), np.int64)
    fits, spans = np.empty(_PER_OCCURRENCE), np.zeros((_PER_OCCURRENCE, 2), np.int64)
    for n in range(len(occurrences)):
        _, pair, first, last = occurrences[n]
        fill_profile(profile, text, partners, pair, first, last)
        fits[:] = -np.inf
        _best_spans(profile, text, pair, first, last, fits, spans)
        base = text.target_offsets[pair]
        for place in range(_PER_OCCURRENCE):
            if fits[place] > -np.inf:
                targets[n, place] = phrase_hash(text.target_words, base + spans[place, 0], base + spans[place, 1])
                votes[n, place] = 1 + int(_VOTE * np.exp(1.5 * (fits[place] - fits[0])))
    return targets, votes


@inner_kernel
def _best_spans(profile: Profile, text: Linked, pair: int, first: int, last: int, fits: Array, spans: Array) -> None:
    """Fill `fits` and `spans` with the best-fitting target spans, best first."""
    flags = text.target_flags[text.target_offsets[pair] : text.target_offsets[pair + 1]]
    for start in range(len(flags)):
        if flags[start] & _NEVER_AN_EDGE and not flags[start] & CAN_START:
            continue
        gains, best_gain = 0.0, -np.inf
        for end in range(start + 1, min(len(flags), start + MAX_PHRASE_TOKENS) + 1):
            gain = token_gain(profile, end - 1)
            gains += gain
            best_gain = max(best_gain, gain)
            if gains < -1.8:
                break
            if (flags[end - 1] & _NEVER_AN_EDGE and not flags[end - 1] & CAN_END) or best_gain < -0.45:
                continue
            fit = span_fit(profile, text, pair, first, last, start, end)
            place = _PER_OCCURRENCE
            while place and fit > fits[place - 1]:
                place -= 1
                if place + 1 < _PER_OCCURRENCE:
                    fits[place + 1], spans[place + 1, 0], spans[place + 1, 1] = (
                        fits[place],
                        spans[place, 0],
                        spans[place, 1],
                    )
                fits[place], spans[place, 0], spans[place, 1] = fit, start, end


@inner_kernel
def token_gain(profile: Profile, place: int) -> Any:
    """From -0.5 for a token that has nothing to do with the term, to 0.5."""
    return 0.6 * profile.tokens[BELONGING, place] + 0.4 * profile.tokens[LINKED, place] - 0.5


@inner_kernel
def span_fit(profile: Profile, text: Linked, pair: int, first: int, last: int, start: int, end: int) -> Any:
    """How well the span covers the term and the term covers the span, with bonuses for natural edges."""
    base, limit = text.target_offsets[pair], text.target_offsets[pair + 1]
    fit = 0.0
    for place in range(start, end):
        fit += token_gain(profile, place)
    parts = min(last - first, MAX_TERM_TOKENS)
    for part in range(parts):
        strongest = 0.0
        for place in range(start, end):
            strongest = max(strongest, profile.strengths[place, part])
        fit += 1.5 * np.sqrt(strongest) / parts
    opening, closing = text.target_flags[base + start], text.target_flags[base + end - 1]
    following = text.target_flags[base + end] if base + end < limit else WORD_START
    fit += 0.4 * (bool(opening & WORD_START) + bool(following & WORD_START))
    fit += 0.2 * (bool(opening & TERM_START) + bool(closing & TERM_END))
    fit -= 0.7 * (bool(opening & FUNCTION) + bool(closing & (FUNCTION | PUNCTUATION)))
    return fit + 1.5 * sign_agreement(text, pair, last, end)


@inner_kernel
def sign_agreement(text: Linked, pair: int, last: int, end: int) -> int:
    """1 if the same reference sign follows the term and the span, -1 if different ones do, otherwise 0."""
    source = _sign_after(text.source_flags, last, text.source_offsets[pair + 1])
    target = _sign_after(text.target_flags, text.target_offsets[pair] + end, text.target_offsets[pair + 1])
    if source < 0 or target < 0:
        return 0
    return 1 if text.source_words[source] == text.target_words[target] else -1


@inner_kernel
def _sign_after(flags: Array, token: int, limit: int) -> int:
    """The token of the sign that begins here, perhaps behind a bracket; or -1."""
    if token + 1 < limit and flags[token] & PUNCTUATION:
        token += 1
    return token if token < limit and flags[token] & SIGN else -1
