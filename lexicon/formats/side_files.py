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

# Indexes, schemas, and the sources of formulas and sequence listings.
_OFFICE_FILE = re.compile(
    r"copyrght(\.txt)?|volumeid|(abstract|contents?)\.csv|(toc|index|package-data)\.xml|readme(\.txt)?"
    r"|.*\.(pos|dtd|xsd|xslt?|ent|mod|mol|cdx|nb|seq|st25|app)"
)
_NAMES_IN_A_NOTE = 5


@dataclass(frozen=True)
class SideFile:
    file: Input
    reason: str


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
    left_out += [SideFile(file, "a memory or termbase of the package") for file in places if file in resources]
    return [file for file in kept if file not in resources], left_out


def notes_on(side_files: Iterable[SideFile]) -> list[str]:
    """One for each reason, since an office's weekly archive has thousands."""
    names = defaultdict(list)
    for side_file in side_files:
        names[side_file.reason].append(side_file.file.name)
    return [
        f"Left out ({reason}): {', '.join(listed[:_NAMES_IN_A_NOTE])}"
        + (f", … ({len(listed):,} files)" if len(listed) > _NAMES_IN_A_NOTE else "")
        for reason, listed in names.items()
    ]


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

    def reason_to_leave_out(self, file: Input) -> str:
        name = file.name.lower()
        folder, _, base = name.rpartition("/")
        stem = name.removesuffix(file.suffix)
        if file.suffix == ".xdt":
            return "the definition of a termbase, which holds no terms"
        if place := packages.place_in_package(file):
            return self._reason_in_package(file, *place)
        if self._has_publications and _OFFICE_FILE.fullmatch(base) and not _is_publication(file):
            return "a patent office's side file"
        if file.suffix == ".pdf":
            # The EPO's archives have a folder for each publication, and one name for every PDF file.
            twins = self._xml_by_folder[folder] if base == "document.pdf" else []
            if any(map(_is_publication, filter(None, [self._by_name.get(f"{stem}.xml"), *twins]))):
                return "the PDF of a publication that is read from its XML"
            if f"{stem}.docx" in self._by_name and name_and_language(name)[1]:
                return "the PDF of a document that is read from its DOCX"
        page = re.match(r"(.*)[_.]files/", name)
        if page and any(f"{page[1]}{suffix}" in self._by_name for suffix in (".html", ".htm")):
            return "part of a saved web page"
        return ""

    def _reason_in_package(self, file: Input, package: str, path: PurePosixPath) -> str:
        if file.suffix not in (*packages.BILINGUAL_SUFFIXES, *packages.MEMORY_SUFFIXES, *packages.TERMBASE_SUFFIXES):
            return "part of a package, but no bilingual file, memory or termbase"
        if len(self._copies[package, path.parts[1:]]) > 1 and packages.is_source_copy(file):
            return "a package's second copy of the source text"
        return ""


def _is_publication(file: Input) -> bool:
    with suppress(UnreadableFile):  # It is reported when it is read.
        return xml.root_name(file) in READERS
    return False
