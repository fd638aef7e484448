"""Whether reference signs came through the translation, and each with one name."""

import re
import unicodedata
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from extraction.languages import base_language, identity_key
from extraction.languages.folding import KATAKANA
from extraction.languages.registry import UNSPACED
from extraction.tokens import FUNCTION, MODIFIER, SIGN
from lexicon.formats.records import SegmentPair
from lexicon.translation.check.findings import Finding, Kind, Span, other_place
from lexicon.translation.check.senses import Sense
from lexicon.translation.check.sentences import Sentence, stem
from lexicon.translation.check.terms import Segment

_LETTER = "[A-Za-zＡ-Ｚａ-ｚ]"
_LABEL = re.compile(rf"(?:(?<!{_LETTER}){_LETTER})?\d+(?:{_LETTER}(?![a-zａ-ｚß-ÿ]))?(?:['’′＇″]+(?![a-z]))?")
_PRIMES = str.maketrans("’′", "''")
# A number after one of these is no part of a drawing.
_NOT_A_PART = re.compile(
    r"(?:図|圖|图|請求項|权利要求|表|式|例|段落|文献|章|節|节|行|バージョン|版本|claims?|fig|figs|figures?|figur(?:en)?|tables?|"
    r"examples?|formula|formel|formule|version|anspruch|ansprüchen?|revendications?|reivindicaci(?:ón|ones))$",
    re.IGNORECASE,
).search
_NUMERALS = {
    "0": "零 zero null zéro cero",
    "1": "一 单 one single",
    "2": "二 两 双 two zwei deux dos",
    "3": "三 three drei trois tres",
    "4": "四 four vier quatre cuatro",
}
# No real part has so many names, and the bound keeps a contrived file from taking hours.
_NAMINGS_COMPARED = 50
_NOT_A_COUNT = re.compile("第.|一[种種端侧方体]|单元")
_KATAKANA = re.compile(f"[{KATAKANA}]")


@dataclass(frozen=True, slots=True)
class _Number:
    label: str
    span: Span
    is_sign: bool
    # The tokens of the name before it. Only the first of a list of signs has one.
    first: int
    last: int


@dataclass(frozen=True, slots=True)
class _Naming:
    pair: SegmentPair
    source: str
    source_span: Span
    name: str
    target_span: Span
    # What is compared: characters in Japanese and Chinese, and elsewhere the lemmas of content words.
    parts: tuple[str, ...]


class SignCheck:
    def __init__(self, senses: dict[str, Sense], source: str, target: str) -> None:
        self._senses, self._source, self._target_language = senses, source, base_language(target)
        self._namings: dict[tuple[str, str, str], list[_Naming]] = defaultdict(list)

    def check(self, segment: Segment) -> Iterator[Finding]:
        if not any(flags & SIGN for flags in segment.source.flags):
            return
        ours, theirs = _numbers(segment.source), _numbers(segment.target)
        our_labels, their_labels = {one.label for one in ours}, {one.label for one in theirs}
        signs = [one for one in ours if one.is_sign]
        strangers = {one.label: one for one in theirs if one.label not in our_labels and one.is_sign}
        for label in dict.fromkeys(one.label for one in signs):
            places = [one for one in signs if one.label == label]
            if label in their_labels:
                yield from self._misplaced(segment, places[0], signs, theirs)
                self._note_names(segment, places, [one for one in theirs if one.label == label])
            elif not _is_spelt_out(label, segment.target):
                other = self._after_translation(segment, places[0], list(strangers.values())) or list(
                    strangers.values()
                )
                yield _lost(segment, places, strangers.pop(other[0].label) if other else None)

    def inconsistencies(self) -> Iterator[Finding]:
        """Once all is checked: where a document calls a part by another name than it mostly does."""
        for (_, _, label), namings in self._namings.items():
            groups: list[list[_Naming]] = []
            for naming in namings:
                group = next((g for g in groups[:_NAMINGS_COMPARED] if self._is_one_name(naming, g[0])), None)
                if group is None:
                    groups.append(group := [])
                group.append(naming)
            usual = max(groups, key=len)
            usual_pairs = [one.pair for one in usual]
            for naming in {one.pair.row: one for group in groups if group is not usual for one in group}.values():
                if not any(self._is_one_name(naming, one) for one in usual[:_NAMINGS_COMPARED]):
                    name = min((one.name for one in usual[:_NAMINGS_COMPARED]), key=len)
                    message = f"{label} is {naming.name} here, but {name} {other_place(naming.pair, usual_pairs)}"
                    spans = (naming.source_span,), (naming.target_span,)
                    yield Finding(
                        naming.pair, Kind.SIGN_INCONSISTENT, naming.source, (name,), naming.name, message, *spans
                    )

    def _misplaced(
        self, segment: Segment, sign: _Number, signs: list[_Number], theirs: list[_Number]
    ) -> Iterator[Finding]:
        """The sign is still there, but the term's translation now has another, as when two are swapped."""
        following = self._after_translation(segment, sign, theirs)
        if not following or any(one.label == sign.label for one in following):
            return
        head = segment.source.words[sign.last - 1]
        # Parts with like names may well share a translation, and the signs of a list share their name.
        own = {one.label for one in signs if one.first == one.last or segment.source.words[one.last - 1] == head}
        is_absent = not any(one.label in own for one in following)
        if is_absent and not self._is_explained(segment, following[0], signs):
            yield _lost(segment, [sign], following[0])

    def _is_explained(self, segment: Segment, number: _Number, signs: list[_Number]) -> bool:
        """Unless the lexicon knows the part that has this sign in the source, this may be its translation."""
        owners = [one for one in signs if one.label == number.label]
        return not number.is_sign or any(
            not self._sense_of(segment, one) or self._after_translation(segment, one, [number]) for one in owners
        )

    def _sense_of(self, segment: Segment, sign: _Number) -> Sense | None:
        named = (one for one in segment.terms if one.last == sign.last and sign.first < sign.last)
        return next((self._senses[one.key] for one in named), None)

    def _after_translation(self, segment: Segment, sign: _Number, numbers: list[_Number]) -> list[_Number]:
        sense = self._sense_of(segment, sign)
        keys = {translation.key for translation in sense.translations} if sense else set()
        ends = {one.last for one in segment.translations if one.key in keys}
        return [number for number in numbers if number.first < number.last and number.last in ends]

    def _note_names(self, segment: Segment, ours: list[_Number], theirs: list[_Number]) -> None:
        source, target = segment.source, segment.target
        names = {
            identity_key(source.written(one.first, one.last), self._source) for one in ours if one.first < one.last
        }
        sign = next((one for one in ours if one.first < one.last), None)
        # Where the source has two names for a sign, there is no telling which translation is whose.
        if not sign or len(names) > 1 or not target.language or _NOT_A_PART(source.written(sign.first, sign.last)):
            return
        shown = _shown(source, sign)
        for one in theirs:
            if one.is_sign and one.first < one.last and not _NOT_A_PART(target.written(one.first, one.last)):
                one = _without_verb(target, one, shown) if target.language == "zh" else one
                name, spans = target.written(one.first, one.last), (_with_name(source, sign), _with_name(target, one))
                naming = _Naming(segment.pair, shown, spans[0], name, spans[1], _parts(target, one))
                self._namings[segment.pair.place, min(names), sign.label].append(naming)

    def _is_one_name(self, first: _Naming, second: _Naming) -> bool:
        """Where a name begins is uncertain, so only as much of its end counts as the source's name explains."""
        shorter, longer = sorted((first.parts, second.parts), key=len)
        if self._target_language in UNSPACED:
            length = min(len(shorter), _least_characters(first.source))
            return shorter[len(shorter) - length :] == longer[len(longer) - length :]
        if self._target_language in ("fr", "es"):
            return not set(shorter).isdisjoint(longer[:1]) or shorter[:1] == longer[-1:] or set(shorter) <= set(longer)
        ends = sorted(("".join(first.parts).replace("-", ""), "".join(second.parts).replace("-", "")), key=len)
        length = max(len(first.source.split()) - 1, 1)
        return ends[1].endswith(ends[0]) or shorter[-length:] == longer[-length:]


def _numbers(sentence: Sentence) -> list[_Number]:
    numbers = []
    for match in _LABEL.finditer(sentence.text):
        token = max(bisect_right(sentence.starts, match.start()) - 1, 0)
        last = token - (token > 0 and sentence.words[token - 1] == "(")
        # 12a and 12A may be two parts, but s1 and S1 are one step.
        label = unicodedata.normalize("NFKC", match[0]).translate(_PRIMES)
        label = label[0].upper() + label[1:]
        is_sign = bool(sentence.flags and sentence.flags[token] & SIGN)
        numbers.append(_Number(label, match.span(), is_sign, sentence.name_before(last), last))
    return numbers


def _without_verb(sentence: Sentence, number: _Number, source: str) -> _Number:
    """A verb before a Chinese name looks like part of it, as in 设置轴承12, so take the fewest words that will do."""
    starts = filter(sentence.starts_word, range(number.first, number.last - _least_characters(source) + 1))
    return replace(number, first=max(starts, default=number.first))


def _parts(sentence: Sentence, number: _Number) -> tuple[str, ...]:
    language, tokens = sentence.language, range(number.first, number.last)
    if language in UNSPACED:
        return tuple(identity_key(sentence.written(number.first, number.last), language))
    if language == "de":
        return tuple(stem(sentence.written(n, n + 1)) for n in tokens if not sentence.flags[n] & MODIFIER)
    return tuple(identity_key(sentence.words[n], language) for n in tokens if not sentence.flags[n] & FUNCTION)


def _is_spelt_out(label: str, sentence: Sentence) -> bool:
    """A small number may have been a count, which the translation gives in words."""
    words = _NUMERALS.get(label, "").split()
    # In patents, 第一 and 一种 are everywhere, and count nothing.
    text = _NOT_A_COUNT.sub("", sentence.text)
    return any(word in text if word > "\u3000" else word in sentence.words for word in words)


def _with_name(sentence: Sentence, number: _Number) -> Span:
    if number.first == number.last:
        return number.span
    closes = sentence.words[number.last] == "(" and sentence.text[number.span[1] : number.span[1] + 1] in (")", "）")
    return sentence.starts[number.first], number.span[1] + closes


def _shown(sentence: Sentence, number: _Number) -> str:
    name = sentence.written(number.first, number.last) if number.first < number.last else ""
    return f"{name}{'' if sentence.language in UNSPACED else ' '}{number.label}".strip()


def _lost(segment: Segment, places: list[_Number], other: _Number | None) -> Finding:
    source, label = _shown(segment.source, places[0]), places[0].label
    spans = tuple(_with_name(segment.source, one) for one in places)
    if other is None:
        return Finding(segment.pair, Kind.SIGN_LOST, source, (label,), "", f"the translation lacks {label}", spans)
    message, there = f"{label} has become {other.label}", (_with_name(segment.target, other),)
    return Finding(segment.pair, Kind.SIGN_CHANGED, source, (label,), other.label, message, spans, there)


@lru_cache(maxsize=1 << 12)
def _least_characters(source: str) -> int:
    """A low guess at the length in Chinese or Japanese of a name, given with its sign."""
    name = _LABEL.sub("", source).strip()
    if any(character.isalpha() and character > "\u3000" for character in name):
        katakana = len(_KATAKANA.findall(name))
        return max(sum(character >= "\u3400" for character in name) + katakana // 3, 2)
    return max(2 * len(name.split()) - 1, 2)
