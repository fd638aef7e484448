"""The storage of originals and other large files: a folder, or a bucket. Both are Django's `default_storage`."""

from typing import cast

from django.core.files.storage import default_storage

from lexicon.storage.base import HELD, TEMPORARY, StorageError, StorageUnavailable, WholeFileStorage

__all__ = ["HELD", "TEMPORARY", "StorageError", "StorageUnavailable", "storage", "stored_names"]

# The same object, under a type that has the methods which Django's API lacks.
storage = cast(WholeFileStorage, default_storage)


def stored_names(folder: str = "") -> list[str]:
    return list(storage.names(folder))
