"""The text in one language of any file that Termloom reads."""

from collections.abc import Iterator

from extraction.languages import same_language
from lexicon.formats.documents.reading import read_document
from lexicon.formats.files.inputs import Input, UnreadableFile
from lexicon.formats.kinds import Kind, kind_of
from lexicon.formats.parallel.reading import read_segments
from lexicon.formats.patents.reading import read_patents


def read_texts(file: Input, language: str) -> Iterator[str]:
    """Its paragraphs or segments. A bad publication in a weekly file is raised after the others have been read."""
    match kind := kind_of(file):
        case Kind.PATENTS:
            yield from _patent_texts(file, language)
        case Kind.PARALLEL_TEXT:
            yield from read_segments(file, language)
        case Kind.DOCUMENT:
            yield from (paragraph for section in read_document(file, language) for paragraph in section.paragraphs)
        case _:
            file.refuse(f"it is a {kind.value}, with no running text")


def _patent_texts(file: Input, language: str) -> Iterator[str]:
    errors = []
    for patent in read_patents(file):
        if isinstance(patent, UnreadableFile):
            errors.append(patent)
            continue
        for section in patent.sections:
            if same_language(section.language, language):
                yield from section.paragraphs
    if errors:
        raise errors[0]
