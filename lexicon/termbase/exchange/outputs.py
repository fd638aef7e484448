"""Where an export goes: to a file, or to the browser. Neither ever gets half of one."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from django.http import FileResponse

from lexicon.formats.tables.writing import check_output_path


@contextmanager
def output_file(name: str) -> Iterator[IO[bytes]]:
    """A failure leaves an earlier file of that name as it was."""
    path = Path(name)
    check_output_path(path)
    writer = path.with_name(f".{path.name}.part")
    try:
        with writer.open("wb") as stream:
            yield stream
        writer.replace(path)
    finally:
        writer.unlink(missing_ok=True)


def scratch_file() -> IO[bytes]:
    """To be filled and handed to `download`. It leaves no trace when closed."""
    return tempfile.TemporaryFile()


def download(stream: IO[bytes], name: str, media_type: str) -> FileResponse:
    stream.seek(0)
    name = "".join(character if character.isprintable() and character not in "/\\" else "_" for character in name)
    return FileResponse(stream, as_attachment=True, filename=name, content_type=media_type)
