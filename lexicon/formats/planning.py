"""Sort a batch of files into what each is to be read as. Ingestion and `inspect` both start here."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from extraction.languages import normalise_code, same_language
from lexicon.formats.documents.pairing import FilePair, name_and_language, pair_files, pair_in_order, read_pairing_table
from lexicon.formats.files import packages
from lexicon.formats.files.inputs import Input, UnreadableFile
from lexicon.formats.glossaries import is_termbase
from lexicon.formats.kinds import Kind, kind_of
from lexicon.formats.parallel.reading import NoPairs, ParallelText
from lexicon.formats.patents.reading import read_patents
from lexicon.formats.pdf.pages import is_pdf
from lexicon.formats.pdf.publications import front_page_of
from lexicon.formats.records import Patent
from lexicon.formats.side_files import SideFile, without_side_files
from lexicon.messages import Text, message


@dataclass(frozen=True)
class PatentFile:
    file: Input


@dataclass(frozen=True)
class FamilyTable:
    file: Input


@dataclass(frozen=True)
class LoneDocument:
    """A DOCX, PDF or text file whose translation is not in the batch."""

    file: Input

    def as_error(self, source: str, target: str) -> UnreadableFile:
        return UnreadableFile(
            self.file.name,
            message(
                "it has no partner; name the two like %(source_name)s and %(target_name)s, or list them in a table. "
                "A table of parallel text needs a header row with %(source)s and %(target)s",
                source_name=f"x_{source}{self.file.suffix}",
                target_name=f"x_{target}{self.file.suffix}",
                source=source,
                target=target,
            ),
        )


Readable = PatentFile | ParallelText | FilePair | FamilyTable | LoneDocument
Reading = Readable | SideFile | UnreadableFile


def plan(files: Iterable[Input], source: str, target: str) -> list[Reading]:
    """In the order given, documents last. A `FilePair` is to be aligned; line-parallel files are `ParallelText`.

    Either side of a pair may be a publication, if no filing numbers can join the two.
    """
    source, target = normalise_code(source), normalise_code(target)
    files, side_files = without_side_files(files)
    readings: list[Reading] = []
    documents: list[Input] = []
    listed: dict[tuple[str, str], Input] = {}
    for file in files:
        try:
            if packages.place_in_package(file) and is_termbase(file):
                side_files.append(SideFile(file, message("a package's termbase, which import_terms reads")))
                continue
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
    patents = [reading.file for reading in readings if isinstance(reading, PatentFile)]
    unjoined = {*documents, *filter(_shows_no_application, patents)}
    are_two = len(files) == len(patents) + len(documents) == 2
    known = dict(_partners(patents, unjoined, listed, (source, target), are_two))
    pairs, alone = pair_files([*documents, *known], source, target, listed, known)
    pairs = [pair for pair in pairs if pair.listed_as or pair.source in unjoined or pair.target in unjoined]
    readings += _missing_from_tables(listed, pairs)
    try:
        if are_two and len(alone) == 2 and (pair := _pair_of_two(alone, known, source, target)):
            pairs, alone = [pair], []
    except UnreadableFile as error:
        readings.append(error)
        alone = [file for file in alone if file.name != error.name]
    paired = {file for pair in pairs for file in (pair.source, pair.target)}
    return [
        *_with_packages_sifted([one for one in readings if not (isinstance(one, PatentFile) and one.file in paired)]),
        *(_pair_reading(pair, source, target) for pair in pairs),
        *(LoneDocument(file) for file in alone if file not in known),
        *side_files,
    ]


def _shows_no_application(file: Input) -> bool:
    """As the JPO's PDF files until 2021, where that part of the front page is a picture."""
    front = front_page_of(file) if is_pdf(file) else None
    return front is not None and not front.own_keys


def _partners(
    patents: list[Input], unjoined: set[Input], listed: Iterable[tuple[str, str]], codes: tuple[str, str], are_two: bool
) -> Iterator[tuple[Input, str]]:
    """The publications that a name or a table might pair, each with its language. No other has to be read yet."""
    names = Counter(name_and_language(file.name, codes)[0] for file in unjoined.union(patents))
    wanted = {name for file in unjoined if names[name := name_and_language(file.name, codes)[0]] > 1}
    wanted |= {name_and_language(name, codes)[0] for row in listed for name in row}
    for file in patents if unjoined or listed else ():
        if are_two or name_and_language(file.name, codes)[0] in wanted:
            match list(islice(read_patents(file), 2)):
                case [Patent(language=language)]:
                    yield from islice(((file, code) for code in codes if same_language(code, language)), 1)


def _pair_of_two(files: list[Input], known: dict[Input, str], source: str, target: str) -> FilePair | None:
    if not known:
        return pair_in_order(files[0], files[1], source, target)
    first, second = (known.get(file) or name_and_language(file.name, (source, target))[1] for file in files)
    if first == second:
        return None
    ours, theirs = files if first == source or second == target else files[::-1]
    return FilePair(ours.stem, ours, theirs)


def _with_packages_sifted(readings: list[Reading]) -> list[Reading]:
    """A package may be for several languages, or be untranslated but for its memory. One part with pairs is enough."""
    useful: set[str] = set()
    empty: dict[ParallelText, tuple[str, Text]] = {}
    for reading in readings:
        if isinstance(reading, ParallelText) and (place := packages.place_in_package(reading.file)):
            with suppress(UnreadableFile):  # It is reported when it is read.
                try:
                    next(iter(reading))
                    useful.add(place[0])
                except NoPairs:
                    empty[reading] = (
                        place[0],
                        message(
                            "a part of a package with no translations from %(source)s to %(target)s",
                            source=reading.source,
                            target=reading.target,
                        ),
                    )
    return [
        SideFile(one.file, empty[one][1])
        if isinstance(one, ParallelText) and empty.get(one, ("",))[0] in useful
        else one
        for one in readings
    ]


def _pair_reading(pair: FilePair, source: str, target: str) -> Reading:
    try:
        return ParallelText(pair.source, source, target, pair.target) if pair.is_line_parallel() else pair
    except UnreadableFile as error:
        return error


def _missing_from_tables(listed: dict[tuple[str, str], Input], pairs: list[FilePair]) -> list[UnreadableFile]:
    found = {pair.listed_as for pair in pairs}
    return [
        UnreadableFile(
            table.name,
            message(
                "it lists %(source)s with %(target)s, but the files given do not hold one of each",
                source=names[0],
                target=names[1],
            ),
        )
        for names, table in listed.items()
        if names not in found
    ]
