"""The paragraphs of a Word document, as they read once every tracked change is accepted."""

import re
from collections.abc import Iterator

from lexicon.formats.files import archives, limits, xml
from lexicon.formats.files.inputs import Input
from lexicon.formats.files.xml import Element, local_name

_MAIN_PART = re.compile(r"word/document\d*\.xml")
# Deleted and moved-away text, readings over kanji, the older copy of a text box, and formatting.
_NOT_TEXT = {"del", "moveFrom", "rt", "Fallback", "pPr", "rPr", "oMath"}
_CHARACTERS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}


def is_docx(file: Input) -> bool:
    return file.head(4) == archives.ZIP_SIGNATURE


def read_docx(file: Input) -> list[str]:
    members = archives.zip_members(Input.from_bytes(file.name, file.read(limits.OFFICE_BYTES)), limits.OFFICE_BYTES)
    part = next((member.content for member in members if _MAIN_PART.fullmatch(member.path)), None)
    if part is None:
        file.refuse("it is not a Word document")
    boxes = [xml.parse(Input(file.name, part.opener))]
    # A text box sits inside the paragraph it is anchored to, and would cut a sentence in two.
    return [line for box in boxes for line in "".join(_pieces(box, boxes)).split("\n")]


def _pieces(element: Element, boxes: list[Element]) -> Iterator[str]:
    for child in element:
        name = local_name(child)
        if name == "t":
            yield child.text or ""
        elif name in _CHARACTERS:
            yield _CHARACTERS[name]
        elif name == "txbxContent":
            boxes.append(child)
        elif name not in _NOT_TEXT and not (name == "tr" and _is_removed(child.find("{*}trPr"))):
            yield from _pieces(child, boxes)
            # Deleting a paragraph's mark joins it to the next.
            if name == "p" and not _is_removed(child.find("{*}pPr/{*}rPr")):
                yield "\n"


def _is_removed(properties: Element | None) -> bool:
    return properties is not None and any(local_name(mark) in ("del", "moveFrom") for mark in properties)
