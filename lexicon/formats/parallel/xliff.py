"""Bilingual files in XLIFF 1.2 and 2, with the dialects of Trados, memoQ, Phrase and Wordfast."""

from collections.abc import Iterator

from extraction.languages import normalise_code
from lexicon.formats.files import xml
from lexicon.formats.files.inputs import Input
from lexicon.formats.files.xml import Element
from lexicon.formats.parallel.inline_codes import code_text, is_deleted, segment_text, without_phrase_tags
from lexicon.formats.records import Flaw, Unit
from lexicon.messages import Text, grouped, message

_Sides = tuple[Element | None, Element | None]

_PHRASE = "http://www.memsource.com/mxlf/2.0"
# Tools leave these on a unit that was translated elsewhere, so they count only while the target is a copy.
_FIRST_STATES = {"new", "initial", "notstarted", "source"}


def read_xliff(
    file: Input, source: str = "und", target: str = "und", notes: list[Text] | None = None
) -> Iterator[Unit]:
    """A unit per segment. The languages given serve where the file names none."""
    meanings: dict[str, str] = {}
    has_looked_ahead = False
    unconfirmed = 0
    for unit in xml.iter_elements(file, "tag", "trans-unit", "unit"):
        # Trados defines its codes in the header, and keeps locked words in units of their own.
        if xml.local_name(unit) == "tag":
            meanings[unit.get("id", "")] = "".join(map(code_text, unit.iterchildren("{*}ph")))
            continue
        if _is_locked(unit.get("id")):
            meanings[unit.get("id", "")] = segment_text(unit.find("{*}source"), meanings)
            continue
        if not has_looked_ahead and any(
            _is_locked(xid := x.get("xid")) and xid not in meanings for x in unit.iter("{*}x")
        ):
            meanings |= _locked_words(file)
            has_looked_ahead = True
        is_excluded = _inherited(unit, "translate") == "no"
        # It also keeps the layout between paragraphs in such units, and does not number them as segments.
        if is_excluded and not any(segment_text(side) for _, side in _segments(unit)):
            continue
        whole_source, whole_target = unit.find("{*}source"), unit.find("{*}target")
        source_language = normalise_code(_inherited(unit, "source-language", "srcLang") or _own(whole_source) or source)
        target_language = normalise_code(_inherited(unit, "target-language", "trgLang") or _own(whole_target) or target)
        is_phrase = _PHRASE in unit.nsmap.values()
        unconfirmed += unit.get(f"{{{_PHRASE}}}trans-origin") == "mt" and unit.get(f"{{{_PHRASE}}}confirmed") == "0"
        definitions = {segment.get("id"): segment for segment in unit.iterfind("{*}seg-defs/{*}seg")}
        for sides in _segments(unit):
            texts = [segment_text(side, meanings) for side in sides]
            source_text, target_text = map(without_phrase_tags, texts) if is_phrase else texts
            states = _states(unit, sides[1], definitions)
            flaw = Flaw.NOT_TO_TRANSLATE if is_excluded else _flaw(states, is_copy=source_text == target_text)
            # The source comes first, and is what counts if both sides name one language.
            yield Unit({source_language: "", target_language: target_text} | {source_language: source_text}, flaw=flaw)
    if unconfirmed and notes is not None:
        notes.append(
            message(
                "has machine translations that nobody has confirmed, which are read too (units: %(count)s)",
                count=grouped(unconfirmed),
            )
        )


def _is_locked(unit_id: str | None) -> bool:
    return unit_id is not None and unit_id.startswith("lockTU_")


def _locked_words(file: Input) -> dict[str, str]:
    """For the rare file that has them after the segment that they stand in."""
    units = (unit for unit in xml.iter_elements(file, "trans-unit") if _is_locked(unit.get("id")))
    return {unit.get("id", ""): segment_text(unit.find("{*}source")) for unit in units}


def _states(unit: Element, side: Element | None, definitions: dict[str | None, Element]) -> set[str]:
    """What XLIFF 1.2, XLIFF 2, memoQ and Trados each say of a segment."""
    if side is None:
        return set()
    holders = [side, *side.iterancestors("{*}target", "{*}segment")]
    states = [holder.get(name) for holder in holders for name in ("state", "state-qualifier", "subState")]
    states.append(unit.get("{MQXliff}status"))
    if (definition := definitions.get(side.get("mid", "").replace("_x0020_", " "))) is not None:
        states.append(definition.get("conf") or definition.get("origin"))
    return {state.lower() for state in states if state}


def _flaw(states: set[str], *, is_copy: bool) -> Flaw | None:
    if any("rejected" in state for state in states) and not states & {"translated", "signed-off", "final"}:
        return Flaw.REJECTED
    return Flaw.UNTRANSLATED if "needs-translation" in states or (is_copy and states & _FIRST_STATES) else None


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
