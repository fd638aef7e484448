"""Errors to plant in a translation. They are found by plain patterns, and owe nothing to the check's own word lists."""

import random
import re
from collections.abc import Callable, Iterator
from functools import partial

from lexicon.formats.records import SegmentPair

# Each gives the pair with one error, for every place in it where that error can be made.
Planter = Callable[[SegmentPair, random.Random], Iterator[SegmentPair]]

_SIGN = re.compile(r"(?<=\w \()\d+(?=\))")
_DIGITS = re.compile(r"\d+")
_CITED = r"(?:[Aa]nspr[uü]ch\w*|[Rr]evendications?|[Cc]laims?)(?: précédentes)?(?: von| de)?"
_CLAIMS = re.compile(rf"{_CITED} \d+(?:(?: ?[,-] ?|,? (?:bis|und/oder|oder|und|à|ou|et) )\d+)*")
_SEQUENCE = re.compile(r"SEQ\.? ?ID\.? ?N[OoRr°º]?\.? ?:? ?\d+")
_NUMBER = re.compile(r"(?<![\dA-Za-z.,(-])\d+(?:[.,]\d+)?(?![\d')])")
_BRACKETS = re.compile(r"\([^()]*\)")
_UNITS = {
    "en": "mm:cm, µm:mm, nm:µm, meters:centimeters, miles:kilometers, minutes:seconds, hours:minutes, days:hours",
    "de": "Gew.-%:Vol.-%, Mol-%:Gew.-%, Stunden:Minuten, Minuten:Sekunden",
    "fr": "% en poids:% en volume, % en moles:% en poids, heures:minutes, minutes:secondes",
    "zh": "米:厘米, 英里:公里, 分钟:秒, 小时:分钟, 个小时:分钟, 天:小时, 厘米:毫米, 英寸:英尺",
}
_SYMBOLS = "mm:cm, cm:mm, µm:mm, nm:µm, °C:°F, mg:g, g:kg, ml:l, MPa:kPa, kPa:MPa, Hz:kHz, bar:mbar, ppm:%"
_BOUNDS = {
    "en": "at least:at most, less than:more than, more than:less than, greater than:at least, or more:or less",
    "de": "mindestens:höchstens, wenigstens:höchstens, höchstens:mindestens, weniger als:mehr als, "
    "mehr als:mindestens, größer als:kleiner als, kleiner als:größer als, "
    "oder mehr:oder weniger, oder weniger:oder mehr",
    "fr": "au moins:au plus, au plus:au moins, moins de:plus de, plus de:au moins, supérieur à:inférieur à, "
    "supérieure à:inférieure à, inférieur à:supérieur à, inférieure à:inférieure ou égale à, ou moins:ou plus",
    "zh": "至少:至多, 少于:多于, 小于:不大于, 大于:小于, 超过:低于",
}
# Closed to open, and open to closed.
_TRANSITIONS = {
    "en": [("consisting of", "comprising"), (r"\bcomprises?\b", "consists of"), (r"\bcomprising\b", "consisting of")],
    "de": [
        ("bestehend aus", "umfassend"),
        (r"aus ([^,;]+) besteht", r"\1 umfasst"),
        (r"\bumfassend(?=[ :])", "bestehend aus"),
    ],
    "fr": [
        (r"constituée?s? de\b", "comprenant"),
        (r"consistant en\b", "comprenant"),
        (r"\bcomprenant\b", "constitué de"),
    ],
    "zh": [(r"由([^，。；]+)组成", r"包括\1"), (r"包括([^，。；]{1,40})(?=[，。；])", r"由\1组成")],
}
# The source's words that the transition at that place has to translate.
_ENGLISH = {True: re.compile(r"consist\w+ of"), False: re.compile(r"compris|includ|包括")}
# For a text that has none, as a description has no claims.
_ADDED = {
    "dependency": {"en": "See claims {} to {}. ", "zh": "见权利要求{}至{}。"},
    "seq_id": {"en": "See SEQ ID NO: {} or {}. ", "zh": "见SEQ ID NO：{}或{}。"},
}


def planters(source: str, target: str) -> dict[str, Planter]:
    """By the kind of finding that should report the error."""
    found: dict[str, Planter] = {
        "number": _wrong_number,
        "unit": partial(_replaced, f"{_SYMBOLS}, {_UNITS[target]}", r"(?:(?<=\d)|(?<=\d )|(?<=two )|(?<=five ))"),
        "bound": partial(_replaced, _BOUNDS[target], "" if target == "zh" else r"\b"),
        "dependency": partial(_wrong_reference, _CLAIMS),
        "seq_id": partial(_wrong_reference, _SEQUENCE),
        "transition": partial(_wrong_transition, _TRANSITIONS[target]),
        "untranslated": lambda pair, _: iter([pair._replace(target=pair.source)]),
    }
    if "zh" in (source, target):
        found |= {kind: partial(_added_reference, words[source], words[target]) for kind, words in _ADDED.items()}
    return found


def wrong_term(gold: dict[str, list[str]], pair: SegmentPair, chance: random.Random) -> str | None:
    """Chosen by plain substrings, so that it owes nothing to the check's own idea of a term."""
    for source, targets in gold.items():
        if source in pair.source and (used := [target for target in targets if target in pair.target]):
            wrong = chance.choice([others[0] for others in gold.values() if not any(t in others[0] for t in targets)])
            return re.sub("|".join(map(re.escape, sorted(used, key=len, reverse=True))), lambda _: wrong, pair.target)  # noqa: B023
    return None


def wrong_sign(pair: SegmentPair) -> str | None:
    sign = next((match[0] for match in _SIGN.finditer(pair.target) if match[0] in _SIGN.findall(pair.source)), None)
    return sign and re.sub(rf"(?<!\d){sign}(?!\d)", str(int(sign) + 7000), pair.target)


def _with(pair: SegmentPair, match: re.Match[str], text: str) -> SegmentPair:
    return pair._replace(target=pair.target[: match.start()] + text + pair.target[match.end() :])


def _mistyped(digits: str, chance: random.Random) -> str:
    """One digit is another, so the new number is often one that the segment has already."""
    place = chance.choice([n for n, digit in enumerate(digits) if digit.isdigit()])
    return digits[:place] + chance.choice([d for d in "123456789" if d != digits[place]]) + digits[place + 1 :]


def _wrong_number(pair: SegmentPair, chance: random.Random) -> Iterator[SegmentPair]:
    """Any number that is not in brackets or in a reference. In a description, most of these are reference signs."""
    others = (match.span() for pattern in (_BRACKETS, _CLAIMS, _SEQUENCE) for match in pattern.finditer(pair.target))
    taken = {place for span in others for place in range(*span)}
    for match in _NUMBER.finditer(pair.target):
        if match.start() not in taken:
            yield _with(pair, match, _mistyped(match[0], chance))


def _replaced(table: str, before: str, pair: SegmentPair, _: random.Random) -> Iterator[SegmentPair]:
    swaps = dict(item.split(":") for item in table.split(", "))
    words = "|".join(map(re.escape, sorted(swaps, key=len, reverse=True)))
    for match in re.finditer(f"{before}(?:{words})(?![A-Za-zà-ÿ])", pair.target):
        yield _with(pair, match, swaps[match[0]])


def _wrong_reference(pattern: re.Pattern[str], pair: SegmentPair, chance: random.Random) -> Iterator[SegmentPair]:
    for reference in pattern.finditer(pair.target):
        for match in _DIGITS.finditer(pair.target, *reference.span()):
            yield _with(pair, match, _mistyped(match[0], chance))


def _added_reference(ours: str, theirs: str, pair: SegmentPair, chance: random.Random) -> Iterator[SegmentPair]:
    first, last = chance.randint(1, 9), str(chance.randint(10, 40))
    source, target = ours.format(first, last), theirs.format(first, _mistyped(last, chance))
    yield pair._replace(source=source + pair.source, target=target + pair.target)


def _wrong_transition(swaps: list[tuple[str, str]], pair: SegmentPair, _: random.Random) -> Iterator[SegmentPair]:
    for pattern, replacement in swaps:
        opens = any(word in replacement for word in ("compr", "umfass", "包括"))
        if _ENGLISH[opens].search(pair.source):
            yield from (_with(pair, match, match.expand(replacement)) for match in re.finditer(pattern, pair.target))
