"""The program that `workbooks` runs: XLSX in, and for each sheet in use a line of JSON, one per row, an empty one."""

import datetime
import io
import json
import posixpath
import re
import sys
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from xml.etree import ElementTree

from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum


def main(bytes_left: int, cells_left: int) -> None:
    data = sys.stdin.buffer.read()
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    errors = _error_cells(zipfile.ZipFile(io.BytesIO(data)))
    for about in workbook.sheets_metadata:
        if about.typ != SheetTypeEnum.WorkSheet:
            continue
        sheet = workbook.get_sheet_by_name(about.name)
        if sheet.end is None:
            continue
        cells_left -= (sheet.end[0] + 1) * sheet.width
        if cells_left < 0:
            raise MemoryError
        heading = json.dumps([about.name, about.visible != SheetVisibleEnum.Visible]) + "\n"
        for row in _rows(sheet, errors[about.name]):
            bytes_left -= sys.stdout.buffer.write(f"{heading}{json.dumps(row, ensure_ascii=False)}\n".encode())
            heading = ""
            if bytes_left < 0:
                raise MemoryError
        sys.stdout.buffer.write(b"" if heading else b"\n")


def _rows(sheet: CalamineSheet, errors: dict[int, dict[int, str]]) -> Iterator[tuple[int, list[str]]]:
    """A merged cell counts in each of its rows, in its first column."""
    left = sheet.start[1] if sheet.start else 0
    merges = defaultdict(list)
    for (top, column), (bottom, _) in sheet.merged_cell_ranges or ():
        if bottom > top and 0 <= column - left < sheet.width:
            merges[top].append((column - left, bottom))
    running: dict[int, tuple[int, str]] = {}
    for index, values in enumerate(sheet.iter_rows()):
        if values.count("") == len(values) and index not in errors:
            continue
        cells = list(map(_as_text, values))
        for column, error in errors.get(index, {}).items():
            if 0 <= column - left < len(cells):
                cells[column - left] = error
        if not any(cells):
            continue
        running = {column: merge for column, merge in running.items() if merge[0] >= index}
        for column, (_, text) in running.items():
            cells[column] = text
        running |= {column: (bottom, cells[column]) for column, bottom in merges.get(index, ())}
        yield index + 1, cells


def _error_cells(archive: zipfile.ZipFile) -> dict[str, dict[int, dict[int, str]]]:
    """Values such as #N/A by sheet, row and column. Calamine gives them as empty cells."""
    found: dict[str, dict[int, dict[int, str]]] = defaultdict(dict)
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    paths = {link.get("Id"): posixpath.join("/xl", link.get("Target", ""))[1:] for link in links}
    for sheet in ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet"):
        path = next((paths.get(value) for name, value in sheet.items() if name.endswith("}id")), None)
        if path not in archive.NameToInfo or b't="e"' not in (markup := archive.read(path)):
            continue
        for _, cell in ElementTree.iterparse(io.BytesIO(markup)):
            if cell.get("t") == "e" and (place := re.fullmatch(r"([A-Z]{1,3})(\d+)", cell.get("r", ""))):
                column = sum(26**power * (ord(letter) - 64) for power, letter in enumerate(reversed(place[1]))) - 1
                found[sheet.get("name", "")].setdefault(int(place[2]) - 1, {})[column] = cell.findtext("{*}v", "")
            elif cell.tag.endswith("}row"):
                cell.clear()
    return found


def _as_text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, datetime.date):
        return value.isoformat()
    return str(value).replace("\0", "").strip()
