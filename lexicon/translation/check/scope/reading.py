"""All that one side of a segment says about scope."""

import re
from bisect import bisect_right
from collections import Counter
from decimal import Decimal
from functools import cached_property

from extraction.tokens import SIGN
from lexicon.translation.check.findings import Kind
from lexicon.translation.check.scope.bounds import read_bounds
from lexicon.translation.check.scope.numbers import Number, Weight, hinted_values, read_numbers
from lexicon.translation.check.scope.references import References, read_references
from lexicon.translation.check.scope.text import Text
from lexicon.translation.check.sentences import Sentence

_SIGN_BRACKETS = re.compile(r"\((?:[a-z]{0,2}\d++[a-z]?+['\".]*+[,;、 ~-]*+)++\)")


class Reading:
    def __init__(self, sentence: Sentence, language: str) -> None:
        self.sentence, self.text = sentence, Text(sentence.text, language)
        self.references = read_references(self.text)
        cited = {place for one in self.references.values() for span in one.spans for place in range(*span)}
        self.numbers = [number for number in read_numbers(self.text) if number.span[0] not in cited]
        bracketed = {place for match in _SIGN_BRACKETS.finditer(self.text.folded) for place in range(*match.span())}
        for number in self.numbers:
            for one in (number, *number.parts):
                one.is_sign = self._is_sign(one, one.span[0] in bracketed)
        self.bounds = read_bounds(self.text, self.numbers, self.references[Kind.DEPENDENCY].spans)
        for bound in self.bounds:
            if bound.number:
                bound.number.is_sign = False

    def token_of(self, number: Number) -> int:
        return max(bisect_right(self.sentence.starts, self.text.span(number.span)[0]) - 1, 0)

    def has(self, value: Decimal) -> bool:
        """Whether anything in the text can stand for this number."""
        return value in self._values or value in self._hinted

    def reconcile(self, other: "Reading") -> None:
        """Settles on both sides what only the other side can tell."""
        for ours, theirs in (self, other), (other, self):
            ours.part_lists(theirs)
            ours._pass_misspelt_references(theirs)
        self.part_lists(other)

    def part_lists(self, other: "Reading") -> None:
        """12,14 is two numbers where it follows a name or the other side has them so, and otherwise one."""
        if not any(one.parts for one in self.numbers):
            return
        values = {number.value for number in other.numbers if not number.parts}
        numbers = []
        for one in self.numbers:
            has_comma = "," in self.text.folded[slice(*one.span)]
            is_list = (one.is_sign and has_comma) or (not one.unit and all(part.value in values for part in one.parts))
            numbers += one.parts if one.parts and is_list and one.value not in values else [one]
        self.numbers = numbers

    def _pass_misspelt_references(self, other: "Reading") -> None:
        """ "Claim 3" may be "daim 3" there, or be cited in words that are not known."""
        for kind, ours in self.references.items():
            if ours.ranges and not other.references[kind].spans and ours.ends <= other._unexplained(self):
                unmatched = set[Decimal | int](ours.ends)
                for number in other.numbers:
                    if number.value in unmatched and number.in_digits and not number.unit:
                        unmatched.remove(number.value)
                        number.weight, number.is_sign = Weight.HINT, False
                self.references[kind] = References()

    def _unexplained(self, other: "Reading") -> set[Decimal]:
        counts = Counter(one.value for one in self.numbers if one.in_digits and not one.unit)
        return set(counts - Counter(one.value for one in other.numbers if one.in_digits and not one.unit))

    @cached_property
    def idioms(self) -> dict[int, int]:
        """For each character of a fixed phrase, such as "in each case", where the phrase ends. As written."""
        spans = (self.text.span(match.span()) for match in self.text.wording.idioms.finditer(self.text.folded))
        return {place: end for start, end in spans for place in range(start, end)}

    @cached_property
    def says_between(self) -> bool:
        return bool(self.text.wording.between.search(self.text.folded))

    @cached_property
    def units(self) -> set[str]:
        """Those that are named anywhere, with a number or not."""
        written = {name for name, _ in self.text.wording.units.find(self.text.folded)}
        return written | {name for number in self.numbers if number.unit for name in number.unit.names}

    @cached_property
    def bases(self) -> set[str]:
        return {name for name, words in self.text.wording.bases.items() if words.search(self.text.folded)}

    @cached_property
    def _values(self) -> set[Decimal]:
        return {number.value for number in self.numbers}

    @cached_property
    def _hinted(self) -> set[Decimal]:
        return hinted_values(self.text)

    def _is_sign(self, number: Number, is_bracketed: bool) -> bool:
        if not number.in_digits or number.weight == Weight.HINT or not self.sentence.flags:
            return False
        # The letter of 12g or 10A is more often part of a sign than a unit.
        start, end = number.span[1], number.extent[1]
        has_unit = number.unit and not (
            end - start == 1 and self.text.folded[start].isascii() and self.text.folded[start].isalpha()
        )
        return bool(is_bracketed or self.sentence.flags[self.token_of(number)] & SIGN) and not has_unit
