"""The numbers of a sentence as reference signs: each with its letters and primes, and the name before it."""

import re
from dataclasses import dataclass

from extraction.languages.registry import UNSPACED
from lexicon.translation.check.findings import Span
from lexicon.translation.check.scope.numbers import Number
from lexicon.translation.check.scope.reading import Reading
from lexicon.translation.check.scope.wording import LATIN
from lexicon.translation.check.sentences import Sentence

_PREFIX = re.compile(f"(?<![{LATIN}])[A-Za-z]$")
_SUFFIX = re.compile(r"(?:[A-Za-z](?![a-zß-ÿ]))?(?:['\"]{1,3}(?![a-z]))?")


@dataclass(frozen=True, slots=True, eq=False)
class Sign:
    number: Number
    label: str
    span: Span
    # The tokens of the name before it. Only the first of a list of signs has one.
    first: int
    last: int

    @property
    def has_name(self) -> bool:
        return self.first < self.last


def labelled_numbers(reading: Reading) -> list[Sign]:
    """Every number in digits, as the other side's tagger may have seen a sign where this one did not."""
    signs, cased, sentence = [], reading.text.cased, reading.sentence
    for number in reading.numbers:
        if number.in_digits:
            start, end = number.span
            start -= bool(_PREFIX.search(cased, max(start - 1, 0), start))
            end = suffix.end() if (suffix := _SUFFIX.match(cased, end)) else end
            token = reading.token_of(number)
            last = token - (token > 0 and sentence.words[token - 1] == "(")
            # 12a and 12A may be two parts, but s1 and S1 are one step.
            label = cased[start].upper() + cased[start + 1 : end].replace('"', "''")
            signs.append(Sign(number, label, reading.text.span((start, end)), sentence.name_before(last), last))
    return signs


def span_with_name(sentence: Sentence, sign: Sign) -> Span:
    if not sign.has_name:
        return sign.span
    closes = sentence.words[sign.last] == "(" and sentence.text[sign.span[1] : sign.span[1] + 1] in (")", "）")
    return sentence.starts[sign.first], sign.span[1] + closes


def name_of(sentence: Sentence, sign: Sign) -> str:
    return sentence.written(sign.first, sign.last) if sign.has_name else ""


def shown(sentence: Sentence, sign: Sign) -> str:
    return f"{name_of(sentence, sign)}{'' if sentence.language in UNSPACED else ' '}{sign.label}".strip()


def is_part(reading: Reading, sign: Sign) -> bool:
    """False of the number of a figure, an example or a table."""
    start = sign.number.span[0]
    return not reading.text.wording.numbered.search(reading.text.folded[max(start - 30, 0) : start].rstrip(" .(第"))
