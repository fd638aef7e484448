"""Whether the terms that were read can be terms of their language. If not, the file was misread."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from extraction.languages import base_language, language_from_name
from lexicon.formats.files.inputs import Input
from lexicon.formats.files.misreading import GARBLED, LATIN_LANGUAGES, LOST, NOISE, NOT_JAPANESE_OR_CHINESE, STRAY
from lexicon.formats.glossaries.records import DISCOURAGED, Glossary, GlossaryEntry, GlossaryTerm, NotUnderstood
from lexicon.messages import Message, Text, clauses, listed, message

_HAN = re.compile("[\u3400-\u9fff]")
_KANA = re.compile("[ぁ-ゖァ-ヺｦ-ﾝ]")
_NOT_LATIN = re.compile("[\u0400-\u06ff\u0e00-\u0e7fぁ-ヺ\u3400-\u9fff가-힣ｦ-ﾝ]")
_WORDS = re.compile(r"[^\d\u2e80-\uffef]*[a-zà-ÿ]{4}[^\d\u2e80-\uffef]*")
_SERIAL = re.compile(r"\W*(?:[A-Za-z]{1,4}[-_. ]{0,2})?\d+\W*")
_EXAMPLES = 5

_COLUMNS = message("choose what the columns hold (--columns), or check --source and --target")
_ENCODING = message("choose its encoding (--encoding), or save it as XLSX")


class _Sign(NamedTuple):
    shows: Callable[[str], object]
    # It counts if more than this share of a language's terms show it, and at least this many.
    share: float
    least: int
    # Its one value, `terms`, is filled in when it is found.
    what: Message
    remedy: Text


@lru_cache(maxsize=65536)
def _lead_byte(character: str, encoding: str) -> int:
    """The national character sets list the common characters first. 0 for one that the set lacks."""
    return next(iter(character.encode(encoding, errors="ignore")), 0)


def _lacking(encoding: str) -> Callable[[str], bool]:
    return lambda text: not all(_lead_byte(character, encoding) for character in _HAN.findall(text))


def _is_rare_kanji(text: str) -> bool:
    """Mostly of the second level of JIS X 0208, which starts at 0x98 in Shift JIS."""
    found = _HAN.findall(text)
    return 2 * sum(_lead_byte(character, "cp932") > 0x98 for character in found) > len(found) > 0


_ANY = [
    _Sign(
        lambda text: LOST.search(text),
        0.5,
        1,
        message("%(terms)s have lost characters"),
        message("save it again from its original as XLSX or UTF-8"),
    ),
    _Sign(GARBLED.search, 0.5, 1, message("%(terms)s are garbled"), _ENCODING),
    _Sign(lambda text: not any(map(str.isalpha, text)), 0.5, 1, message("%(terms)s are numbers or symbols"), _COLUMNS),
    _Sign(_SERIAL.fullmatch, 0.9, 5, message("%(terms)s are serial numbers"), _COLUMNS),
    _Sign(
        lambda text: len(text) == 2 and text.isascii() and language_from_name(text),
        0.9,
        5,
        message("%(terms)s are codes"),
        _COLUMNS,
    ),
]
_EITHER = message("%(columns)s; if they are garbled, %(encoding)s", columns=_COLUMNS, encoding=_ENCODING)
_CJK = [
    _Sign(NOT_JAPANESE_OR_CHINESE.search, 0.34, 1, message("%(terms)s are garbled"), _ENCODING),
    _Sign(_WORDS.fullmatch, 0.8, 1, message("%(terms)s are words in Latin letters"), _COLUMNS),
]
_KANA_IN_CHINESE = _Sign(_KANA.search, 0.25, 1, message("%(terms)s have kana"), _EITHER)
_SIGNS = {
    "ja": [
        *_CJK,
        _Sign(NOISE.search, 0.34, 1, message("%(terms)s are garbled"), _ENCODING),
        _Sign(_lacking("cp932"), 0.34, 1, message("%(terms)s have characters that Japanese does not use"), _EITHER),
        _Sign(_is_rare_kanji, 0.6, 3, message("%(terms)s are made of rare kanji"), _ENCODING),
    ],
    "zh": [
        *_CJK,
        _KANA_IN_CHINESE,
        _Sign(
            _lacking("gb2312"),
            0.34,
            1,
            message("%(terms)s are not simplified Chinese"),
            clauses([message("traditional Chinese is zh-TW"), _EITHER]),
        ),
    ],
    "zh-TW": [
        *_CJK,
        _KANA_IN_CHINESE,
        _Sign(_lacking("big5"), 0.34, 2, message("%(terms)s are not traditional Chinese"), _EITHER),
    ],
    "latin": [_Sign(_NOT_LATIN.search, 0.34, 1, message("%(terms)s are not in Latin letters"), _EITHER)],
}


def _script(language: str) -> str:
    base = base_language(language)
    return "latin" if base in LATIN_LANGUAGES else "zh-TW" if base == "zh" != language else base


def damage(term: GlossaryTerm) -> Text:
    """Why this one term cannot be what its author typed, or ""."""
    text = term.text
    if ("?" in text or "\ufffd" in text) and LOST.search(text):
        return message(
            "“%(text)s” has lost characters: save the file again from its original as XLSX or UTF-8", text=text[:40]
        )
    if not text.isascii() and (GARBLED.search(text) or (_script(term.language) == "latin" and STRAY.search(text))):
        return message("“%(text)s” is garbled: choose the file's encoding", text=text[:40])
    return ""


def require_plausible(file: Input, glossary: Glossary, entries: Iterable[GlossaryEntry]) -> None:
    """Each sheet's terms in each language are judged together, since any one term may be unusual."""
    columns: dict[tuple[str, str], list[tuple[GlossaryTerm, GlossaryEntry]]] = defaultdict(list)
    for entry in entries:
        for term in entry.terms if not entry.is_unedited else ():
            # A term may be forbidden for being in the wrong script.
            if term.usage not in DISCOURAGED:
                columns[entry.sheet, term.language].append((term, entry))
    for (sheet, language), terms in columns.items():
        sample = terms[:: len(terms) // 2000 + 1]
        for sign in [*_ANY, *_SIGNS.get(_script(language), [])]:
            found = [(term, entry) for term, entry in sample if sign.shows(term.text) and not _is_shared(term, entry)]
            if len(found) >= sign.least and len(found) > sign.share * len(sample):
                cause = _refusal(sign, len(found) / len(sample), language, glossary.encoding, found[:_EXAMPLES])
                layout = next((one for one in glossary.layouts if one.sheet == sheet), None)
                raise NotUnderstood(file.name, cause, layout, glossary.sheets)


def _refusal(
    sign: _Sign, share: float, language: str, encoding: str, examples: list[tuple[GlossaryTerm, GlossaryEntry]]
) -> Text:
    values = {"share": f"{share:.0%}", "language": language}
    terms = (
        message(
            "%(share)s of the terms that were read, in the encoding %(encoding)s, as %(language)s",
            **values,
            encoding=encoding,
        )
        if encoding
        else message("%(share)s of the terms that were read as %(language)s", **values)
    )
    return message(
        "%(sign)s: %(examples)s. Nothing was imported: %(remedy)s. If they are right, turn the check off (--no-check)",
        sign=replace(sign.what, values={"terms": terms}),
        examples=listed(
            message("“%(term)s” (%(place)s)", term=term.text[:30], place=term.place or entry.place)
            for term, entry in examples
        ),
        remedy=sign.remedy,
    )


def _is_shared(term: GlossaryTerm, entry: GlossaryEntry) -> bool:
    """A name such as Bluetooth or 802.11 is the same in every language."""
    is_name = term.text.isascii() and "?" not in term.text
    return is_name and any(other.text == term.text and other.language != term.language for other in entry.terms[:20])
