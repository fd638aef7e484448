"""Open and closed transitions: "comprising" admits more than it lists, and "consisting of" does not."""

from collections import Counter
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from lexicon.translation.check.findings import Kind, Span
from lexicon.translation.check.scope.differences import Difference
from lexicon.translation.check.scope.text import Text

_CLOSED = ("closed", "partly_closed")
# No claim has so many of one kind, and the bound keeps a contrived segment linear.
_MOST_COMPARED = 60
# How far a phrase may move in translation: in characters, or as a share of the segment if that is more.
_REACH, _REACH_SHARE = 80, 0.2
# How far before and after its transition the word for a group stands, with spaces between words and without.
_GROUP_REACH = {True: (16, 8), False: (0, 30)}


class _Transition(NamedTuple):
    kind: str
    span: Span
    # From 0 at the start of its text to 1 at the end.
    place: float
    # It is that of a Markush group, which is closed as well where only "selected from" says so.
    of_group: bool


def compare_transitions(source: Text, target: Text) -> Iterator[Difference]:
    if not (source.wording.is_known and target.wording.is_known):
        return
    if not any(text.wording.closed.search(text.folded) for text in (source, target)):
        return
    ours, theirs = _read(source), _read(target)
    counts = [Counter((one.kind, one.of_group) for one in side if one.kind in _CLOSED) for side in (ours, theirs)]
    if counts[0] == counts[1]:
        return
    # Japanese puts a transition after what it lists, and the other languages before.
    keeps_order = "ja" not in (source.wording.language, target.wording.language)
    reach = max(_REACH / max(len(source.folded), len(target.folded)), _REACH_SHARE) if keeps_order else 1
    ours, theirs = _without_equals(ours, theirs, reach)
    changes = {*_changes(ours, theirs, reach), *(pair[::-1] for pair in _changes(theirs, ours, reach))}
    yield from (Difference(Kind.TRANSITION, *spans) for spans in sorted(changes))


def _read(text: Text) -> list[_Transition]:
    found, counts = [], Counter[str]()
    for kind, span in text.wording.transitions.find(text.folded):
        counts[kind] += 1
        if counts[kind] <= _MOST_COMPARED:
            before, after = _GROUP_REACH[text.wording.is_spaced]
            group = text.wording.group.search(text.folded, max(span[0] - before, 0), span[1] + after)
            found.append(_Transition(kind, span, span[0] / len(text.folded), bool(group)))
    return found


def _distance(first: _Transition, second: _Transition) -> float:
    return abs(first.place - second.place)


def _without_equals(
    ours: list[_Transition], theirs: list[_Transition], reach: float
) -> tuple[list[_Transition], list[_Transition]]:
    """The closed and neutral phrases that the other side has too are taken out, the nearest first."""
    alike = [(our, their) for our, their in product(ours, theirs) if our.kind == their.kind and "open" not in our.kind]
    our_rest, their_rest = set(ours), set(theirs)
    for our, their in sorted(alike, key=lambda pair: _distance(*pair)):
        is_near = our.of_group == their.of_group or _distance(our, their) <= reach / 4
        if is_near and our in our_rest and their in their_rest:
            our_rest.remove(our)
            their_rest.remove(their)
    return sorted(our_rest), sorted(their_rest)


def _changes(ours: list[_Transition], theirs: list[_Transition], reach: float) -> Iterator[tuple[Span, Span]]:
    """Each of our closed transitions that has no equal, where the nearest phrase of the other side says otherwise."""
    has_more_open = sum(one.kind == "open" for one in theirs) > sum(one.kind == "open" for one in ours)
    for closed in (one for one in ours if one.kind in _CLOSED):
        rivals = [one for one in theirs if one.kind != "loosely_open"]
        if not (rivals := [one for one in rivals if not closed.of_group or (one.of_group and one.kind != "neutral")]):
            continue
        rival = min(rivals, key=lambda one: _distance(one, closed))
        # The rival may translate another of our phrases.
        origin = min((one for one in ours if one.kind != "neutral"), key=lambda one: _distance(one, rival))
        if rival.kind != "neutral" and (origin == closed or has_more_open) and _distance(closed, rival) <= reach:
            yield closed.span, rival.span
