"""The findings of all the scope checks for one segment."""

import re
from collections.abc import Collection, Iterator

from lexicon.formats.records import SegmentPair
from lexicon.messages import message
from lexicon.translation.check.findings import Finding, Kind
from lexicon.translation.check.scope.bounds import compare_bounds
from lexicon.translation.check.scope.differences import Difference
from lexicon.translation.check.scope.numbers import Number
from lexicon.translation.check.scope.quantities import compare_quantities
from lexicon.translation.check.scope.reading import Reading
from lexicon.translation.check.scope.references import compare_references
from lexicon.translation.check.scope.transitions import compare_transitions

_AROUND_LIST = re.compile(r"(.*?(?:\baus |由)).{3,}( besteh\w+|[组構构組]成)", re.DOTALL)


def compare_scope(
    pair: SegmentPair, source: Reading, target: Reading, explained: Collection[Number]
) -> Iterator[Finding]:
    differences = [*compare_quantities(source, target, explained), *compare_transitions(source.text, target.text)]
    if (source.bounds or target.bounds) and source.text.wording.is_known and target.text.wording.is_known:
        differences += compare_bounds(source.bounds, source.numbers, target.bounds, target.numbers)
    for kind, ours in source.references.items():
        if ours.spans or target.references[kind].spans:
            differences += compare_references(kind, source.text, ours, target.text, target.references[kind])
    return (_finding(pair, source, target, difference) for difference in differences)


def _finding(pair: SegmentPair, source: Reading, target: Reading, difference: Difference) -> Finding:
    kind, here, there = difference
    ours, theirs = source.text.quote(here) if here else "", target.text.quote(there) if there else ""
    if kind == Kind.TRANSITION:
        ours, theirs = _without_list(ours), _without_list(theirs)
    if not there:
        said = message("the translation lacks %(wording)s", wording=ours)
    elif not here:
        said = message("the source lacks %(wording)s", wording=theirs)
    elif kind == Kind.TRANSITION:
        said = message(
            "%(source)s has become %(target)s, which changes what else the claim admits", source=ours, target=theirs
        )
    else:
        said = message("%(source)s has become %(target)s", source=ours, target=theirs)
    spans = (source.text.span(here),) if here else (), (target.text.span(there),) if there else ()
    return Finding(pair, kind, ours, (), theirs, said, *spans)


def _without_list(transition: str) -> str:
    """German and Chinese put a transition around what it lists."""
    around = _AROUND_LIST.fullmatch(transition)
    return f"{around[1]}…{around[2]}" if around else transition
