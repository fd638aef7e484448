"""The text in one language of any file that Termloom reads."""

from collections.abc import Iterable, Iterator

from extraction.languages import same_language
from lexicon.formats.documents.pairing import without_translations
from lexicon.formats.documents.reading import read_document
from lexicon.formats.files import packages
from lexicon.formats.files.inputs import Input, UnreadableFile
from lexicon.formats.kinds import Kind, kind_of
from lexicon.formats.parallel.reading import read_segments
from lexicon.formats.patents.reading import read_patents
from lexicon.formats.records import Patent, Section
from lexicon.formats.side_files import SideFile, notes_on, of_the_job

_NOTES_SHOWN = 100


def files_to_read(files: Iterable[Input], language: str) -> tuple[list[Input], list[str]]:
    """The files whose text in one language is to be counted, each text once, and notes that name the others."""
    candidates, left_out = of_the_job(files)
    kept = without_translations(packages.one_copy_each(candidates, language), language)
    others = set(candidates) - set(kept)
    left_out += [SideFile(file, "the same text for another language") for file in candidates if file in others]
    return kept, notes_on(left_out)


def read_texts(file: Input, language: str, notes: list[str] | None = None) -> Iterator[str]:
    """Its paragraphs or segments. A bad publication in a weekly file is raised after the others have been read.

    What else the file holds is named in `notes`.
    """
    notes = [] if notes is None else notes
    match kind := kind_of(file):
        case Kind.PATENTS:
            yield from _patent_texts(file, language, notes)
        case Kind.PARALLEL_TEXT:
            yield from read_segments(file, language, notes)
        case Kind.DOCUMENT:
            yield from (
                paragraph for section in read_document(file, language, notes) for paragraph in section.paragraphs
            )
        case _:
            file.refuse(f"it is a {kind.value}, with no running text")


def sections_in(patent: Patent, language: str, notes: list[str]) -> list[Section]:
    """What else the publication holds is named in `notes`."""
    sections = [section for section in patent.sections if same_language(section.language, language)]
    notes += [f"{patent.number} {warning}" for warning in patent.warnings]
    others = dict.fromkeys(f"{one.kind} ({one.language})" for one in patent.sections if one not in sections)
    if others:
        notes.append(f"{patent.number} has text in other languages, which is left out: {', '.join(others)}")
    return sections


def shortened(notes: Iterable[str]) -> list[str]:
    """For a terminal, since an office's weekly file has thousands of publications."""
    distinct = list(dict.fromkeys(notes))
    if (surplus := len(distinct) - _NOTES_SHOWN) > 0:
        distinct[_NOTES_SHOWN:] = [f"{surplus:,} more notes are left out; `termloom inspect` shows each file's"]
    return distinct


def _patent_texts(file: Input, language: str, notes: list[str]) -> Iterator[str]:
    errors = []
    for patent in read_patents(file):
        if isinstance(patent, UnreadableFile):
            errors.append(patent)
            continue
        for section in sections_in(patent, language, notes):
            yield from section.paragraphs
    if errors:
        raise errors[0]
