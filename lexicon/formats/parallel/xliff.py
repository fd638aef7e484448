"""Bilingual files in XLIFF 1.2 and 2, with the dialects of Trados, memoQ and Wordfast."""

from collections.abc import Iterator

from extraction.languages import normalise_code
from lexicon.formats.files import xml
from lexicon.formats.files.inputs import Input
from lexicon.formats.files.xml import Element
from lexicon.formats.parallel.inline_codes import is_deleted, segment_text
from lexicon.formats.records import Unit

_Sides = tuple[Element | None, Element | None]


def read_xliff(file: Input, source: str = "und", target: str = "und") -> Iterator[Unit]:
    """A unit per segment. The languages given serve where the file names none."""
    for unit in xml.iter_elements(file, "trans-unit", "unit"):
        # Trados keeps the layout between paragraphs in such units, and does not number them as segments.
        if _inherited(unit, "translate") == "no" and not any(segment_text(side) for _, side in _segments(unit)):
            continue
        whole_source, whole_target = unit.find("{*}source"), unit.find("{*}target")
        source_language = normalise_code(_inherited(unit, "source-language", "srcLang") or _own(whole_source) or source)
        target_language = normalise_code(_inherited(unit, "target-language", "trgLang") or _own(whole_target) or target)
        for source_side, target_side in _segments(unit):
            yield Unit({target_language: segment_text(target_side), source_language: segment_text(source_side)})


def _inherited(unit: Element, *attributes: str) -> str | None:
    return next(
        (value for node in (unit, *unit.iterancestors()) for name in attributes if (value := node.get(name))), None
    )


def _own(side: Element | None) -> str | None:
    return None if side is None else side.get(xml.XML_LANG)


def _segments(unit: Element) -> list[_Sides]:
    if xml.local_name(unit) == "unit":
        return [(segment.find("{*}source"), segment.find("{*}target")) for segment in unit.iterchildren("{*}segment")]
    target = unit.find("{*}target")
    source_marks, target_marks = _segment_marks(unit.find("{*}seg-source")), _segment_marks(target)
    if source_marks and (target_marks or not segment_text(target)):
        return [(mark, target_marks.get(key)) for key, mark in source_marks.items()]
    return [(unit.find("{*}source"), target)]


def _segment_marks(side: Element | None) -> dict[str, Element]:
    marks = [] if side is None else [mark for mark in side.iter("{*}mrk") if mark.get("mtype") == "seg"]
    return {
        mark.get("mid", str(index)): mark
        for index, mark in enumerate(marks)
        if not any(map(is_deleted, mark.iterancestors("{*}mrk")))
    }
