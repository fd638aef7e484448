"""Finding the glossary in a spreadsheet or a text file, with or without a header."""

from collections.abc import Iterator
from itertools import chain, dropwhile, islice, zip_longest

from lexicon.formats.files.inputs import Input, UnreadableFile
from lexicon.formats.glossaries import omegat
from lexicon.formats.glossaries.columns import (
    Column,
    language_header,
    names_terms_and_more,
    names_two_languages,
    understand,
)
from lexicon.formats.glossaries.records import Glossary, Layout, Problem, ReadingOptions
from lexicon.formats.glossaries.rows import BadRow, RowReader
from lexicon.formats.tables import reading as tables
from lexicon.formats.tables import workbooks
from lexicon.formats.tables.reading import Row, Table

MOST_COLUMNS = 1000
_SAMPLE_ROWS = 5


class UnknownColumns(UnreadableFile):
    """The table was read, but not understood. Its layout lets someone say what the columns are."""

    layout: Layout


def read_table(file: Input, options: ReadingOptions, glossary: Glossary) -> Iterator[None]:
    """Fill the glossary, pausing after each row."""
    is_workbook = workbooks.is_workbook(file)
    glossary.format = "xlsx" if is_workbook else "csv" if file.suffix == ".csv" else "tsv"
    glossary.encoding = "" if is_workbook else file.text_encoding
    stated = None if is_workbook else omegat.stated_languages(file)
    source, target = stated or (options.source, options.target)
    for sheet, table in enumerate(_tables(file, options, glossary, has_header=not stated), 1):
        sample = list(islice(table.rows, _SAMPLE_ROWS))
        width = max([len(table.header), len(options.columns), *(len(cells) for _, cells in sample)])
        if width > MOST_COLUMNS:
            file.refuse(f"it has more than the limit of {MOST_COLUMNS:,} columns")
        header = _padded(table.header, width)
        columns = understand(header, options.columns, source, target)
        if not any(column.kind == "term" and column.language for column in columns) and source:
            by_position = _padded(
                [language_header(source), language_header(target), "" if table.header else "note"][:width], width
            )
            chosen = [name or usual for name, usual in zip_longest(options.columns, by_position)]
            columns = understand(header, chosen, source, target)
        layout = Layout(header, [column.name for column in columns], [_padded(cells, width) for _, cells in sample])
        glossary.layout = glossary.layout or layout
        _require_languages(file, columns, layout)
        reader = RowReader(columns, source)
        for number, cells in chain(sample, table.rows):
            place = f"row {number}" + (f" of table {sheet}" if sheet > 1 else "")
            try:
                glossary.empty_terms += not reader.read(cells[:MOST_COLUMNS], place, glossary.entries)
            except BadRow as error:
                glossary.problems.append(Problem(place, str(error)))
            yield


def _tables(file: Input, options: ReadingOptions, glossary: Glossary, has_header: bool) -> Iterator[Table]:
    if options.header_row:
        below = dropwhile(lambda row: row[0] < (options.header_row or 0), tables.read_rows(file))
        yield Table(next(below, (0, []))[1], below)
        return
    if has_header and options.header_row is None:
        for is_header in names_two_languages, names_terms_and_more:
            found = tables.read_tables(file, is_header)
            if first := next(found, None):
                yield from chain([first], found)
                return
    rows = _plain_rows(file, glossary, is_ours=not has_header)
    top = list(islice(rows, 20))
    if has_header and options.header_row is None:
        if top and understand(top[0][1], (), "", "")[0].language and (not options.target or len(top[0][1]) == 1):
            yield Table(top[0][1], chain(top[1:], rows))
            return
        if glossary.format != "omegat":
            top = _without_title(top, glossary)
    yield Table([], chain(top, rows))


def _plain_rows(file: Input, glossary: Glossary, is_ours: bool) -> Iterator[Row]:
    if is_ours or (file.suffix in omegat.SUFFIXES and glossary.format != "xlsx"):
        glossary.format = "omegat"
        return omegat.read_rows(file)
    return tables.read_rows(file)


def _without_title(top: list[Row], glossary: Glossary) -> list[Row]:
    first = next((n for n, (_, cells) in enumerate(top) if sum(map(bool, cells)) > 1), 0)
    for number, cells in top[:first]:
        glossary.warnings[f"row {number}, “{''.join(cells)[:40]}”, was taken for a title"] += 1
    return top[first:]


def _require_languages(file: Input, columns: list[Column], layout: Layout) -> None:
    languages = [column.language for column in columns if column.kind == "term"]
    if languages and all(languages):
        return
    first = layout.header if any(layout.header) else next(iter(layout.sample), [])
    if not first:
        file.refuse("it holds no terms: it is empty, or has only comments")
    found = ", ".join(cell[:30] for cell in first[:8] if cell)
    error = UnknownColumns(
        file.name,
        f"no header names the languages of its columns (found: {found}); give the source and target languages",
    )
    error.layout = layout
    raise error


def _padded(cells: list[str], width: int) -> list[str]:
    return cells + [""] * (width - len(cells))
