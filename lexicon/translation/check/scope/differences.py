"""What a comparison of the two sides gives, and how it pairs what they hold."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable
from typing import NamedTuple, TypeVar

from lexicon.translation.check.findings import Kind, Span

_Item = TypeVar("_Item")

# It keeps a contrived segment linear.
_MOST_TRIED = 20


class Difference(NamedTuple):
    """The spans are in the folded texts. One is None where that side has nothing."""

    kind: Kind
    source: Span | None
    target: Span | None


def pair_off(
    ours: list[_Item],
    theirs: list[_Item],
    keys: Callable[[_Item], Iterable[Hashable]],
    fits: Callable[[_Item, _Item], object] = lambda *_: True,
) -> list[tuple[_Item, _Item]]:
    """Pairs items that share a key and fit, from left to right, and takes them out of both lists."""
    if not ours or not theirs:
        return []
    waiting: dict[Hashable, deque[int]] = defaultdict(deque)
    for place, item in enumerate(theirs):
        for key in keys(item):
            waiting[key].append(place)
    partners: dict[int, _Item] = {}
    alone = []
    for item in ours:
        for key in keys(item):
            queue = waiting[key]
            while queue and queue[0] in partners:
                queue.popleft()
            tried = (place for place, _ in zip(queue, range(_MOST_TRIED), strict=False) if place not in partners)
            if (partner := next((place for place in tried if fits(item, theirs[place])), None)) is not None:
                partners[partner] = item
                break
        else:
            alone.append(item)
    pairs = [(item, theirs[place]) for place, item in partners.items()]
    ours[:], theirs[:] = alone, [item for place, item in enumerate(theirs) if place not in partners]
    return pairs


def anything(_: object) -> tuple[None]:
    """The key that all items share."""
    return (None,)
