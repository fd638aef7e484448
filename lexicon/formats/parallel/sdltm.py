"""Translation memories of Trados Studio, which are SQLite databases with a piece of XML for each segment."""

import io
import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing
from pathlib import Path

from extraction.languages import normalise_code
from lexicon.formats.files import limits, xml
from lexicon.formats.files.inputs import SQLITE_SIGNATURE, Input
from lexicon.formats.parallel.inline_codes import UNKNOWN_CODE, without_unknown_codes
from lexicon.formats.records import Unit
from lexicon.messages import message

_TABLES = ("translation_memories", "translation_units")


def is_sdltm(file: Input) -> bool:
    return file.head(len(SQLITE_SIGNATURE)) == SQLITE_SIGNATURE


def read_sdltm(file: Input) -> Iterator[Unit]:
    try:
        with closing(_connect(file)) as database:
            database.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, limits.XML_TEXT_BYTES)
            database.execute("PRAGMA trusted_schema = OFF")
            # A view or a virtual table of that name could run for ever.
            tables = database.execute("SELECT name FROM sqlite_master WHERE type = 'table' AND rootpage > 0").fetchall()
            if not set(_TABLES) <= {name for (name,) in tables}:
                file.refuse(message("it is an SQLite database, but no Trados memory"))
            memories = database.execute("SELECT id, source_language, target_language FROM translation_memories")
            languages = {memory: codes for memory, *codes in memories}
            for memory, *segments in database.execute(
                "SELECT translation_memory_id, source_segment, target_segment FROM translation_units ORDER BY id"
            ):
                sides = zip(segments, languages.get(memory, ("und", "und")), strict=True)
                yield Unit(dict(_segment(file, segment, str(language)) for segment, language in sides))
    except sqlite3.Error as error:
        file.refuse(message("it is a Trados memory that is damaged or cut short (%(error)s)", error=error))


def _connect(file: Input) -> sqlite3.Connection:
    """A memory can be gigabytes, so it is read in place, or else from a temporary copy."""
    with file.open() as stream:
        source = getattr(stream, "file", stream)
        if isinstance(source, io.BufferedReader) and isinstance(source.raw, io.FileIO) and isinstance(source.name, str):
            return sqlite3.connect(f"{Path(source.name).resolve().as_uri()}?immutable=1", uri=True)
    descriptor, path = tempfile.mkstemp()
    with os.fdopen(descriptor, "wb") as copy, ExitStack() as on_failure:
        try:
            database = sqlite3.connect(f"{Path(path).as_uri()}?mode=ro", uri=True)
        finally:
            # SQLite has it open now. Without a name, the text cannot outlive even a process that is killed.
            Path(path).unlink()
        on_failure.callback(database.close)
        copy.writelines(file.chunks())
        # These say whether it has a write-ahead log, which SQLite would look for by the name.
        copy.seek(18)
        copy.write(b"\1\1")
        copy.flush()
        on_failure.pop_all()
    return database


def _segment(file: Input, markup: object, language: str) -> tuple[str, str]:
    """The segment's own language comes first, since the memory's can be wrong."""
    if not isinstance(markup, str) or not markup:
        return normalise_code(language), ""
    segment = xml.parse_text(file, markup)
    pieces = []
    for element in segment.iterfind("{*}Elements/*"):
        if xml.local_name(element) == "Text":
            pieces.append(element.findtext("{*}Value") or "")
        elif element.findtext("{*}Type") not in ("Start", "End"):
            # Locked words, a hyphen that does not break, or a placeholder.
            pieces.append(element.findtext("{*}TextEquivalent") or UNKNOWN_CODE)
    return normalise_code(segment.findtext("{*}CultureName") or language), without_unknown_codes("".join(pieces))
