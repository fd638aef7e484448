"""What a file is, told by its content."""

import enum
from itertools import islice

from extraction.languages import language_from_name
from lexicon.formats.documents.docx import is_docx
from lexicon.formats.documents.pairing import TEXT_SUFFIXES, is_pairing_row
from lexicon.formats.files import packages, xml
from lexicon.formats.files.inputs import Input
from lexicon.formats.glossaries import is_termbase
from lexicon.formats.parallel.columns import is_parallel_header
from lexicon.formats.parallel.sdltm import is_sdltm
from lexicon.formats.parallel.word_tables import is_bilingual
from lexicon.formats.patents import google
from lexicon.formats.patents import reading as patents
from lexicon.formats.patents.family_tables import is_family_header, is_family_row
from lexicon.formats.pdf.pages import is_pdf
from lexicon.formats.pdf.publications import front_page_of
from lexicon.formats.tables import reading as tables
from lexicon.messages import message

_TABLE_SUFFIXES = (".tsv", ".tab", ".csv", ".xlsx", ".xlsm")


class Kind(enum.Enum):
    PATENTS = "patents"
    PARALLEL_TEXT = "parallel text"
    FAMILY_TABLE = "family table"
    PAIRING_TABLE = "pairing table"
    DOCUMENT = "document"


def kind_of(file: Input) -> Kind:
    """Raises, naming the format, for a file that is none of these."""
    if not file.head(1):
        file.refuse(message("it is empty"))
    if is_pdf(file):
        return Kind.PATENTS if front_page_of(file) else Kind.DOCUMENT
    if is_sdltm(file) or packages.is_package(file):
        return Kind.PARALLEL_TEXT
    if is_termbase(file):
        file.refuse(message("it is a termbase, which import_terms reads"))
    file.refuse_unread_format()
    if root := xml.root_name(file):
        return _xml_kind(file, root)
    if file.suffix in (".docx", ".docm"):
        if not is_docx(file):
            file.refuse(message("it is not a Word document"))
        return Kind.PARALLEL_TEXT if is_bilingual(file) else Kind.DOCUMENT
    if file.suffix in _TABLE_SUFFIXES:
        return _table_kind(file) or Kind.PARALLEL_TEXT
    if file.suffix in (*TEXT_SUFFIXES, ""):
        # Excel saves "Unicode text" as .txt.
        return _table_kind(file) or Kind.DOCUMENT
    if file.suffix in (".src", ".tgt", ".trg", ".source", ".target") or language_from_name(file.suffix[1:]):
        return Kind.DOCUMENT
    if file.suffix in (".xml", ".tmx", *packages.BILINGUAL_SUFFIXES):
        file.refuse(message("it does not begin like an XML file"))
    if file.suffix in (".pdf", ".sdltm"):
        file.refuse(message("it is named %(suffix)s, but does not begin like such a file", suffix=file.suffix))
    file.refuse(message("%(suffix)s is a format that Termloom does not read", suffix=file.suffix))


def _xml_kind(file: Input, root: str) -> Kind:
    if root in ("tmx", "xliff"):
        return Kind.PARALLEL_TEXT
    if root in patents.READERS or google.is_patent_page(file):
        return Kind.PATENTS
    file.refuse(patents.unread_format(root))


def _table_kind(file: Input) -> Kind | None:
    def is_telling(cells: list[str]) -> bool:
        return is_parallel_header(cells) or is_family_header(cells) or is_family_row(cells)

    table = tables.read_table(file, is_telling)
    if table is None:
        return None
    if is_family_header(table.header):
        return Kind.FAMILY_TABLE
    rows = [cells for _, cells in islice(table.rows, 5)]
    if all(map(is_family_row, rows or [table.header])):
        return Kind.FAMILY_TABLE
    if rows and all(map(is_pairing_row, rows)):
        return Kind.PAIRING_TABLE
    # A line of prose such as "Japanese, Chinese" is no header.
    is_filled = sum(sum(map(bool, cells)) > 1 for cells in rows) * 2 > len(rows)
    return Kind.PARALLEL_TEXT if is_filled and is_parallel_header(table.header) else None
