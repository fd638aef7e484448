"""Superscripts and subscripts, as Unicode has them. Flattened, 10³ would be 103."""

import re
from collections.abc import Callable
from dataclasses import replace

from lexicon.formats.files.xml import Element
from lexicon.formats.records import Patent, Section

# Letters stay as they are: Unicode lacks some, and the st of 1st is part of a word.
_PLAIN = "0123456789+-=()" + "０１２３４５６７８９＋－＝（）" + "−‐‑–"
_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾" * 2 + "⁻" * 4
_LOWERED = "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎" * 2 + "₋" * 4
SUPERSCRIPT, SUBSCRIPT = str.maketrans(_PLAIN, _RAISED), str.maketrans(_PLAIN, _LOWERED)
_SCRIPT = re.compile(f"[{_RAISED}{_LOWERED}]")


def has_scripts(text: str) -> bool:
    return bool(_SCRIPT.search(text))


def with_flattened(sections: list[Section], flattened: list[Section]) -> list[Section]:
    """Each section knows its other reading, by which a stored document is recognised."""
    if len(sections) != len(flattened):
        return sections
    return [replace(one, flattened=flat.paragraphs) for one, flat in zip(sections, flattened, strict=True)]


def read_with_powers(read: Callable[[Element], Patent], root: Element) -> Patent:
    """Of a publication's markup, only a superscript after a digit is kept, since only that changes a number."""
    flat = read(root)
    if not _raise_powers(root):
        return flat
    patent = read(root)
    patent.sections = with_flattened(patent.sections, flat.sections)
    return patent


def _raise_powers(root: Element) -> bool:
    found = False
    for element in root.iter("{*}sup", "{*}Sup"):
        # The offices may put the sign of an exponent in an element of its own.
        if (last := _text_before(element)[-1:]) and (last.isdecimal() or last in _RAISED):
            found = True
            for part in element.iter():
                part.text = part.text and part.text.translate(SUPERSCRIPT)
                part.tail = part.tail if part is element else part.tail and part.tail.translate(SUPERSCRIPT)
    return found


def _text_before(element: Element) -> str:
    if (previous := element.getprevious()) is not None:
        return previous.tail or "".join(map(str, previous.itertext()))
    parent = element.getparent()
    return "" if parent is None else parent.text or ""
