"""Patent publications in the XML of the JPO, CNIPA, EPO and USPTO, as PDF, and as pages of Google Patents."""

import re
from collections.abc import Callable, Iterator
from itertools import chain, islice

from lexicon.formats.documents.scripts import read_with_powers
from lexicon.formats.files import limits, xml
from lexicon.formats.files.inputs import Input, UnreadableFile
from lexicon.formats.patents import cnipa, epo, google, jpo, uspto
from lexicon.formats.pdf.pages import is_pdf
from lexicon.formats.pdf.publications import read_publication
from lexicon.formats.records import Patent
from lexicon.messages import Message, Text, message

READERS: dict[str, Callable[[xml.Element], Patent]] = {
    "jp-official-gazette": jpo.read_st36,
    "UnexaminedPatentPublication": jpo.read_st96,
    "InternationalPatentPublication": jpo.read_st96,
    "RegisteredPatentPublication": jpo.read_st96,
    "RegisteredUtilityModelPublication": jpo.read_st96,
    "PatentDocumentAndRelated": cnipa.read_business,
    "cn-patent-document": cnipa.read_document,
    "ep-patent-document": epo.read,
    "us-patent-grant": uspto.read,
    "us-patent-application": uspto.read,
}
_OTHER_FORMATS: dict[str, Text] = {
    "PATDOC": message("a USPTO grant from before 2005"),
    "patent-application-publication": message("a USPTO application from before 2005"),
    "patent-document": "MAREC XML",
    "wo-patent-document": "WIPO XML",
    "wo-published-application": "WIPO XML",
    "world-patent-data": message("an answer of the EPO's Open Patent Services"),
    "exchange-documents": "DOCDB XML",
    "html": message("a web page other than a patent's page at Google Patents"),
}
# USPTO weekly files put a patent's sequence listing after it, as a document of its own.
_ATTACHMENTS = {"sequence-cwu"}
_DECLARATION = re.compile(rb"(?:\xef\xbb\xbf)?<\?xml\s")


def read_patents(file: Input) -> Iterator[Patent | UnreadableFile]:
    """Each publication in the file. One that cannot be read is yielded as its error, and the rest go on."""
    try:
        if is_pdf(file) or google.is_patent_page(file):
            yield _numbered(file, read_publication(file) if is_pdf(file) else google.read_page(file))
            return
        documents = _split(file)
        first = list(islice(documents, 2))
        for number, data in enumerate(chain(first, documents), 1):
            try:
                if patent := _read(Input.from_bytes(file.name, data, file.encoding)):
                    yield patent
            except UnreadableFile as error:
                place = message("%(name)s, publication %(number)s", name=file.name, number=number)
                yield UnreadableFile(file.name, error.cause, place) if len(first) > 1 else error
    except UnreadableFile as error:
        yield error


def only_patent(file: Input) -> Patent:
    patent, *others = islice(read_patents(file), 2)
    if isinstance(patent, UnreadableFile):
        raise patent
    if others:
        file.refuse(message("it holds several publications; `termloom ingest` finds their families and aligns them"))
    return patent


def unread_format(root: str) -> Message:
    """Why XML with this root element is refused."""
    other: Text = message("an amendment with no full text") if root.endswith("Amendment") else "XML"
    what = _OTHER_FORMATS.get(root, other)
    return message(
        "it is %(format)s (root element <%(root)s>), a format that Termloom does not read", format=what, root=root
    )


def _read(document: Input) -> Patent | None:
    root = xml.root_name(document)
    if root in _ATTACHMENTS:
        return None
    if root not in READERS:
        document.refuse(unread_format(root) if root else message("it is not a patent in XML"))
    if len(document.head(limits.DOCUMENT_BYTES + 1)) > limits.DOCUMENT_BYTES:
        document.refuse(
            message(
                "it is larger than the limit of %(limit)s for a publication",
                limit=limits.describe(limits.DOCUMENT_BYTES),
            )
        )
    return _numbered(document, read_with_powers(READERS[root], xml.parse(document)))


def _numbered(document: Input, patent: Patent) -> Patent:
    if not re.fullmatch(r"[A-Z]{2}[\w/.-]{0,30}\d\w{0,3}", patent.number):
        document.refuse(message("it has no valid publication number"))
    return patent


def _split(file: Input) -> Iterator[bytes]:
    """Cut at each XML declaration. A document past the limit is kept only far enough to be refused."""
    held = bytearray()
    for chunk in file.chunks():
        searched = max(len(held) - 8, 0)
        held += chunk
        start = 0
        for end in [match.start() for match in _DECLARATION.finditer(held, searched)]:
            if b"<" in (document := bytes(held[start:end])):
                yield document
                start = end
        del held[:start]
        del held[limits.DOCUMENT_BYTES + 1 : -8]
    yield bytes(held)
