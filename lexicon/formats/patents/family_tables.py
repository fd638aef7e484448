"""Tables that say which publications form a family: Espacenet's export, or a firm's own."""

import re
import unicodedata
from collections.abc import Iterator

from lexicon.formats.files.inputs import Input
from lexicon.formats.patents.numbers import publication_key
from lexicon.formats.tables import reading as tables
from lexicon.messages import message

_FAMILY = re.compile(
    r"(simple|docdb|patent)?(family(number|id|no)?|familie(nnummer)?|(numérode)?famille|ファミリー?(番号|id)?|同族号?)"
)
_NUMBER = re.compile(
    r"(publication|patent|document|doc)?(number|no)?s?|members?|alsopublishedas|veröffentlichungsnummer"
    r"|numérodepublication|(公開|公報|文献)番号|公开(公告)?号"
)
# What a lookup leaves where it found no family. Taken as a name, it would join unrelated publications.
_NO_VALUE = re.compile(r"\W*|#[A-Z/0]+[!?]|#?n/?a|nan|null|none|unknown|なし|不明|无", re.IGNORECASE)
_PUBLICATION = re.compile(r"[A-Z]{2,4}\d{4,}[UC]?")


def read_family_table(file: Input) -> dict[str, str]:
    """The family of each publication, by `publication_key`."""
    families = {key: family for family, keys in _families(file) for key in keys}
    return families or file.refuse(message("it lists no publication numbers with a family"))


def is_family_header(cells: list[str]) -> bool:
    return all(_columns(cells))


def is_family_row(cells: list[str]) -> bool:
    """Whether the row is two or more publication numbers, which need no header to be a family."""
    return sum(bool(_keys(cell)) for cell in cells if len(cell) < 200) >= 2 and all(
        _keys(cell) or len(cell) < 5 for cell in cells
    )


def _families(file: Input) -> Iterator[tuple[str, list[str]]]:
    if table := tables.read_table(file, is_family_header):
        (family, *_), numbers = _columns(table.header)
        for row, cells in table.rows:
            keys = [key for column in numbers for key in _keys(cells[column])]
            name = unicodedata.normalize("NFKC", cells[family])
            if _NO_VALUE.fullmatch(name):
                continue
            if not keys:
                file.refuse(
                    message(
                        "row %(row)s has no publication number that starts with its country, as in JP2020123456A",
                        row=row,
                    )
                )
            yield name, keys
    else:
        for _, cells in tables.read_rows(file):
            if len(keys := [key for cell in cells for key in _keys(cell)]) > 1:
                yield min(keys), keys


def _columns(header: list[str]) -> tuple[list[int], list[int]]:
    names = [re.sub(r"[\W_]", "", cell.casefold()) for cell in header]
    return (
        [index for index, name in enumerate(names) if _FAMILY.fullmatch(name)],
        [index for index, name in enumerate(names) if name not in ("", "no") and _NUMBER.fullmatch(name)],
    )


def _keys(cell: str) -> list[str]:
    """A cell may hold several numbers, on separate lines or with a mark between them."""
    numbers = re.split(r"[\r\n;|、]|(?<=[\w,])[, ](?=[A-Z]{2} ?\d)", cell)
    return [key for key in map(publication_key, numbers) if _PUBLICATION.fullmatch(key)]
