"""The running text of a publication, whichever office's markup it is in."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from lexicon.formats.files.xml import Element, local_name

# Stand-ins that XML text cannot hold.
_BLOCK_END, _LINE_BREAK = "\x01", "\x02"
_BLOCKS = {
    *("p", "heading", "claim-text", "li", "dd", "row", "title", "invention-title"),
    *("P", "Heading", "ClaimText", "FigureReference", "PatentCitation", "NPLCitation", "Paragraphs", "Title"),
    "InventionTitle",
}
_SPACED = {"entry", "dt"}
_NOT_TEXT = {"img", "maths", "math", "chemistry", "Image", "TableImage", "Math", "ChemicalFormulae", "ClaimNumber"}
WIDE = "[\u3000-\u30ff\u3400-\u9fff\uff00-\uffef]"
_SPACES = re.compile(r"[ \t\r\n]+")
_WRAPPED = re.compile(rf"(?<={WIDE})\n|\n(?={WIDE})")
_CLAIM_NUMBER = re.compile(r"\d{1,4}\s?[.．、](?!\d+(?!\d|\s?[-D维]))\s*")
_LISTED_SIGN = re.compile(r"[\dA-Za-z]{1,5}['′]?\s*[:：、…—\-\s]")
_SHORT_LINE = 20


def paragraphs(elements: Iterable[Element], office: str) -> list[str]:
    marked = _BLOCK_END.join("".join(_pieces(element, office)) for element in elements)
    blocks = (_join_print_lines(block) if office == "CN" else block for block in marked.split(_BLOCK_END))
    # The JPO breaks lines where the applicant did. Elsewhere a break falls inside a sentence, around a formula.
    lines = (line for block in blocks for line in (block.split(_LINE_BREAK) if office in ("JP", "CN") else [block]))
    return [text for line in lines if (text := _tidy(line))]


def one_line(element: Element | None, office: str = "") -> str:
    return "" if element is None else join_lines(paragraphs([element], office))


def claim_text(claim: Element, office: str) -> str:
    """A claim with all its clauses. CNIPA and the USPTO repeat its number in the text, and the others do not."""
    text = one_line(claim, office)
    number = _CLAIM_NUMBER.match(text) if office in ("CN", "US") else None
    return text[number.end() :] if number else text


def join_lines(lines: Iterable[str]) -> str:
    """With a space between them, except beside Japanese or Chinese."""
    return _WRAPPED.sub("", "\n".join(lines)).replace("\n", " ")


def _pieces(element: Element, office: str) -> Iterator[str]:
    yield element.text or ""
    for child in element:
        name = local_name(child)
        if name in ("br", "Br"):
            yield _LINE_BREAK
        elif name not in _NOT_TEXT:
            # The JPO lists drawings and citations with no break between them.
            is_block = name in _BLOCKS or (office == "JP" and name in ("figref", "patcit", "nplcit"))
            edge = _BLOCK_END if is_block else " " if name in _SPACED else ""
            yield edge
            yield from _pieces(child, office)
            yield edge
        yield child.tail or ""


def _join_print_lines(block: str) -> str:
    """CNIPA breaks lines as they were printed, even inside a word. Only a list of signs keeps its breaks."""
    lines = [line.strip(" \t\r\n") for line in block.split(_LINE_BREAK)]
    return lines[0] + "".join(
        _LINE_BREAK + line if len(before) < _SHORT_LINE and _LISTED_SIGN.match(line) else line
        for before, line in pairwise(lines)
    )


def _tidy(line: str) -> str:
    line = line.replace(_LINE_BREAK, "\n").strip()
    if "\n" in line:
        line = join_lines(filter(None, (part.strip(" \t\r") for part in line.split("\n"))))
    return _SPACES.sub(" ", line)
