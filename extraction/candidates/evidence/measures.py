"""What one sentence pair says about one target span as a term's translation."""

from typing import Any

import numpy as np

from extraction.arrays.hashing import Array, extend, find
from extraction.arrays.kernels import inner_kernel
from extraction.candidates.evidence.profile import (
    BELONGING,
    LINKED,
    LINKED_AWAY,
    MAX_TERM_TOKENS,
    OWN,
    RARITY,
    SHARE,
    Profile,
)
from extraction.candidates.proposals.wide import sign_agreement
from extraction.chunks import IN_TERM, TERM_END, TERM_START, Linked
from extraction.phrases import MAX_PHRASE_TOKENS, links_stay_within, phrase_hash
from extraction.tokens import FUNCTION, NOUN, NUMBER, PUNCTUATION, VERB, WORD_START

MEASURES = (
    *("term_covered_least", "term_covered_mean", "term_left_out"),
    *("span_covered_least", "span_covered_mean", "span_share_least", "span_belongs_least", "span_belongs_mean"),
    *("first_belongs", "last_belongs", "before_belongs", "after_belongs", "before_strength", "after_strength"),
    *("linked", "linked_away", "links_held", "before_linked_away", "after_linked_away", "consistent"),
    *("starts_word", "ends_word", "starts_term", "ends_term", "cuts_term_before", "cuts_term_after"),
    *("function_edge", "function_inside", "ends_in_noun", "starts_with_verb", "break_before", "break_after"),
    *("same_before", "same_after", "nested_before", "nested_after", "link_rarity"),
)
MEASURE_COUNT = len(MEASURES)
_LEAST_PART_PROBABILITY = 0.005


@inner_kernel
def measure(out: Array, profile: Profile, text: Linked, pair: int, first: int, last: int, start: int, end: int) -> None:
    """Write the MEASURES of the target span start:end (places in its sentence) for the term first:last (tokens)."""
    length = text.target_offsets[pair + 1] - text.target_offsets[pair]
    _coverage(out[:14], profile, min(last - first, MAX_TERM_TOKENS), start, end, length)
    _links(out[14:20], profile, text, pair, first, last, start, end)
    _edges(out[20:32], text.target_flags[text.target_offsets[pair] : text.target_offsets[pair + 1]], start, end)
    _surroundings(out[32:34], text, pair, first, last, start, end)
    out[34], out[35] = not text.source_flags[first] & TERM_START, not text.source_flags[last - 1] & TERM_END
    out[36] = _mean(profile.tokens[RARITY, start:end])


# numba's own reductions cannot be used in an inner kernel.
@inner_kernel
def _most(values: Array) -> Any:
    most = values[0]
    for n in range(1, len(values)):
        most = max(most, values[n])
    return most


@inner_kernel
def _least(values: Array) -> Any:
    least = values[0]
    for n in range(1, len(values)):
        least = min(least, values[n])
    return least


@inner_kernel
def _sum(values: Array) -> Any:
    total = np.float32(0)
    for n in range(len(values)):
        total += values[n]
    return total


@inner_kernel
def _mean(values: Array) -> Any:
    return _sum(values) / len(values)


@inner_kernel
def _at(profile: Profile, row: int, place: int, length: int) -> Any:
    return profile.tokens[row, place] if 0 <= place < length else np.float32(0)


@inner_kernel
def _coverage(out: Array, profile: Profile, parts: int, start: int, end: int, length: int) -> None:
    out[0], out[1], out[2] = 1, 0, 0
    for part in range(parts):
        inside = np.sqrt(_most(profile.strengths[start:end, part]))
        out[0] = min(out[0], inside)
        out[1] += inside / parts
        out[2] = max(out[2], np.sqrt(_most(profile.strengths[:length, part])) - inside)
    tokens = profile.tokens
    out[3], out[4] = np.sqrt(_least(tokens[OWN, start:end])), np.sqrt(_mean(tokens[OWN, start:end]))
    out[5] = np.sqrt(_least(tokens[SHARE, start:end]))
    out[6], out[7] = _least(tokens[BELONGING, start:end]), _mean(tokens[BELONGING, start:end])
    out[8], out[9] = tokens[BELONGING, start], tokens[BELONGING, end - 1]
    out[10], out[11] = _at(profile, BELONGING, start - 1, length), _at(profile, BELONGING, end, length)
    out[12], out[13] = np.sqrt(_at(profile, OWN, start - 1, length)), np.sqrt(_at(profile, OWN, end, length))


@inner_kernel
def _links(out: Array, profile: Profile, text: Linked, pair: int, first: int, last: int, start: int, end: int) -> None:
    source_base, base = text.source_offsets[pair], text.target_offsets[pair]
    length = text.target_offsets[pair + 1] - base
    out[0], out[1] = _mean(profile.tokens[LINKED, start:end]), _mean(profile.tokens[LINKED_AWAY, start:end])
    out[2] = _sum(profile.tokens[LINKED, start:end]) / max(0.5, _sum(profile.tokens[LINKED, :length]))
    out[3], out[4] = _at(profile, LINKED_AWAY, start - 1, length), _at(profile, LINKED_AWAY, end, length)
    out[5] = (
        _most(text.source_extents[first:last, 1]) >= 0
        and links_stay_within(text.source_extents, first, last, start, end)
        and links_stay_within(text.target_extents, base + start, base + end, first - source_base, last - source_base)
    )


@inner_kernel
def _edges(out: Array, flags: Array, start: int, end: int) -> None:
    opening, closing = np.int64(flags[start]), np.int64(flags[end - 1])
    before = np.int64(flags[start - 1]) if start else PUNCTUATION
    after = np.int64(flags[end]) if end < len(flags) else PUNCTUATION | WORD_START
    out[0], out[1] = bool(opening & WORD_START), bool(after & WORD_START)
    out[2], out[3] = bool(opening & TERM_START), bool(closing & TERM_END)
    out[4] = opening & (IN_TERM | TERM_START) == IN_TERM
    out[5] = closing & (IN_TERM | TERM_END) == IN_TERM
    out[6] = bool((opening | closing) & (FUNCTION | PUNCTUATION))
    out[7] = 0
    for place in range(start + 1, end - 1):
        out[7] = max(out[7], bool(flags[place] & (FUNCTION | PUNCTUATION)))
    out[8], out[9] = bool(closing & NOUN), bool(opening & VERB)
    out[10], out[11] = bool(before & (FUNCTION | PUNCTUATION)), bool(after & (FUNCTION | PUNCTUATION | NUMBER))


@inner_kernel
def _surroundings(out: Array, text: Linked, pair: int, first: int, last: int, start: int, end: int) -> None:
    """Whether the same token stands beside both. A reference sign is the surest case; a wrong one counts against."""
    base, limit = text.target_offsets[pair], text.target_offsets[pair + 1]
    out[0] = (
        first > text.source_offsets[pair]
        and start > 0
        and text.source_words[first - 1] == text.target_words[base + start - 1]
    )
    out[1] = sign_agreement(text, pair, last, end) or (
        last < text.source_offsets[pair + 1]
        and base + end < limit
        and text.source_words[last] == text.target_words[base + end]
    )


@inner_kernel
def composition(source: Array, target: Array, index: Array, probabilities: Array, scratch: Array) -> float:
    """The probability of the target as two or more parts of the term translated in order, summed over all cuts."""
    if len(source) > MAX_PHRASE_TOKENS:
        return 0.0
    made = scratch[: len(source) + 1, : len(target) + 1]
    made[:] = 0
    made[0, 0] = 1
    for i in range(len(source)):
        for j in range(len(target)):
            if made[i, j]:
                for source_end in range(i + 1, len(source) + (i > 0)):
                    part, translation = phrase_hash(source, i, source_end), np.int64(0)
                    for target_end in range(j + 1, len(target) + 1):
                        translation = extend(translation, target[target_end - 1])
                        row = find(index, extend(part, translation))
                        if row >= 0 and probabilities[row] >= _LEAST_PART_PROBABILITY:
                            made[source_end, target_end] += made[i, j] * probabilities[row]
    return min(1.0, float(made[-1, -1]))
