"""Uploaded glossaries, kept between the preview and the import. Each lexicon has a folder of its own."""

import re
import secrets
from contextlib import suppress
from datetime import timedelta
from typing import IO, Any, cast

from django.core.files.base import ContentFile, File
from django.core.files.storage import default_storage
from django.utils import timezone

from lexicon.access.models import Lexicon
from lexicon.errors import UserError
from lexicon.formats.files.inputs import Input
from lexicon.jobs.registry import scheduled
from lexicon.messages import message

_FOLDER = "imports"
_LIFETIME = timedelta(days=7)
_TOKEN = re.compile("[0-9a-f]{32}")


class Expired(UserError):
    pass


def keep(lexicon: Lexicon, file: "File[Any]") -> str:
    """Returns the token under which the file can be had again."""
    token = secrets.token_hex(16)
    default_storage.save(_path(lexicon, token), file)
    # The name is the user's text, and never part of a path.
    default_storage.save(f"{_path(lexicon, token)}.name", ContentFile((file.name or "upload").encode(errors="replace")))
    return token


def kept(lexicon: Lexicon, token: str, encoding: str = "") -> Input:
    path = _path(lexicon, token)
    if not _TOKEN.fullmatch(token) or not default_storage.exists(f"{path}.name"):
        raise Expired(
            message("That upload has been imported already, or is more than a week old. Upload the file again.")
        )
    with default_storage.open(f"{path}.name") as stream:
        name = stream.read().decode()
    return Input(name, lambda: cast(IO[bytes], default_storage.open(path).file), encoding or None)


def discard(lexicon: Lexicon, token: str) -> None:
    for suffix in ".name", "":
        default_storage.delete(_path(lexicon, token) + suffix)


@scheduled("termbase.tidy_uploads")
def sweep() -> None:
    with suppress(FileNotFoundError):
        for folder in default_storage.listdir(_FOLDER)[0]:
            for name in default_storage.listdir(f"{_FOLDER}/{folder}")[1]:
                if default_storage.get_modified_time(path := f"{_FOLDER}/{folder}/{name}") < timezone.now() - _LIFETIME:
                    default_storage.delete(path)


def _path(lexicon: Lexicon, token: str) -> str:
    return f"{_FOLDER}/{lexicon.pk}/{token}"
