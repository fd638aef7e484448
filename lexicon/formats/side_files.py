"""Files that come along with the ones to read. They are named in the report, and are no failures."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import PurePosixPath

from lexicon.formats.documents.pairing import name_and_language
from lexicon.formats.files import packages, xml
from lexicon.formats.files.inputs import Input, UnreadableFile
from lexicon.formats.patents.reading import READERS
from lexicon.messages import Message, Text, grouped, message

# Indexes, schemas, and the sources of formulas and sequence listings.
_OFFICE_FILE = re.compile(
    r"copyrght(\.txt)?|volumeid|(abstract|contents?)\.csv|(toc|index|package-data)\.xml|readme(\.txt)?"
    r"|.*\.(pos|dtd|xsd|xslt?|ent|mod|mol|cdx|nb|seq|st25|app)"
)
_NAMES_IN_A_NOTE = 5


@dataclass(frozen=True)
class SideFile:
    file: Input
    # What the file is.
    reason: Text

    def as_error(self) -> UnreadableFile:
        return UnreadableFile(self.file.name, message("it is %(what)s", what=self.reason))


def without_side_files(files: Iterable[Input]) -> tuple[list[Input], list[SideFile]]:
    files = list(files)
    batch = _Batch(files)
    reasons = [batch.reason_to_leave_out(file) for file in files]
    return (
        [file for file, reason in zip(files, reasons, strict=True) if not reason],
        [SideFile(file, reason) for file, reason in zip(files, reasons, strict=True) if reason],
    )


def of_the_job(files: Iterable[Input]) -> tuple[list[Input], list[SideFile]]:
    """For work on a job's own text, which a package's memories and termbases are no part of."""
    kept, left_out = without_side_files(files)
    places = {file: place for file in kept if (place := packages.place_in_package(file))}
    resources = {file for file in places if file.suffix not in packages.BILINGUAL_SUFFIXES}
    left_out += [SideFile(file, message("a memory or termbase of the package")) for file in places if file in resources]
    return [file for file in kept if file not in resources], left_out


def notes_on(side_files: Iterable[SideFile]) -> list[Text]:
    """One for each reason, since an office's weekly archive has thousands."""
    names = defaultdict(list)
    for side_file in side_files:
        names[side_file.reason].append(side_file.file.name)
    return [_note(reason, files) for reason, files in names.items()]


def notes_on_pictures(names: list[str]) -> list[Text]:
    """Most are drawings, but one may be a scanned page."""
    return [_note(message("a picture"), names)] if names else []


def _note(reason: Text, names: list[str]) -> Message:
    shown = ", ".join(names[:_NAMES_IN_A_NOTE])
    if len(names) > _NAMES_IN_A_NOTE:
        return message(
            "Left out (%(reason)s): %(names)s, … (%(count)s files)",
            reason=reason,
            names=shown,
            count=grouped(len(names)),
        )
    return message("Left out (%(reason)s): %(names)s", reason=reason, names=shown)


class _Batch:
    def __init__(self, files: Sequence[Input]) -> None:
        self._by_name = {file.name.lower(): file for file in files}
        self._xml_by_folder: dict[str, list[Input]] = defaultdict(list)
        self._copies: dict[tuple[str, tuple[str, ...]], list[Input]] = defaultdict(list)
        for file in files:
            if file.suffix == ".xml":
                self._xml_by_folder[file.name.lower().rpartition("/")[0]].append(file)
            if place := packages.place_in_package(file):
                self._copies[place[0], place[1].parts[1:]].append(file)
        self._has_publications = any(_is_publication(file) for xmls in self._xml_by_folder.values() for file in xmls)

    def reason_to_leave_out(self, file: Input) -> Text:
        name = file.name.lower()
        folder, _, base = name.rpartition("/")
        stem = name.removesuffix(file.suffix)
        if file.suffix == ".xdt":
            return message("the definition of a termbase, which holds no terms")
        if place := packages.place_in_package(file):
            return self._reason_in_package(file, *place)
        if self._has_publications and _OFFICE_FILE.fullmatch(base) and not _is_publication(file):
            return message("a patent office's side file")
        if file.suffix == ".pdf":
            # The EPO's archives have a folder for each publication, and one name for every PDF file.
            twins = self._xml_by_folder[folder] if base == "document.pdf" else []
            if any(map(_is_publication, filter(None, [self._by_name.get(f"{stem}.xml"), *twins]))):
                return message("the PDF of a publication that is read from its XML")
            if f"{stem}.docx" in self._by_name and name_and_language(name)[1]:
                return message("the PDF of a document that is read from its DOCX")
        page = re.match(r"(.*)[_.]files/", name)
        if page and any(f"{page[1]}{suffix}" in self._by_name for suffix in (".html", ".htm")):
            return message("part of a saved web page")
        return ""

    def _reason_in_package(self, file: Input, package: str, path: PurePosixPath) -> Text:
        if file.suffix not in (*packages.BILINGUAL_SUFFIXES, *packages.MEMORY_SUFFIXES, *packages.TERMBASE_SUFFIXES):
            return message("part of a package, but no bilingual file, memory or termbase")
        if len(self._copies[package, path.parts[1:]]) > 1 and packages.is_source_copy(file):
            return message("a package's second copy of the source text")
        return ""


def _is_publication(file: Input) -> bool:
    with suppress(UnreadableFile):  # It is reported when it is read.
        return xml.root_name(file) in READERS
    return False
