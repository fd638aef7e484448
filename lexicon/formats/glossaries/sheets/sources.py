"""The sheets of a workbook, the tables of a Word document, or the one table of a text file."""

import re
from collections.abc import Iterator
from itertools import islice

from lexicon.formats.documents.docx import WordDocument, is_docx
from lexicon.formats.files.inputs import Input
from lexicon.formats.glossaries import omegat
from lexicon.formats.glossaries.records import Glossary
from lexicon.formats.glossaries.sheets.headers import may_be_header
from lexicon.formats.tables import reading as tables
from lexicon.formats.tables import workbooks
from lexicon.formats.tables.reading import Sheet
from lexicon.messages import message

SPACES = " "
_GAP = re.compile(r"[ \u00a0\u3000]{2,}|\u3000")
_SAMPLE_LINES = 200


def sheets_of(file: Input, glossary: Glossary) -> Iterator[Sheet]:
    """It notes the format and the encoding in the glossary."""
    if is_docx(file):
        glossary.format = "docx"
        return _word_tables(file, glossary)
    if workbooks.is_workbook(file):
        glossary.format = "xlsx"
        return workbooks.read_sheets(file)
    glossary.format, glossary.encoding = "csv" if file.suffix == ".csv" else "tsv", file.text_encoding
    return iter([Sheet("", omegat.read_rows(file)) if omegat.stated_languages(file) else _text(file)])


def _word_tables(file: Input, glossary: Glossary) -> Iterator[Sheet]:
    document = WordDocument(file)
    if not document.tables:
        file.refuse(message("it is a Word document with no table"))
    for paragraph in document.paragraphs_outside_tables:
        glossary.warnings[
            message("“%(paragraph)s” is outside the tables, and was not read", paragraph=paragraph[:40])
        ] += 1
    glossary.warnings.update(document.notes)
    for number, rows in enumerate(document.tables, 1):
        name = f"table {number}" if len(document.tables) > 1 else ""
        yield Sheet(name, ((n, list(map(str.strip, row))) for n, row in enumerate(rows, 1) if "".join(row).strip()))


def _text(file: Input) -> Sheet:
    if separator := tables.separator_of_header(file, may_be_header):
        return tables.text_sheet(file, separator)
    lines = [text for line in islice(file.lines(), _SAMPLE_LINES) if (text := line.strip()) and text[0] != "#"]
    has_tabs = any("\t" in line for line in lines)
    # A comma in some terms, as in 1,3-butadiene, makes no table.
    is_separated = any(sum(mark in line for line in lines) > 0.7 * len(lines) for mark in ",;|")
    if not (has_tabs or is_separated) and 2 * sum(bool(_GAP.search(line)) for line in lines) > len(lines):
        rows = ((number, _GAP.split(line.strip())) for number, line in enumerate(file.lines(), 1) if line.strip())
        return Sheet("", rows, separator=SPACES)
    if file.suffix in omegat.SUFFIXES and (has_tabs or not is_separated):
        return tables.text_sheet(file, "\t")
    return next(tables.read_sheets(file))
