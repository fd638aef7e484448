"""What would be read from a batch of files, as plain values that JSON can hold."""

import datetime
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

from lexicon.errors import UserError
from lexicon.formats.documents.docx import WordDocument, is_docx
from lexicon.formats.documents.pairing import FilePair, name_and_language
from lexicon.formats.documents.reading import read_document
from lexicon.formats.files import xml
from lexicon.formats.files.inputs import Input, UnreadableFile
from lexicon.formats.glossaries import describe_glossary, is_termbase
from lexicon.formats.kinds import Kind, kind_of
from lexicon.formats.parallel.reading import ParallelText, Skipped, read_units
from lexicon.formats.patents.family_tables import read_family_table
from lexicon.formats.patents.numbers import Filing
from lexicon.formats.patents.reading import only_patent, read_patents
from lexicon.formats.pdf.paragraphs import STOPS
from lexicon.formats.planning import FamilyTable, LoneDocument, PatentFile, Reading, plan
from lexicon.formats.records import Flaw, Patent
from lexicon.formats.side_files import SideFile
from lexicon.formats.tables.reading import read_rows
from lexicon.messages import Text, english

Description = dict[str, Any]

_ROWS_JUDGED = 200
_GLOSSARY_SUFFIXES = (".tsv", ".tab", ".csv", ".xlsx", ".xlsm", ".txt", ".utf8", ".docx")


def inspect_files(files: Iterable[Input], languages: tuple[str, str] | None) -> Iterator[Description | UnreadableFile]:
    termbases: list[Input] = []
    others: list[Input] = []
    for file in files:
        (termbases if _is_termbase(file) else others).append(file)
    by_name = {file.name: file for file in others}
    source, target = languages or _languages_in_names(others)
    for reading in plan(others, source, target):
        try:
            if isinstance(reading, ParallelText) and not (languages or reading.translation):
                yield _with_glossary(_any_languages(reading.file), reading.file, languages)
            elif isinstance(reading, LoneDocument):
                raise reading.as_error(source, target)
            else:
                yield from _describe(reading, source, target)
        except UnreadableFile as error:
            yield _glossary(by_name.get(error.name), languages) or error
    for file in termbases:
        try:
            yield {"file": file.name, **describe_glossary(file, *(languages or ()))}
        except UnreadableFile as error:
            yield error


def _is_termbase(file: Input) -> bool:
    with suppress(UnreadableFile):  # The plan reports it.
        return is_termbase(file)
    return False


def _glossary(file: Input | None, languages: tuple[str, str] | None) -> Description | None:
    """What `import_terms` would read from a table, if it holds terms and not sentences."""
    if file and file.suffix in _GLOSSARY_SUFFIXES:
        with suppress(UserError):
            if _holds_terms(file):
                return {"file": file.name, **describe_glossary(file, *(languages or ()))}
    return None


def _holds_terms(file: Input) -> bool:
    if is_docx(file):
        rows = [row for table in WordDocument(file).tables for row in table][:_ROWS_JUDGED]
    else:
        rows = [cells for _, cells in islice(read_rows(file), _ROWS_JUDGED)]
    # Beside its terms, a row may have a definition or an example.
    is_term = [
        sum(0 < len(cell) < 60 and not cell.endswith(STOPS) and not cell.isdigit() for cell in row) > 1 for row in rows
    ]
    return sum(is_term) > len(rows) * 0.7


def _with_glossary(found: Description, file: Input, languages: tuple[str, str] | None) -> Description:
    """A table of terms can be ingested as well as imported."""
    glossary = _glossary(file, languages)
    return found | {"glossary": glossary} if glossary else found


def _languages_in_names(files: list[Input]) -> tuple[str, str]:
    """With no languages given, documents can still be paired if their names speak of just two."""
    codes = list(dict.fromkeys(code for file in files if (code := name_and_language(file.name)[1])))
    return (codes[0], codes[1]) if len(codes) == 2 else ("source", "target")


def _describe(reading: Reading, source: str, target: str) -> Iterator[Description | UnreadableFile]:
    match reading:
        case UnreadableFile():
            raise reading
        case SideFile(file, reason):
            yield {"file": file.name, "kind": "left out", "reason": english(reason)}
        case PatentFile(file):
            for patent in read_patents(file):
                yield patent if isinstance(patent, UnreadableFile) else _patent(file, patent)
        case ParallelText():
            pairs = sum(1 for _ in reading)
            found = _parallel_text(reading.file, pairs, reading.skipped, reading.languages, reading.notes)
            yield found if reading.translation else _with_glossary(found, reading.file, (source, target))
        case FamilyTable(file):
            families = read_family_table(file)
            yield {
                "file": file.name,
                "kind": "family table",
                "publications": len(families),
                "families": len(set(families.values())),
            }
        case FilePair():
            paragraphs = {}
            notes: list[Text] = []
            for language, file in (source, reading.source), (target, reading.target):
                if kind_of(file) == Kind.PATENTS:
                    patent = only_patent(file)
                    yield _patent(file, patent)
                    sections = [section for section in patent.sections if section.language == patent.language]
                else:
                    sections = read_document(file, language, notes)
                paragraphs[language] = {section.kind: len(section.paragraphs) for section in sections}
            yield {
                "file": reading.source.name,
                "kind": "documents",
                "translation": reading.target.name,
                "languages": [source, target],
                "paragraphs": paragraphs,
                "warnings": list(map(english, notes)),
            }


def _any_languages(file: Input) -> Description:
    pairs = 0
    skipped = Skipped()
    notes: list[Text] = []
    languages: set[str] = set()
    for row, unit in enumerate(read_units(file, notes=notes), 1):
        filled = [code for code, text in unit.texts.items() if text]
        languages.update(filled)
        if flaw := Flaw.EMPTY if len(filled) < 2 else unit.flaw:
            skipped.add(row, flaw)
        else:
            pairs += 1
    # A job that is yet to be translated is what `terms` and `glossary` take.
    if not pairs and not (languages and xml.root_name(file) == "xliff"):
        found = ", ".join(sorted(languages)) or "none"
        file.refuse(f"none of its {skipped.counts.total()} units has text in two languages (languages found: {found})")
    return _parallel_text(file, pairs, skipped.counts.total(), languages, [*skipped.notes, *dict.fromkeys(notes)])


def _parallel_text(file: Input, pairs: int, skipped: int, languages: set[str], notes: list[Text]) -> Description:
    return {
        "file": file.name,
        "kind": "parallel text",
        "pairs": pairs,
        "skipped": skipped,
        "languages": sorted(languages),
        "warnings": list(map(english, notes)),
    }


def _patent(file: Input, patent: Patent) -> Description:
    return {
        "file": file.name,
        "kind": "patent",
        "number": patent.number,
        "titles": {section.language: section.text for section in patent.sections if section.kind == "title"},
        "claims": patent.claims,
        "description_paragraphs": patent.description_paragraphs,
        "priorities": list(map(_filing, patent.priorities)),
        "first_ipc": patent.ipc[0] if patent.ipc else None,
        "ipc": patent.ipc,
        "date": _date(patent.date),
        "language": patent.language,
        "original_language": patent.original_language or None,
        "applicants": patent.applicants,
        "application": patent.application and _filing(patent.application),
        "pct": patent.pct and _filing(patent.pct),
        "parents": list(map(_filing, patent.parents)),
        "family": patent.relatives,
        "warnings": list(map(english, patent.warnings)),
    }


def _filing(filing: Filing) -> Description:
    return {"country": filing.country, "number": filing.number, "date": _date(filing.date)}


def _date(date: datetime.date | None) -> str | None:
    return date.isoformat().replace("-", "") if date else None
