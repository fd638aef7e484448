"""Reads, writes and checks the catalogues' sources."""

import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from babel.messages.catalog import Catalog, Message
from babel.messages.pofile import read_po, write_po

from lexicon.locale.sources import Id

CATALOGUES = sorted(Path(__file__).parent.glob("*/LC_MESSAGES/django.po"))
_HEADER = """\
# Model-translated. docs/guide/site-languages.md says how to change a message.
msgid ""
msgstr ""
"Language: {language}\\n"
"Content-Type: text/plain; charset=UTF-8\\n"
"Plural-Forms: nplurals=1; plural=0;\\n"

"""
# A lone percent sign is matched too, as it would break the formatting.
_PLACEHOLDER = re.compile(r"%\(\w+\)[a-z]|%[sd]|%|\{\w*\}")
_TAG = re.compile(r"</?[a-z][^<>]*>")


def update(path: Path, found: Mapping[Id, list[str]]) -> None:
    """Add the new messages with no translation, and drop those that are no longer used."""
    catalogue = _read(path)
    write(path, {_id(entry): _text(entry) for entry in catalogue if entry.id and not entry.fuzzy}, found)


def write(path: Path, translations: Mapping[Id, str], found: Mapping[Id, list[str]]) -> None:
    catalogue = Catalog(locale=(language := path.parts[-3]))
    for one, files in sorted(found.items()):
        text = translations.get(one, "")
        source, target = ((one.code, one.plural), (text,)) if one.plural else (one.code, text)
        catalogue.add(source, target, [(file, 0) for file in files], context=one.context or None)
    write_po(body := io.BytesIO(), catalogue, width=0, omit_header=True, include_lineno=False)
    path.write_text(_HEADER.format(language=language) + body.getvalue().decode().rstrip() + "\n", encoding="utf-8")


def faults(path: Path, used: Iterable[Id]) -> Iterator[str]:
    catalogue, used = _read(path), set(used)
    entries = {_id(entry): entry for entry in catalogue if entry.id}
    yield from (f"not in the catalogue: {one.code}" for one in sorted(used - entries.keys()))
    yield from (f"no longer used: {one.code}" for one in sorted(entries.keys() - used))
    yield from (f"no longer used: {_id(entry).code}" for entry in catalogue.obsolete.values())
    for one, entry in entries.items():
        source, text = one.plural or one.code, _text(entry)
        if not text:
            yield f"not translated: {one.code}"
        elif entry.fuzzy:
            yield f"fuzzy: {one.code}"
        elif _placeholders(text) != _placeholders(source):
            yield f"other placeholders: {one.code}"
        elif Counter(_TAG.findall(text)) != Counter(_TAG.findall(source)):
            yield f"other markup: {one.code}"
        elif '"' in _TAG.sub("", text) and '"' not in _TAG.sub("", source):
            yield f"a straight quotation mark, which would end an attribute: {one.code}"


def _read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def _id(entry: Message) -> Id:
    code, plural = (entry.id, "") if isinstance(entry.id, str) else entry.id
    return Id(code, entry.context or "", plural)


def _text(entry: Message) -> str:
    return entry.string if isinstance(entry.string, str) else (entry.string or [""])[0]


def _placeholders(text: str) -> set[str]:
    return set(_PLACEHOLDER.findall(text.replace("%%", "")))
