"""Finding the glossary in a file of tables. Every sheet, row and column is used, or is named with the reason."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import islice, zip_longest

from extraction.languages import same_language
from lexicon.formats.files import limits
from lexicon.formats.files.inputs import Input
from lexicon.formats.glossaries import omegat
from lexicon.formats.glossaries.records import (
    MOST_ENTRIES,
    Glossary,
    Layout,
    NotUnderstood,
    Problem,
    ReadingOptions,
    too_many_entries,
)
from lexicon.formats.glossaries.sheets import headers
from lexicon.formats.glossaries.sheets.body import Body, read_body
from lexicon.formats.glossaries.sheets.columns import KEEP, LANGUAGE_KINDS, STAMP, Column, language_header, understand
from lexicon.formats.glossaries.sheets.rows import Reading
from lexicon.formats.glossaries.sheets.sources import SPACES, sheets_of
from lexicon.formats.glossaries.vocabulary import is_reading, usage_label, usage_named
from lexicon.formats.tables import reading as tables
from lexicon.formats.tables.reading import Row
from lexicon.messages import Text, grouped, listed, message

MOST_COLUMNS = 1000
_SAMPLE_ROWS = 5


@dataclass
class _Table:
    name: str
    separator: str
    above: list[Row]
    # Empty if there is none.
    header: list[str]
    rows: list[Row]

    @property
    def width(self) -> int:
        return max(len(self.header), max((len(cells) for _, cells in self.rows), default=0))


def read_tables(file: Input, options: ReadingOptions, glossary: Glossary, is_own: Callable[[str], bool]) -> None:
    """Fill the glossary. Rows whose id `is_own` accepts are set aside as returned."""
    sheets = _sheets(file, options, glossary)
    if stated := glossary.encoding and omegat.stated_languages(file):
        options = replace(options, source=stated[0], target=stated[1], header_row=0, split_synonyms=False)
    found = [_divided(file, sheet, rows, options, glossary, is_ours=bool(stated)) for sheet, rows in sheets]
    # A cover or a list of changes stands beside the glossary.
    wanted = [t for t in found if t.header] or [t for t in found if t.width > 1] or found
    refusals = []
    for table in found:
        if not any(table is one for one in wanted):
            glossary.warnings[
                message(
                    "“%(name)s” has no header that names its languages, and was not read; to read it, choose it "
                    "as the only sheet",
                    name=table.name,
                )
            ] += 1
            continue
        # The columns that someone chose are those of the first table.
        chosen = options.columns if table.header == wanted[0].header else ()
        try:
            body = _body(file, table, replace(options, columns=chosen), glossary, is_ours=bool(stated))
        except NotUnderstood as error:
            refusals.append(error)
            glossary.problems.append(Problem(message("sheet “%(name)s”", name=table.name), error.cause))
            continue
        read_body(body, glossary, is_own, is_ours=bool(stated))
    if refusals and not glossary.layouts:
        raise refusals[0]


def _sheets(file: Input, options: ReadingOptions, glossary: Glossary) -> list[tuple[tables.Sheet, list[Row]]]:
    sheets = []
    rows_left = MOST_ENTRIES
    for sheet in sheets_of(file, glossary):
        glossary.sheets += filter(None, [sheet.name])
        if options.sheets and sheet.name not in options.sheets:
            glossary.warnings[message("“%(name)s” was not chosen, and was not read", name=sheet.name)] += 1
        elif sheet.hidden and not options.sheets:
            glossary.warnings[message("the sheet “%(name)s” is hidden, and was not read", name=sheet.name)] += 1
        else:
            rows = list(islice(sheet.rows, rows_left + 1))
            if (rows_left := rows_left - len(rows)) < 0:
                file.refuse(too_many_entries())
            sheets.append((sheet, rows))
    if unknown := [name for name in options.sheets if name not in glossary.sheets]:
        names = listed(glossary.sheets or [message("none with a name")])
        file.refuse(message("it has no sheet “%(unknown)s” (there are: %(names)s)", unknown=unknown[0], names=names))
    return sheets


def _divided(
    file: Input, sheet: tables.Sheet, rows: list[Row], options: ReadingOptions, glossary: Glossary, is_ours: bool
) -> _Table:
    if any(len(cells) > limits.TABLE_COLUMNS for _, cells in rows):  # Even if they are empty: no spreadsheet has more.
        file.refuse(message("it has more than the limit of %(limit)s columns", limit=grouped(limits.TABLE_COLUMNS)))
    if any(len(cells) > MOST_COLUMNS and any(cells[MOST_COLUMNS:]) for _, cells in rows):
        file.refuse(message("it has more than the limit of %(limit)s columns", limit=grouped(MOST_COLUMNS)))
    rows = [(number, cells[:MOST_COLUMNS]) if len(cells) > MOST_COLUMNS else (number, cells) for number, cells in rows]
    if options.header_row is None:
        at = headers.find_header(rows[: tables.ROWS_ABOVE_HEADER], (options.source, options.target))
    else:
        at = next((n for n, (number, _) in enumerate(rows) if number >= options.header_row > 0), None)
    if at is not None:
        header, below = rows[at][1], rows[at + 1 :]
        if sheet.separator != SPACES:
            below = list(tables.under_header(file, header, below, sheet.separator))
        return _Table(sheet.name, sheet.separator, rows[:at], header, below)
    if is_ours or (file.suffix in omegat.SUFFIXES and glossary.encoding):
        glossary.format = "omegat"
        rows = rows if is_ours else omegat.without_comments(rows, glossary)
    at = 0 if options.header_row == 0 else headers.first_full_row(rows[: tables.ROWS_ABOVE_HEADER])
    return _Table(sheet.name, sheet.separator, rows[:at], [], rows[at:])


def _body(file: Input, table: _Table, options: ReadingOptions, glossary: Glossary, is_ours: bool) -> Body:
    width = max(table.width, len(options.columns))
    header = _padded(table.header, width)
    columns = _columns(table, header, options, is_ours)
    name = table.name if len(glossary.sheets) > 1 else ""
    sample = [_padded(cells, width) for _, cells in table.rows[:_SAMPLE_ROWS]]
    layout = Layout(header, _names(columns, options.source), sample, name)
    if cause := _fault(table, columns, options):
        raise NotUnderstood(file.name, cause, layout, glossary.sheets)
    glossary.layouts.append(layout)
    glossary.warnings.update(tables.above_header(name, row) for row in table.above)
    titles = [table.name, file.stem, *("".join(cells) for _, cells in table.above)]
    is_exported = is_ours or STAMP in header
    usage = "" if is_exported else next(filter(None, map(headers.usage_of_sheet, titles)), "")
    if usage:
        title = next(filter(headers.usage_of_sheet, titles))
        glossary.warnings[
            message("the translations under “%(title)s” were read as %(usage)s", title=title, usage=usage_label(usage))
        ] += 1
    field = headers.field_of_sheet(table.name)
    glossary.sheet_fields += filter(None, [field])
    # Glossary Converter's pipes are part of its format.
    split = options.split_synonyms or any(cell.startswith(">>L<<") for cell in header)
    rows = table.rows
    if table.separator == SPACES:
        rows = _without_short_rows(rows, columns, glossary)
    reading = Reading(options.source, split, usage, field if options.sheet_fields else "")
    return Body(name, header, columns, reading, [(number, _padded(cells, width)) for number, cells in rows])


def _columns(table: _Table, header: list[str], options: ReadingOptions, is_ours: bool) -> list[Column]:
    source, target = options.source, options.target
    columns = understand(header, options.columns, source, target)
    if any(column.kind in LANGUAGE_KINDS or (column.kind == "term" and column.language) for column in columns):
        return columns
    if not table.header and headers.states_languages([cells for _, cells in table.rows[: tables.ROWS_ABOVE_HEADER]]):
        by_position = ["source", "target", *LANGUAGE_KINDS]
    elif source:
        third = {cells[2] for _, cells in table.rows if len(cells) > 2 and cells[2]}
        is_usage = not is_ours and third and all(map(usage_named, third))
        by_position = [*map(language_header, (source, target)), "" if table.header else "usage" if is_usage else "note"]
    else:
        return columns
    chosen = [name or usual for name, usual in zip_longest(options.columns, _padded(by_position, len(header)))]
    return understand(header, chosen, source, target)


def _names(columns: list[Column], source: str) -> list[str]:
    """With two languages, a usage or a note is about the translation, which the order of the columns may decide."""
    languages = list(dict.fromkeys(column.language for column in columns if column.kind == "term"))
    languages.sort(key=lambda code: not (source and same_language(code, source)))
    target = languages[1] if len(languages) == 2 else ""
    return [(c._replace(language=c.language or target) if c.kind in ("usage", "note") else c).name for c in columns]


def _fault(table: _Table, columns: list[Column], options: ReadingOptions) -> Text:
    """Why the table cannot be read with these columns, or ""."""
    languages = [column.language for column in columns if column.kind == "term"]
    kinds = {column.kind for column in columns}
    first = table.header or next((cells for _, cells in table.rows), [])
    if not first:
        return message("it holds no terms: it is empty, or has only comments")
    if len(languages) == 2 and kinds >= {*LANGUAGE_KINDS}:
        return ""
    if not (languages and all(languages)):
        found = ", ".join(cell[:30] for cell in first[:8] if cell)
        return message(
            "no header names the languages of its columns (found: %(found)s); give the source and target languages",
            found=found,
        )
    if options.target and not table.header and table.width == 1:
        if 2 * sum(len(cells[0].split()) > 1 for _, cells in table.rows) > len(table.rows):
            return message(
                "it has one column only (found: %(first)s); put a tab or a comma between the languages",
                first=first[0][:60],
            )
        return ""
    missing = [
        code
        for code in (options.source, options.target)
        if code and not any(same_language(code, one) for one in languages)
    ]
    if table.header and STAMP not in kinds and (missing or len(set(languages)) == 1):
        chosen = _padded(list(options.columns), len(columns))
        for n, column in enumerate(columns):
            if column.kind == KEEP and not chosen[n] and not is_reading(column.header) and _may_be_terms(table.rows, n):
                lacking = missing[0] if missing else message("a second language")
                return message(
                    "its header names no column for %(lacking)s, and “%(header)s” may be that; give it a "
                    "language's name, or choose what the columns hold (--columns)",
                    lacking=lacking,
                    header=column.header,
                )
    return ""


def _may_be_terms(rows: list[Row], index: int) -> bool:
    """Terms are words, and mostly differ from row to row, unlike a client's name or a count."""
    return 2 * len(
        {cells[index] for _, cells in rows if any(map(str.isalpha, "".join(cells[index : index + 1])))}
    ) > len(rows)


def _without_short_rows(rows: list[Row], columns: list[Column], glossary: Glossary) -> list[Row]:
    """Spaces cannot show an empty cell, so the cells after one would move to the wrong columns."""
    needed = max(n for n, column in enumerate(columns) if column.kind == "term") + 1
    cause = message(
        "it has fewer than %(needed)s cells, and spaces do not show which is empty; put tabs between the columns",
        needed=needed,
    )
    glossary.problems += [Problem(tables.place_of("", number), cause) for number, cells in rows if len(cells) < needed]
    return [row for row in rows if len(row[1]) >= needed]


def _padded(cells: list[str], width: int) -> list[str]:
    return cells if len(cells) >= width else cells + [""] * (width - len(cells))
