"""The text of a TMX or XLIFF segment: inline codes dropped, the text between them kept, tracked changes accepted."""

import html
import re
import sys
from collections.abc import Iterator, Mapping

from lexicon.formats.files.xml import Element, local_name
from lexicon.formats.patents.prose import WIDE

# Stands for a code that may or may not be a break, until its neighbours are known.
UNKNOWN_CODE = "\0"
# A break in the original's markup, which in Japanese and Chinese may fall inside a word.
_LINE_END = "\1"
_INSIDE_WIDE_TEXT = re.compile(f"(?<={WIDE}){_LINE_END}+(?={WIDE})")
# What these hold is the original file's markup, or a footnote or attribute that is no part of the sentence.
_CODES = {"bpt", "ept", "it", "ph", "ut", "x", "bx", "ex", "sc", "ec"}
_BREAKS = {"lb", "pb", "br", "tab", "softbreak", "x-br", "x-tab", "xlf:lb", "xlf:pb"}
_BREAK_MARKUP = re.compile(
    r"\s+|&nbsp;|\\[nt]|\{?\\(?:line|tab|par|~)\s*\}?|</?(?:\w+:)?(?:br|tab|cr|softbreak)\d*\b[^<>]*>"
    r'|<mq:rxt[^<>]*"(?:&lt;)?br\b.*',
    re.IGNORECASE,
)
_MEMOQ_CHARACTER = re.compile(r'<mq:ch val="([^"]*)"')
_BETWEEN_WORDS = re.compile(r"(?<=[A-Za-zÀ-ÿ.,;:])\0+(?=[A-Za-zÀ-ÿ])")
_OMEGAT_TAG = re.compile(r"</?([a-zA-Z]{1,3})\d{1,4}/?>")
_PHRASE_PAIRED_TAG = re.compile(r"\{(?:\d{1,4}|[biu_^]{1,4})>|<(?:\d{1,4}|[biu_^]{1,4})\}")
_PHRASE_TAG = re.compile(r"\{(?:\d{1,4}|j)\}")


def segment_text(segment: Element | None, meanings: Mapping[str, str] | None = None) -> str:
    """`meanings` has the text of codes that the file defines elsewhere, by their id."""
    if segment is None:
        return ""
    if not len(segment):
        return (segment.text or "").strip()
    return _INSIDE_WIDE_TEXT.sub("", "".join(_pieces(segment, meanings or {}))).replace(_LINE_END, " ").strip()


def code_text(code: Element) -> str:
    """What the code stands for in the text: a break, a mark, or nothing."""
    if _BREAKS & {code.get("ctype"), code.get("type"), code.get("subType"), code.get("name")}:
        return " "
    markup = code.text or ""
    if character := _MEMOQ_CHARACTER.match(markup):
        return _equivalent(html.unescape(character[1]))
    if markup and _BREAK_MARKUP.fullmatch(markup):
        return _LINE_END
    return _equivalent(code.get("equiv") or code.get("equiv-text") or "")


def without_omegat_tags(text: str) -> str:
    return _OMEGAT_TAG.sub(lambda tag: " " if tag[1] == "br" else "", text).strip()


def without_phrase_tags(text: str) -> str:
    return without_unknown_codes(_PHRASE_TAG.sub(UNKNOWN_CODE, _PHRASE_PAIRED_TAG.sub("", text)))


def without_unknown_codes(text: str) -> str:
    """A lone code between two Latin letters is seldom inside a word."""
    return _BETWEEN_WORDS.sub(" ", text).replace(UNKNOWN_CODE, "").strip()


def is_deleted(mark: Element) -> bool:
    """Whether Trados or memoQ tracks this as a deletion."""
    return mark.get("mtype") == "x-sdl-deleted" or mark.get("{MQXliff}tctype") == "del"


def _pieces(element: Element, meanings: Mapping[str, str]) -> Iterator[str]:
    yield element.text or ""
    for child in element:
        name = local_name(child)
        if name == "cp":
            yield _code_point(child.get("hex", ""))
        elif name in _CODES:
            yield meanings.get(child.get("xid") or child.get("id") or "") or code_text(child)
        elif not is_deleted(child):
            yield from _pieces(child, meanings)
        yield child.tail or ""


def _equivalent(text: str) -> str:
    """Anything longer than a character is the name of a variable, or markup."""
    if text.isspace():
        return " "
    return text if len(text) == 1 and text.isprintable() else ""


def _code_point(digits: str) -> str:
    try:
        character = chr(min(int(digits, 16), sys.maxunicode))
    except (ValueError, OverflowError):
        return " "
    return character if character.isprintable() else " "
