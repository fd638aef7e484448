"""A Word document as it reads on paper: tracked changes accepted, hidden and struck text left out, symbols spelled."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from lexicon.formats.documents.scripts import SUBSCRIPT, SUPERSCRIPT
from lexicon.formats.documents.symbol_font import from_symbol_font
from lexicon.formats.files import archives, limits, xml
from lexicon.formats.files.inputs import Input
from lexicon.formats.files.xml import Element, local_name
from lexicon.messages import Message, Text, grouped, listed, message

Rows = list[list[str]]

_MAIN_PART = re.compile(r"word/document\d*\.xml")
_SIDE_PART = re.compile(r"word/(header|footer|footnote|endnote|comment)s?\d*\.xml")
# Deleted and moved-away text, readings over kanji, the older copy of a text box, and formatting.
_NOT_TEXT = {"del", "moveFrom", "rt", "Fallback", "pPr", "rPr"}
_FORMULAS = message("formulas")
_UNREAD = {"oMath": _FORMULAS, "altChunk": message("embedded documents")}
_STRUCK = message("pieces of struck-through text")
_WITHDRAWN = {"vanish": message("pieces of hidden text"), "strike": _STRUCK, "dstrike": _STRUCK}
_SIDE_PARTS = {
    "header": message("headers"),
    "footer": message("footers"),
    "footnote": message("footnotes"),
    "endnote": message("endnotes"),
    "comment": message("comments"),
}
_POSITIONS = {"superscript": SUPERSCRIPT, "subscript": SUBSCRIPT}
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# The styles in which Trados, memoQ and Wordfast write their tags and segment ids.
_TAG_STYLES = {"tag", "transunitid", "mqinternal", "tw4winmark", "tw4wininternal", "tw4winexternal"}
# Older Word writes a reading over kanji as `EQ \o\ad(\s\up 9(かん),嵌)`, and a symbol as `SYMBOL 109 \f "Symbol"`.
_OVERSTRIKE_FIELD = re.compile(r"\s*EQ\b.*\\o.*[,;]([^,;()]*)\)\s*", re.IGNORECASE | re.DOTALL)
_SYMBOL_FIELD = re.compile(r'\s*SYMBOL\s+(\d{1,3})\s.*\\f\s*"?Symbol\b.*', re.IGNORECASE | re.DOTALL)
_LONGEST_FIELD = 500
_MOST_COLUMNS = 63  # As many as Word has.


def is_docx(file: Input) -> bool:
    """Whether the file is a ZIP file that is, or is named as, a Word document."""
    if file.head(4) != archives.ZIP_SIGNATURE:
        return False
    return file.suffix in (".docx", ".docm") or any(map(_MAIN_PART.fullmatch, _parts(file)))


def read_word_tables(file: Input) -> list[Rows]:
    return WordDocument(file).tables


class WordDocument:
    def __init__(self, file: Input, *, flatten: bool = False) -> None:
        """`flatten` reads raised and lowered digits as plain ones."""
        self._file, self._flatten = file, flatten
        self._parts = _parts(file)
        main = next(filter(_MAIN_PART.fullmatch, self._parts), None) or file.refuse(
            message("it is not a Word document")
        )
        self._body = xml.parse(self._parts[main])
        styles = xml.parse(part).iterchildren("{*}style") if (part := self._parts.get("word/styles.xml")) else ()
        self._styles = {_attribute(style, "styleId"): style for style in styles}
        self._inherited: dict[tuple[str, str], Element | None] = {}
        self._unread: dict[Element, Message] = {}
        self._fields: list[str] = []

    @cached_property
    def paragraphs(self) -> list[str]:
        """All of them, those in tables and text boxes too."""
        return self._text(self._body).split("\n")

    @cached_property
    def tables(self) -> list[Rows]:
        """Each table's rows, equally wide and with the empty ones, so that they can be numbered as in the document.

        A cell that is merged downwards counts in each of its rows. One merged across stands in its first column.
        The lines of a cell are joined by line breaks.
        """
        return [rows for table in _children(self._body, "tbl") if (rows := self._rows(table))]

    @cached_property
    def paragraphs_outside_tables(self) -> list[str]:
        lines = (line for paragraph in _children(self._body, "p") for line in self._text(paragraph).split("\n"))
        return [line.strip() for line in lines if line.strip()]

    @property
    def notes(self) -> list[Text]:
        """What the document holds beside its text."""
        self._text(self._body)
        found = Counter(self._unread.values())
        for name, part in self._parts.items():
            if match := _SIDE_PART.fullmatch(name):
                root = xml.parse(part)
                units = [root] if match[1] in ("header", "footer") else list(root)
                found[_SIDE_PARTS[match[1]]] += sum(any(text.text for text in unit.iter("{*}t")) for unit in units)
        parts = [
            message("%(part)s (%(count)s)", part=what, count=grouped(count)) for what, count in found.items() if count
        ]
        return (
            [message("has parts beside its running text, which are left out: %(parts)s", parts=listed(parts))]
            if parts
            else []
        )

    def _rows(self, table: Element) -> Rows:
        rows: Rows = []
        for row in _children(table, "tr"):
            cells = [""] * _columns(row.find("{*}trPr/{*}gridBefore"), 0)
            for cell in _children(row, "tc"):
                merged = cell.find("{*}tcPr/{*}vMerge")
                if merged is not None and _attribute(merged) != "restart" and rows and len(rows[-1]) > len(cells):
                    cells.append(rows[-1][len(cells)])
                else:
                    cells.append("\n".join(filter(None, map(str.strip, self._text(cell).split("\n")))))
                cells += [""] * (_columns(cell.find("{*}tcPr/{*}gridSpan"), 1) - 1)
                if len(cells) > _MOST_COLUMNS:
                    self._file.refuse(
                        message("a table has more than the limit of %(limit)s columns", limit=_MOST_COLUMNS)
                    )
            rows.append(cells)
        width = max(map(len, rows), default=0)
        return [cells + [""] * (width - len(cells)) for cells in rows]

    def _text(self, element: Element) -> str:
        # A text box sits inside the paragraph it is anchored to, and would cut a sentence in two.
        boxes = [element]
        return "\n".join("".join(self._pieces(box, boxes, None)) for box in boxes)

    def _pieces(self, element: Element, boxes: list[Element], run: Element | None) -> Iterator[str]:
        for child in element:
            name = local_name(child)
            if name == "t":
                text = from_symbol_font(child.text or "") if self._is_in_symbol_font(run) else child.text or ""
                yield self._as_positioned(text, run)
            elif name in _CHARACTERS:
                yield self._as_positioned(_CHARACTERS[name], run)
            elif name == "sym":
                yield self._as_positioned(self._symbol(child), run)
            elif name in ("fldChar", "instrText"):
                yield self._field(child)
            elif name == "fldSimple" and (text := _field_text(_attribute(child, "instr"))):
                yield text
            elif name == "txbxContent":
                boxes.append(child)
            elif name in _UNREAD:
                self._unread[child] = _UNREAD[name]
            elif name == "r":
                if self._is_shown(child):
                    yield from self._pieces(child, boxes, child)
            elif name not in _NOT_TEXT and not _is_removed(child.find("{*}trPr")):
                yield from self._pieces(child, boxes, run)
                # Deleting a paragraph's mark joins it to the next.
                if name == "p" and not _is_removed(child.find("{*}pPr/{*}rPr")):
                    yield "\n"

    def _is_shown(self, run: Element) -> bool:
        style = _attribute(run.find("{*}rPr/{*}rStyle"))
        # Word in Japanese or Chinese gives a style an id such as `a3`, whatever its name.
        name = _attribute(self._styles[style].find("{*}name")) if style in self._styles else style
        if name.lower() in _TAG_STYLES:
            return False
        for mark, what in _WITHDRAWN.items():
            if (found := self._property(run, mark)) is not None and _attribute(found) not in ("0", "false", "off"):
                if run.find("{*}t") is not None:
                    self._unread[run] = what
                return False
        return True

    def _as_positioned(self, text: str, run: Element | None) -> str:
        if run is None or self._flatten:
            return text
        position = _POSITIONS.get(_attribute(self._property(run, "vertAlign")))
        return text.translate(position) if position else text

    def _is_in_symbol_font(self, run: Element | None) -> bool:
        return run is not None and _attribute(self._property(run, "rFonts"), "ascii").lower() == "symbol"

    def _property(self, run: Element, name: str) -> Element | None:
        """As set on the run, by its style, or by its paragraph's."""
        found = run.find(f"{{*}}rPr/{{*}}{name}")
        if found is None and self._styles:
            found = self._from_style(_attribute(run.find("{*}rPr/{*}rStyle")), name)
            if found is None and (paragraph := next(run.iterancestors("{*}p"), None)) is not None:
                found = self._from_style(_attribute(paragraph.find("{*}pPr/{*}pStyle")), name)
        return found

    def _from_style(self, style_id: str, name: str) -> Element | None:
        if (key := (style_id, name)) not in self._inherited:
            found, seen = None, set()
            while found is None and style_id in self._styles and style_id not in seen:
                seen.add(style_id)
                found = self._styles[style_id].find(f"{{*}}rPr/{{*}}{name}")
                style_id = _attribute(self._styles[style_id].find("{*}basedOn"))
            self._inherited[key] = found
        return self._inherited[key]

    def _symbol(self, symbol: Element) -> str:
        code = _attribute(symbol, "char")
        character = chr(int(code, 16)) if re.fullmatch(r"[\da-fA-F]{1,4}", code) else ""
        font = _attribute(symbol, "font").lower()
        if font == "symbol":
            character = from_symbol_font(character)
        if character and character.isprintable() and "dings" not in font:
            return character
        self._unread[symbol] = message("symbols of picture fonts")
        return " "

    def _field(self, mark: Element) -> str:
        """A field's result is ordinary text. Only those that have none are read from their instruction."""
        kind = _attribute(mark, "fldCharType")
        if kind == "begin":
            self._fields.append("")
        elif self._fields and kind == "end":
            instruction = self._fields.pop()
            if not (text := _field_text(instruction)) and instruction.lstrip().upper().startswith("EQ "):
                self._unread[mark] = _FORMULAS
            return text
        elif self._fields:
            self._fields[-1] = "" if kind == "separate" else (self._fields[-1] + (mark.text or ""))[:_LONGEST_FIELD]
        return ""


def _parts(file: Input) -> dict[str, Input]:
    members = archives.zip_members(Input.from_bytes(file.name, file.read(limits.OFFICE_BYTES)), limits.OFFICE_BYTES)
    return {member.path: Input(file.name, member.content.opener) for member in members}


def _field_text(instruction: str) -> str:
    if match := _SYMBOL_FIELD.fullmatch(instruction[:_LONGEST_FIELD]):
        return from_symbol_font(chr(int(match[1])))
    return match[1] if (match := _OVERSTRIKE_FIELD.fullmatch(instruction[:_LONGEST_FIELD])) else ""


def _children(element: Element, name: str) -> Iterator[Element]:
    """Those that belong to the element itself, also where a content control wraps them."""
    for child in element:
        if local_name(child) == name:
            if not _is_removed(child.find("{*}trPr")):
                yield child
        elif local_name(child) in ("body", "sdt", "sdtContent", "customXml", "ins"):
            yield from _children(child, name)


def _attribute(element: Element | None, name: str = "val") -> str:
    """In the element's own namespace, which differs in Strict Open XML."""
    return "" if element is None else element.get(str(element.tag).removesuffix(local_name(element)) + name, "")


def _columns(element: Element | None, default: int) -> int:
    value = _attribute(element)
    return int(value) if re.fullmatch("[0-9]{1,2}", value) else default


def _is_removed(properties: Element | None) -> bool:
    return properties is not None and any(local_name(mark) in ("del", "moveFrom") for mark in properties)
