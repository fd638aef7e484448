"""Bounds such as "at least", "less than" and 以上: which way each points, and whether it includes its limit."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from lexicon.translation.check.findings import Kind, Span
from lexicon.translation.check.scope.differences import Difference, anything, pair_off
from lexicon.translation.check.scope.numbers import Number, Weight
from lexicon.translation.check.scope.text import Text

# What can stand between a number and a bound after it: "5 carbon atoms or more", 3個以上.
_COUNTED = {True: re.compile(r"(?: [^\W\d]+){0,2} ?"), False: re.compile(r" ?[^\W\dぁ-ゖ的]{0,4}?つ? ?")}
_UNKNOWN_UNIT = re.compile(r"[^ ]{0,12} ?")
_TIMES = frozenset(("s", "min", "h", "day", "week", "month", "year"))
_REVERSED = str.maketrans("<>", "><")
# "One or more of claims 1 to 3" is a way to cite them.
_CITATION_REACH = {True: (45, 0), False: (0, 12)}


@dataclass(slots=True, eq=False)
class Bound:
    relation: str
    span: Span
    number: Number | None
    # Words such as "over" and 以下 are bounds only beside a number. Elsewhere they can stand for one, and need none.
    is_firm: bool
    # It can mean nothing else, so the other side must have it.
    is_plain: bool

    @property
    def extent(self) -> Span:
        start, end = self.number.extent if self.number else self.span
        return min(start, self.span[0]), max(end, self.span[1])


def read_bounds(text: Text, numbers: list[Number], citations: list[Span]) -> list[Bound]:
    wording, folded, starts = text.wording, text.folded, [number.span[0] for number in numbers]

    def after(span: Span) -> Number | None:
        place = bisect_left(starts, span[1])
        return (
            numbers[place] if place < len(starts) and wording.about.fullmatch(folded, span[1], starts[place]) else None
        )

    def before(span: Span, gap: re.Pattern[str] = _COUNTED[wording.is_spaced]) -> Number | None:
        number = numbers[place - 1] if (place := bisect_left(starts, span[0])) else None
        if not number or not gap.fullmatch(folded, number.extent[1], span[0]):
            return None
        # The words after a sign are not what it counts.
        return None if number.is_sign and span[0] - number.extent[1] > 1 else number

    bounds = []
    for (place, relation), span in wording.bounds.find(folded):
        number = after(span) if place.endswith("before") else before(span)
        is_plain = not place.startswith("loose")
        # Not "over one end", nor the "bis" of a range.
        is_quantity = number and (number.unit or (number.in_digits and not number.is_sign) or not wording.is_spaced)
        in_range = place == "loose_before" and relation == "<=" and before(span, _UNKNOWN_UNIT)
        is_firm = is_plain or bool(is_quantity and not in_range)
        bounds.append(Bound(relation, span, number if is_firm else None, is_firm, is_plain))
    for relation, span in wording.bound_symbols.find(folded):
        # 5 < x says that x > 5.
        if not (number := after(span)) and (number := before(span, wording.about)):
            relation = relation.translate(_REVERSED)
        bounds.append(Bound(relation, span, number, bool(number) or "=" in relation, is_plain=False))
    reach = _CITATION_REACH[wording.is_spaced]
    near = {place for start, end in citations for place in range(start - reach[0], end + reach[1])}
    for bound in bounds:
        bound.is_plain &= bound.span[0] not in near or bool(bound.number and bound.number.value != 1)
    return bounds


def compare_bounds(
    ours: list[Bound], our_numbers: list[Number], theirs: list[Bound], their_numbers: list[Number]
) -> Iterator[Difference]:
    stated = {_statement(one) for one in ours} & {_statement(one) for one in theirs}
    (ours, our_loose), (theirs, their_loose) = _by_firmness(ours), _by_firmness(theirs)
    pair_off(ours, theirs, lambda one: [_statement(one)] if one.number else [])
    differing = pair_off(ours, theirs, lambda one: [one.number.value] if one.number else [])
    ours, theirs = _not_implied(ours, their_numbers), _not_implied(theirs, our_numbers)
    # The number is elsewhere in the phrase, or has changed, which is another finding.
    pair_off(ours, theirs, lambda one: [one.relation])
    differing += pair_off(ours, theirs, anything, _are_opposed)
    for firm, loose in (ours, their_loose), (theirs, our_loose):
        pair_off(
            firm,
            loose,
            lambda one: one.relation[0],
            lambda bound, other: not _is_exact(bound) or bound.relation == other.relation,
        )
    differing += pair_off(ours, theirs, anything)
    yield from (Difference(Kind.BOUND, our.extent, their.extent) for our, their in differing)
    yield from (Difference(Kind.BOUND, *spans) for spans in _lost(ours, their_numbers, stated))
    yield from (Difference(Kind.BOUND, *spans[::-1]) for spans in _lost(theirs, our_numbers, stated))


def _are_opposed(ours: Bound, theirs: Bound) -> bool:
    """An added "one or more" is not what became of some "lower than"."""
    is_unrelated = len(ours.relation) != len(theirs.relation) and {1, None} == {
        _statement(ours)[1],
        _statement(theirs)[1],
    }
    return ours.relation[0] != theirs.relation[0] and not is_unrelated


def _statement(bound: Bound) -> tuple[str, Decimal | None]:
    return bound.relation, bound.number.value if bound.number else None


def _lost(
    bounds: list[Bound], numbers: list[Number], stated: set[tuple[str, Decimal | None]]
) -> Iterator[tuple[Span, Span | None]]:
    """Each with the bare number of the other side. A bound that is said twice may be translated once."""
    places = {
        one.value: one.extent for one in numbers if one.weight > Weight.HINT and not one.is_sign and one.value != 1
    }
    for bound in {_statement(one): one for one in bounds if _statement(one) not in stated}.values():
        # "Over 2 hours" is as often a duration.
        if (number := bound.number) and (bound.is_plain or (number.unit and number.unit.names.isdisjoint(_TIMES))):
            yield bound.extent, places.get(number.value)


def _by_firmness(bounds: list[Bound]) -> tuple[list[Bound], list[Bound]]:
    return [one for one in bounds if one.is_firm], [one for one in bounds if not one.is_firm]


def _is_exact(bound: Bound) -> bool:
    """ "At least two" may be "several", but "at least 5 mm" is not "above"."""
    return bool(bound.number and bound.number.unit)


def _not_implied(bounds: list[Bound], numbers: list[Number]) -> list[Bound]:
    """A range includes its ends, so 5以上10以下 is "5 to 10". "Between" leaves that open."""
    implied: set[tuple[str, Decimal]] = set()
    for lower in numbers:
        if lower.next and lower.link != "list":
            for strict in ("=", "") if lower.link == "between" else ("=",):
                implied |= {(f">{strict}", lower.value), (f"<{strict}", lower.next.value)}
    return [one for one in bounds if not one.number or (one.relation, one.number.value) not in implied]
