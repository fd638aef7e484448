"""Cuts a long pair into sentences, and what is still too long for the word aligner at clauses that correspond."""

import heapq
import re
import unicodedata
from collections import Counter
from typing import NamedTuple

from extraction.languages import split_clauses, split_sentences
from lexicon.corpora.alignment.paragraphs import split_paragraphs

LONGEST_SIDE = 1000

_NUMBER = re.compile(r"\d+")
_STRONG_MARKS = ";；:：。.．!?！？"
_CUTS_TRIED = 12
# Parts that are far out of proportion cannot be translations of each other.
_GREATEST_DRIFT = 0.25


class _Cut(NamedTuple):
    offset: int
    share: float
    is_strong: bool
    numbers_before: Counter[str]


def is_too_long(source: str, target: str) -> bool:
    return len(source) > LONGEST_SIDE or len(target) > LONGEST_SIDE


def split_pair(source: str, target: str, languages: tuple[str, str]) -> list[tuple[str, str]]:
    """The pair in parts, with no text lost. A part with no place to cut it stays too long."""
    parts, waiting = [], split_paragraphs(source, target, languages)[::-1]
    while waiting:
        source, target = waiting.pop()
        if is_too_long(source, target) and (cut := _best_cut(source, target, languages)):
            waiting.append((source[cut[0] :].strip(), target[cut[1] :].strip()))
            waiting.append((source[: cut[0]].strip(), target[: cut[1]].strip()))
        else:
            parts.append((source, target))
    return parts


def _best_cut(source: str, target: str, languages: tuple[str, str]) -> tuple[int, int] | None:
    """Near the middle, at the same share of both sides, at strong punctuation, with the same numbers before it."""
    source_cuts, target_cuts = _cuts(source, languages[0]), _cuts(target, languages[1])
    choices = []
    for left in source_cuts:
        for right in target_cuts:
            if (drift := abs(left.share - right.share)) <= _GREATEST_DRIFT:
                strays = (left.numbers_before - right.numbers_before) + (right.numbers_before - left.numbers_before)
                weakness = 2 - left.is_strong - right.is_strong
                cost = drift + 0.04 * strays.total() + 0.03 * weakness + 0.1 * abs(left.share - 0.5)
                choices.append((cost, left.offset, right.offset))
    return min(choices)[1:] if choices else None


def _cuts(text: str, language: str) -> list[_Cut]:
    ends = [0]
    for sentence in split_sentences(text, language):
        for clause in split_clauses(sentence, language):
            ends.append(text.index(clause, ends[-1]) + len(clause))
    central = heapq.nsmallest(_CUTS_TRIED, ends[1:-1], key=lambda end: abs(2 * end - len(text)))
    return [_Cut(end, end / len(text), text[end - 1] in _STRONG_MARKS, _numbers(text[:end])) for end in central]


def _numbers(text: str) -> Counter[str]:
    return Counter(unicodedata.normalize("NFKC", number) for number in _NUMBER.findall(text))
