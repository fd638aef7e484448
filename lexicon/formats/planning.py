"""Sort a batch of files into what each is to be read as. Ingestion and `inspect` both start here."""

from collections.abc import Iterable
from dataclasses import dataclass

from extraction.languages import normalise_code
from lexicon.formats.documents.pairing import FilePair, pair_files, pair_in_order, read_pairing_table
from lexicon.formats.files.inputs import Input, UnreadableFile
from lexicon.formats.kinds import Kind, kind_of
from lexicon.formats.parallel.reading import ParallelText


@dataclass(frozen=True)
class PatentFile:
    file: Input


@dataclass(frozen=True)
class FamilyTable:
    file: Input


@dataclass(frozen=True)
class LoneDocument:
    """A DOCX or text file whose translation is not in the batch."""

    file: Input

    def as_error(self, source: str, target: str) -> UnreadableFile:
        return UnreadableFile(
            self.file.name,
            f"it has no partner; name the two like x_{source}{self.file.suffix} and x_{target}{self.file.suffix}, or "
            f"list them in a table. A table of parallel text needs a header row with {source} and {target}",
        )


Reading = PatentFile | ParallelText | FilePair | FamilyTable | LoneDocument | UnreadableFile


def plan(files: Iterable[Input], source: str, target: str) -> list[Reading]:
    """In the order given, documents last. A `FilePair` is to be aligned; line-parallel files are `ParallelText`."""
    source, target = normalise_code(source), normalise_code(target)
    readings: list[Reading] = []
    documents: list[Input] = []
    listed: dict[tuple[str, str], Input] = {}
    for file in files:
        try:
            match kind_of(file):
                case Kind.PATENTS:
                    readings.append(PatentFile(file))
                case Kind.PARALLEL_TEXT:
                    readings.append(ParallelText(file, source, target))
                case Kind.FAMILY_TABLE:
                    readings.append(FamilyTable(file))
                case Kind.PAIRING_TABLE:
                    listed |= dict.fromkeys(read_pairing_table(file, source, target), file)
                case Kind.DOCUMENT:
                    documents.append(file)
        except UnreadableFile as error:
            readings.append(error)
    pairs, alone = pair_files(documents, source, target, listed)
    readings += _missing_from_tables(listed, pairs)
    try:
        if (
            len(alone) == 2
            and not (readings or pairs or listed)
            and (pair := pair_in_order(alone[0], alone[1], source, target))
        ):
            pairs, alone = [pair], []
    except UnreadableFile as error:
        readings.append(error)
        alone = [file for file in alone if file.name != error.name]
    return [*readings, *(_pair_reading(pair, source, target) for pair in pairs), *map(LoneDocument, alone)]


def _pair_reading(pair: FilePair, source: str, target: str) -> Reading:
    try:
        return ParallelText(pair.source, source, target, pair.target) if pair.is_line_parallel() else pair
    except UnreadableFile as error:
        return error


def _missing_from_tables(listed: dict[tuple[str, str], Input], pairs: list[FilePair]) -> list[UnreadableFile]:
    found = {pair.listed_as for pair in pairs}
    return [
        UnreadableFile(table.name, f"it lists {names[0]} with {names[1]}, but the files given do not hold one of each")
        for names, table in listed.items()
        if names not in found
    ]
