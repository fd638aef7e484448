"""What Termloom asks of a storage beyond Django's API, written in terms of that API."""

import posixpath
import time
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from functools import partial
from typing import Any

from django.core.files.base import ContentFile, File
from django.core.files.storage import Storage
from django.utils import timezone

from lexicon.database import exclusive
from lexicon.errors import UserError

TEMPORARY = ".drafts"
HELD = ".held"
ABANDONED = timedelta(days=1)
_BACKUP_MARK = f"{HELD}/.backup"
_CHUNK = 2**20
_PROBE = f"{TEMPORARY}/probe"


class StorageError(UserError):
    """The store refuses. It is no OSError, which a reader would take for a fault of the file that it reads."""


class StorageUnavailable(StorageError):
    """The store does not answer, and may soon do so again."""


class WholeFileStorage(Storage):
    """A file appears whole or not at all, and one deleted during a backup stays readable until that has ended.

    Saving under a name that is taken replaces the file.
    """

    # For how many seconds it is trusted that no backup runs. A backup waits as long before it begins.
    _trust = 0.0
    _trusted_until = 0.0

    def get_available_name(self, name: str, max_length: int | None = None) -> str:
        return name

    def url(self, name: str | None, *args: Any, **kwargs: Any) -> str:
        raise NotImplementedError("A stored file has no address: only a view that checks access may serve it.")

    def names(self, folder: str = "", *, skipping: Collection[str] = ()) -> Iterator[str]:
        """Every file under the folder, at any depth, but for those in the subfolders named."""
        try:
            folders, files = self.listdir(folder)
        except FileNotFoundError:
            return
        yield from (posixpath.join(folder, name) for name in files)
        for name in set(folders).difference(skipping):
            yield from self.names(posixpath.join(folder, name))

    def delete(self, name: str) -> None:
        self.delete_many([name])

    def delete_many(self, names: Iterable[str]) -> None:
        """A bucket takes a thousand in one request."""
        names = list(names)
        is_held = bool(names) and self._backup_runs()
        for name in names if is_held else ():
            if not self.exists(f"{HELD}/{name}"):  # The backup wants the first file that had this name.
                with suppress(FileNotFoundError):
                    self._set_aside(name, f"{HELD}/{name}")
        self._remove(names)
        if is_held and not self._backup_runs():
            self._remove([f"{HELD}/{name}" for name in names])

    def _backup_runs(self) -> bool:
        if (asked := time.monotonic()) < self._trusted_until:
            return False
        if self.exists(_BACKUP_MARK):
            return True
        self._trusted_until = asked + self._trust
        return False

    @contextmanager
    def holding_deletions(self) -> Iterator[None]:
        with exclusive("held files", wait=True):
            self._discard_held()
            self.save(_BACKUP_MARK, ContentFile(b""))
            try:
                time.sleep(self._trust)
                yield
                # The lock goes with a lost connection to the database, and then tidying may have come by.
                if not self.exists(_BACKUP_MARK):
                    raise UserError("The backup was interrupted, and may lack files. Take it again.")
            finally:
                self._discard_held()

    def every_file(self) -> Iterator[tuple[str, Iterator[bytes]]]:
        """Inside holding_deletions(): the name and content of each file that has existed since it began."""
        names = set(self.names(skipping=(TEMPORARY, HELD)))
        # Listed second, since a file is held before it goes.
        names.update(name.removeprefix(f"{HELD}/") for name in self.names(HELD) if name != _BACKUP_MARK)
        for name in sorted(names):
            if file := self._as_it_was(name):
                with file:
                    yield name, self._content(name, file)

    def _content(self, name: str, file: "File[Any]") -> Iterator[bytes]:
        position = 0
        try:
            while chunk := file.read(_CHUNK):
                position += len(chunk)
                yield chunk
        except FileNotFoundError:  # Unlike an open file on a disk, an object goes while it is being read.
            with self.open(f"{HELD}/{name}") as held:
                held.seek(position)
                yield from iter(partial(held.read, _CHUNK), b"")

    def _as_it_was(self, name: str) -> "File[Any] | None":
        """None for a file whose deletion was under way when the backup began."""
        present = None
        with suppress(FileNotFoundError):
            present = self.open(name)
        try:
            held = self.open(f"{HELD}/{name}")
        except FileNotFoundError:
            return present
        if present:
            present.close()
        return held

    def discard_held(self, *, wait: bool = True) -> None:
        """Remove the deleted files that a killed backup held on to. With `wait`, wait for a running one to end."""
        with exclusive("held files", wait=wait) as no_backup:
            if no_backup:
                self._discard_held()

    def _discard_held(self) -> None:
        self._remove(sorted(self.names(HELD), key=lambda name: name != _BACKUP_MARK))

    def tidy(self) -> None:
        """Remove what a killed writer or a killed backup left."""
        for name in self.names(TEMPORARY):
            with suppress(FileNotFoundError):
                if self.get_modified_time(name) < timezone.now() - ABANDONED:
                    self._remove([name])
        self.discard_held(wait=False)

    def erase_remains(self, is_ours: Callable[[str], bool]) -> list[str]:
        """For a purge: erase what the store keeps out of sight under these names. Returns those where it could not."""
        self.discard_held()
        return []

    def check_writable(self) -> None:
        self._remove([self.save(_PROBE, ContentFile(b"."))])

    def wait_until_available(self, seconds: float = 120) -> None:
        """A store that is starting answers before it can write, so this writes."""
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline:
            time.sleep(1)
            try:
                self.check_writable()
            except StorageUnavailable:
                continue
            except StorageError:
                pass  # A refusal is an answer, and the next attempt reports it.
            return

    def is_available(self) -> bool:
        """Answers within a few seconds."""
        raise NotImplementedError

    def _set_aside(self, name: str, held_name: str) -> None:
        """Copy or move a file that is about to be removed."""
        raise NotImplementedError

    def _remove(self, names: list[str]) -> None:
        """Those that are not there are passed over."""
        raise NotImplementedError
