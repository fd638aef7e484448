"""Entries as the rows of a table. An entry takes a row for each further synonym or context."""

import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from lexicon.formats.glossaries.records import DISCOURAGED, Citation, GlossaryEntry, GlossaryTerm, joined
from lexicon.formats.glossaries.sheets.columns import (
    ENTRY_KEEP,
    ENTRY_KINDS,
    GROUP,
    KEEP,
    STAMP,
    TERM_KINDS,
    Column,
    language_header,
)

# A cell's column, as a language ("" for the whole entry) and a kind, or as KEEP and a header.
_Cells = dict[tuple[str, str], str]


def checksum(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """Of an entry's rows, which shows whether anyone edited them. Sorting or saving the sheet does not change it."""
    lines = (
        sorted(
            f"{name}={' '.join(cell.split())}" for name, cell in zip(header, row, strict=True) if cell and name != STAMP
        )
        for row in rows
    )
    return f"{zlib.crc32(chr(10).join(sorted(map(chr(9).join, lines))).encode(errors='replace')):08x}"


def parts_of_id(text: str) -> tuple[str, str]:
    """The entry's stamp, and the checksum of its rows if the id has one."""
    stamp, _, sent = text.partition(".")
    return stamp, sent.lower()


def as_table(entries: Sequence[GlossaryEntry], languages: Sequence[str]) -> tuple[list[str], Iterator[list[str]]]:
    """A header and rows. A column that would be empty is left out, but for those that a client is likely to fill."""
    used = {key: None for entry in entries for row in _cells(entry) for key, cell in row.items() if cell}
    is_bilingual = len(languages) == 2
    wanted = {("", "field"), *([(languages[1], "usage"), (languages[1], "note")] if is_bilingual else [])}
    owners: dict[str, set[str]] = defaultdict(set)
    for term in (term for entry in entries for term in entry.terms):
        for header in term.extras.get("table", ()):
            owners[header].add(term.language)
    keys = list({(KEEP, header): None for entry in entries for header in entry.extras.get("table", ())})
    for language in languages:
        # A column between two languages belongs to the first, so one that is about its terms alone goes there.
        own = [(KEEP, header) for header, codes in owners.items() if codes == {language} and language != languages[-1]]
        keys += [(language, "term"), *own]
    keys += [(language, kind) for language in languages[:: -1 if is_bilingual else 1] for kind in TERM_KINDS]
    keys += [("", kind) for kind in (*ENTRY_KINDS, STAMP)]
    keys = [key for key in dict.fromkeys(keys) if key in used or key in wanted or key[1] == "term"]
    keys += [key for key in used if key[0] == KEEP and key not in keys]

    def name(language: str, kind: str) -> str:
        if kind == "term" and language != KEEP:
            return language_header(language)
        of_translation = is_bilingual and language == languages[1] and kind in ("usage", "note")
        return kind if language in ("", KEEP) or of_translation else f"{language_header(language)} {kind}"

    header = [name(*key) for key in keys]

    def rows() -> Iterator[list[str]]:
        for entry in entries:
            found = [[row.get(key, "") for key in keys] for row in _cells(entry)]
            if entry.stamp:
                identifier = f"{entry.stamp}.{checksum(header, found)}"
                for cells in found:
                    cells[keys.index(("", STAMP))] = identifier
            yield from found

    return header, rows()


def rows_under(entry: GlossaryEntry, columns: Sequence[Column], languages: Sequence[str]) -> list[list[str]]:
    """The rows that an export of these languages had for the entry, in the columns of the sheet that came back."""

    def key(column: Column) -> tuple[str, str]:
        if column.kind in (KEEP, ENTRY_KEEP, GROUP):
            return KEEP, column.header
        return (column.language or languages[-1] if column.kind in TERM_KINDS else column.language), column.kind

    # A second column of one meaning is the client's.
    keys = list(map(key, columns))
    firsts = {found: n for n, found in reversed(list(enumerate(keys)))}
    return [
        [row.get(found, "").strip() if firsts[found] == n else "" for n, found in enumerate(keys)]
        for row in _cells(entry)
    ]


def _cells(entry: GlossaryEntry) -> list[_Cells]:
    rows: list[_Cells] = [{("", "field"): entry.field, ("", "definition"): entry.definition}]
    rows[0]["", "entry_note"] = entry.note
    rows[0] |= {(KEEP, header): str(cell) for header, cell in entry.extras.get("table", {}).items()}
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
