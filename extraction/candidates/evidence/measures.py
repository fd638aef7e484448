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
from extraction.chunks import CAN_END, CAN_START, DOUBTFUL, IN_TERM, PART_START, TERM_END, TERM_START, Linked
from extraction.phrases import MAX_PHRASE_TOKENS, links_stay_within, phrase_hash
from extraction.tokens import FUNCTION, NOUN, NUMBER, PUNCTUATION, SIGN, VERB, WORD_START

MEASURES = (
    *("term_covered_least", "term_covered_mean", "term_left_out"),
    *("span_covered_least", "span_covered_mean", "span_share_least", "span_belongs_least", "span_belongs_mean"),
    *("first_belongs", "last_belongs", "before_belongs", "after_belongs", "before_strength", "after_strength"),
    *("linked", "linked_away", "links_held", "before_linked_away", "after_linked_away", "consistent"),
    *("starts_word", "ends_word", "starts_term", "ends_term", "cuts_term_before", "cuts_term_after"),
    *("function_edge", "function_inside", "ends_in_noun", "starts_with_verb", "break_before", "break_after"),
    *("same_before", "same_after", "nested_before", "nested_after", "link_rarity"),
    *("term_linked", "term_linked_away", "term_before_linked", "term_after_linked"),
    *("neighbours_follow", "neighbours_linked", "displacement", "sentence_brevity"),
    *("term_cuts_before", "term_cuts_after", "term_ends_in_noun", "term_starts_with_verb"),
    *("starts_with_noun", "noun_phrase", "link_rarity_most"),
    *("term_word_covered", "term_word_established", "term_word_missed", "term_word_linked"),
    *("span_word_covered", "span_word_established", "span_word_linked"),
    *("term_break_before", "term_break_after", "word_ratio", "term_brevity"),
)
MEASURE_COUNT = len(MEASURES)
_LEAST_PART_PROBABILITY = 0.005
_NEIGHBOURS = 3  # Tokens on each side.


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
    _term_links(out[37:41], text, pair, first, last, start, end)
    _place(out[41:45], text, pair, first, last, start, end)
    _phrases(out[45:51], text, first, last, text.target_offsets[pair] + start, text.target_offsets[pair] + end)
    if text.target_flags[text.target_offsets[pair] + start] & DOUBTFUL and profile.tokens[BELONGING, start] < 0.5:
        out[50] = 0
    out[51] = _most(profile.tokens[RARITY, start:end])
    _weakest_term_word(out[52:56], profile, text, pair, first, last, start, end)
    flags = text.target_flags[text.target_offsets[pair] : text.target_offsets[pair + 1]]
    _weakest_span_word(out[56:59], profile, flags, min(last - first, MAX_TERM_TOKENS), start, end)
    _term_edges(out[59:61], text, pair, first, last)
    words = _word_count(text.source_flags[first:last])
    out[61], out[62] = np.log(_word_count(flags[start:end]) / words), 1 / words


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
def _term_edges(out: Array, text: Linked, pair: int, first: int, last: int) -> None:
    flags = text.source_flags
    out[0] = first == text.source_offsets[pair] or bool(flags[first - 1] & (FUNCTION | PUNCTUATION))
    out[1] = last == text.source_offsets[pair + 1] or bool(flags[last] & (FUNCTION | PUNCTUATION | NUMBER))


@inner_kernel
def _word_count(flags: Array) -> int:
    count = 1
    for place in range(1, len(flags)):
        count += flags[place] & (PART_START | FUNCTION | PUNCTUATION) == PART_START
    return count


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
def _term_links(out: Array, text: Linked, pair: int, first: int, last: int, start: int, end: int) -> None:
    """The links from the term's side: whether the span takes all of the term, and nothing beside it."""
    out[0], out[1] = 0, 0
    for token in range(first, last):
        out[0] += _tie(text, pair, token, start, end) / (last - first)
        link = text.source_links[token]
        out[1] += (link >= 0 and not start <= link < end) / (last - first)
    for column, token in ((2, first - 1), (3, last)):
        in_sentence = text.source_offsets[pair] <= token < text.source_offsets[pair + 1]
        is_content = in_sentence and not text.source_flags[token] & (FUNCTION | PUNCTUATION | SIGN)
        out[column] = _tie(text, pair, token, start, end) if is_content else 0


@inner_kernel
def _tie(text: Linked, pair: int, token: int, start: int, end: int) -> Any:
    """A half for each direction that links a source token to the span."""
    base, backward = text.target_offsets[pair], False
    for place in range(start, end):
        backward |= text.target_links[base + place] == token - text.source_offsets[pair]
    return 0.5 * (start <= text.source_links[token] < end) + 0.5 * backward


@inner_kernel
def _weakest_term_word(
    out: Array, profile: Profile, text: Linked, pair: int, first: int, last: int, start: int, end: int
) -> None:
    """The commonest fault is a word with no counterpart. A Chinese word counts as its best character."""
    out[0], out[1], out[2], out[3] = 1, 1, 0, 1
    covered = established = usual = linked = 0.0
    last = min(last, first + MAX_TERM_TOKENS)
    for token in range(first, last):
        covered = max(covered, _most(profile.strengths[start:end, token - first]))
        established = max(established, _most(profile.elsewhere[start:end, token - first]))
        usual, linked = max(usual, profile.usual[token - first]), max(linked, _tie(text, pair, token, start, end))
        if token + 1 == last or text.source_flags[token + 1] & PART_START:
            out[0], out[1] = min(out[0], np.sqrt(covered)), min(out[1], np.sqrt(established))
            out[2], out[3] = max(out[2], np.sqrt(usual) - np.sqrt(established)), min(out[3], linked)
            covered = established = usual = linked = 0.0


@inner_kernel
def _weakest_span_word(out: Array, profile: Profile, flags: Array, parts: int, start: int, end: int) -> None:
    """Function words, such as the de of a French term, need no counterpart."""
    out[:] = 1
    covered = established = linked = 0.0
    for place in range(start, end):
        covered, linked = max(covered, profile.tokens[OWN, place]), max(linked, profile.tokens[LINKED, place])
        established = max(established, _most(profile.elsewhere[place, :parts]))
        if place + 1 == end or flags[place + 1] & PART_START:
            if not flags[place] & (FUNCTION | PUNCTUATION):
                out[0], out[1] = min(out[0], np.sqrt(covered)), min(out[1], np.sqrt(established))
                out[2] = min(out[2], linked)
            covered = established = linked = 0.0


@inner_kernel
def _place(out: Array, text: Linked, pair: int, first: int, last: int, start: int, end: int) -> None:
    """Whether the span is where the term's neighbours lead one to expect it. A rare term has little else to go by."""
    source_base, source_limit = text.source_offsets[pair], text.source_offsets[pair + 1]
    base, length = text.target_offsets[pair], text.target_offsets[pair + 1] - text.target_offsets[pair]
    near, mutual = 0, 0
    for step in range(1, _NEIGHBOURS + 1):
        for token in (first - step, last - 1 + step):
            if source_base <= token < source_limit:
                link = text.source_links[token]
                if link >= 0 and text.target_links[base + link] == token - source_base:
                    mutual += 1
                    near += 0 < max(start - link, link - end + 1) <= _NEIGHBOURS + 1
            else:
                mutual += 1
                near += start < _NEIGHBOURS if token < source_base else length - end < _NEIGHBOURS
    out[0], out[1] = near / (2 * _NEIGHBOURS), mutual / (2 * _NEIGHBOURS)
    out[2] = abs(((first + last) / 2 - source_base) / (source_limit - source_base) - (start + end) / 2 / length)
    out[3] = length**-0.5


@inner_kernel
def _phrases(out: Array, text: Linked, first: int, last: int, start: int, end: int) -> None:
    """What the taggers make of both sides. Here start:end are tokens too."""
    opening, closing = np.int64(text.source_flags[first]), np.int64(text.source_flags[last - 1])
    out[0] = opening & (IN_TERM | TERM_START) == IN_TERM
    out[1] = closing & (IN_TERM | TERM_END) == IN_TERM
    out[2], out[3] = bool(closing & NOUN), bool(opening & VERB)
    flags = text.target_flags
    out[4] = bool(flags[start] & NOUN)
    out[5] = bool(flags[start] & CAN_START) and bool(flags[end - 1] & CAN_END)
    for token in range(start + 1, end - 1):
        if flags[token] & SIGN:
            out[5] = 0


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
