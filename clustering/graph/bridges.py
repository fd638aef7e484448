"""Finds a lexicon's concepts in documents, which links languages that share no spelling."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

_UNSPACED = "\u3040-\u30ff\u3400-\u9fff\U00020000-\U000323af"
_UNIT = re.compile(f"(?!ー)[{_UNSPACED}]|[^ {_UNSPACED}]+")
# Crude, but the same on both sides: frames, cadres and beweglichen meet frame, cadre and beweglicher.
_ENDING = re.compile(r"(?<=[^ ]{3})(?:ies|y|e?s|e[mnr]?|x)(?![^ ])")


@dataclass(slots=True)
class _Node:
    concepts: set[int] = field(default_factory=set)
    next: dict[str, "_Node"] = field(default_factory=dict)


class Bridges:
    """The terms of one language, each with its concept, written as `Document.words` is."""

    def __init__(self, terms: Iterable[tuple[str, int]]) -> None:
        self._first: dict[str, _Node] = {}
        for words, concept in terms:
            node = _Node(next=self._first)
            for unit in _units(words):
                node = node.next.setdefault(unit, _Node())
            node.concepts.add(concept)

    def concepts_in(self, words: str) -> tuple[int, ...]:
        """Once for each occurrence, those inside longer terms included."""
        if not self._first:
            return ()
        units = [*_units(words), ""]
        found: list[int] = []
        for place, node in enumerate(map(self._first.get, units), 1):
            while node is not None:
                found += node.concepts
                node, place = node.next.get(units[place]), place + 1
        return tuple(sorted(found))


def _units(words: str) -> list[str]:
    return _UNIT.findall(_ENDING.sub("", words))
