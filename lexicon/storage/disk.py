"""The storage as a folder, on any file system."""

import os
import uuid
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.core.files import File
from django.core.files.storage import FileSystemStorage

from lexicon.storage.base import HELD, TEMPORARY, WholeFileStorage


class DiskStorage(WholeFileStorage, FileSystemStorage):
    def _save(self, name: str, content: "File[Any]") -> str:
        temporary_name = f"{TEMPORARY}/{uuid.uuid4().hex}"
        temporary, target = Path(self.path(temporary_name)), Path(self.path(name))
        try:
            super()._save(temporary_name, content)  # type: ignore[misc]
            sync(temporary)  # The row that names the file is about to be committed.
            _move(temporary, target)
            sync(target.parent)
        finally:
            temporary.unlink(missing_ok=True)
        return name

    def is_available(self) -> bool:
        with suppress(OSError):
            Path(self.location).mkdir(mode=0o700, parents=True, exist_ok=True)
        return os.access(self.location, os.R_OK | os.W_OK | os.X_OK)

    def _set_aside(self, name: str, held_name: str) -> None:
        if (path := Path(self.path(name))).is_file():
            _move(path, Path(self.path(held_name)))

    def _remove(self, names: list[str]) -> None:
        for name in names:
            FileSystemStorage.delete(self, name)

    def _discard_held(self) -> None:
        super()._discard_held()
        for folder, _, _ in os.walk(self.path(HELD), topdown=False):
            with suppress(OSError):  # A late deletion has put a file there, and will remove it itself.
                Path(folder).rmdir()


def sync(path: Path) -> None:
    """Make a file's content outlast a power cut. Its name is part of its folder, which needs a call of its own."""
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def _move(path: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    path.replace(target)
