"""The text of a job, sentence by sentence, with the claims marked."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from extraction.languages import split_sentences
from lexicon.errors import UserError
from lexicon.formats.documents.reading import read_document, section_named
from lexicon.formats.files.inputs import Input, UnreadableFile
from lexicon.formats.kinds import Kind, kind_of
from lexicon.formats.patents.reading import read_patents
from lexicon.formats.texts import read_texts, sections_in
from lexicon.messages import Text, grouped, message

MOST_CHARACTERS = 10_000_000

_CLAIM_LABEL = re.compile(r"\s*[【\[](?:請求項|权利要求|Claim)\s*\d")


class Paragraph(NamedTuple):
    text: str
    in_claims: bool


def read_job(files: Iterable[Input], language: str, notes: list[Text]) -> list[Paragraph]:
    """What else the files hold is named in `notes`."""
    paragraphs: list[Paragraph] = []
    size = 0
    for file in files:
        before = size
        for paragraph in _paragraphs(file, language, notes):
            paragraphs.append(paragraph)
            if (size := size + len(paragraph.text)) > MOST_CHARACTERS:
                file.refuse(
                    message(
                        "the text is longer than the limit of %(limit)s characters for one glossary",
                        limit=grouped(MOST_CHARACTERS),
                    )
                )
        if size == before:
            file.refuse(message("it has no text in %(language)s", language=language))
    if not paragraphs:
        raise UserError(message("There is no text to make a glossary for."))
    return paragraphs


def by_sentence(paragraphs: Iterable[Paragraph], language: str) -> Iterator[Paragraph]:
    return (Paragraph(text, one.in_claims) for one in paragraphs for text in split_sentences(one.text, language))


def _paragraphs(file: Input, language: str, notes: list[Text]) -> Iterator[Paragraph]:
    match kind_of(file):
        case Kind.PATENTS:
            for patent in read_patents(file):
                if isinstance(patent, UnreadableFile):
                    raise patent
                for section in sections_in(patent, language, notes):
                    yield from (Paragraph(text, section.kind == "claims") for text in section.paragraphs)
        case Kind.DOCUMENT:
            for section in read_document(file, language, notes):
                yield from (Paragraph(text, section.kind == "claims") for text in section.paragraphs)
        case _:
            # The segments of a CAT tool's file have no sections but for their headings.
            in_claims = False
            for text in read_texts(file, language, notes):
                heading = section_named(text)
                in_claims = heading == "claims" if heading else in_claims or bool(_CLAIM_LABEL.match(text))
                if not heading:
                    yield Paragraph(text, in_claims)
