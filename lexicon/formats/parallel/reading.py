"""Parallel text from tables, memories, bilingual files, packages, or two files with a segment on each line."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from itertools import chain, islice, zip_longest
from typing import NoReturn

from extraction.languages import normalise_code
from lexicon.formats.documents.docx import is_docx
from lexicon.formats.files import limits, packages, xml
from lexicon.formats.files.discovery import unpack
from lexicon.formats.files.inputs import Input, UnreadableFile
from lexicon.formats.files.language_check import refuse_swapped_columns
from lexicon.formats.files.misreading import SEGMENTS_JUDGED, refuse_misread
from lexicon.formats.files.notes import about
from lexicon.formats.parallel.columns import choose, column_languages, is_parallel_header, place_column
from lexicon.formats.parallel.formula_errors import without_errors
from lexicon.formats.parallel.sdltm import is_sdltm, read_sdltm
from lexicon.formats.parallel.tmx import read_tmx
from lexicon.formats.parallel.word_tables import read_word_units
from lexicon.formats.parallel.xliff import read_xliff
from lexicon.formats.records import Flaw, SegmentPair, Unit
from lexicon.formats.tables import reading as tables
from lexicon.formats.tables.workbooks import is_workbook
from lexicon.messages import Text, all_of, clauses, grouped, listed, message

_Sides = tuple[str, str, str, Flaw | None]

_UNITS_NAMED = 10
_FLAWS = {
    Flaw.EMPTY: message("with an empty side"),
    Flaw.UNTRANSLATED: message("marked as untranslated"),
    Flaw.REJECTED: message("marked as rejected"),
    Flaw.NOT_TO_TRANSLATE: message("marked as not to be translated"),
}


class NoPairs(UnreadableFile):
    """The file is sound, but has no translations between the two languages."""


class Skipped:
    """The units of a file that give no pair, by reason."""

    def __init__(self) -> None:
        self.counts: Counter[Flaw] = Counter()
        self._first: dict[Flaw, list[str]] = defaultdict(list)

    def add(self, row: int, flaw: Flaw) -> None:
        self.counts[flaw] += 1
        if self.counts[flaw] <= _UNITS_NAMED + 1:
            self._first[flaw].append(str(row) if self.counts[flaw] <= _UNITS_NAMED else "…")

    def numbers(self, flaw: Flaw) -> str:
        return ", ".join(self._first[flaw])

    @property
    def notes(self) -> list[Text]:
        return [
            message(
                "has units %(flaw)s, which are skipped: %(count)s (no. %(rows)s)",
                flaw=_FLAWS[flaw],
                count=grouped(count),
                rows=self.numbers(flaw),
            )
            for flaw, count in self.counts.items()
        ]


class ParallelText:
    """The pairs of one file, or of `file` and its `translation` line by line. Counts and notes follow the iteration."""

    def __init__(
        self, file: Input, source: str, target: str, translation: Input | None = None, *, drafts: bool = False
    ) -> None:
        """With `drafts`, units that are marked as untranslated or rejected are given too."""
        self.file = file
        self.source = normalise_code(source)
        self.target = normalise_code(target)
        self.translation = translation
        self.languages: set[str] = set()
        self.skipped_units = Skipped()
        # What the file has beside its units, each as a clause such as "has columns that…".
        self.left_out: list[Text] = []
        self._accepted = (None, Flaw.UNTRANSLATED, Flaw.REJECTED) if drafts else (None,)

    @property
    def skipped(self) -> int:
        return self.skipped_units.counts.total()

    @property
    def notes(self) -> list[Text]:
        return [*self.skipped_units.notes, *dict.fromkeys(self.left_out)]

    def __iter__(self) -> Iterator[SegmentPair]:
        if self.source == self.target:
            self.file.refuse(message("the source and target languages are both %(language)s", language=self.source))
        self.skipped_units, self.left_out, row = Skipped(), [], 0
        for row, (source, target, place, flaw) in enumerate(self._sides(), 1):
            if len(source) > limits.SEGMENT_CHARACTERS or len(target) > limits.SEGMENT_CHARACTERS:
                _refuse_length(self.file, row)
            if source and target and flaw in self._accepted:
                yield SegmentPair(row, source, target, place)
            else:
                self.skipped_units.add(row, flaw if flaw and source and target else Flaw.EMPTY)
        if not row:
            raise NoPairs(self.file.name, message("it holds no segments"))
        if row == self.skipped_units.counts[Flaw.EMPTY]:
            found = ", ".join(sorted(self.languages)) or message("none")
            raise NoPairs(
                self.file.name,
                message(
                    "none of its %(count)s units has text in both %(source)s and %(target)s "
                    "(languages found: %(found)s)",
                    count=row,
                    source=self.source,
                    target=self.target,
                    found=found,
                ),
            )
        if row == self.skipped:
            reasons = clauses(message("it %(note)s", note=note) for note in self.skipped_units.notes)
            raise NoPairs(self.file.name, message("it gives no pair: %(reasons)s", reasons=reasons))

    def _sides(self) -> Iterator[_Sides]:
        if self.translation:
            return self._line_sides(self.translation)
        return self._table_sides() if is_table(self.file) else self._unit_sides()

    def _line_sides(self, translation: Input) -> Iterator[_Sides]:
        self.languages = {self.source, self.target}
        refuse_misread(self.file, self.file.lines(), self.source)
        refuse_misread(translation, translation.lines(), self.target)
        for source, target in zip_longest(self.file.lines(), translation.lines()):
            if source is None or target is None:
                if (source or target or "").strip():
                    self.file.refuse(
                        message(
                            "it has %(lines)s lines and %(other)s has %(other_lines)s, so they are not line-parallel",
                            lines=count_lines(self.file),
                            other=translation.name,
                            other_lines=count_lines(translation),
                        )
                    )
            elif not (source.isspace() and target.isspace()):
                yield source.strip(), target.strip(), "", None

    def _unit_sides(self) -> Iterator[_Sides]:
        unused: set[str] = set()
        for texts, place, flaw in read_units(self.file, self.source, self.target, self.left_out):
            codes = tuple(code for code, text in texts.items() if text)
            self.languages.update(codes)
            chosen = choose(codes, self.source, self.target)
            if len(codes) > 2 or None in chosen:
                unused.update(code for index, code in enumerate(codes) if index not in chosen)
            source, target = ("" if index is None else texts[codes[index]] for index in chosen)
            yield source, target, place, flaw
        self.left_out += _note_on_languages(unused)

    def _table_sides(self) -> Iterator[_Sides]:
        def is_header(cells: list[str]) -> bool:
            return None not in choose(column_languages(cells, self.source, self.target), self.source, self.target)

        for table in _tables(self.file, is_header, all_of([self.source, self.target]), self.left_out):
            codes = column_languages(table.header, self.source, self.target)
            self.languages.update(filter(None, codes))
            source, target = choose(codes, self.source, self.target)
            assert source is not None and target is not None
            place = place_column(table.header)
            for cells in _rows(self.file, table, {source: self.source, target: self.target}, place, self.left_out):
                yield cells[source], cells[target], "" if place is None else cells[place], None


def is_table(file: Input) -> bool:
    """Whether parallel text is to be read as TSV, CSV or XLSX."""
    return not (packages.is_package(file) or is_sdltm(file) or xml.root_name(file) or is_docx(file))


def read_units(
    file: Input, source: str = "source", target: str = "target", notes: list[Text] | None = None
) -> Iterator[Unit]:
    """Every unit, in all its languages. What the file has beside them is told in `notes`."""
    notes = [] if notes is None else notes
    root = xml.root_name(file)
    if packages.is_package(file):
        yield from _package_units(file, source, target, notes)
    elif is_sdltm(file):
        yield from read_sdltm(file)
    elif root == "tmx":
        yield from read_tmx(file, notes)
    elif root == "xliff":
        languages = ["und" if code in ("source", "target") else code for code in (source, target)]
        yield from read_xliff(file, languages[0], languages[1], notes)
    elif root:
        file.refuse(message("it is XML with the root <%(root)s>, not TMX or XLIFF", root=root))
    elif is_docx(file):
        yield from read_word_units(file, source, target, notes)
    else:
        for table in _tables(file, is_parallel_header, message("two languages"), notes):
            codes, place = column_languages(table.header, source, target), place_column(table.header)
            for cells in _rows(file, table, {index: code for index, code in enumerate(codes) if code}, place, notes):
                texts = {code: cell for code, cell in reversed(list(zip(codes, cells, strict=False))) if code}
                yield Unit(texts, "" if place is None else cells[place])


def _package_units(package: Input, source: str, target: str, notes: list[Text]) -> Iterator[Unit]:
    """Where a package is taken as one file, it stands for its bilingual files."""
    members = list(unpack(package))
    members[0].head(1)  # Raises if the package is damaged.
    bilingual = [file for file in members if file.suffix in packages.BILINGUAL_SUFFIXES]
    files = packages.one_copy_each(bilingual, source, target)
    if not files:
        package.refuse(message("it is a package with no bilingual files"))
    if others := [file.name.removeprefix(f"{package.name}/") for file in members if file not in files]:
        notes.append(
            message(
                "has other files beside the job's bilingual ones, which are left out: %(names)s",
                names=listed(others[:10]),
            )
        )
    for file in files:
        yield from (unit._replace(place=file.stem) for unit in read_units(file, source, target, notes))


def _rows(
    file: Input, table: tables.Table, languages: dict[int, str], place: int | None, notes: list[Text]
) -> Iterator[list[str]]:
    """`languages` is by column. What stands outside those columns and the `place` column is named in `notes`."""
    rows = without_errors(table.rows, list(languages), notes)
    first = list(islice(rows, SEGMENTS_JUDGED))
    columns = [(language, [cells[column] for _, cells in first]) for column, language in languages.items()]
    for language, texts in () if is_workbook(file) else columns:
        refuse_misread(file, texts, language)
    refuse_swapped_columns(file, dict(columns))
    used = {*languages, place}
    width, overlong = len(table.header), 0
    unnamed = [index for index, name in enumerate(table.header) if not name]
    for _, cells in chain(first, rows):
        overlong += any(cells[width:]) or (bool(unnamed) and any(cells[index] for index in unnamed))
        yield cells
    if names := [name[:30] for index, name in enumerate(table.header[:50]) if name and index not in used]:
        notes.append(message("has other columns, which are left out: %(names)s", names=listed(names)))
    if overlong:
        notes.append(
            message("has cells under no heading, which are left out (rows: %(count)s)", count=grouped(overlong))
        )


def _note_on_languages(unused: set[str]) -> list[Text]:
    note = message("has text in other languages, which is left out: %(languages)s", languages=listed(sorted(unused)))
    return [note] if unused else []


def read_segments(file: Input, language: str, notes: list[Text] | None = None) -> Iterator[str]:
    """The segments in one language, whether they have been translated or not. The rest is named in `notes`."""
    skipped = Skipped()
    left_out: list[Text] = []
    for row, text in enumerate(_segments(file, normalise_code(language), left_out), 1):
        if text:
            yield text if len(text) <= limits.SEGMENT_CHARACTERS else _refuse_length(file, row)
        else:
            skipped.add(row, Flaw.EMPTY)
    if notes is not None:
        notes += [about(file.name, note) for note in (*skipped.notes, *dict.fromkeys(left_out))]


def _segments(file: Input, language: str, notes: list[Text]) -> Iterator[str]:
    def find(codes: tuple[str, ...]) -> int | None:
        return choose(codes, language, "")[0]

    if not is_table(file):
        unused: set[str] = set()
        for texts, _, _ in read_units(file, language, notes=notes):
            chosen = find(codes := tuple(code for code, text in texts.items() if text))
            unused.update(code for index, code in enumerate(codes) if index != chosen)
            yield "" if chosen is None else texts[codes[chosen]]
        notes += _note_on_languages(unused)
        return
    for table in _tables(file, lambda cells: find(column_languages(cells, language, "")) is not None, language, notes):
        column = find(column_languages(table.header, language, "")) or 0
        yield from (cells[column] for cells in _rows(file, table, {column: language}, None, notes))


def count_lines(file: Input) -> int:
    """Empty lines at the end do not count."""
    return max((number for number, line in enumerate(file.lines(), 1) if line.strip()), default=0)


def _tables(
    file: Input, is_header: Callable[[list[str]], bool], wanted: Text, notes: list[Text]
) -> Iterator[tables.Table]:
    table = None
    unused: list[Text] = []
    for table in tables.read_tables(file, is_header, unused):
        first = list(islice(table.rows, 1))
        named = [index for index, code in enumerate(column_languages(table.header, "", "")) if code]
        if len(named) > 1 and first and all(first[0][1][index] == table.header[index] for index in named):
            file.refuse(
                message("it names its languages in every row, as a DeepL glossary does, which import_terms reads")
            )
        table.rows = chain(first, table.rows)
        yield table
    notes += [message("has more than its table: %(clause)s", clause=clause) for clause in unused]
    if table is None:
        _refuse_header(file, wanted)


def _refuse_header(file: Input, wanted: Text) -> NoReturn:
    top = [cells for _, cells in islice(tables.read_rows(file), 10)]
    if not top:
        file.refuse(message("it is empty"))
    found = ", ".join(cell[:30] for cell in max(top, key=lambda cells: sum(map(bool, cells)))[:8])
    file.refuse(
        message(
            "no header row names columns for %(wanted)s, by code or name (found: %(found)s)", wanted=wanted, found=found
        )
    )


def _refuse_length(file: Input, row: int) -> NoReturn:
    file.refuse(
        message(
            "unit %(row)s is longer than the limit of %(limit)s characters",
            row=row,
            limit=grouped(limits.SEGMENT_CHARACTERS),
        )
    )
