"""What a command can tell from the beginnings of its files, before it starts a job."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import islice

from extraction.languages import base_language, language_from_name
from lexicon.formats import planning
from lexicon.formats.documents.pairing import name_and_language
from lexicon.formats.files.inputs import Input, UnreadableFile
from lexicon.formats.kinds import Kind, kind_of
from lexicon.formats.parallel.columns import is_parallel_header
from lexicon.formats.parallel.reading import ParallelText, is_table, read_units
from lexicon.formats.patents.reading import read_patents
from lexicon.formats.side_files import SideFile, without_side_files
from lexicon.formats.tables import reading as tables

_FEW_FILES = 50
_UNITS_READ = 100


def evident_languages(files: Sequence[Input]) -> tuple[str, str] | None:
    """The two languages of bilingual parallel text, in its order; or ja and zh for Japanese and Chinese patents."""
    named: dict[str, None] = {}
    published = set()
    files, _ = without_side_files(files)
    for file in [*files[:_FEW_FILES], *files[_FEW_FILES:][-_FEW_FILES:]]:
        with suppress(UnreadableFile):  # The job reports it.
            kind = kind_of(file)
            if kind == Kind.PARALLEL_TEXT:
                named |= dict.fromkeys(_languages_in_order(file))
            elif kind == Kind.PATENTS:
                first = next(read_patents(file), None)
                if first and not isinstance(first, UnreadableFile):
                    published.add(base_language(first.language))
    if published:
        return ("ja", "zh") if published == {"ja", "zh"} and not named else None
    codes = [code for code in named if code not in ("und", "source", "target")]
    return (codes[0], codes[1]) if len(codes) == 2 else None


def _languages_in_order(file: Input) -> list[str]:
    codes = [code for unit in islice(read_units(file), _UNITS_READ) for code in unit.texts]
    table = tables.read_table(file, is_parallel_header) if is_table(file) else None
    headed = [language_from_name(cell) for cell in table.header] if table else []
    return [code for code in (*headed, *codes) if code and code in codes]


def faults_if_all_are_bad(files: Sequence[Input], source: str, target: str) -> list[UnreadableFile]:
    """A mistyped path or language deserves its one line at once. Nothing is returned if any file looks usable."""
    if len(files) > _FEW_FILES:
        return []
    faults, left_out = [], []
    for reading in planning.plan(files, source, target):
        if isinstance(reading, SideFile):
            left_out.append(reading.as_error())
        elif more := _faults_in(reading, source, target):
            faults += more
        else:
            return []
    return faults or left_out


def _faults_in(reading: planning.Reading, source: str, target: str) -> list[UnreadableFile]:
    try:
        match reading:
            case UnreadableFile():
                return [reading]
            case ParallelText():
                next(iter(reading))
            case planning.LoneDocument(file) if name_and_language(file.name, (source, target))[1] is None:
                return [reading.as_error(source, target)]
            case planning.PatentFile(file):
                match list(islice(read_patents(file), 2)):
                    case [UnreadableFile() as only]:
                        return [only]
    except UnreadableFile as error:
        return [error]
    return []
