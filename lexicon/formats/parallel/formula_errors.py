"""What a formula that failed leaves in a cell. It is no text, also once the sheet is saved as CSV."""

import re
from collections.abc import Iterable, Iterator

from lexicon.formats.tables.reading import Row
from lexicon.messages import Text, grouped, message

# Excel's in English (as in Japanese and Chinese), German, French and Spanish, and those of Google Sheets.
_ERROR = re.compile(
    r"#(?:N/[AD]|NV|GETTING_DATA|[¡¿]?(?:NAME|NOM|NOMBRE)\?"
    r"|¡?(?:DIV/0|NULL?|NULO|NUM|REF|VALUE|SPILL|CALC|FIELD|BLOCKED|BUSY|CONNECT|UNKNOWN|ERROR"
    r"|BEZUG|WERT|ZAHL|NOMBRE|VALEUR|VALOR|スピル|溢出)!)"
)


def without_errors(rows: Iterable[Row], columns: list[int], notes: list[Text]) -> Iterator[Row]:
    """With such cells of these columns emptied."""
    count = 0
    for row in rows:
        cells = row[1]
        for column in columns:
            if cells[column][:1] == "#" and _ERROR.fullmatch(cells[column]):
                cells[column] = ""
                count += 1
        yield row
    if count:
        notes.append(
            message(
                "has errors of formulas, such as #N/A, which count as empty (cells: %(count)s)", count=grouped(count)
            )
        )
