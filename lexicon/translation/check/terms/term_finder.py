"""Where known terms occur in a sentence, whatever their spelling and inflection.

A term is found by its outline, which grows token by token, so that a search stops as soon as no term begins that way.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import accumulate, count
from typing import NamedTuple

from extraction.languages import base_language, identity_key
from extraction.languages.folding import japanese_key
from extraction.languages.registry import MINED_LANGUAGES, UNSPACED
from extraction.tokens import FUNCTION, NOUN, PUNCTUATION
from lexicon.translation.check.sentences import Sentence, analyse

# What spelling and inflection can change in a Japanese key.
_UNSTEADY_KANA = re.compile("[ぁ-ゖーアイウエオヤ・·-]")
_MOST_TOKENS = 40
_MOST_KANA_TOKENS = 4
# The last kana of a dictionary form, and what stands in its place before an ending.
_STEMS = {
    "する": "さ し せ す すれ しよ",
    "う": "わ い っ え お",
    "く": "か き い っ け こ",
    "ぐ": "が ぎ い げ ご",
    "す": "さ し せ そ",
    "つ": "た ち っ て と",
    "ぬ": "な に ん ね の",
    "ぶ": "ば び ん べ ぼ",
    "む": "ま み ん め も",
    "る": " ら り っ れ ろ よ",
    "い": "く かっ けれ",
}

_japanese_key = lru_cache(maxsize=1 << 16)(japanese_key)
_identity_key = lru_cache(maxsize=1 << 16)(identity_key)


class Occurrence(NamedTuple):
    first: int
    last: int
    key: str


class Finder:
    def __init__(self, terms: Mapping[str, str], language: str) -> None:
        """`terms` gives each term's identity key, by its text."""
        self._language = base_language(language)
        self._keys = set(terms.values())
        self._phrases = {key for text, key in terms.items() if not text.isalpha()}
        self._initials = {key[:1] for key in self._keys}
        self._inflected: dict[str, list[str]] = defaultdict(list)
        self._by_outline: dict[str, list[str]] = defaultdict(list)
        if self._language == "ja":
            outlines = set(_UNSTEADY_KANA.sub("", "\n".join(self._keys)).split("\n"))
            for text, key in terms.items():
                for stem in _stems(text) if "ぁ" <= text[-1] <= "ゖ" else ():
                    self._inflected[japanese_key(stem)].append(key)
        elif self._language == "zh" or self._language not in MINED_LANGUAGES:
            outlines = {_outline(key) for key in self._keys}
            for key in self._keys:
                self._by_outline[_outline(key)].append(key)
        else:
            for sentence, key in zip(analyse(list(terms), language), terms.values(), strict=True):
                for outline in {_outline("".join(sentence.words)), _outline(key)}:
                    self._by_outline[outline].append(key)
            outlines = set(self._by_outline)
        self._outlines = outlines
        self._openings = set(outlines)
        shorter = outlines
        while shorter := {outline[:-1] for outline in shorter} - self._openings:
            self._openings |= shorter

    def find(self, sentence: Sentence) -> list[Occurrence]:
        """Every occurrence on token boundaries, overlapping ones too. In Chinese, any character is a boundary."""
        is_japanese = self._language == "ja"
        pieces = list(map(_japanese_outline if is_japanese else _outline, sentence.words))
        outlines, openings, found = self._outlines, self._openings, []
        for first, outline in enumerate(pieces):
            if outline not in openings or not (outline or sentence.words[first][0] in self._initials):
                continue
            outline, idle = "", 0
            for last, piece in enumerate(pieces[first : first + _MOST_TOKENS], first + 1):
                outline += piece
                idle = 0 if piece else idle + 1
                if outline not in openings or idle > _MOST_KANA_TOKENS:
                    break
                if outline not in outlines:
                    continue
                if is_japanese:
                    found += [Occurrence(first, last, key) for key in self._japanese_keys(sentence, first, last)]
                elif pieces[first] and piece:
                    keys = dict.fromkeys(self._by_outline[outline])
                    # "Formed at" is not "format".
                    is_phrase = (
                        self._language not in UNSPACED and last - first > 1 and sentence.flags[last - 1] & FUNCTION
                    )
                    found += [Occurrence(first, last, key) for key in keys if not is_phrase or key in self._phrases]
        if sentence.language and sentence.language not in UNSPACED:
            found = list(dict.fromkeys([*found, *self._other_spellings(sentence)]))
        return found

    def _japanese_keys(self, sentence: Sentence, first: int, last: int) -> list[str]:
        key = _japanese_key(sentence.written(first, last))
        if not sentence.flags[last - 1] & NOUN and key in self._inflected:
            return list(dict.fromkeys(self._inflected[key]))
        return [key] if key in self._keys else []

    def _other_spellings(self, sentence: Sentence) -> Iterator[Occurrence]:
        """Lemmas do not make one word of fibre and fiber, or of every German compound and its plural. Keys do."""
        flags = sentence.flags
        for first in range(len(flags)):
            for last in range(first + 1, min(first + 4, len(flags)) + 1):
                if flags[last - 1] & (NOUN | PUNCTUATION) != NOUN:
                    break
                if (key := _identity_key(sentence.written(first, last), self._language)) in self._keys:
                    yield Occurrence(first, last, key)


class Cover:
    """Some occurrences, for asking in constant time whether one of them holds another."""

    def __init__(self, occurrences: Iterable[Occurrence]) -> None:
        self._over: dict[int, set[tuple[int, int]]] = defaultdict(set)
        for one in occurrences:
            for token in range(one.first, one.last):
                self._over[token].add((one.first, one.last))

    def holds(self, inner: Occurrence, *, strictly: bool = False) -> bool:
        places = self._over.get(inner.first, ())
        return any(last >= inner.last and not (strictly and (first, last) == inner[:2]) for first, last in places)


def find_in_chinese(sentence: Sentence, keys: Iterable[str]) -> list[Occurrence]:
    """Chinese has no inflection, so a few terms are found soonest as substrings of the folded sentence."""
    folded = "".join(sentence.words)
    tokens = dict(zip(accumulate(map(len, sentence.words), initial=0), count()))
    found = []
    for key in filter(None, keys):
        start = -1
        while (start := folded.find(key, start + 1)) >= 0:
            if start in tokens and start + len(key) in tokens:
                found.append(Occurrence(tokens[start], tokens[start + len(key)], key))
    return sorted(found)


def longest(occurrences: list[Occurrence]) -> list[Occurrence]:
    """Those that no longer one overlaps, from left to right."""
    taken: set[int] = set()
    chosen = []
    for one in sorted(occurrences, key=lambda one: (one.first - one.last, -one.first)):
        if taken.isdisjoint(range(one.first, one.last)):
            taken.update(range(one.first, one.last))
            chosen.append(one)
    return sorted(chosen)


@lru_cache(maxsize=1 << 16)
def _japanese_outline(key: str) -> str:
    return _UNSTEADY_KANA.sub("", key)


@lru_cache(maxsize=1 << 16)
def _outline(word: str) -> str:
    return word.replace("-", "")


def _stems(text: str) -> list[str]:
    ending = next((ending for ending in _STEMS if text.endswith(ending) and text != ending), "")
    return [text.removesuffix(ending) + stem for stem in _STEMS[ending].split(" ")] if ending else []
