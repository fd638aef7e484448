"""The text in one language of any file that Termloom reads."""

from collections.abc import Iterable, Iterator

from extraction.languages import same_language
from lexicon.formats.documents.pairing import without_translations
from lexicon.formats.documents.reading import read_document
from lexicon.formats.files import packages
from lexicon.formats.files.inputs import Input, UnreadableFile
from lexicon.formats.files.notes import about
from lexicon.formats.kinds import Kind, kind_of
from lexicon.formats.parallel.reading import read_segments
from lexicon.formats.patents.reading import read_patents
from lexicon.formats.records import Patent, Section
from lexicon.formats.side_files import SideFile, notes_on, of_the_job
from lexicon.messages import Text, grouped, listed, message

_NOTES_SHOWN = 100
_SECTIONS = {
    "title": message("title"),
    "abstract": message("abstract"),
    "claims": message("claims"),
    "description": message("description"),
}


def files_to_read(files: Iterable[Input], language: str) -> tuple[list[Input], list[Text]]:
    """The files whose text in one language is to be counted, each text once, and notes that name the others."""
    candidates, left_out = of_the_job(files)
    kept = without_translations(packages.one_copy_each(candidates, language), language)
    others = set(candidates) - set(kept)
    left_out += [SideFile(file, message("the same text for another language")) for file in candidates if file in others]
    return kept, notes_on(left_out)


def read_texts(file: Input, language: str, notes: list[Text] | None = None) -> Iterator[str]:
    """Its paragraphs or segments. A bad publication in a weekly file is raised after the others have been read.

    What else the file holds is named in `notes`.
    """
    notes = [] if notes is None else notes
    match kind_of(file):
        case Kind.PATENTS:
            yield from _patent_texts(file, language, notes)
        case Kind.PARALLEL_TEXT:
            yield from read_segments(file, language, notes)
        case Kind.DOCUMENT:
            yield from (
                paragraph for section in read_document(file, language, notes) for paragraph in section.paragraphs
            )
        case Kind.FAMILY_TABLE:
            file.refuse(message("it is a family table, with no running text"))
        case Kind.PAIRING_TABLE:
            file.refuse(message("it is a pairing table, with no running text"))


def sections_in(patent: Patent, language: str, notes: list[Text]) -> list[Section]:
    """What else the publication holds is named in `notes`."""
    sections = [section for section in patent.sections if same_language(section.language, language)]
    notes += [about(patent.number, warning) for warning in patent.warnings]
    others = dict.fromkeys((one.kind, one.language) for one in patent.sections if one not in sections)
    if others:
        parts = listed(
            [message("%(section)s (%(language)s)", section=_SECTIONS[kind], language=code) for kind, code in others]
        )
        notes.append(
            message(
                "%(number)s has text in other languages, which is left out: %(sections)s",
                number=patent.number,
                sections=parts,
            )
        )
    return sections


def shortened(notes: Iterable[Text]) -> list[Text]:
    """For a terminal, since an office's weekly file has thousands of publications."""
    distinct = list(dict.fromkeys(notes))
    if (surplus := len(distinct) - _NOTES_SHOWN) > 0:
        distinct[_NOTES_SHOWN:] = [
            message("%(count)s more notes are left out; `termloom inspect` shows each file's", count=grouped(surplus))
        ]
    return distinct


def _patent_texts(file: Input, language: str, notes: list[Text]) -> Iterator[str]:
    errors = []
    for patent in read_patents(file):
        if isinstance(patent, UnreadableFile):
            errors.append(patent)
            continue
        for section in sections_in(patent, language, notes):
            yield from section.paragraphs
    if errors:
        raise errors[0]
