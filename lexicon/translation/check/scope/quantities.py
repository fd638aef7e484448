"""Whether the numbers came through the translation, with their units and their ranges."""

from collections.abc import Collection, Iterator
from decimal import Decimal

from lexicon.translation.check.findings import Kind
from lexicon.translation.check.scope.differences import Difference, anything, pair_off
from lexicon.translation.check.scope.numbers import Number, Weight
from lexicon.translation.check.scope.reading import Reading
from lexicon.translation.check.scope.units import Unit


def compare_quantities(source: Reading, target: Reading, explained: Collection[Number]) -> Iterator[Difference]:
    """`explained` are the target's numbers that the check of reference signs has reported."""
    has_signs_alone = all(one.is_sign for one in (*source.numbers, *target.numbers))
    if has_signs_alone and all(source.has(one.value) for one in target.numbers):
        return
    ours, theirs = list(source.numbers), [one for one in target.numbers if one not in explained]
    # With the same figures nothing was converted, though the 0.2 mm of "0.02 to 0.2 mm" is 0.02 cm.
    is_converted = {one.value for one in ours if one.unit} != {one.value for one in theirs if one.unit}
    pair_off(
        ours,
        theirs,
        _amounts,
        lambda our, their: (
            (is_converted or our.value == their.value)
            and our.unit
            and their.unit
            and our.unit.has_divisors_of(their.unit)
        ),
    )
    pair_off(ours, theirs, lambda one: [] if one.unit else [(one.value, one.is_sign, one.weight)])
    same = pair_off(ours, theirs, lambda one: [one.value] if one.unit else [])
    same += pair_off(ours, theirs, lambda one: [one.value] if one.weight > Weight.HINT else [])
    for our, their in same:
        if not (our.is_sign and their.is_sign) and _units_differ(source, our, target, their):
            yield Difference(Kind.UNIT, our.extent, their.extent)
    ours = [one for one in ours if one.weight > Weight.HINT and not one.is_sign]
    theirs = [one for one in theirs if one.weight > Weight.HINT and not (one.is_sign and source.has(one.value))]
    yield from _changes(source, ours, target, theirs)
    yield from _broken_ranges(source, target)


def _amounts(number: Number) -> set[tuple[str, Decimal]]:
    return number.unit.amounts(number.value) if number.unit else set()


def _units_differ(source: Reading, our: Number, target: Reading, their: Number) -> bool:
    if our.unit and their.unit:
        if our.unit.agrees_with(their.unit) or (our.shares_unit and their.shares_unit):
            return False
        return not (_basis_is_stated(our.unit, their.unit, target) or _basis_is_stated(their.unit, our.unit, source))
    number, other = (our, target) if our.unit else (their, source)
    if not number.unit or number.shares_unit or not other.text.wording.is_known:
        return False
    # A letter alone may be a variable or a part of a name, and a table may give the unit once.
    is_letter = (
        all(len(name) == 1 and name.isalpha() for name in number.unit.names) and number.unit.end - number.span[1] <= 2
    )
    return not is_letter and number.unit.names.isdisjoint(other.units | other.bases)


def _basis_is_stated(unit: Unit, plain: Unit, reading: Reading) -> bool:
    """5 wt% may be "5%, by weight of the whole"."""
    return "%" in plain.names and not unit.names.isdisjoint(reading.bases)


def _changes(source: Reading, ours: list[Number], target: Reading, theirs: list[Number]) -> Iterator[Difference]:
    """Of the numbers that have no partner. A number that is said twice may be translated once."""

    def is_new(our: Number, their: Number) -> bool:
        return not target.has(our.value) or not source.has(their.value)

    def is_firm(our: Number, their: Number) -> bool:
        return our.weight == their.weight == Weight.FIRM and not their.is_sign

    pairs = pair_off(ours, theirs, lambda one: one.unit.names if one.unit else [])
    pairs += pair_off(
        ours, theirs, anything, lambda our, their: not target.has(our.value) and not source.has(their.value)
    )
    pairs += pair_off(
        ours, theirs, lambda one: [(one.weight, bool(one.unit))], lambda *pair: is_new(*pair) or is_firm(*pair)
    )
    for our, their in pairs:
        yield Difference(Kind.NUMBER, our.extent, their.extent)
    for one in _lost(ours, target):
        yield Difference(Kind.NUMBER, one.extent, None)
    for one in _lost(theirs, source):
        yield Difference(Kind.SIGN_ADDED if one.is_sign else Kind.NUMBER, None, one.extent)


def _lost(numbers: list[Number], other: Reading) -> Iterator[Number]:
    # A language whose number words are unknown may have spelt out any small number.
    least = 0 if other.text.wording.is_known else 13
    lost = (one for one in numbers if one.weight == Weight.FIRM and not other.has(one.value))
    return iter({one.value: one for one in lost if one.unit or not 0 <= one.value < least}.values())


def _broken_ranges(source: Reading, target: Reading) -> Iterator[Difference]:
    """ "1 to 5" has become "1 or 5", or "5 to 1"."""
    ours, theirs = _links(source), _links(target)
    for (low, high, is_range), our in ours.items():
        if (low, high, is_range) in theirs or abs(high - low) == 1 or our.is_sign:
            continue
        their = theirs.get((low, high, not is_range)) or (theirs.get((high, low, True)) if is_range else None)
        listing = target if is_range else source
        if listing.says_between and (low, high, not is_range) in theirs:
            continue
        if their and our.next and their.next and not their.is_sign and (low, high, not is_range) not in ours:
            yield Difference(Kind.NUMBER, (our.span[0], our.next.extent[1]), (their.span[0], their.next.extent[1]))


def _links(reading: Reading) -> dict[tuple[Decimal, Decimal, bool], Number]:
    firm = (one for one in reading.numbers if one.weight == Weight.FIRM)
    return {(one.value, one.next.value, one.link != "list"): one for one in firm if one.next}
