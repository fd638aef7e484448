"""What would be read from a batch of files, as plain values that JSON can hold."""

import datetime
from collections.abc import Iterable, Iterator
from typing import Any

from lexicon.formats.documents.pairing import FilePair, name_and_language
from lexicon.formats.documents.reading import read_document
from lexicon.formats.files.inputs import Input, UnreadableFile
from lexicon.formats.parallel.reading import ParallelText, read_units
from lexicon.formats.patents.family_tables import read_family_table
from lexicon.formats.patents.numbers import Filing
from lexicon.formats.patents.reading import read_patents
from lexicon.formats.planning import FamilyTable, LoneDocument, PatentFile, Reading, plan
from lexicon.formats.records import Patent

Description = dict[str, Any]


def inspect_files(files: Iterable[Input], languages: tuple[str, str] | None) -> Iterator[Description | UnreadableFile]:
    files = list(files)
    source, target = languages or _languages_in_names(files)
    for reading in plan(files, source, target):
        try:
            if isinstance(reading, ParallelText) and not (languages or reading.translation):
                yield _any_languages(reading.file)
            elif isinstance(reading, LoneDocument):
                yield reading.as_error(source, target)
            else:
                yield from _describe(reading, source, target)
        except UnreadableFile as error:
            yield error


def _languages_in_names(files: list[Input]) -> tuple[str, str]:
    """With no languages given, documents can still be paired if their names speak of just two."""
    codes = list(dict.fromkeys(code for file in files if (code := name_and_language(file.name)[1])))
    return (codes[0], codes[1]) if len(codes) == 2 else ("source", "target")


def _describe(reading: Reading, source: str, target: str) -> Iterator[Description | UnreadableFile]:
    match reading:
        case UnreadableFile():
            yield reading
        case PatentFile(file):
            for patent in read_patents(file):
                yield patent if isinstance(patent, UnreadableFile) else _patent(file, patent)
        case ParallelText():
            pairs = sum(1 for _ in reading)
            yield _parallel_text(reading.file, pairs, reading.skipped, reading.languages)
        case FamilyTable(file):
            families = read_family_table(file)
            yield {
                "file": file.name,
                "kind": "family table",
                "publications": len(families),
                "families": len(set(families.values())),
            }
        case FilePair():
            yield {
                "file": reading.source.name,
                "kind": "documents",
                "translation": reading.target.name,
                "languages": [source, target],
                "paragraphs": {
                    language: {section.kind: len(section.paragraphs) for section in read_document(file, language)}
                    for language, file in ((source, reading.source), (target, reading.target))
                },
            }


def _any_languages(file: Input) -> Description:
    pairs = skipped = 0
    languages: set[str] = set()
    for unit in read_units(file):
        filled = [code for code, text in unit.texts.items() if text]
        languages.update(filled)
        pairs += len(filled) > 1
        skipped += len(filled) < 2
    if not pairs:
        found = ", ".join(sorted(languages)) or "none"
        file.refuse(f"none of its {skipped} units has text in two languages (languages found: {found})")
    return _parallel_text(file, pairs, skipped, languages)


def _parallel_text(file: Input, pairs: int, skipped: int, languages: set[str]) -> Description:
    return {
        "file": file.name,
        "kind": "parallel text",
        "pairs": pairs,
        "skipped": skipped,
        "languages": sorted(languages),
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
        "warnings": patent.warnings,
    }


def _filing(filing: Filing) -> Description:
    return {"country": filing.country, "number": filing.number, "date": _date(filing.date)}


def _date(date: datetime.date | None) -> str | None:
    return date.isoformat().replace("-", "") if date else None
