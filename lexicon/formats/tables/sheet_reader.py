"""The program that `workbooks` runs: XLSX in, a line of JSON per row out, and an empty line after each sheet."""

import contextlib
import datetime
import io
import json
import resource
import sys

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

_TOO_LARGE, _UNREADABLE = 3, 2


def _main(memory: int, cells_left: int) -> int:
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    # It may be lower already, and macOS refuses to set it.
    with contextlib.suppress(ValueError):
        resource.setrlimit(resource.RLIMIT_AS, (memory, resource.getrlimit(resource.RLIMIT_AS)[1]))
    bytes_left = memory // 4
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    for about in workbook.sheets_metadata:
        if about.typ != SheetTypeEnum.WorkSheet or about.visible != SheetVisibleEnum.Visible:
            continue
        sheet = workbook.get_sheet_by_name(about.name)
        if sheet.end is None:
            continue
        cells_left -= (sheet.end[0] + 1) * sheet.width
        if cells_left < 0:
            return _TOO_LARGE
        line = ""
        for number, values in enumerate(sheet.iter_rows(), 1):
            if values.count("") < len(values) and any(cells := list(map(_as_text, values))):
                line = json.dumps([number, cells], ensure_ascii=False)
                bytes_left -= sys.stdout.buffer.write(f"{line}\n".encode())
                if bytes_left < 0:
                    return _TOO_LARGE
        sys.stdout.buffer.write(b"\n" if line else b"")
    return 0


def _as_text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, datetime.date):
        return value.isoformat()
    return str(value).replace("\0", "").strip()


if __name__ == "__main__":
    try:
        status = _main(int(sys.argv[1]), int(sys.argv[2]))
    except MemoryError:
        status = _TOO_LARGE
    except BaseException as error:  # A panic in Rust is no Exception.
        print(error, file=sys.stderr)
        status = _TOO_LARGE if "limit exceeded" in str(error) else _UNREADABLE
    sys.exit(status)
