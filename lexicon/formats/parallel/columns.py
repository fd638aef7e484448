"""Which column of a table, or which side of a unit, is in which language."""

from collections.abc import Iterable
from functools import lru_cache

from extraction.languages import language_from_name, same_language

_PLACE_COLUMNS = ("doc", "document")
# Column names that are also language codes, and count as such only when asked for.
_NUMBER_COLUMNS = {"id", "no", "nr", "doc", "src", "ref", "key", "row", "num", "seg"}
_SOURCE_NAMES = ("source", "source segment", "source text", "原文", "原文分節", "ausgangssegment", "segment source")
_TARGET_NAMES = ("target", "target segment", "target text", "訳文", "译文", "訳文分節", "zielsegment", "segment cible")


def is_parallel_header(cells: list[str]) -> bool:
    return len(set(column_languages(cells, "source", "target")) - {""}) >= 2


def column_languages(cells: Iterable[str], source: str, target: str) -> tuple[str, ...]:
    """The language of each column, or "". Columns headed `source` and `target` serve if no others name languages."""
    names = [cell.casefold() for cell in cells]
    codes = tuple(_column_language(name, source, target) for name in names)
    if len(set(codes) - {""}) >= 2:
        return codes
    roles = dict.fromkeys(_SOURCE_NAMES, source) | dict.fromkeys(_TARGET_NAMES, target)
    return tuple(roles.get(name, code) for name, code in zip(names, codes, strict=True))


def place_column(header: list[str]) -> int | None:
    return next((index for index, cell in enumerate(header) if cell.casefold() in _PLACE_COLUMNS), None)


@lru_cache(maxsize=1024)
def choose(codes: tuple[str, ...], source: str, target: str) -> tuple[int | None, int | None]:
    """Where the two languages are among the codes: the very code if it is there, else the bare one, else a region."""

    def find(wanted: str, other: str, taken: int | None) -> int | None:
        matches = [
            (code != wanted, len(code), index)
            for index, code in enumerate(codes)
            if code and wanted and code != other and index != taken and same_language(code, wanted)
        ]
        return min(matches)[2] if matches else None

    first = find(source, target, None)
    return first, find(target, source, first)


def _column_language(name: str, source: str, target: str) -> str:
    if not name or len(name) > 60 or (name in _NUMBER_COLUMNS and name not in (source, target)):
        return ""
    return language_from_name(name) or ""
