"""Glossaries in memory."""

import io

from lexicon.formats.files.inputs import Input
from lexicon.formats.glossaries import FORMATS, read_glossary, write_glossary
from lexicon.formats.glossaries.records import GlossaryEntry, GlossaryTerm, ReadingOptions

LOSSLESS = ["xlsx", "csv", "tsv", "tbx", "tbx2008", "multiterm"]


def read(data, name="terms.csv", encoding=None, **options):
    data = data.encode() if isinstance(data, str) else data
    return read_glossary(Input.from_bytes(name, data, encoding), ReadingOptions(**options))


def written(entries, format, languages=()):
    write_glossary(stream := io.BytesIO(), format, entries, languages)
    return stream.getvalue()


def round_trip(entries, format):
    return read(written(entries, format), "terms" + FORMATS[format].suffix).entries


def pair(source, target, **fields):
    return GlossaryEntry([GlossaryTerm("ja", source), GlossaryTerm("zh", target, **fields)])


def terms_of(entries):
    return [[(term.language, term.text) for term in entry.terms] for entry in entries]
