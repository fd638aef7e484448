"""Glossaries as other tools exchange them. Reading is lenient, and writing is strict."""

from collections.abc import Iterator, Sequence
from pathlib import PurePath
from typing import IO, NamedTuple

from lexicon.errors import UserError
from lexicon.formats.files import xml
from lexicon.formats.files.inputs import Input
from lexicon.formats.glossaries.deepl import write_deepl
from lexicon.formats.glossaries.markdown import write_markdown
from lexicon.formats.glossaries.multiterm import read_multiterm, write_multiterm
from lexicon.formats.glossaries.omegat import write_omegat
from lexicon.formats.glossaries.records import Glossary, GlossaryEntry, ReadingOptions
from lexicon.formats.glossaries.rows import as_table
from lexicon.formats.glossaries.table_reading import read_table
from lexicon.formats.glossaries.tbx_reading import read_tbx
from lexicon.formats.glossaries.tbx_writing import write_tbx
from lexicon.formats.glossaries.xdt import write_with_definition
from lexicon.formats.tables.writing import write_table_to

MOST_ENTRIES = 1_000_000


class Format(NamedTuple):
    label: str
    suffix: str
    media_type: str


FORMATS = {
    "xlsx": Format("Excel (XLSX)", ".xlsx", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
    "tbx": Format("TBX v3", ".tbx", "application/x-tbx"),
    "tbx2008": Format("TBX 2008", ".tbx", "application/x-tbx"),
    "multiterm": Format("MultiTerm XML", ".xml", "application/xml"),
    "multiterm-zip": Format("MultiTerm XML with its definition (ZIP)", ".zip", "application/zip"),
    "omegat": Format("OmegaT glossary", ".txt", "text/plain; charset=utf-8"),
    "csv": Format("CSV", ".csv", "text/csv; charset=utf-8"),
    "tsv": Format("TSV", ".tsv", "text/tab-separated-values; charset=utf-8"),
    "deepl": Format("DeepL or Google glossary", ".tsv", "text/tab-separated-values; charset=utf-8"),
    "markdown": Format("Markdown, for a prompt", ".md", "text/markdown; charset=utf-8"),
}
PAIR_FORMATS = ("omegat", "deepl")
TABLE_FORMATS = ("xlsx", "csv", "tsv")

_FORMAT_OF_ROOT = {"tbx": "tbx", "TBX": "tbx", "martif": "tbx2008", "mtf": "multiterm"}


def format_of(filename: str) -> str:
    """The format that the name of an output file asks for."""
    suffix = PurePath(filename).suffix.lower()
    suffix = {".tab": ".txt", ".utf8": ".txt"}.get(suffix, suffix)
    for name, format in FORMATS.items():
        if format.suffix == suffix:
            return name
    raise UserError(f"{filename}: a glossary's name has to end in .tbx, .xml, .zip, .txt, .xlsx, .csv, .tsv or .md")


def read_glossary(file: Input, options: ReadingOptions | None = None) -> Glossary:
    """The format is told by the content. A file that gives no entry at all is refused, with what was found in it."""
    glossary = Glossary("")
    for count, _ in enumerate(_reader(file, options or ReadingOptions(), glossary)):
        if count == MOST_ENTRIES:
            file.refuse(f"it has more than the limit of {MOST_ENTRIES:,} entries or rows")
    if not glossary.entries:
        if glossary.problems:
            found = ": ".join(glossary.problems[0])
        elif glossary.empty_terms:
            found = f"its {glossary.empty_terms:,} terms are all empty"
        else:
            found = (
                f"it has only the header {', '.join(glossary.layout.header)[:80]}" if glossary.layout else "no entries"
            )
        file.refuse(f"no term could be read from it as {FORMATS[glossary.format].label} ({found})")
    return glossary


def write_glossary(
    stream: IO[bytes], format: str, entries: Sequence[GlossaryEntry], languages: Sequence[str] = ()
) -> list[str]:
    """Returns warnings. `languages` gives the order of a table's columns, and OmegaT's source and target."""
    if format not in FORMATS:
        raise UserError(f"{format!r} is not a format: choose one of {', '.join(FORMATS)}.")
    present = list(dict.fromkeys(term.language for entry in entries for term in entry.terms))
    if format in TABLE_FORMATS:
        write_table_to(stream, FORMATS[format].suffix, *as_table(entries, list(dict.fromkeys([*languages, *present]))))
        return []
    if format in PAIR_FORMATS:
        return (write_omegat if format == "omegat" else write_deepl)(stream, entries, languages or present)
    if format == "markdown":
        return write_markdown(stream, entries, list(dict.fromkeys([*languages, *present])))
    if format == "multiterm-zip":
        return write_with_definition(stream, entries)
    if format == "multiterm":
        return write_multiterm(stream, entries)
    return write_tbx(stream, entries, v3=format == "tbx")


def _reader(file: Input, options: ReadingOptions, glossary: Glossary) -> Iterator[None]:
    root = xml.root_name(file)
    if root is None:
        return read_table(file, options, glossary)
    if root not in _FORMAT_OF_ROOT:
        advice = "; sentences are ingested into a corpus" if root in ("tmx", "xliff") else ""
        file.refuse(f"it is XML with the root <{root[:40]}>, not TBX or MultiTerm XML{advice}")
    glossary.format = _FORMAT_OF_ROOT[root]
    return read_multiterm(file, glossary) if root == "mtf" else read_tbx(file, glossary)
