"""The files of a watched folder."""

import os
import stat
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from django.conf import settings

from lexicon.errors import UserError
from lexicon.formats.files.inputs import Input
from lexicon.messages import Text, message

DONE = "done"
SET_ASIDE = "set-aside"
REASON_SUFFIX = ".reason.txt"
# What browsers and file transfer programs call a file until it is complete.
_PARTIAL = {".part", ".partial", ".filepart", ".crdownload", ".download", ".tmp"}


@dataclass(frozen=True)
class Arrival:
    path: Path  # Relative to the folder.
    size: int
    modified: int
    is_settled: bool

    @property
    def key(self) -> str:
        return quote(os.fsencode(self.path))

    @property
    def name(self) -> str:
        return shown(self.path.as_posix())


def shown(path: object) -> str:
    """A name in a legacy encoding has lone surrogates, which no database takes."""
    return str(path).encode(errors="replace").decode()


def require_inside_root(path: Path) -> None:
    """A link could lead to another client's folder, or to any file that the server can read."""
    if path.resolve() != settings.INBOX_ROOT.resolve() / path.relative_to(settings.INBOX_ROOT):
        raise UserError(
            message("%(path)s is a link to somewhere else, and an inbox follows no links.", path=shown(path))
        )


def arrivals(folder: Path) -> list[Arrival]:
    """The files that wait. One is settled when it, and all that was dropped in one subfolder with it, lies still."""
    require_inside_root(folder)
    files = dict(_files(folder, Path()))
    # The change time cannot be set back, as a copy sets back the modification time.
    horizon = time.time() - settings.INBOX_SETTLE_SECONDS
    busy = {path.parts[0] for path, info in files.items() if info.st_ctime > horizon or path.suffix.lower() in _PARTIAL}
    # A download may stand an empty file in its place meanwhile.
    busy |= {Path(name).stem for name in busy if Path(name).suffix.lower() in _PARTIAL}
    return [Arrival(path, info.st_size, info.st_mtime_ns, path.parts[0] not in busy) for path, info in files.items()]


def _files(folder: Path, below: Path) -> Iterator[tuple[Path, os.stat_result]]:
    for entry in sorted((folder / below).iterdir()):
        path = below / entry.name
        if entry.name.startswith((".", "~$")) or path in (Path(DONE), Path(SET_ASIDE)):
            continue
        with suppress(FileNotFoundError):  # A temporary file can go at any moment.
            info = entry.lstat()
            if stat.S_ISDIR(info.st_mode):
                yield from _files(folder, path)
            elif stat.S_ISREG(info.st_mode):
                yield path, info


def as_input(folder: Path, arrival: Arrival) -> Input:
    return Input(arrival.name, Input.from_path(folder / arrival.path).opener)


def file_away(folder: Path, arrival: Arrival, run_name: str, reasons: list[Text]) -> None:
    """Move the file to `done`, or with its reasons to `set-aside`."""
    destination = folder / (SET_ASIDE if reasons else DONE) / run_name / arrival.path
    require_inside_root(destination)
    destination.parent.mkdir(parents=True, exist_ok=True)
    if reasons:
        note = destination.with_name(destination.name + REASON_SUFFIX)
        require_inside_root(note)
        note.write_text("".join(f"{reason}\n" for reason in reasons), encoding="utf-8")
    (folder / arrival.path).rename(destination)
    for parent in arrival.path.parents[:-1]:
        with suppress(OSError):  # It still holds files.
            (folder / parent).rmdir()
