"""The rows that belong together, as an entry."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence

from lexicon.formats.glossaries.records import GlossaryEntry, GlossaryTerm, Problem
from lexicon.formats.glossaries.sheets.columns import ENTRY_KEEP, ENTRY_KINDS, GROUP
from lexicon.formats.glossaries.sheets.rows import ParsedRow
from lexicon.formats.glossaries.vocabulary import plain, usage_label
from lexicon.messages import message

_MARKED = re.compile(".[\u0300-\u036f\u3099\u309a]+")


def _spelling(term: GlossaryTerm) -> tuple[str, str]:
    # Text from macOS has が as か and a mark. Normalising a character without a mark could change a kanji's form.
    return term.language, _MARKED.sub(lambda match: unicodedata.normalize("NFC", match[0]), term.text)


class Groups:
    """Rows with one id are one entry. So are rows without, if they share their source term and subject field."""

    def __init__(self) -> None:
        self.entries: list[tuple[str, list[ParsedRow]]] = []
        self._rows: dict[tuple[str, ...], list[ParsedRow]] = {}
        self._definitions: dict[int, str] = {}

    def add(self, row: ParsedRow, stamp: str = "") -> None:
        by_term = (*_spelling(row.terms[0]), plain(row.value("field")))
        definition = row.value("definition")
        if identifier := stamp or row.value(GROUP):
            rows = self._rows.setdefault((identifier,), [])
            self._rows.setdefault(by_term, rows)
        else:
            rows = self._rows.setdefault(by_term, [])
            if definition and self._definitions.get(id(rows), definition) != definition:
                rows = self._rows.setdefault((*by_term, definition), [])
        if definition:
            self._definitions.setdefault(id(rows), definition)
        if not rows:
            self.entries.append((stamp, rows))
        rows.append(row)


def assemble(rows: Sequence[ParsedRow], problems: list[Problem]) -> GlossaryEntry:
    """One entry of them all, but for a row that contradicts an earlier one."""
    mentions: dict[tuple[str, str], list[GlossaryTerm]] = defaultdict(list)
    usages: dict[tuple[str, str], str] = {}
    about: dict[str, list[str]] = defaultdict(list)
    kept: dict[str, list[str]] = defaultdict(list)
    for row in rows:
        keyed = [(_spelling(term), term) for term in row.terms]
        if clash := next(
            ((t, usages[key]) for key, t in keyed if t.usage and usages.get(key, t.usage) != t.usage), None
        ):
            term, usage = clash
            problems.append(
                Problem(
                    row.place,
                    message(
                        "“%(term)s” is %(here)s here, but %(earlier)s in an earlier row",
                        term=term.text[:40],
                        here=usage_label(term.usage),
                        earlier=usage_label(usage),
                    ),
                )
            )
            continue
        if about["field"] and plain(row.value("field")) not in ("", plain(earlier := about["field"][0])):
            cause = message(
                "its subject field is “%(value)s”, but an earlier row of its entry has “%(earlier)s”",
                value=row.value("field")[:40],
                earlier=earlier,
            )
            problems.append(Problem(row.place, cause))
            continue
        for key, term in keyed:
            mentions[key].append(term)
            if term.usage:
                usages[key] = term.usage
        for kind, header, cell in row.about:
            if kind == "field" and cell != row.value("field"):
                # A second column of subjects, such as a subcategory.
                kind, header = ENTRY_KEEP, f"{header} as given"
            (about[kind] if kind in ENTRY_KINDS else kept[header]).append(cell)
    return GlossaryEntry(
        [_one_term(found) for found in mentions.values()],
        next(iter(about["field"]), ""),
        _lines(about["definition"]),
        _lines(about["entry_note"]),
        _extras(kept),
        place=rows[0].place,
    )


def _one_term(mentions: list[GlossaryTerm]) -> GlossaryTerm:
    first = mentions[0]
    if len(mentions) == 1:
        return first
    kept = defaultdict(list)
    for header, cell in (item for term in mentions for item in term.extras.get("table", {}).items()):
        kept[header].append(cell)
    return GlossaryTerm(
        first.language,
        first.text,
        next((term.usage for term in mentions if term.usage), ""),
        _lines(term.note for term in mentions),
        next((term.part_of_speech for term in mentions if term.part_of_speech), ""),
        tuple(dict.fromkeys(context for term in mentions for context in term.contexts)),
        any(term.proposed for term in mentions),
        _extras(kept),
        first.place,
    )


def _lines(texts: Iterable[str]) -> str:
    return "\n".join(dict.fromkeys(filter(None, texts)))


def _extras(kept: dict[str, list[str]]) -> dict[str, dict[str, str]]:
    return {"table": {header: _lines(cells) for header, cells in kept.items()}} if kept else {}
