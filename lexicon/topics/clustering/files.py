"""Reads documents to cluster from JSON Lines and from the offices' XML."""

import json
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from functools import cache

from scipy.cluster.hierarchy import DisjointSet

from extraction.languages import base_language, language_from_name
from lexicon import messages
from lexicon.formats.files.inputs import Input, UnreadableFile
from lexicon.formats.files.notes import about
from lexicon.formats.kinds import Kind, kind_of
from lexicon.formats.patents.reading import read_patents
from lexicon.topics.clustering.texts import TEXT_LENGTH, Text, opening

_Linked = tuple[Text, set[str]]  # With the keys that it shares with its family.


def read_texts(
    files: Iterable[Input], languages: Collection[str], notes: list[messages.Text] | None = None
) -> tuple[list[Text], list[UnreadableFile]]:
    """The documents in these languages (or in any), each once, and what could not be read. `notes` gets the rest."""
    found: dict[str, _Linked] = {}
    failures = []
    for file in files:
        try:
            read = list(_read_file(file, languages, [] if notes is None else notes))
        except UnreadableFile as error:
            read = [error]
        clashes = []
        for item in read:
            if isinstance(item, UnreadableFile):
                failures.append(item)
            elif found.setdefault(item[0].name, item)[0] != item[0]:
                clashes.append(item[0].name)
        if clashes:
            cause = f"different documents share an id, and only the first was kept ({', '.join(clashes[:5])})"
            failures.append(UnreadableFile(file.name, cause))
    return _with_families(found.values()), failures


def _with_families(linked: Collection[_Linked]) -> list[Text]:
    families = DisjointSet(key for _, keys in linked for key in sorted(keys))
    for _, keys in linked:
        for key in sorted(keys):
            families.merge(min(keys), key)
    return [replace(text, family=families[min(keys)]) if keys else text for text, keys in linked]


def _read_file(
    file: Input, languages: Collection[str], notes: list[messages.Text]
) -> Iterator[_Linked | UnreadableFile]:
    others: Counter[str] = Counter()
    if file.suffix in (".jsonl", ".ndjson", ".json") or file.head(64).lstrip(b"\xef\xbb\xbf \r\n").startswith(b"{"):
        records = [_record(file, number, line) for number, line in enumerate(file.lines(), 1) if line.strip()]
        if not records:
            file.refuse("it is empty")
        yield from (record for record in records if not languages or record[0].language in languages)
        others.update(text.language for text, _ in records if languages and text.language not in languages)
    elif kind_of(file) == Kind.PATENTS:
        for patent in read_patents(file):
            if isinstance(patent, UnreadableFile):
                yield patent
                continue
            notes += [about(patent.number, warning) for warning in patent.warnings]
            if found := opening(((part.kind, part.language, part.text) for part in patent.sections), languages):
                yield Text(patent.number, *found), patent.own_keys | patent.priority_keys
            elif not languages or base_language(patent.language) in languages:
                yield Text(patent.number, base_language(patent.language), ""), patent.own_keys | patent.priority_keys
            else:
                others[base_language(patent.language)] += 1
    else:
        file.refuse("it is neither JSON Lines nor a patent; ingest it, and then cluster with --corpus")
    if others:
        counts = ", ".join(f"{language} {count:,}" for language, count in sorted(others.items()))
        notes.append(f"{file.name} has documents in other languages, which are left out: {counts}")


def _record(file: Input, number: int, line: str) -> _Linked:
    try:
        record = json.loads(line)
    except (ValueError, RecursionError):
        record = None
    if not isinstance(record, dict):
        file.refuse(f'line {number} is not a JSON object such as {{"id": "1", "lang": "en", "text": "…"}}')
    values = {key.strip().lower(): value for key, value in record.items()}
    values.setdefault("lang", values.get("language"))
    for key in ("id", "lang", "text"):
        if key not in values or (key != "text" and values[key] in (None, "")):
            file.refuse(f"line {number} has no {key}")
        if isinstance(values[key], list | dict):
            file.refuse(f"the {key} on line {number} is not text")
    # JSON can spell half of a surrogate pair, which no file or terminal takes.
    name, code, text, family = (
        "" if values.get(key) is None else str(values[key]).encode(errors="replace").decode()
        for key in ("id", "lang", "text", "family")
    )
    language = _language(code) or file.refuse(f"line {number} has the lang “{code[:40]}”, which is no language")
    return Text(name, language, text[:TEXT_LENGTH], is_patent=False), {family} - {""}


@cache
def _language(code: str) -> str:
    return code if code in ("id", "no") else base_language(language_from_name(code) or "")
