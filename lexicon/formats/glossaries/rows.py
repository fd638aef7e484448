"""Entries as the rows of a table, and back. An entry takes a row for each further synonym or context."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence

from extraction.languages import same_language
from lexicon.formats.glossaries.columns import (
    ENTRY_KINDS,
    IGNORE,
    KEEP,
    STAMP,
    TERM_KINDS,
    Column,
    language_header,
    understand,
)
from lexicon.formats.glossaries.records import DISCOURAGED, Citation, GlossaryEntry, GlossaryTerm, joined
from lexicon.formats.glossaries.vocabulary import plain, state_named, usage_named

_USAGES = ("preferred", "admitted", *DISCOURAGED)
_MARKED = re.compile(".[\u0300-\u036f\u3099\u309a]+")
_YES = {"x", "y", "yes", "true", "1", "ja", "はい", "是", ""}
_NO = {"n", "no", "false", "0", "nein", "いいえ", "否"}

# A cell's column, as a language ("" for the whole entry) and a kind, or as KEEP and a header.
_Cells = dict[tuple[str, str], str]


class BadRow(ValueError):
    pass


class RowReader:
    """Rows with one id are one entry. So are rows without, if they share their source term and subject field."""

    def __init__(self, columns: list[Column], source: str = "") -> None:
        self._terms = [(n, column.language) for n, column in enumerate(columns) if column.kind == "term"]
        self._terms.sort(key=lambda term: not (source and same_language(term[1], source)))
        self._source = self._terms[0][1]
        whole = (*ENTRY_KINDS, STAMP, "group")
        self._of_entry = [(n, column.kind) for n, column in enumerate(columns) if column.kind in whole]
        self._of_terms = [(n, c) for n, c in enumerate(columns) if c.kind not in (*ENTRY_KINDS, STAMP, "term", IGNORE)]
        self._width = len(columns)
        self._groups: dict[tuple[str, ...], GlossaryEntry] = {}

    def read(self, cells: list[str], place: str, entries: list[GlossaryEntry]) -> bool:
        """Add the row to its entry, or a new entry to the list. False if it has no term."""
        cells = cells + [""] * (self._width - len(cells))
        terms = {n: GlossaryTerm(language, cells[n]) for n, language in self._terms if cells[n]}
        # A rule such as ----- is no term.
        if not terms or (len(terms) == 1 and not any(map(str.isalnum, "".join(cells)))):
            return False
        for n, column in self._of_terms:
            if cells[n]:
                self._describe(terms, n, column, cells[n])
        for n in range(self._width, len(cells)):
            if cells[n]:
                self._describe(terms, n, Column(KEEP, header=f"column {n + 1}"), cells[n])
        about: dict[str, str] = {}
        for n, kind in self._of_entry:
            about[kind] = joined(about.get(kind, ""), cells[n])
        entry = self._entry_for(next(iter(terms.values())), about)
        is_new = not entry.terms
        _add_terms(entry, list(terms.values()))
        entry.field = entry.field or about.get("field", "")
        entry.definition = joined(entry.definition, about.get("definition", ""))
        entry.note = joined(entry.note, about.get("entry_note", ""))
        if is_new:
            entry.place = place
            entries.append(entry)
        return True

    def _entry_for(self, first: GlossaryTerm, about: dict[str, str]) -> GlossaryEntry:
        by_term = (*_spelling(first), plain(about.get("field", "")))
        if identifier := about.get(STAMP) or about.get("group"):
            entry = self._groups.setdefault((identifier,), GlossaryEntry(stamp=about.get(STAMP, "")))
            self._groups.setdefault(by_term, entry)
            return entry
        entry = self._groups.setdefault(by_term, GlossaryEntry())
        definition = about.get("definition")
        if definition and entry.definition not in ("", definition):
            return self._groups.setdefault((*by_term, definition), GlossaryEntry())
        return entry

    def _describe(self, terms: dict[int, GlossaryTerm], index: int, column: Column, cell: str) -> None:
        kind = column.kind
        if kind == "status":
            # memoQ lists several things in one cell: CasePermissive;HalfPrefix;NonTerm
            if usage := next(filter(None, map(usage_named, cell.split(";"))), ""):
                kind, cell = "usage", usage
            else:
                kind = "state" if state_named(cell) else KEEP
        owners = self._owners(terms, column, kind)
        if kind in _USAGES:
            if plain(cell) in _NO or cell == "-":
                return
            if plain(cell) not in _YES:
                terms[index] = GlossaryTerm(column.language or self._terms[-1][1], cell, kind)
                return
            kind, cell = "usage", kind
        if kind in (KEEP, "group"):
            kept = (owners or list(terms.values()))[-1].extras.setdefault("table", {})
            kept[column.header] = joined(kept.get(column.header, ""), cell)
            return
        for term in owners:
            _set(term, kind, cell)

    def _owners(self, terms: dict[int, GlossaryTerm], column: Column, kind: str) -> list[GlossaryTerm]:
        if column.owner is not None:
            return [terms[column.owner]] if column.owner in terms else []
        everyone = list(terms.values())
        if column.language:
            exact = [term for term in everyone if term.language == column.language]
            return (exact or [term for term in everyone if same_language(term.language, column.language)])[:1]
        if kind in ("state", "part_of_speech"):
            return everyone
        if kind in ("context", "context_source"):
            return everyone[:1]
        listed = [terms[n] for n, _ in self._terms if n in terms]
        translations = [term for term in listed if term.language != self._source] or listed
        return translations[:1] if kind in ("note", KEEP, "group") else translations


def _spelling(term: GlossaryTerm) -> tuple[str, str]:
    # Text from macOS has が as か and a mark. Normalising a character without a mark could change a kanji's form.
    return term.language, _MARKED.sub(lambda match: unicodedata.normalize("NFC", match[0]), term.text)


def _set(term: GlossaryTerm, kind: str, cell: str) -> None:
    if kind == "usage":
        term.usage = usage_named(cell)
        if not term.usage and cell != "-":
            raise BadRow(f"“{cell[:40]}” is not a usage: write preferred, admitted, deprecated or forbidden")
    elif kind == "state":
        if not state_named(cell):
            raise BadRow(f"“{cell[:40]}” is not a state: write approved or proposed")
        term.proposed = state_named(cell) == "proposed"
    elif kind == "context":
        term.contexts += (Citation(cell),)
    elif kind == "context_source":
        term.contexts = (*term.contexts[:-1], *(last._replace(document=cell) for last in term.contexts[-1:]))
    else:
        setattr(term, kind, joined(getattr(term, kind), cell))


def _add_terms(entry: GlossaryEntry, terms: list[GlossaryTerm]) -> None:
    known = {_spelling(term): term for term in entry.terms}
    for term in terms:
        old = known.get(_spelling(term))
        if old and old.usage and term.usage and old.usage != term.usage:
            raise BadRow(f"“{term.text[:40]}” is {term.usage} here, but {old.usage} in an earlier row")
    for term in terms:
        old = known.setdefault(_spelling(term), term)
        if old is term:
            entry.terms.append(term)
            continue
        old.usage = old.usage or term.usage
        old.part_of_speech = old.part_of_speech or term.part_of_speech
        old.proposed |= term.proposed
        old.note = joined(old.note, term.note)
        old.contexts = tuple(dict.fromkeys(old.contexts + term.contexts))
        for header, cell in term.extras.get("table", {}).items():
            kept = old.extras.setdefault("table", {})
            kept[header] = joined(kept.get(header, ""), cell)


def as_table(entries: Sequence[GlossaryEntry], languages: Sequence[str]) -> tuple[list[str], Iterator[list[str]]]:
    """A header and rows. A column that would be empty is left out, but for those that a client is likely to fill."""
    used = {key: None for entry in entries for row in _cells(entry) for key, cell in row.items() if cell}
    is_bilingual = len(languages) == 2
    wanted = {("", "field"), *([(languages[1], "usage"), (languages[1], "note")] if is_bilingual else [])}
    owners: dict[str, set[str]] = defaultdict(set)
    for term in (term for entry in entries for term in entry.terms):
        for header in term.extras.get("table", ()):
            owners[header].add(term.language)
    keys = []
    for language in languages:
        # A column between two languages belongs to the first, so one that is about its terms alone goes there.
        own = [(KEEP, header) for header, codes in owners.items() if codes == {language} and language != languages[-1]]
        keys += [(language, "term"), *own]
    keys += [(language, kind) for language in languages[:: -1 if is_bilingual else 1] for kind in TERM_KINDS]
    keys += [("", kind) for kind in (*ENTRY_KINDS, STAMP)]
    keys = [key for key in keys if key in used or key in wanted or key[1] == "term"]
    keys += [key for key in used if key[0] == KEEP and key not in keys]

    def name(language: str, kind: str) -> str:
        if kind == "term" and language != KEEP:
            return language_header(language)
        of_translation = is_bilingual and language == languages[1] and kind in ("usage", "note")
        return kind if language in ("", KEEP) or of_translation else f"{language_header(language)} {kind}"

    rows = ([row.get(key, "") for key in keys] for entry in entries for row in _cells(entry))
    return [name(*key) for key in keys], rows


def as_read_back(entries: Sequence[GlossaryEntry], header: Sequence[str], names: Sequence[str]) -> list[GlossaryEntry]:
    """What a table with these columns would say of the entries, had nobody touched it. They must have stamps."""
    columns = understand(header, [name if name != KEEP else "" for name in names], "", "")
    languages = [column.language for column in columns if column.kind == "term"]
    keys = [_key(column, languages) for column in columns]
    reader = RowReader(columns)
    found: list[GlossaryEntry] = []
    for entry in entries:
        for row in _cells(entry):
            reader.read([row.get(key, "") for key in keys], "", found)
    return found


def _key(column: Column, languages: list[str]) -> tuple[str, str]:
    if column.kind in TERM_KINDS:
        return column.language or languages[-1], column.kind
    if column.kind == "term" or column.kind in (*ENTRY_KINDS, STAMP):
        return column.language, column.kind
    return KEEP, column.header


def _cells(entry: GlossaryEntry) -> list[_Cells]:
    rows: list[_Cells] = [{("", "field"): entry.field, ("", "definition"): entry.definition}]
    rows[0]["", "entry_note"] = entry.note
    by_language = entry.by_language()
    for terms in by_language.values():
        for n, cells in enumerate(row for term in terms for row in _term_cells(term)):
            if n == len(rows):
                rows.append({})
            for key, cell in cells.items():
                rows[n][key] = joined(rows[n].get(key, ""), cell)
    for row in rows:
        row["", STAMP] = entry.stamp
        # Every row is a whole pair, for tools that read rows singly.
        for language, terms in by_language.items():
            if terms[0].usage not in DISCOURAGED:
                row.setdefault((language, "term"), terms[0].text)
    return rows


def _term_cells(term: GlossaryTerm) -> Iterator[_Cells]:
    language = term.language
    cells = {(KEEP, header): str(cell) for header, cell in term.extras.get("table", {}).items()}
    cells[language, "state"] = "proposed" if term.proposed else ""
    cells[language, "part_of_speech"], cells[language, "note"] = term.part_of_speech, term.note
    for text, document in term.contexts or [Citation("")]:
        cells[language, "term"] = term.text
        cells[language, "usage"] = term.usage if term.usage in DISCOURAGED or (language, "note") in cells else ""
        cells[language, "context"], cells[language, "context_source"] = text, document
        yield cells
        cells = {}
