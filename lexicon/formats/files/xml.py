"""XML parsing that reads nothing but the file itself: no DTD, no external entity, no network."""

import codecs
import html.entities
import re
from collections.abc import Iterable, Iterator

from lxml import etree

from lexicon.formats.files import limits
from lexicon.formats.files.inputs import Input
from lexicon.messages import Message, grouped, message

Element = etree._Element
XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"

_HEAD_BYTES = 64 * 1024
_DECLARED_ENCODING = re.compile(rb"""\s*<\?xml[^>]*?encoding\s*=\s*["']([\w.-]+)""")
_BYTE_ORDER_MARKS = {codecs.BOM_UTF8: "utf-8-sig", codecs.BOM_UTF16_LE: "utf-16", codecs.BOM_UTF16_BE: "utf-16"}
# Windows writes its own supersets under the standard names: ① is not in Shift_JIS proper.
_SUPERSETS = {
    **dict.fromkeys(("shift_jis", "shift-jis", "sjis", "x-sjis", "windows-31j"), "cp932"),
    "euc-jp": "euc_jis_2004",
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "big5": "cp950",
    **dict.fromkeys(("iso-8859-1", "iso8859-1", "latin1", "latin-1", "us-ascii"), "cp1252"),
}
_PROLOG_OR_ROOT = re.compile(r"<!--.*?(?:-->|\Z)|<\?.*?(?:\?>|\Z)|<!\w[^<>]*|<(?:[\w.-]+:)?([\w.-]+)[\s/>]", re.DOTALL)
_LITERAL_OR_ENTITY = re.compile(
    r"<!\[CDATA\[.*?(?:\]\]>|\Z)|&(\w{2,32};)|&#(?:x0*([01]?[\da-fA-F])|0*([12]?\d|3[01]));", re.S
)
# ISO 8879's names for the Greek letters, as in `&mgr;`, are the one set of the offices' that HTML did not take over.
_GREEK_NAMES = "a b g d e z ee th i k l m n x o p r sf s t u ph kh ps oh".split()  # noqa: SIM905
_GREEK = {f"{name}gr;": chr(code) for code, name in enumerate(_GREEK_NAMES, ord("α"))}
_GREEK |= {f"{name[:-3].upper()}gr;": letter.upper() for name, letter in _GREEK.items()}
_ENTITIES = html.entities.html5 | _GREEK
# Trados and memoQ write control characters that XML forbids.
_CONTROL_CHARACTERS = re.compile("[\x01-\x08\x0b\x0c\x0e-\x1f]")


def root_name(file: Input) -> str | None:
    """The local name of the root element, or None if the file is not XML. It need not be well-formed."""
    head = file.head(_HEAD_BYTES)
    text = head.decode(_marked_encoding(head) or "latin-1", errors="replace").lstrip()
    if not text.startswith("<"):
        return None
    name = next((match[1] for match in _PROLOG_OR_ROOT.finditer(text) if match[1]), None)
    # A line of plain text may begin with a tag too.
    return name if text.startswith(("<?xml", "<!")) or file.suffix not in (".txt", ".tsv", ".csv") else None


def local_name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def parse(file: Input) -> Element:
    """The whole tree."""
    (root,) = _parse(file, _decoded_chunks(file), ())
    return root


def parse_text(file: Input, text: str) -> Element:
    """XML that is stored inside the file, as in a database."""
    (root,) = _parse(file, [text], ())
    return root


def iter_elements(file: Input, *names: str) -> Iterator[Element]:
    """Stream the elements with these local names. Each is emptied afterwards, and what came before it is dropped."""
    for element in _parse(file, _decoded_chunks(file), names):
        yield element
        element.clear()
        for node in (element, *element.iterancestors()):
            while (parent := node.getparent()) is not None and node.getprevious() is not None:
                del parent[0]


def _decoded_chunks(file: Input) -> Iterator[str]:
    head = file.head(1024)
    declared = _DECLARED_ENCODING.match(head)
    # A declaration that can be read as ASCII is not in UTF-16, whatever it says: .NET writes such files.
    name = declared[1].decode().lower().replace("utf-16", "utf-8") if declared else "utf-8"
    encoding = (
        _marked_encoding(head)
        or Input(file.name, file.opener, file.encoding or _SUPERSETS.get(name, name)).text_encoding
    )
    try:
        yield from codecs.iterdecode(file.chunks(), encoding)
    except UnicodeError:
        file.refuse(message("it is not %(encoding)s throughout; name its encoding with --encoding", encoding=encoding))


def _marked_encoding(head: bytes) -> str | None:
    starts = {**_BYTE_ORDER_MARKS, b"<\0": "utf-16-le", b"\0<": "utf-16-be"}
    return next((encoding for start, encoding in starts.items() if head.startswith(start)), None)


def _parse(file: Input, chunks: Iterable[str], names: tuple[str, ...]) -> Iterator[Element]:
    """Yield the named elements as they end, or with no names the root."""
    # Leave collect_ids alone: with it off, libxml2 loads the external DTD whatever load_dtd says.
    parser = etree.XMLPullParser(
        events=("end",) if names else (),
        tag=[f"{{*}}{name}" for name in names] or None,
        encoding="utf-8",
        resolve_entities="internal",
        load_dtd=False,
        no_network=True,
        remove_comments=True,
        remove_pis=True,
    )
    held_bytes = held_elements = 0
    try:
        for text in _without_embedded_files(_with_plain_entities(chunks)):
            data = text.encode(errors="replace")
            held_bytes += len(data)
            held_elements += data.count(b"<") - data.count(b"</") + data.count(b'="')
            if held_bytes > limits.DOCUMENT_BYTES:
                file.refuse(
                    message(
                        "one document or unit is larger than the limit of %(limit)s",
                        limit=limits.describe(limits.DOCUMENT_BYTES),
                    )
                )
            if held_elements > limits.XML_ELEMENTS:
                file.refuse(
                    message(
                        "one document or unit has more than the limit of %(limit)s XML elements",
                        limit=grouped(limits.XML_ELEMENTS),
                    )
                )
            parser.feed(data)
            for _, element in parser.read_events():
                held_bytes = held_elements = 0
                yield element
        root = parser.close()
    except etree.XMLSyntaxError as error:
        file.refuse(_explain(error))
    yield from (element for _, element in parser.read_events()) if names else [root]


def _with_plain_entities(chunks: Iterable[str]) -> Iterator[str]:
    """Spell out `&mu;` and its like, which the offices define in DTDs that we do not load."""
    pending = ""
    started = False
    for chunk in chunks:
        text = pending + chunk if started else chunk.lstrip("\ufeff \t\r\n")
        started = started or bool(text)
        # Hold back an entity or a CDATA section that the end of the chunk may have cut.
        cut = min(
            (place for mark in "&<" if (place := text.find(mark, max(len(text) - 40, 0))) >= 0), default=len(text)
        )
        if 0 <= (literal := text.rfind("<![CDATA[", 0, cut + 8)) > text.rfind("]]>", 0, cut):
            cut = literal if len(text) - literal < limits.XML_TEXT_BYTES else cut
        text, pending = text[:cut], text[cut:]
        yield _spell_out(text)
    yield _spell_out(pending)


def _without_embedded_files(chunks: Iterable[str]) -> Iterator[str]:
    """Trados embeds the original document in an XLIFF file, as one text that can be longer than libxml2 allows."""
    inside = False
    for chunk in chunks:
        if inside:
            _, mark, rest = chunk.partition("<")
            chunk, inside = mark + rest, not mark
        last_tag = chunk.rpartition("<")[2]
        inside = inside or (last_tag.startswith("internal-file") and ">" in last_tag)
        yield chunk


def _spell_out(text: str) -> str:
    text = _CONTROL_CHARACTERS.sub(" ", text)
    return _LITERAL_OR_ENTITY.sub(_replace_entity, text) if "&" in text else text


def _replace_entity(match: re.Match[str]) -> str:
    if match[2] or match[3]:
        return match[0] if chr(int(match[2], 16) if match[2] else int(match[3])) in "\t\n\r" else " "
    return "".join(f"&#{ord(character)};" for character in _ENTITIES.get(match[1], "")) or match[0]


def _explain(error: etree.XMLSyntaxError) -> Message:
    detail = str(error.msg)
    if "depth" in detail.lower():
        return message("its XML is nested deeper than the limit of %(limit)s", limit=limits.XML_DEPTH)
    if "amplification" in detail:
        return message("its XML entities expand past the limit")
    if "XML_PARSE_HUGE" in detail or "huge" in detail.lower():
        return message(
            "one piece of its XML is longer than the limit of %(limit)s bytes", limit=grouped(limits.XML_TEXT_BYTES)
        )
    if "xmlParseEntityRef: no name" in detail:
        return message(
            "it is not well-formed XML: an & that should be written &amp;, line %(line)s, column %(column)s",
            line=error.position[0],
            column=error.position[1],
        )
    return message("it is not well-formed XML: %(detail)s", detail=detail)
