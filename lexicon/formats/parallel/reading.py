"""Parallel text from tables, TMX, XLIFF, or two files with a segment on each line."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import islice, zip_longest
from typing import NoReturn

from extraction.languages import language_from_name, normalise_code, same_language
from lexicon.formats.files import limits, xml
from lexicon.formats.files.inputs import Input
from lexicon.formats.parallel.tmx import read_tmx
from lexicon.formats.parallel.xliff import read_xliff
from lexicon.formats.records import SegmentPair, Unit
from lexicon.formats.tables import reading as tables

_PLACE_COLUMNS = ("doc", "document")
# Column names that are also language codes, and count as such only when asked for.
_NUMBER_COLUMNS = {"id", "no", "nr", "doc", "src", "ref", "key", "row", "num", "seg"}


class ParallelText:
    """The pairs of one file, or of `file` and its `translation` line by line. The counts are ready after iterating."""

    def __init__(self, file: Input, source: str, target: str, translation: Input | None = None) -> None:
        self.file = file
        self.source = normalise_code(source)
        self.target = normalise_code(target)
        self.translation = translation
        self.skipped = 0
        self.languages: set[str] = set()

    def __iter__(self) -> Iterator[SegmentPair]:
        if self.source == self.target:
            self.file.refuse(f"the source and target languages are both {self.source}")
        self.skipped = row = 0
        for row, (source, target, place) in enumerate(self._sides(), 1):
            if len(source) > limits.SEGMENT_CHARACTERS or len(target) > limits.SEGMENT_CHARACTERS:
                _refuse_length(self.file, row)
            if source and target:
                yield SegmentPair(row, source, target, place)
            else:
                self.skipped += 1
        if not row:
            self.file.refuse("it holds no segments")
        if row == self.skipped:
            found = ", ".join(sorted(self.languages)) or "none"
            self.file.refuse(
                f"none of its {row} units has text in both {self.source} and {self.target} (languages found: {found})"
            )

    def _sides(self) -> Iterator[tuple[str, str, str]]:
        if self.translation:
            return self._line_sides(self.translation)
        return self._unit_sides() if xml.root_name(self.file) else self._table_sides()

    def _line_sides(self, translation: Input) -> Iterator[tuple[str, str, str]]:
        self.languages = {self.source, self.target}
        for source, target in zip_longest(self.file.lines(), translation.lines()):
            if source is None or target is None:
                if (source or target or "").strip():
                    self.file.refuse(
                        f"it has {count_lines(self.file)} lines and {translation.name} has {count_lines(translation)}, "
                        "so they are not line-parallel"
                    )
            elif not (source.isspace() and target.isspace()):
                yield source.strip(), target.strip(), ""

    def _unit_sides(self) -> Iterator[tuple[str, str, str]]:
        for texts, place in read_units(self.file, self.source, self.target):
            codes = tuple(code for code, text in texts.items() if text)
            self.languages.update(codes)
            source, target = _choose(codes, self.source, self.target)
            yield "" if source is None else texts[codes[source]], "" if target is None else texts[codes[target]], place

    def _table_sides(self) -> Iterator[tuple[str, str, str]]:
        def is_header(cells: list[str]) -> bool:
            return None not in _choose(_column_languages(cells, self.source, self.target), self.source, self.target)

        for table in _tables(self.file, is_header, f"{self.source} and {self.target}"):
            codes = _column_languages(table.header, self.source, self.target)
            self.languages.update(filter(None, codes))
            source, target = _choose(codes, self.source, self.target)
            assert source is not None and target is not None
            place = _place_column(table.header)
            for _, cells in table.rows:
                yield cells[source], cells[target], "" if place is None else cells[place]


def read_units(file: Input, source: str = "source", target: str = "target") -> Iterator[Unit]:
    """Every unit of a table, TMX or XLIFF file, in all its languages."""
    root = xml.root_name(file)
    if root == "tmx":
        yield from read_tmx(file)
    elif root == "xliff":
        yield from read_xliff(file, *("und" if code in ("source", "target") else code for code in (source, target)))
    elif root:
        file.refuse(f"it is XML with the root <{root}>, not TMX or XLIFF")
    else:
        for table in _tables(file, is_parallel_header, "two languages"):
            codes, place = _column_languages(table.header, source, target), _place_column(table.header)
            for _, cells in table.rows:
                texts = {code: cell for code, cell in reversed(list(zip(codes, cells, strict=False))) if code}
                yield Unit(texts, "" if place is None else cells[place])


def read_segments(file: Input, language: str) -> Iterator[str]:
    """The segments in one language, whether they have been translated or not."""
    for row, text in enumerate(_segments(file, normalise_code(language)), 1):
        if text:
            yield text if len(text) <= limits.SEGMENT_CHARACTERS else _refuse_length(file, row)


def _segments(file: Input, language: str) -> Iterator[str]:
    def find(codes: tuple[str, ...]) -> int | None:
        return _choose(codes, language, "")[0]

    if xml.root_name(file):
        for texts, _ in read_units(file, language):
            index = find(codes := tuple(code for code, text in texts.items() if text))
            yield "" if index is None else texts[codes[index]]
        return
    for table in _tables(file, lambda cells: find(_column_languages(cells, language, "")) is not None, language):
        column = find(_column_languages(table.header, language, "")) or 0
        yield from (cells[column] for _, cells in table.rows)


def is_parallel_header(cells: list[str]) -> bool:
    return len(set(_column_languages(cells, "source", "target")) - {""}) >= 2


def count_lines(file: Input) -> int:
    """Empty lines at the end do not count."""
    return max((number for number, line in enumerate(file.lines(), 1) if line.strip()), default=0)


def _tables(file: Input, is_header: Callable[[list[str]], bool], wanted: str) -> Iterator[tables.Table]:
    table = None
    for table in tables.read_tables(file, is_header):
        yield table
    if table is None:
        _refuse_header(file, wanted)


def _refuse_header(file: Input, wanted: str) -> NoReturn:
    top = [cells for _, cells in islice(tables.read_rows(file), 10)]
    if not top:
        file.refuse("it is empty")
    found = ", ".join(cell[:30] for cell in max(top, key=lambda cells: sum(map(bool, cells)))[:8])
    file.refuse(f"no header row names columns for {wanted}, by code or name (found: {found})")


def _column_languages(cells: Iterable[str], source: str, target: str) -> tuple[str, ...]:
    """The language of each column, or "". Columns headed `source` and `target` serve if no others name languages."""
    names = [cell.casefold() for cell in cells]
    codes = tuple(_column_language(name, source, target) for name in names)
    if len(set(codes) - {""}) >= 2:
        return codes
    roles = {"source": source, "target": target, "原文": source, "訳文": target, "译文": target}
    return tuple(roles.get(name, code) for name, code in zip(names, codes, strict=True))


def _column_language(name: str, source: str, target: str) -> str:
    if not name or len(name) > 60 or (name in _NUMBER_COLUMNS and name not in (source, target)):
        return ""
    return language_from_name(name) or ""


def _place_column(header: list[str]) -> int | None:
    return next((index for index, cell in enumerate(header) if cell.casefold() in _PLACE_COLUMNS), None)


@lru_cache(maxsize=1024)
def _choose(codes: tuple[str, ...], source: str, target: str) -> tuple[int | None, int | None]:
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


def _refuse_length(file: Input, row: int) -> NoReturn:
    file.refuse(f"unit {row} is longer than the limit of {limits.SEGMENT_CHARACTERS:,} characters")
