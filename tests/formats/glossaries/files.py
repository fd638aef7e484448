"""Glossaries in memory."""

import io
import zipfile

import xlsxwriter

from lexicon.formats.files.inputs import Input
from lexicon.formats.glossaries import FORMATS, read_glossaries, write_glossary
from lexicon.formats.glossaries.records import GlossaryEntry, GlossaryTerm, ReadingOptions

LOSSLESS = ["xlsx", "csv", "tsv", "tbx", "tbx2008", "multiterm"]


def read(data, name="terms.csv", encoding=None, **options):
    options.setdefault("check_languages", False)
    data = data.encode() if isinstance(data, str) else data
    return read_glossaries(Input.from_bytes(name, data, encoding), ReadingOptions(**options))


def written(entries, format, languages=()):
    write_glossary(stream := io.BytesIO(), format, entries, languages)
    return stream.getvalue()


def round_trip(entries, format):
    return read(written(entries, format), "terms" + FORMATS[format].suffix).entries


def pair(source, target, **fields):
    return GlossaryEntry([GlossaryTerm("ja", source), GlossaryTerm("zh", target, **fields)])


def terms_of(entries):
    return [[(term.language, term.text) for term in entry.terms] for entry in entries]


def usages(entries):
    return [[(term.text, term.usage) for term in entry.terms] for entry in entries]


def texts(glossary):
    return [" ".join(term.text for term in entry.terms) for entry in glossary.entries]


def workbook(*unnamed, finish=lambda book: None, **named):
    with xlsxwriter.Workbook(stream := io.BytesIO()) as book:
        for name, rows in [*((None, rows) for rows in unnamed), *named.items()]:
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
        finish(book)
    return stream.getvalue()


def archive(members):
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as packed:
        for name, data in members.items():
            packed.writestr(name, data)
    return stream.getvalue()
