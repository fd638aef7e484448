"""The cells of an XLSX workbook, as text."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from lexicon.formats.files import archives, limits
from lexicon.formats.files.capped import PastLimit, ReaderFailed, run_capped
from lexicon.formats.files.inputs import Input
from lexicon.messages import grouped, message

Row = tuple[int, list[str]]

_OLE_SIGNATURE = b"\xd0\xcf\x11\xe0"
_SHEET_READER = Path(__file__).with_name("sheet_reader.py")


class Sheet(NamedTuple):
    # A text file is one sheet with no name.
    name: str
    # Numbered as in the file, without the empty ones.
    rows: Iterator[Row]
    hidden: bool = False
    separator: str = ""


def is_workbook(file: Input) -> bool:
    return file.head(4) in (archives.ZIP_SIGNATURE, _OLE_SIGNATURE)


def read_sheets(file: Input) -> Iterator[Sheet]:
    """Each sheet in use."""
    data = file.read(limits.OFFICE_BYTES)
    if data.startswith(_OLE_SIGNATURE):
        file.refuse(message("it is an old Office file, or one with a password; save it as XLSX with no password"))
    members = archives.zip_members(Input.from_bytes(file.name, data), limits.OFFICE_BYTES)
    if not any(member.path == "xl/workbook.xml" for member in members):
        file.refuse(message("it is not an XLSX workbook"))
    # Calamine lays a sheet out in full and copies a shared text into each cell, so a tiny file can ask for any amount
    # of memory, and failing to get it aborts the process. Hence a process of its own, with a cap.
    memory = limits.WORKBOOK_MEMORY
    try:
        output = run_capped(_SHEET_READER, memory // 4, limits.SHEET_CELLS, data=data, memory=memory, seconds=None)
    except (ReaderFailed, PastLimit) as error:
        if isinstance(error, ReaderFailed) and "limit exceeded" not in str(error):
            file.refuse(message("it is not a readable XLSX workbook (%(detail)s)", detail=error))
        file.refuse(
            message(
                "it is past the limit of %(cells)s cells or %(memory)s of memory for a workbook; delete stray "
                "cells far from the table, or save it as TSV",
                cells=grouped(limits.SHEET_CELLS),
                memory=limits.describe(limits.WORKBOOK_MEMORY),
            )
        )
    for sheet in output.split(b"\n\n"):
        if sheet:
            heading, *lines = sheet.splitlines()
            name, hidden = json.loads(heading)
            yield Sheet(name, (tuple(json.loads(line)) for line in lines), hidden)
