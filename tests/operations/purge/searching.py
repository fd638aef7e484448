"""A plain search for a word in every table and file, which shares no code with the purge's own."""

import io
import zipfile

import zstandard
from django.apps import apps
from django.conf import settings

from lexicon.formats.files.inputs import Input
from lexicon.messages import Message
from lexicon.termbase.entries.contexts import Context
from lexicon.termbase.entries.entry import Entry, EntryTerm
from lexicon.termbase.entries.reading import read_entries


def as_bytes(value):
    data = bytes(value) if isinstance(value, bytes | memoryview) else str(value).encode()
    if data.startswith(zstandard.FRAME_HEADER):  # Mining's packed arrays.
        return zstandard.decompress(data)
    if data.startswith(b"PK\x03\x04"):
        archive = zipfile.ZipFile(io.BytesIO(data))
        return b"\n".join(as_bytes(archive.read(name)) for name in archive.namelist())
    return data


def holds(data, *words):
    return any(word.encode(encoding) in data for word in words for encoding in ("utf-8", "utf-16-le"))


def stored():
    """The bytes of each cell by model, id and column, and those of each file by folder and path."""
    found = {
        (model.__name__, row[model._meta.pk.attname], column): as_bytes(value)
        for model in apps.get_models()
        for row in model._base_manager.values()
        for column, value in row.items()
        if value and isinstance(value, str | bytes | memoryview | list | dict | Message)
    }
    for name, root in (("storage", settings.MEDIA_ROOT), ("inbox", settings.INBOX_ROOT)):
        files = (path for path in root.rglob("*") if path.is_file())
        found |= {(name, str(path.relative_to(root)), ""): as_bytes(path.read_bytes()) for path in files}
    return found


def places(*words):
    """The names of the tables and folders that hold any of them."""
    return {place[0] for place, data in stored().items() if holds(data, *words)}


def zipped(name, *files):
    with zipfile.ZipFile(stream := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for file in files:
            archive.writestr(file.name, file.read())
    return Input.from_bytes(name, stream.getvalue())


def drop(folder, *files):
    for file in files:
        (folder / file.name).parent.mkdir(parents=True, exist_ok=True)
        (folder / file.name).write_bytes(file.read())


def citing(*contexts, term="ゲート電極", **fields):
    contexts = tuple(one if isinstance(one, Context) else Context(*one) for one in contexts)
    return Entry((EntryTerm("ja", term, contexts=contexts), EntryTerm("zh", "栅极")), **fields)


def cited(lexicon, **options):
    return [context.text for entry in read_entries(lexicon, **options) for t in entry.terms for context in t.contexts]
