"""Where an export goes: to a file, or to the browser. Neither ever gets half of one."""

import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from django.http import FileResponse

from lexicon.formats.files.inputs import Input
from lexicon.formats.glossaries.termbases import xdt
from lexicon.formats.tables.writing import check_output_path


@contextmanager
def output_file(name: str) -> Iterator[IO[bytes]]:
    """A failure leaves an earlier file of that name as it was."""
    path = Path(name)
    check_output_path(path)
    partial = path.with_name(f".{path.name}.part")
    try:
        with partial.open("wb") as stream:
            yield stream
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


@contextmanager
def export_file(name: str, format: str, tell: Callable[[str], object] = str) -> Iterator[IO[bytes]]:
    """As `output_file`. MultiTerm XML gets its definition beside it, of which `tell` is told in a sentence."""
    with output_file(name) as stream:
        yield stream
    if format != "multiterm":
        return
    path = Path(name).with_suffix(".xdt")
    if path.exists() and not xdt.is_ours(Input.from_path(path)):
        tell(f"No termbase definition was written, because {path} exists and is not Termloom's.")
        return
    with output_file(str(path)) as stream:
        stream.write(xdt.definition_of(Input.from_path(name)))
    tell(f"Wrote the termbase definition to {path}.")


def scratch_file() -> IO[bytes]:
    """To be filled and handed to `download`. It leaves no trace when closed."""
    return tempfile.TemporaryFile()


def download(stream: IO[bytes], name: str, media_type: str) -> FileResponse:
    stream.seek(0)
    name = "".join(character if character.isprintable() and character not in "/\\" else "_" for character in name)
    return FileResponse(stream, as_attachment=True, filename=name, content_type=media_type)
