"""The text of a TMX or XLIFF segment: inline codes dropped, the text between them kept, tracked changes accepted."""

import sys
from collections.abc import Iterator

from lexicon.formats.files.xml import Element, local_name

# What these hold is the original file's markup, or a footnote or attribute that is no part of the sentence.
_CODES = {"bpt", "ept", "it", "ph", "ut", "x", "bx", "ex", "sc", "ec"}
_BREAKS = {"lb", "x-br", "x-tab", "xlf:lb", "xlf:pb"}


def segment_text(segment: Element | None) -> str:
    if segment is None:
        return ""
    return ("".join(_pieces(segment)) if len(segment) else segment.text or "").strip()


def _pieces(element: Element) -> Iterator[str]:
    yield element.text or ""
    for child in element:
        name = local_name(child)
        if name == "cp":
            yield _code_point(child.get("hex", ""))
        elif name in _CODES:
            if _BREAKS & {child.get("ctype"), child.get("type"), child.get("subType")}:
                yield " "
        elif not is_deleted(child):
            yield from _pieces(child)
        yield child.tail or ""


def is_deleted(mark: Element) -> bool:
    """Whether Trados or memoQ tracks this as a deletion."""
    return mark.get("mtype") == "x-sdl-deleted" or mark.get("{MQXliff}tctype") == "del"


def _code_point(digits: str) -> str:
    try:
        character = chr(min(int(digits, 16), sys.maxunicode))
    except (ValueError, OverflowError):
        return " "
    return character if character.isprintable() else " "
