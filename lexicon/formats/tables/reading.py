"""Rows of text from TSV, CSV and XLSX files, however they were saved."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice

from lexicon.formats.files import limits
from lexicon.formats.files.inputs import Input
from lexicon.formats.tables import workbooks
from lexicon.formats.tables.workbooks import Row as Row
from lexicon.formats.tables.workbooks import Sheet as Sheet
from lexicon.messages import Message, Text, grouped, message

_SEPARATORS = "\t;,|"
_SAMPLE_LINES = 200
ROWS_ABOVE_HEADER = 50
_SEPARATOR_HINT = re.compile(r'"?sep=(.)"?\s*$', re.IGNORECASE)
_GUARDED_FORMULA = re.compile(r"'+\s*[=+\-@]")
_WELL_QUOTED_TSV = re.compile(r'(?:"(?:[^"]|"")*+"|[^"\t]*+)(?:\t(?:"(?:[^"]|"")*+"|[^"\t]*+))*+[\r\n]*')
_QUOTED_CELL = re.compile(r'"((?:[^"]|"")*+)"')
_NEEDS_QUOTES = re.compile(r'["\t\r\n,;]')

csv.field_size_limit(limits.LINE_CHARACTERS)


@dataclass
class Table:
    header: list[str]
    # Numbered as in the file, and at least as wide as the header.
    rows: Iterator[Row]
    sheet: str = ""


def read_sheets(file: Input, is_header: Callable[[list[str]], bool] | None = None) -> Iterator[Sheet]:
    """A text file is cut at the separator that gives it such a header, or else at the likeliest."""
    if workbooks.is_workbook(file):
        return workbooks.read_sheets(file)
    separator = (is_header and separator_of_header(file, is_header)) or _separators(file)[0]
    return iter([text_sheet(file, separator)])


def text_sheet(file: Input, separator: str) -> Sheet:
    return Sheet("", _read_text(file, separator), separator=separator)


def read_rows(file: Input) -> Iterator[Row]:
    """The rows that hold anything, with their numbers. Of a workbook, those of the first visible sheet in use."""
    return next((sheet.rows for sheet in read_sheets(file) if not sheet.hidden), iter(()))


def read_table(file: Input, is_header: Callable[[list[str]], bool]) -> Table | None:
    """The table under the first row that `is_header` accepts, or None if no row near the top is one."""
    return next(read_tables(file, is_header), None)


def read_tables(
    file: Input, is_header: Callable[[list[str]], bool], unused: list[Text] | None = None
) -> Iterator[Table]:
    """As `read_table`, with a table for each sheet that has such a header. What is passed over is told in `unused`."""
    unused = [] if unused is None else unused
    if workbooks.is_workbook(file):
        sheets: Iterable[Sheet] = workbooks.read_sheets(file)
    else:
        sheets = [text_sheet(file, separator)] if (separator := separator_of_header(file, is_header)) else []
    for sheet in sheets:
        if sheet.hidden:
            unused.append(message("the sheet “%(sheet)s” is hidden, and was not read", sheet=sheet.name))
            continue
        above: list[Row] = []
        for number, cells in islice(sheet.rows, ROWS_ABOVE_HEADER):
            if is_header(cells):
                unused += [above_header(sheet.name, row) for row in above]
                yield Table(cells, under_header(file, cells, sheet.rows, sheet.separator), sheet.name)
                break
            above.append((number, cells))
        else:
            if sheet.name:
                unused.append(
                    message(
                        "the sheet “%(sheet)s” has no header that names its columns, and was not read", sheet=sheet.name
                    )
                )


def place_of(sheet: str, number: int) -> Message:
    return (
        message("row %(row)s of “%(sheet)s”", row=number, sheet=sheet) if sheet else message("row %(row)s", row=number)
    )


def above_header(sheet: str, row: Row) -> Message:
    return message(
        "%(place)s, “%(text)s”, is above the table, and was not read",
        place=place_of(sheet, row[0]),
        text=" ".join(filter(None, row[1]))[:40],
    )


def separator_of_header(file: Input, is_header: Callable[[list[str]], bool]) -> str:
    # Look at the lines singly, so that prose is never refused as a badly quoted table.
    sample = list(islice(file.lines(), _SAMPLE_LINES))
    for separator in _separators(file):
        if any(is_header([cell.strip() for cell in _split([line], separator)[0]]) for line in sample):
            return separator
    return ""


def under_header(file: Input, header: list[str], rows: Iterable[Row], separator: str) -> Iterator[Row]:
    width = len(header)
    if width > limits.TABLE_COLUMNS:
        file.refuse(message("it has more than the limit of %(limit)s columns", limit=grouped(limits.TABLE_COLUMNS)))
    for number, cells in rows:
        if len(cells) < width:
            cells += [""] * (width - len(cells))
        elif separator in (",", ";") and any(cells[width:]):
            file.refuse(
                message(
                    "line %(line)s has more cells than the header; put text that holds '%(separator)s' in quotes",
                    line=number,
                    separator=separator,
                )
            )
        # Files that were joined repeat their header.
        if cells != header:
            yield number, cells


def _separators(file: Input) -> list[str]:
    """The likeliest first: the one that cuts most rows into the same number of cells."""
    sample = [line for line in islice(file.lines(), _SAMPLE_LINES) if line.strip()]
    if sample and (hint := _SEPARATOR_HINT.match(sample[0])) and hint[1] in _SEPARATORS:
        return [hint[1]]

    def regularity(separator: str) -> float:
        widths = [len(cells) for cells in _split(sample, separator)]
        counts = Counter(width for width in widths if width > 1)
        # Text seldom holds a tab, so tabs count even where rows differ in length.
        return (counts.total() if separator == "\t" else max(counts.values(), default=0)) / max(len(widths), 1)

    return sorted(_SEPARATORS, key=regularity, reverse=True)


def _split(lines: list[str], separator: str) -> list[list[str]]:
    try:
        return list(csv.reader(lines, delimiter=separator, skipinitialspace=True))
    except csv.Error:
        return [line.split(separator) for line in lines]


def _read_text(file: Input, separator: str) -> Iterator[Row]:
    quoting = _tsv_quoting(file) if separator == "\t" else _csv_quoting(file, separator)
    if quoting:
        records = _quoted_records(file.lines(), separator)
    else:
        records = ((number, line.split(separator)) for number, line in enumerate(file.lines(), 1))
    for number, cells in records:
        cells = list(map(str.strip, cells))
        # Only a file that quotes properly can be one of ours, with its formulas guarded.
        if quoting is not None and "'" in "".join(cells):
            cells = [cell[1:].strip() if _GUARDED_FORMULA.match(cell) else cell for cell in cells]
        if any(cells) and not (number == 1 and _SEPARATOR_HINT.match(separator.join(cells))):
            yield number, cells


class _BadQuotes(Exception):
    pass


def _quoted_records(lines: Iterable[str], separator: str) -> Iterator[Row]:
    reader = csv.reader(lines, delimiter=separator, strict=True, skipinitialspace=True)
    number = 1
    try:
        for cells in reader:
            yield number, cells
            number = reader.line_num + 1
    except csv.Error:
        raise _BadQuotes(number) from None


def _csv_quoting(file: Input, separator: str) -> bool | None:
    try:
        for _ in _quoted_records(file.lines(), separator):
            pass
    except _BadQuotes as error:
        if len({line.count(separator) for line in file.lines() if separator in line}) > 1:
            file.refuse(
                message("line %(line)s has a quotation mark that is not closed at the end of its cell", line=error)
            )
        return None
    return True


def _tsv_quoting(file: Input) -> bool | None:
    """Whether quotation marks enclose cells, as Excel writes them. None if some cannot, which makes them all text."""
    lines = file.lines()
    width = 0
    enclosing = False
    for line in lines:
        is_title = not width and "\t" not in line and not line.lstrip().startswith('"')
        if '"' not in line or is_title:
            if not width and "\t" in line:
                width = line.count("\t") + 1
            continue
        record = _whole_record(line, lines)
        if not _WELL_QUOTED_TSV.fullmatch(record):
            return None
        try:
            (cells,) = csv.reader([record], delimiter="\t")
        except csv.Error:
            return None
        # Two stray marks can look like one cell of several lines, but seldom leave the row its width.
        if record != line and len(cells) < width:
            return None
        # No program puts "OK" in quotes unless it quotes the header too.
        enclosing = enclosing or not width or any(map(_NEEDS_QUOTES.search, _QUOTED_CELL.findall(record)))
    return enclosing


def _whole_record(first: str, lines: Iterator[str]) -> str:
    """The lines up to the one that closes every quotation mark."""
    parts = []
    marks = size = 0
    for line in chain([first], lines):
        parts.append(line)
        marks += line.count('"')
        size += len(line)
        if marks % 2 == 0 or size > limits.LINE_CHARACTERS:
            break
    return "".join(parts)
