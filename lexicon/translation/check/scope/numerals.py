"""The value of a number that is written in words."""

import re
from decimal import Decimal

from lexicon.translation.check.scope.text import Text
from lexicon.translation.check.scope.wording import LATIN

# In characters. A longer run of digits is a code.
LONGEST_NUMBER = 40

_MOST_WORDS = 12
_SCALES = (100, 1000, 10**4, 10**6, 10**8, 10**9)
_DIGITS = re.compile(r"[0-9]{1,4}")
_LETTER = re.compile(f"[{LATIN}]")


def read_numeral(text: Text, place: int, digits: Decimal | None = None) -> tuple[Decimal, int] | None:
    """The value and end of twenty-five, fünfundzwanzig or 二十五; or, after some digits, of 2.5 million or 1万5千."""
    wording, folded = text.wording, text.folded
    terms = [] if digits is None else [digits]
    for count in range(_MOST_WORDS):
        gap = wording.joiner.match(folded, place) if terms else None
        start = gap.end() if gap else place
        # As in 1万5000. A 万 with nothing before it is more likely the end of a name.
        may_be_digits = start == place and count > (digits is None) and terms[-1] >= 10_000
        if not (word := _word_at(text, start, may_be_digits)):
            break
        value, end = word
        joint, is_joined = folded[place:start].strip(" -"), " " not in folded[place:start]
        # The "ten" of "twenty tendons" is no numeral.
        is_cut = _LETTER.match(folded, end) and not wording.cardinals.at(folded, end)[0]
        if wording.is_spaced and start > place and is_cut and not (wording.has_compounds and is_joined):
            break
        is_scale = value in _SCALES or (value == 10 and not wording.is_spaced)
        if is_scale and not joint and terms[-1:] != [value]:
            factor = Decimal(0)
            while terms and terms[-1] < value:
                factor += terms.pop()
            terms.append((factor or 1) * value)
        elif digits is not None and not count:
            break
        elif not terms or _adds_to(terms[-1], value, is_inverted=wording.has_compounds and is_joined and bool(joint)):
            terms.append(value)
        else:
            break
        place = end
    return (sum(terms, Decimal(0)), place) if terms else None


def _word_at(text: Text, place: int, may_be_digits: bool) -> tuple[Decimal, int] | None:
    values, end = text.wording.cardinals.at(text.folded, place)
    if values:
        return Decimal(values[0]), end
    digits = _DIGITS.match(text.folded, place) if may_be_digits else None
    return (Decimal(digits[0]), digits.end()) if digits else None


def _adds_to(last: Decimal, value: Decimal, is_inverted: bool) -> bool:
    """Twenty and five make one number, and two and three do not."""
    if is_inverted and last < 10 and value in range(20, 100, 10):
        return True
    # French counts on from sixty and eighty to nineteen.
    return 0 < value < last and (int(last) % 10 ** len(str(int(value))) == 0 or (last in (60, 80) and value < 20))
