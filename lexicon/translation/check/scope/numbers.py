"""The numbers of a text, in digits or in words, each with its value, its unit and its place in a range."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from enum import IntEnum
from itertools import pairwise

from lexicon.translation.check.findings import Span
from lexicon.translation.check.scope.numerals import LONGEST_NUMBER, read_numeral
from lexicon.translation.check.scope.text import Text
from lexicon.translation.check.scope.units import Unit, read_unit
from lexicon.translation.check.scope.wording import LATIN

_DIGITS = re.compile(
    r"(?<![\d.,])[1-9]\d{0,2}(?: \d{3})+(?:[.,]\d+)?(?![\da-z])|[0-9]+(?:[.,][0-9]+)*|(?<=[ (])\.[0-9]+"
)
# In the text as written, since folding makes 103 of 10³.
_POWER = re.compile(r"(?<!\d)(?<!\d[.,])(\d{1,6})(?:[⁺⁻]?[⁰¹²³⁴-⁹]{1,2}(?![⁰¹²³⁴-⁹])|\^[-−+]?\d{1,2}(?!\d))")
_GROUPED = re.compile(r"[1-9]\d{0,2}([ .,])\d{3}(?:\1\d{3})*(?:(?!\1)[.,](\d+))?")
_ITEM, _RUN = re.compile(r"\d+(?:\.\d+)*"), re.compile(r"\d+")
# The number of the claim or paragraph itself, which a word processor may supply on one side only.
_OWN_NUMBER = re.compile(r" ?(?:[【\[]\D{0,6}(\d{1,5}) ?[】\]]|(\d{1,4}) ?[.、](?!\d))")
_LETTER = re.compile(f"[{LATIN}]")
_MINUS = re.compile(rf"(?<![{LATIN}\d)%°-])-$|(?<!or )(?<!/)minus $|(?:マイナス|零下|负)$")
_BETWEEN_REACH = 30


class Weight(IntEnum):
    # It can stand for a number of the other side, and needs none there: "a", "pair", "first".
    HINT = 0
    # It may be left to other words, but not become another number: "two", or the 2 of CO2.
    LOOSE = 1
    FIRM = 2


@dataclass(slots=True, eq=False)
class Number:
    value: Decimal
    # In the folded text, without the unit.
    span: Span
    weight: Weight
    in_digits: bool = False
    unit: Unit | None = None
    # The unit is that of a later number: 5 to 10 mm.
    shares_unit: bool = False
    # "range", "between" or "list", where the next number is joined to this one.
    link: str = ""
    next: "Number | None" = None
    # What 12,14 is if its comma separates two numbers.
    parts: list["Number"] = field(default_factory=list)
    is_sign: bool = False

    @property
    def extent(self) -> Span:
        return self.span[0], self.unit.end if self.unit and not self.shares_unit else self.span[1]


def read_numbers(text: Text) -> list[Number]:
    """From left to right, without the hints that are no numerals."""
    numbers: list[Number] = []
    for number in sorted([*_in_digits(text), *_in_words(text)], key=lambda number: number.span):
        if not numbers or number.span[0] >= numbers[-1].extent[1]:
            numbers.append(number)
    for number, following in reversed(list(pairwise(numbers))):
        _link(text, number, following)
    for before, number in zip([None, *numbers], numbers, strict=False):
        _take_minus(text, before, number)
    return numbers


def hinted_values(text: Text) -> set[Decimal]:
    hints = {Decimal(value) for values, _ in text.wording.hints.find(text.folded) for value in values.split()}
    return hints | {Decimal(month) for month, _ in text.wording.months.find(text.folded)}


def own_number(text: Text) -> int | None:
    match = _OWN_NUMBER.match(text.folded)
    return int(match[1] or match[2]) if match else None


def _in_digits(text: Text) -> Iterator[Number]:
    folded, own = text.folded, _OWN_NUMBER.match(text.folded)
    for numbers, (start, end) in _runs_of_digits(text):
        number = numbers[-1]
        number.unit = read_unit(text, end)
        if not number.unit and (scaled := read_numeral(text, end, number.value)) and scaled[1] > end:
            number.value, number.span, number.parts = scaled[0], (number.span[0], scaled[1]), []
            number.unit = read_unit(text, scaled[1])
        is_article = number.value == 1 and not number.unit and text.wording.counter.match(folded, end)
        if (own and start < own.end()) or is_article:
            number.weight = Weight.HINT
        elif not number.unit and start and _LETTER.match(folded, start - 1):
            number.weight = Weight.LOOSE
        yield from numbers


def _runs_of_digits(text: Text) -> Iterator[tuple[list[Number], Span]]:
    """The numbers of each run, and its place. A power is one number."""
    pieces, done = [], 0
    for power in _POWER.finditer(text.written):
        start, end = span = text.folded_span(power.span())
        if base := Decimal(power[1]):
            value = base ** int(text.folded[start + len(power[1]) : end])
            yield [Number(value, span, Weight.FIRM, in_digits=True)], span
            pieces += [text.folded[done:start], "#" * (end - start)]
            done = end
    for match in _DIGITS.finditer("".join([*pieces, text.folded[done:]])):
        yield _split(text, match), match.span()


def _split(text: Text, match: re.Match[str]) -> list[Number]:
    """A run of digits, commas and points is one number, or a list such as 1,2,3."""

    def number(value: Decimal, span: Span) -> Number:
        return Number(value, span, Weight.FIRM, in_digits=True)

    def pieces(pattern: re.Pattern[str]) -> list[Number]:
        return [number(_dotted(piece[0]), piece.span()) for piece in pattern.finditer(text.folded, *match.span())]

    if match[0].isdecimal():
        return [number(Decimal(match[0][:LONGEST_NUMBER]), match.span())]
    value = _value(match[0], text.wording.decimal_mark)
    if value is None and "," in match[0]:
        return pieces(_ITEM)
    whole = number(_dotted(match[0]) if value is None else value, match.span())
    # A date such as 2016.11.05 may be three numbers on the other side.
    if value is None or re.fullmatch(r"\d+(?:[, ]\d+)+", match[0]):
        whole.parts = pieces(_RUN)
    return [whole]


def _dotted(digits: str) -> Decimal:
    """A value of its own for a section's or a version's number, such as 2.4.1."""
    first, *rest = digits.replace(" ", "")[:LONGEST_NUMBER].split(".")
    return Decimal(f"{first or 0}.{''.join(part.zfill(6 if len(rest) > 1 else 0) for part in rest) or 0}")


def _value(digits: str, decimal_mark: str) -> Decimal | None:
    """None for a list such as 1,2,3. A mark that cannot group thousands is decimal, whatever the language."""
    if len(digits) > LONGEST_NUMBER:
        return None
    grouped = _GROUPED.fullmatch(digits)
    if grouped and (grouped[1] != decimal_mark or len(re.findall("[.,]", digits)) > 1):
        whole = digits[: grouped.start(2) - 1] if grouped[2] else digits
        return Decimal(f"{whole.replace(grouped[1], '')}.{grouped[2] or 0}")
    return Decimal(digits.replace(",", ".")) if len(re.findall("[.,]", digits)) < 2 else None


def _in_words(text: Text) -> Iterator[Number]:
    wording, folded, place = text.wording, text.folded, 0
    while match := wording.cardinal_start.search(folded, place):
        value, place = read_numeral(text, match.start()) or (Decimal(0), match.end())
        if wording.is_spaced and _LETTER.match(folded, place):
            # As in zweiteilig.
            if wording.has_compounds and value > 1:
                yield Number(value, (match.start(), place), Weight.HINT)
            continue
        start, unit = match.start(), read_unit(text, place)
        # A letter after a word is seldom a unit, and "one second" or 一度 seldom a quantity.
        if unit and wording.is_spaced and unit.end - place <= 2:
            unit = None
        if folded[max(start - 3, 0) : start] == "百分之":
            start, unit = start - 3, Unit(frozenset("%"), (), place)
        counts = wording.is_spaced or (
            (unit or wording.counter.match(folded, place)) and folded[start - 1 : start] != "第"
        )
        weight = (
            Weight.HINT
            if value == 1 or not counts or (place - start == 1 and value >= 100)
            else Weight.FIRM
            if unit
            else Weight.LOOSE
        )
        yield Number(value, (start, place), weight, unit=unit)


def _link(text: Text, number: Number, following: Number) -> None:
    wording, folded, end = text.wording, text.folded, following.span[0]
    if not (
        joint := wording.range.match(folded, number.extent[1], end) or wording.list.match(folded, number.extent[1], end)
    ):
        return
    # The hyphen of a range is in the joint, so any other is a minus.
    if not wording.about.fullmatch(folded, joint.end(), end - (end > joint.end() and folded[end - 1] == "-")):
        return
    near = max(number.span[0] - _BETWEEN_REACH, 0), following.extent[1] + (0 if wording.is_spaced else 6)
    if joint.re is wording.range:
        number.link = "range"
    else:
        number.link = "between" if joint["word"] and wording.between.search(folded, *near) else "list"
    number.next = following
    if not following.unit:
        return
    if not number.unit and (number.in_digits or number.link != "list"):
        number.unit, number.shares_unit = following.unit, True
    elif number.unit and number.unit.names == {"°"}:
        number.unit = following.unit._replace(end=number.unit.end)


def _take_minus(text: Text, before: Number | None, number: Number) -> None:
    """A dash is a minus only before a quantity, and not where it joins a range."""
    start = number.span[0]
    if not number.unit or (before and not text.folded[before.extent[1] : start - 1].strip()):
        return
    if minus := _MINUS.search(text.folded, max(start - 6, 0), start):
        number.value, number.span = -number.value, (minus.start(), number.span[1])
