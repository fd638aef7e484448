"""The rows of one table, once its columns are known."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from itertools import product
from typing import NamedTuple

from lexicon.formats.glossaries.records import DISCOURAGED, Glossary, Problem
from lexicon.formats.glossaries.sheets import cells as typed
from lexicon.formats.glossaries.sheets.columns import STAMP, USAGES, Column
from lexicon.formats.glossaries.sheets.grouping import Groups, assemble
from lexicon.formats.glossaries.sheets.returned import ReturnedRows
from lexicon.formats.glossaries.sheets.rows import BadRow, Reading, RowParser
from lexicon.formats.glossaries.sheets.writing import checksum, parts_of_id
from lexicon.formats.glossaries.vocabulary import plain
from lexicon.formats.tables.reading import Row, place_of
from lexicon.messages import message


class Body(NamedTuple):
    sheet: str
    header: list[str]
    columns: list[Column]
    reading: Reading
    # As wide as the header.
    rows: list[Row]


def read_body(body: Body, glossary: Glossary, is_own: Callable[[str], bool], is_ours: bool) -> None:
    """With `is_ours`, the file is an export that has no ids."""
    parser = RowParser(body.columns, body.reading)
    id_column = next((n for n, column in enumerate(body.columns) if column.kind == STAMP), None)
    rows, unedited = (body.rows, set()) if id_column is None else _set_aside(body, id_column, parser, is_own, glossary)
    groups = Groups()
    for number, cells in _with_marks_resolved(body._replace(rows=rows), glossary):
        place, text = place_of(body.sheet, number), "" if id_column is None else cells[id_column]
        is_as_written = is_ours or text in unedited or (text and not parts_of_id(text)[1])
        try:
            parsed = parser.parse(cells, place, cells if is_as_written else ())
        except BadRow as error:
            glossary.problems.append(Problem(place, error.text))
            continue
        if parsed.terms:
            groups.add(parsed, text)
            glossary.splits += parsed.splits
            glossary.warnings.update(parsed.warnings)
        else:
            glossary.empty_terms += 1
            glossary.warnings[
                message("%(place)s, “%(names)s”, has no term", place=place, names=" ".join(filter(None, cells))[:40])
            ] += 1
    for text, parsed_rows in groups.entries:
        entry = assemble(parsed_rows, glossary.problems)
        entry.stamp, entry.is_unedited, entry.sheet = parts_of_id(text)[0], text in unedited, body.sheet
        glossary.entries.append(entry)


def _set_aside(
    body: Body, id_column: int, parser: RowParser, is_own: Callable[[str], bool], glossary: Glossary
) -> tuple[list[Row], set[str]]:
    """Move this lexicon's rows to the glossary as returned. Returns the others, and the ids of those not edited."""
    own: dict[str, list[Row]] = defaultdict(list)
    foreign: dict[str, list[Row]] = defaultdict(list)
    for row in body.rows:
        # Dragging a cell down in Excel counts its last digits up, so the stamp alone tells the entry.
        if is_own(stamp := parts_of_id(text := row[1][id_column])[0].lower()):
            own[stamp].append(row)
        elif text:
            foreign[text].append(row)
    unedited = {text for text, rows in foreign.items() if parts_of_id(text)[1] == _checksum(body, rows)}
    rest = list(_not_returned(body, own, id_column, parser.term_columns[0], unedited)) if own else body.rows
    for stamp, rows in own.items():
        sent = Counter(parts_of_id(cells[id_column])[1] for _, cells in rows).most_common(1)[0][0]
        is_unedited = sent == _checksum(body, rows)
        glossary.returned.append(
            ReturnedRows(stamp, sent, is_unedited, body.sheet, body.header, body.columns, body.reading, rows)
        )
    return rest, unedited


def _checksum(body: Body, rows: list[Row]) -> str:
    return checksum(body.header, [cells for _, cells in rows])


def _not_returned(
    body: Body, own: dict[str, list[Row]], id_column: int, source: int, unedited: set[str]
) -> Iterator[Row]:
    """A row whose id is missing or spoilt joins the returned entry with its source term, if their fields agree."""
    field = next((n for n, column in enumerate(body.columns) if column.kind == "field"), None)
    holders: dict[tuple[str, str], set[str]] = defaultdict(set)
    for stamp, rows in own.items():
        name = "" if field is None else plain(max(cells[field] for _, cells in rows))
        for (_, cells), scope in product(rows, (name, "")):
            holders[cells[source], scope].add(stamp)
    above = ""
    for row in body.rows:
        cells = row[1]
        if (stamp := parts_of_id(cells[id_column])[0].lower()) in own:
            above = stamp
            continue
        found = holders.get((cells[source], "" if field is None else plain(cells[field])), set())
        if cells[source] and cells[id_column] not in unedited and (above in found or len(found) == 1):
            own[above if above in found else min(found)].append(row)
        else:
            yield row


def _with_marks_resolved(body: Body, glossary: Glossary) -> Iterator[Row]:
    """What a ditto mark or a cross means depends on the rest of its column."""
    described = [n for n, column in enumerate(body.columns) if column.kind not in ("term", STAMP, *USAGES)]
    flags = {n: {cells[n] for _, cells in body.rows} for n, c in enumerate(body.columns) if c.kind in USAGES}
    # Beside circles, a typed x is a cross.
    circled = [n for n, values in flags.items() if values & typed.CIRCLES]
    unclear = [n for n, values in flags.items() if body.columns[n].kind in DISCOURAGED and "" in values]
    unclear = [n for n in unclear if flags[n] - {""} <= typed.CROSSES]
    dittos = set() if STAMP in body.header else {cells[n] for _, cells in body.rows for n in described}
    dittos = set(filter(typed.is_ditto, dittos))
    above = [""] * len(body.columns)
    for number, cells in body.rows:
        for n in described if dittos else ():
            cells[n] = above[n] if cells[n] in dittos else cells[n]
        for n in circled:
            cells[n] = "×" if plain(cells[n]) == "x" else cells[n]
        above = cells
        if (n_unclear := next((n for n in unclear if cells[n]), None)) is None:
            yield number, cells
            continue
        cause = message(
            "“%(text)s” under “%(header)s” may mean yes or no: write one of those",
            text=cells[n_unclear],
            header=body.header[n_unclear],
        )
        glossary.problems.append(Problem(place_of(body.sheet, number), cause))
