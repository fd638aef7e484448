"""The storage of originals and other large files."""

import os
import posixpath
import shutil
import time
import uuid
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any

from django.core.files import File
from django.core.files.storage import FileSystemStorage, default_storage

from lexicon.database import exclusive

TEMPORARY = ".drafts"
_HELD = ".held"


class Storage(FileSystemStorage):
    """A file appears whole or not at all, and one deleted during a backup stays readable until that has ended."""

    def _save(self, name: str, content: "File[Any]") -> str:
        temporary_name = f"{TEMPORARY}/{uuid.uuid4().hex}"
        temporary = Path(self.path(temporary_name))
        try:
            super()._save(temporary_name, content)  # type: ignore[misc]
            sync(temporary)  # The row that names the file is about to be committed.
            while True:
                target = Path(self.path(name))
                target.parent.mkdir(parents=True, exist_ok=True)
                with suppress(FileExistsError):
                    target.hardlink_to(temporary)
                    sync(target.parent)
                    return name
                name = self.get_available_name(name)
        finally:
            temporary.unlink(missing_ok=True)

    def delete(self, name: str) -> None:
        path, held = Path(self.path(name)), self._held / name
        if self._held.exists() and path.is_file():
            with suppress(FileExistsError, FileNotFoundError):  # Held already, or the backup has just ended.
                held.parent.mkdir(parents=True, exist_ok=True)
                held.hardlink_to(path)
        super().delete(name)

    @contextmanager
    def holding_deletions(self) -> Iterator[None]:
        with exclusive("held files", wait=True):
            shutil.rmtree(self._held, ignore_errors=True)
            self._held.mkdir(parents=True)
            try:
                yield
            finally:
                shutil.rmtree(self._held, ignore_errors=True)

    def every_file(self) -> Iterator[tuple[str, IO[bytes]]]:
        """Inside holding_deletions(): each file that has existed since it began, by name, open for reading."""
        root = Path(self.location)
        names = {name for name in _names_under(root) if name.partition("/")[0] not in (TEMPORARY, _HELD)}
        for name in sorted(names | _names_under(self._held)):
            held = self._held / name
            try:
                file = (held if held.exists() else root / name).open("rb")
            except FileNotFoundError:
                file = held.open("rb")
            with file:
                yield name, file

    def tidy(self) -> None:
        """Remove what a killed writer or a killed backup left."""
        for temporary in Path(self.path(TEMPORARY)).glob("*"):
            with suppress(FileNotFoundError):
                if temporary.stat().st_mtime < time.time() - 24 * 3600:
                    temporary.unlink()
        self.discard_held(wait=False)

    def discard_held(self, *, wait: bool = True) -> None:
        """Remove the deleted files that a killed backup held on to. With `wait`, wait for a running one to end."""
        with exclusive("held files", wait=wait) as no_backup:
            if no_backup:
                shutil.rmtree(self._held, ignore_errors=True)

    @property
    def _held(self) -> Path:
        return Path(self.path(_HELD))


def stored_names(folder: str = "", *, skipping: Collection[str] = ()) -> Iterator[str]:
    """Every file under the folder, at any depth, but for those in the subfolders named."""
    try:
        folders, files = default_storage.listdir(folder)
    except FileNotFoundError:
        return
    yield from (posixpath.join(folder, name) for name in files)
    for name in set(folders).difference(skipping):
        yield from stored_names(posixpath.join(folder, name))


def sync(path: Path) -> None:
    """Make a file's content outlast a power cut. Its name is part of its folder, which needs a call of its own."""
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def _names_under(root: Path) -> set[str]:
    # os.walk, unlike rglob, passes over a folder that is removed meanwhile.
    return {Path(folder, file).relative_to(root).as_posix() for folder, _, files in os.walk(root) for file in files}
