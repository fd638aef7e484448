"""MultiTerm XML, as Trados exports it and as memoQ and others read it."""

import codecs
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count
from typing import IO, Any

from extraction.languages import base_language
from lexicon.formats.files import xml
from lexicon.formats.files.inputs import Input
from lexicon.formats.files.xml_writing import element, encoded, escape
from lexicon.formats.glossaries.records import CREATOR, Glossary, GlossaryEntry, GlossaryTerm
from lexicon.formats.glossaries.termbases.fields import (
    Dialect,
    Field,
    language_code,
    new_field,
    read_field,
    refuse_if_nested,
    role_by_name,
)
from lexicon.messages import Text, message

_FIELD_NAMES = {
    "field": "Subject",
    "definition": "Definition",
    "note": "Note",
    "part_of_speech": "Part of Speech",
    "usage": "Status",
}
# A termbase's indexes go by these names. Other languages go by the name they were imported with, or by their code.
_LANGUAGE_NAMES = {
    "ja": "Japanese", "zh": "Chinese", "en": "English", "de": "German", "fr": "French", "es": "Spanish",
    "ko": "Korean", "it": "Italian", "pt": "Portuguese", "ru": "Russian", "nl": "Dutch",
}  # fmt: skip
_ALWAYS_GROUPED = ("descrip", "transac", "source", "note")


def _own_fields(role: str, value: Any) -> list[Field]:
    if role == "contexts":
        return [
            new_field("descrip", "Context", text, *([new_field("descrip", "Source", document)] if document else []))
            for text, document in value
        ]
    if role == "proposed":
        return [new_field("descrip", "Process Status", "proposed")]
    return [new_field("descrip", _FIELD_NAMES[role], value)]


MULTITERM = Dialect("multiterm", role_by_name, _own_fields)


def read_multiterm(file: Input, glossary: Glossary) -> Iterator[None]:
    """Fill the glossary, pausing after each entry."""
    for node in xml.iter_elements(file, "conceptGrp"):
        refuse_if_nested(file, node, "conceptGrp")
        read_concept(node, glossary)
        yield


def read_concept(node: xml.Element, glossary: Glossary) -> None:
    number = (node.findtext("{*}concept") or "").strip()
    languages: dict[str, list[Field]] = {}
    terms: list[GlossaryTerm] = []
    for group in node.iterchildren("{*}languageGrp"):
        index = next(group.iterchildren("{*}language"), group)
        language = language_code(index.get("lang"), index.get("type"))
        fields = _fields(group, "language", "termGrp")
        if index is not group and dict(index.items()) != _index(language):
            fields.insert(0, read_field(index, False))
        languages.setdefault(language, []).extend(fields)
        for part in group.iterchildren("{*}termGrp"):
            text = next((read_field(term, False) for term in part.iterchildren("{*}term")), {"text": ""})
            terms.append(MULTITERM.read_term(language, text, _fields(part, "term")))
    place = (
        message("entry %(number)s", number=number[:20])
        if number
        else message("line %(number)s", number=node.sourceline)
    )
    MULTITERM.add_entry(glossary, place, number, _fields(node, "concept", "languageGrp"), languages, terms)


def write_multiterm(stream: IO[bytes], entries: Sequence[GlossaryEntry]) -> list[Text]:
    warnings: list[Text] = []
    kept_numbers = Counter(MULTITERM.kept(entry).get("id", "") for entry in entries)
    free_numbers = (number for number in map(str, count(1)) if number not in kept_numbers)
    indexes = _indexes(entries)
    # MultiTerm itself writes UTF-16.
    opening = f'<?xml version="1.0" encoding="UTF-16"?>\n<!-- {CREATOR} -->\n<mtf>\n'
    stream.write(codecs.BOM_UTF16_LE + opening.encode("utf-16-le"))
    for entry in entries:
        number = MULTITERM.kept(entry).get("id", "")
        if not (number.isascii() and number.isdigit() and kept_numbers[number] == 1):
            number = next(free_numbers)
        parts = [element("concept", number), *map(_written, MULTITERM.entry_fields(entry))]
        for language, terms in entry.by_language().items():
            fields = [field for field in MULTITERM.language_fields(entry, language) if field["tag"] != "language"]
            content = [element("language", "", indexes.get(language) or _index(language)), *map(_written, fields)]
            for text, about in map(MULTITERM.term_fields, terms):
                content.append(element("termGrp", "".join(map(_written, [text, *about]))))
            parts.append(element("languageGrp", "".join(content)))
        markup = encoded(element("conceptGrp", "".join(parts)) + "\n", entry.title, warnings)
        stream.write(markup.decode().encode("utf-16-le"))
    stream.write("</mtf>\n".encode("utf-16-le"))
    return warnings


def _fields(node: xml.Element, *structure: str) -> list[Field]:
    return [read_field(child, False) for child in node if xml.local_name(child) not in structure]


def _index(language: str) -> dict[str, str]:
    name = _LANGUAGE_NAMES.get(base_language(language))
    region = language.partition("-")[2]
    return {"type": language if not name else f"{name} ({region})" if region else name, "lang": language.upper()}


def _indexes(entries: Sequence[GlossaryEntry]) -> dict[str, dict[str, str]]:
    """A language has one index in the whole file: the one that it was first imported with."""
    return {
        language: index
        for entry in reversed(entries)
        for language, fields in MULTITERM.kept(entry).get("languages", {}).items()
        if fields[0]["tag"] == "language"
        and language_code((index := fields[0].get("attributes", {})).get("lang"), index.get("type")) == language
    }


def _written(field: Field) -> str:
    tag, details = field["tag"], field.get("details", [])
    runs = field.get("runs") or [field["text"]]
    content = "".join(escape(run) if isinstance(run, str) else _inline(run) for run in runs)
    written = element(tag, content, field.get("attributes"))
    if details or tag in _ALWAYS_GROUPED:
        # A stray field must not turn into an entry, a language or a term.
        group = "descripGrp" if tag in ("concept", "language", "term") else f"{tag}Grp"
        return element(group, written + "".join(map(_written, details)))
    return written


def _inline(run: Field) -> str:
    return element(run["tag"], escape(run["text"]), run.get("attributes"))
