"""The cells of an XLSX workbook, as text."""

import datetime
import io
import re
from collections.abc import Iterator

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from lexicon.formats import limits
from lexicon.formats.inputs import Input, member_input, open_archive

_ZIP_SIGNATURE = b"PK\x03\x04"
_OLE_SIGNATURE = b"\xd0\xcf\x11\xe0"
_CELL_REFERENCE = re.compile(rb"""\sr\s*=\s*["']([A-Za-z]{0,9})(\d{1,12})""")


def is_workbook(file: Input) -> bool:
    return file.head(4) in (_ZIP_SIGNATURE, _OLE_SIGNATURE)


def read_sheets(file: Input) -> Iterator[Iterator[tuple[int, list[str]]]]:
    """The numbered rows of each visible sheet in use, without the empty ones."""
    data = file.read(limits.WORKBOOK_BYTES)
    if data.startswith(_OLE_SIGNATURE):
        file.refuse("it is an old Office file, or one with a password; save it as XLSX or DOCX with no password")
    _check_size(Input.from_bytes(file.name, data))
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for about in workbook.sheets_metadata:
            if about.typ == SheetTypeEnum.WorkSheet and about.visible == SheetVisibleEnum.Visible:
                sheet = workbook.get_sheet_by_name(about.name)
                if sheet.start is not None:
                    yield _rows(sheet)
    except (CalamineError, OSError) as error:
        file.refuse(f"it is not a readable XLSX workbook ({error})")


def _check_size(file: Input) -> None:
    """Calamine lays a sheet out in full and aborts the process if memory runs out, so look at the corners first."""
    with file.open() as stream:
        archive = open_archive(file, stream, limits.WORKBOOK_BYTES)
        if "xl/workbook.xml" not in archive.namelist():
            file.refuse("it is not an XLSX workbook")
        for member in archive.infolist():
            height = width = 0
            tail = b""
            for chunk in member_input(file, archive, member, file.name).chunks():
                if references := _CELL_REFERENCE.findall(tail + chunk):
                    columns, rows = map(set, zip(*references, strict=True))
                    height = max(height, *map(int, rows))
                    width = max(width, *map(_column_number, columns))
                tail = chunk[-40:]
            if height * max(width, 1) > limits.SHEET_CELLS:
                file.refuse(f"a sheet spans more than the limit of {limits.SHEET_CELLS:,} cells; delete stray cells")


def _column_number(letters: bytes) -> int:
    number = 0
    for letter in letters.upper():
        number = number * 26 + letter - ord("A") + 1
    return number


def _rows(sheet: CalamineSheet) -> Iterator[tuple[int, list[str]]]:
    for number, values in enumerate(sheet.iter_rows(), 1):
        cells = list(map(_as_text, values))
        if any(cells):
            yield number, cells


def _as_text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, datetime.date):
        return value.isoformat()
    return str(value).replace("\0", "").strip()
