"""Glossaries as other tools exchange them. Reading is lenient, and writing is strict."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import PurePath
from typing import IO, Any, NamedTuple

from lexicon.errors import UserError
from lexicon.formats.files import xml
from lexicon.formats.files.discovery import unpack
from lexicon.formats.files.inputs import Input
from lexicon.formats.glossaries.deepl import write_deepl
from lexicon.formats.glossaries.markdown import write_markdown
from lexicon.formats.glossaries.omegat import stated_languages, write_omegat
from lexicon.formats.glossaries.packages import FORMAT_OF_ROOT, read_members, why_no_glossary
from lexicon.formats.glossaries.packages import is_definition as is_definition
from lexicon.formats.glossaries.packages import is_termbase as is_termbase
from lexicon.formats.glossaries.plausibility import require_plausible
from lexicon.formats.glossaries.records import (
    CREATOR,
    MOST_ENTRIES,
    Glossary,
    GlossaryEntry,
    NoEntries,
    ReadingOptions,
    at_place,
    too_many_entries,
)
from lexicon.formats.glossaries.sheets.reading import read_tables
from lexicon.formats.glossaries.sheets.writing import as_table
from lexicon.formats.glossaries.termbases.multiterm import read_multiterm, write_multiterm
from lexicon.formats.glossaries.termbases.sdltb import is_sdltb, read_sdltb
from lexicon.formats.glossaries.termbases.tbx_reading import read_tbx
from lexicon.formats.glossaries.termbases.tbx_writing import write_tbx
from lexicon.formats.glossaries.termbases.xdt import write_with_definition
from lexicon.formats.tables.writing import write_table_to
from lexicon.messages import Text, clauses, counted, message


class Format(NamedTuple):
    label: Text
    suffix: str
    media_type: str


FORMATS = {
    "xlsx": Format("Excel (XLSX)", ".xlsx", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
    "tbx": Format("TBX v3", ".tbx", "application/x-tbx"),
    "tbx2008": Format("TBX 2008", ".tbx", "application/x-tbx"),
    "multiterm": Format("MultiTerm XML", ".xml", "application/xml"),
    "multiterm-zip": Format(message("MultiTerm XML with its definition (ZIP)"), ".zip", "application/zip"),
    "omegat": Format(message("OmegaT glossary"), ".txt", "text/plain; charset=utf-8"),
    "csv": Format("CSV", ".csv", "text/csv; charset=utf-8"),
    "tsv": Format("TSV", ".tsv", "text/tab-separated-values; charset=utf-8"),
    "deepl": Format(message("DeepL or Google glossary"), ".tsv", "text/tab-separated-values; charset=utf-8"),
    "markdown": Format(message("Markdown, for a prompt"), ".md", "text/markdown; charset=utf-8"),
}
PAIR_FORMATS = ("omegat", "deepl")
TABLE_FORMATS = ("xlsx", "csv", "tsv")
# Of all that is read or written.
LABELS = {name: format.label for name, format in FORMATS.items()} | {
    "sdltb": "MultiTerm SDLTB",
    "docx": message("Word tables"),
}


def format_of(filename: str) -> str:
    """The format that the name of an output file asks for."""
    suffix = PurePath(filename).suffix.lower()
    suffix = {".tab": ".txt", ".utf8": ".txt"}.get(suffix, suffix)
    for name, format in FORMATS.items():
        if format.suffix == suffix:
            return name
    raise UserError(f"{filename}: a glossary's name has to end in .tbx, .xml, .zip, .txt, .xlsx, .csv, .tsv or .md")


def read_glossary(
    file: Input, options: ReadingOptions | None = None, is_own: Callable[[str], bool] = lambda _: False
) -> Glossary:
    """The format is told by the content. A file that gives no entry at all is refused, with what was found in it.

    `is_own` tells the stamps of the lexicon that is importing, whose rows are set aside to be merged.
    """
    glossary = Glossary("")
    if is_termbase(file):
        for count, _ in enumerate(_read_termbase(file, glossary)):
            if count == MOST_ENTRIES:
                file.refuse(too_many_entries())
    elif cause := why_no_glossary(file):
        file.refuse(cause)
    else:
        read_tables(file, options or ReadingOptions(), glossary, is_own)
    if glossary.entries and _is_export(file, glossary):
        for entry in glossary.entries:
            entry.is_exported = True
    if glossary.entries or glossary.returned:
        return glossary
    if glossary.problems:
        found: Text = clauses(at_place(*problem) for problem in glossary.problems[:5])
    elif glossary.empty_terms:
        found = counted("its %(count)s term is empty", "its %(count)s terms are all empty", glossary.empty_terms)
    elif glossary.layouts:
        found = message("it has only the header %(names)s", names=", ".join(glossary.layouts[0].header)[:80])
    else:
        found = next(iter(glossary.warnings), message("no entries"))
    cause = message(
        "no term could be read from it as %(format)s (%(found)s)", format=LABELS[glossary.format], found=found
    )
    if glossary.problems:
        file.refuse(cause)
    raise NoEntries(file.name, cause)


def read_glossaries(file: Input, options: ReadingOptions, is_own: Callable[[str], bool] = lambda _: False) -> Glossary:
    """The file's glossary, or all those of an archive or a package as one, with their terms checked."""

    def read(member: Input) -> Glossary:
        glossary = read_glossary(member, options, is_own)
        if options.check_languages:
            require_plausible(member, glossary, glossary.entries)
        return glossary

    members = list(unpack(file))
    return read(members[0]) if len(members) == 1 else read_members(file, members, read)


def describe_glossary(file: Input, source: str = "", target: str = "") -> dict[str, Any]:
    """What an import would read, as plain values that JSON can hold."""
    glossary = read_glossaries(file, ReadingOptions(source, target))
    return {
        "file": file.name,
        "kind": "glossary",
        "format": glossary.format,
        "entries": len(glossary.entries),
        "terms": dict(Counter(term.language for entry in glossary.entries for term in entry.terms)),
        "warnings": [str(text) for text in (*(at_place(*one) for one in glossary.problems), *glossary.warnings)],
    }


def write_glossary(
    stream: IO[bytes], format: str, entries: Sequence[GlossaryEntry], languages: Sequence[str] = ()
) -> list[Text]:
    """Returns warnings. `languages` gives the order of a table's columns, and OmegaT's source and target."""
    if format not in FORMATS:
        raise UserError(
            message(
                "%(format)s is not a format: choose one of %(names)s.", format=repr(format), names=", ".join(FORMATS)
            )
        )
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


def _is_export(file: Input, glossary: Glossary) -> bool:
    if glossary.format == "omegat":
        return bool(stated_languages(file))
    return not glossary.layouts and any(CREATOR.encode(code) in file.head(1024) for code in ("utf-8", "utf-16-le"))


def _read_termbase(file: Input, glossary: Glossary) -> Iterator[None]:
    glossary.format = "sdltb" if is_sdltb(file) else FORMAT_OF_ROOT[xml.root_name(file) or ""]
    return {"sdltb": read_sdltb, "multiterm": read_multiterm}.get(glossary.format, read_tbx)(file, glossary)
