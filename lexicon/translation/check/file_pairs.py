"""Which of the files given to one check are bilingual, and which are a document and its translation."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from lexicon.formats.documents.pairing import FilePair
from lexicon.formats.files.discovery import find_inputs
from lexicon.formats.files.inputs import Input, UnreadableFile
from lexicon.formats.kinds import Kind, kind_of
from lexicon.formats.parallel.reading import ParallelText
from lexicon.formats.planning import LoneDocument, plan
from lexicon.formats.side_files import SideFile, notes_on, of_the_job
from lexicon.messages import Text

Translated = tuple[Input, Input | None]


def find_translated(
    paths: Sequence[str], source: str, target: str, encoding: str | None = None, notes: list[Text] | None = None
) -> list[Translated | UnreadableFile]:
    """One file, or two that are not bilingual, are taken as given. Any more are paired as in an ingestion."""
    notes = [] if notes is None else notes
    files, left_out = of_the_job(find_inputs(paths, encoding))
    notes += notes_on(left_out)
    if not files:
        return [one.as_error() for one in left_out]
    if len(files) == 1:
        return [(files[0], None)]
    if len(files) == len(paths) == 2 and not any(map(_is_parallel_text, files)):
        return [(files[0], files[1])]
    return list(_planned(files, source, target, notes))


def _is_parallel_text(file: Input) -> bool:
    with suppress(UnreadableFile):
        return kind_of(file) == Kind.PARALLEL_TEXT
    return False


def _planned(files: list[Input], source: str, target: str, notes: list[Text]) -> Iterator[Translated | UnreadableFile]:
    for reading in plan(files, source, target):
        match reading:
            case UnreadableFile():
                yield reading
            case ParallelText():
                yield reading.file, reading.translation
            case FilePair():
                yield reading.source, reading.target
            case LoneDocument():
                yield reading.as_error(source, target)
            case SideFile():
                notes += notes_on([reading])
            case _:
                yield UnreadableFile(reading.file.name, "it is not parallel text; give it alone with its translation")
