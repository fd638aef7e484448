"""Tables as TSV, CSV or XLSX, in which no text can become a formula."""

import codecs
import csv
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import IO

from lexicon.errors import UserError
from lexicon.messages import grouped, message

Cell = str | int | float | None

TABLE_SUFFIXES = (".tsv", ".csv", ".xlsx")
# Text that starts with apostrophes gets one more as well, so that the reader can always take one off.
_FORMULA = re.compile(r"'*\s*[=+\-@]")
_SHEET_ROWS = 1_048_576
_CELL_CHARACTERS = 32_767


def check_table_path(path: str | Path) -> None:
    """Refuse a path that `write_table` would refuse, before the work that fills it."""
    path = Path(path)
    if path.suffix.lower() not in TABLE_SUFFIXES:
        raise UserError(f"{path}: a table's name has to end in .tsv, .csv or .xlsx")
    check_output_path(path)


def check_output_path(path: Path) -> None:
    if not path.parent.is_dir():
        raise UserError(f"{path}: there is no folder {path.parent}")
    if path.is_dir():
        raise UserError(f"{path}: it is a folder")


def write_table(path: str | Path, header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> None:
    """Write in the format that the extension names. A failure leaves an earlier file of that name as it was."""
    check_table_path(path)
    path = Path(path)
    partial = path.with_name(f".{path.name}.part")
    try:
        try:
            with partial.open("wb") as stream:
                write_table_to(stream, path.suffix, header, rows)
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise UserError(f"{path}: {(error.strerror or str(error)).lower()}") from None


def write_table_to(stream: IO[bytes], suffix: str, header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> None:
    suffix = suffix.lower()
    if suffix == ".xlsx":
        _write_workbook(stream, header, rows)
        return
    if suffix == ".csv":
        # Excel takes a CSV file for UTF-8 only if it has a byte order mark.
        stream.write(codecs.BOM_UTF8)
    writer = csv.writer(
        _Lines(stream, "\r\n" if suffix == ".csv" else "\n"), delimiter="," if suffix == ".csv" else "\t"
    )
    for row in chain([header], rows):
        writer.writerow([f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in row])


@dataclass
class _Lines:
    """Sets the line end after the csv module, which quotes a carriage return only if its own lines end in one."""

    stream: IO[bytes]
    end: str

    def write(self, line: str) -> None:
        self.stream.write((line.removesuffix("\r\n") + self.end).encode(errors="replace"))


def _write_workbook(stream: IO[bytes], header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> None:
    import xlsxwriter

    with xlsxwriter.Workbook(stream, {"constant_memory": True, "nan_inf_to_errors": True}) as workbook:
        sheet = workbook.add_worksheet()
        # The text format keeps Excel from reading a cell as a formula or a date when someone edits it.
        as_text = workbook.add_format({"num_format": "@"})
        bold = workbook.add_format({"num_format": "@", "bold": True})
        sheet.set_column(0, len(header) - 1, 24, as_text)
        as_number = workbook.add_format()
        sheet.freeze_panes(1, 0)
        for number, row in enumerate(chain([header], rows)):
            if number == _SHEET_ROWS:
                raise UserError(
                    message(
                        "A sheet holds at most %(limit)s rows; write .tsv or .csv instead", limit=grouped(_SHEET_ROWS)
                    )
                )
            for column, cell in enumerate(row):
                if isinstance(cell, str):
                    if len(cell) > _CELL_CHARACTERS:
                        raise UserError(
                            message(
                                "Row %(row)s has a text too long for Excel; write .tsv or .csv instead", row=number + 1
                            )
                        )
                    if cell.startswith("<r>") and cell.endswith("</r>"):
                        # XlsxWriter takes such a string for its own rich-text markup and writes it unescaped.
                        sheet.write_rich_string(number, column, cell[:1], cell[1:2], cell[2:], as_text)
                    elif cell:
                        sheet.write_string(number, column, cell, as_text if number else bold)
                elif cell is not None:
                    sheet.write_number(number, column, cell, as_number)
