"""The claims that a claim depends on, and the SEQ ID numbers that it cites."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from lexicon.translation.check.findings import Kind, Span
from lexicon.translation.check.scope.differences import Difference
from lexicon.translation.check.scope.numbers import own_number
from lexicon.translation.check.scope.text import Text
from lexicon.translation.check.scope.units import read_unit

_NUMBER = re.compile(r"[ .:°(第]{0,4}(\d{1,6})(?!\d|\.\d)[項项]?")
_LOCANT = re.compile(r"(?:,\d+)*-[a-z(]")


@dataclass(slots=True)
class References:
    """All those of one kind in a text."""

    spans: list[Span] = field(default_factory=list)
    ranges: list[tuple[int, int]] = field(default_factory=list)
    # "any_earlier" or "previous", where claims are cited without their numbers.
    earlier: str = ""

    @property
    def ends(self) -> set[int]:
        return {end for pair in self.ranges for end in pair}


def read_references(text: Text) -> dict[Kind, References]:
    found = {"claim": References(), "sequence": References()}
    done = 0
    for marker, (start, end) in text.wording.markers.find(text.folded):
        if start >= done and (done := _read_list(text, end, found[marker].ranges)) > end:
            found[marker].spans.append((start, done))
    if not (claims := found["claim"]).ranges:
        for claims.earlier, span in text.wording.earlier_claims.find(text.folded):
            claims.spans.append(span)
    return {Kind.DEPENDENCY: claims, Kind.SEQUENCE: found["sequence"]}


def _read_list(text: Text, end: int, ranges: list[tuple[int, int]]) -> int:
    """Adds the numbers of `1 to 3, 5 or claim 7`, and returns where they end."""
    wording, folded = text.wording, text.folded
    place, is_range, is_first = end, False, True
    while number := _NUMBER.match(folded, place):
        # In "claim 1, 5 mm long" and "claim 1, 2-propanol" the list has ended.
        unit = read_unit(text, number.end())
        if not is_first and ((unit and unit.end - number.end() > 2) or _LOCANT.match(folded, number.end())):
            break
        value, end, is_first = int(number[1]), number.end(), False
        ranges.append((ranges.pop()[0] if is_range else value, value))
        link = wording.range.match(folded, end)
        is_range = link is not None
        if not (link := link or wording.list.match(folded, end)):
            break
        place = wording.markers.at(folded, link.end())[1]
    return end


def compare_references(
    kind: Kind, source: Text, ours: References, target: Text, theirs: References
) -> Iterator[Difference]:
    own = own_number(source) or own_number(target)
    our_ranges, their_ranges = _merged(ours, own), _merged(theirs, own)
    if our_ranges and their_ranges:
        is_same = our_ranges == their_ranges
    elif ours.earlier and theirs.earlier:
        is_same = ours.earlier == theirs.earlier
    elif (earlier := ours.earlier or theirs.earlier) and (ranges := our_ranges or their_ranges):
        # Without the claim's own number, only the shape of the range can be checked.
        first, last = ranges[0]
        is_same = len(ranges) == 1 and (first == last if earlier == "previous" else first == 1)
    else:
        is_same = not ours.spans and not theirs.spans
    if not is_same:
        here, there = _unlike(source, ours, theirs, target), _unlike(target, theirs, ours, source)
        yield Difference(kind, here, there)


def _merged(references: References, own: int | None) -> list[tuple[int, int]]:
    if references.earlier and own:
        return [(own - 1 if references.earlier == "previous" else 1, own - 1)]
    merged: list[tuple[int, int]] = []
    for first, last in sorted(references.ranges):
        if merged and first <= merged[-1][1] + 1 and first <= last:
            merged[-1] = merged[-1][0], max(last, merged[-1][1])
        else:
            merged.append((first, last))
    return merged


def _unlike(text: Text, references: References, others: References, other: Text) -> Span | None:
    """The first reference whose numbers no reference of the other side has."""
    digits = re.compile(r"\d+").findall
    known = {tuple(digits(other.folded, *span)) for span in others.spans}
    unlike = (span for span in references.spans if tuple(digits(text.folded, *span)) not in known)
    return next(unlike, references.spans[0] if references.spans else None)
