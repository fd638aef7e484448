"""Traces in the storage and in the lexicon's inbox folders, watched or not.

A file is known for a copy by its checksum, or by holding much of a document's own wording. A copy is erased. A file
that only quotes the document, or whose other content would be lost unread, is left to a person.
"""

import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from pathlib import Path

import numpy as np
from django.conf import settings
from django.core.files.storage import default_storage
from django.utils import timezone

from lexicon.access.models import Lexicon
from lexicon.corpora.ingestion import originals
from lexicon.corpora.models import Copy, Corpus, Original, Receipt
from lexicon.formats.files.discovery import unpack
from lexicon.formats.files.inputs import Input, UnreadableFile
from lexicon.inbox.folder import DONE, REASON_SUFFIX, SET_ASIDE
from lexicon.inbox.models import Inbox
from lexicon.messages import Message, message
from lexicon.operations.purge.file_text import rough_text
from lexicon.operations.purge.traces import Trace
from lexicon.operations.purge.wording import Wording
from lexicon.storage import HELD, TEMPORARY, StorageError, StorageUnavailable, storage
from lexicon.storage.disk import DiskStorage

# Each of the two files of a line-parallel memory holds about half of it.
_SHARE_OF_A_COPY = 1 / 3
_FEWEST_PASSAGES = 3
_NEARLY_ALL = 0.9
_BY_CORPUS = ("originals", "word-translations")
_MINING, _UPLOADS = "mining", "imports"


@dataclass(frozen=True)
class _Content:
    """One file, or one member of an archive."""

    file: Input
    is_identical: bool
    is_copy: bool
    quotes: bool


def files(wording: Wording) -> Iterator[Trace]:
    search = _Search(wording)
    yield from search.originals()
    yield from search.other_stored_files()
    yield from search.inbox()
    if not isinstance(storage, DiskStorage) and any(DiskStorage().names()):
        yield Trace(
            message("The folder %(folder)s, which held the files before the bucket", folder=settings.MEDIA_ROOT)
        )


def erase_remains(lexicon: Lexicon) -> list[Trace]:
    """What the store keeps of the lexicon's deleted and half-written files goes unread. Returns what stays."""
    is_foreign = _foreign_test(lexicon)
    try:
        left = storage.erase_remains(lambda name: not is_foreign(name.removeprefix(f"{HELD}/")))
    except StorageUnavailable:
        raise
    except StorageError as error:
        return [Trace(message("Any old versions and unfinished uploads of stored files: %(cause)s", cause=error.text))]
    return [
        Trace(message("An old version or unfinished upload of the stored file %(name)s", name=name)) for name in left
    ]


def _foreign_test(lexicon: Lexicon) -> Callable[[str], bool]:
    """Whether a stored file is another lexicon's."""
    elsewhere = Corpus.objects.exclude(lexicon=lexicon).values_list("pk", flat=True)
    foreign = {(folder, str(pk)) for pk in elsewhere for folder in (*_BY_CORPUS, _MINING)}

    def is_foreign(name: str) -> bool:
        folder, owner, *_ = [*name.split("/"), ""]
        return owner != str(lexicon.pk) if folder == _UPLOADS else (folder, owner) in foreign

    return is_foreign


class _Search:
    def __init__(self, wording: Wording) -> None:
        self._wording, self._target, self._lexicon = wording, wording.target, wording.target.lexicon
        receipts = Receipt.objects.filter(lexicon=self._lexicon)
        self._ours = set(receipts.filter(document_id__in=self._target.ids).values_list("checksum", flat=True))
        self._others = set(receipts.values_list("checksum", flat=True)) - self._ours
        self._originals = Original.objects.filter(corpus__lexicon=self._lexicon)

    def originals(self) -> Iterator[Trace]:
        holding = self._originals.filter(copies__document__in=self._target.ids)
        for original in holding:
            with suppress(UnreadableFile):
                self._ours.add(originals.as_input(original).checksum())
        held = set(holding.values_list("pk", flat=True))
        in_use = set(self._originals.filter(copies__document__in=self._target.survivors).values_list("pk", flat=True))
        for original in self._originals.order_by("pk"):
            checksum, contents = self._read(originals.as_input(original))
            if original.pk in held or checksum in self._ours or any(one.is_copy for one in contents):
                yield Trace(_stored_file(original.name), erase=partial(self._erase, original, contents))
            elif original.pk in in_use:
                self._others.add(checksum)
            elif any(one.quotes for one in contents):
                yield Trace(
                    message("The stored file %(name)s, of an ingestion that has not finished", name=original.name)
                )

    def _erase(self, original: Original, contents: list[_Content]) -> None:
        """The other documents of an archive keep their own files."""
        copies = Copy.objects.filter(original=original, first=True, document__in=self._target.survivors)
        ours = set(original.copies.filter(document__in=self._target.ids).values_list("name", flat=True))
        originals.keep_receipts(original.copies.all())
        for one in contents:
            moved = copies.filter(name=one.file.name)
            if not (one.is_copy or one.quotes or one.file.name in {original.name, *ours}) and moved.exists():
                for pk in originals.receive(original.corpus, [one.file])[0]:
                    moved.update(original=pk)
        originals.erase(Original.objects.filter(pk=original.pk))

    def other_stored_files(self) -> Iterator[Trace]:
        names = list(storage.names(skipping=[_MINING]))  # Arrays of hashes, which the purge of each corpus checks.
        is_foreign = _foreign_test(self._lexicon)
        searched = set(self._originals.values_list("stored_as", flat=True))
        for name in names:
            folder = name.partition("/")[0]
            if name in searched or is_foreign(name):
                continue
            checksum, contents = self._read(Input(name, partial(default_storage.open, name)))
            is_copy = checksum in self._ours or any(one.is_copy for one in contents)
            if is_copy or any(one.quotes for one in contents):
                can_go = is_copy or folder in (_UPLOADS, *_BY_CORPUS) or (folder == TEMPORARY and _is_abandoned(name))
                yield Trace(_stored_file(name), erase=partial(default_storage.delete, name) if can_go else None)

    def inbox(self) -> Iterator[Trace]:
        # A lexicon's short name can change, while its folders keep theirs.
        watched = Inbox.objects.filter(corpus__lexicon=self._lexicon).values_list("folder", flat=True)
        for unseen in (one for one in watched if not os.path.isdir(settings.INBOX_ROOT / one)):  # noqa: PTH112
            yield Trace(
                message(
                    "The watched folder %(folder)s, which this host does not have "
                    "(set TERMLOOM_SEES_INBOX=off there, or stop watching a folder that is gone)",
                    folder=unseen,
                )
            )
        for top in sorted({self._lexicon.slug, *(folder.partition("/")[0] for folder in watched)}):
            errors: list[OSError] = []
            for folder, _, names in os.walk(settings.INBOX_ROOT / top, onerror=errors.append):
                for path in sorted(Path(folder, name) for name in names):
                    if path.is_file() and not path.is_symlink():
                        yield from self._inbox_file(path)
            for error in errors:
                if not isinstance(error, FileNotFoundError):
                    yield Trace(
                        message(
                            "The inbox folder %(folder)s, which cannot be read", folder=_shown(Path(error.filename))
                        )
                    )

    def _inbox_file(self, path: Path) -> Iterator[Trace]:
        checksum, contents = self._read(Input.from_path(path))
        place, copies = message("The inbox file %(name)s", name=_shown(path)), [one for one in contents if one.is_copy]
        is_filed = bool({DONE, SET_ASIDE} & set(path.relative_to(settings.INBOX_ROOT).parts[2:3]))
        if not checksum and path.exists():
            yield Trace(message("The inbox file %(name)s, which cannot be read", name=_shown(path)))
        elif checksum in self._ours or (copies and (is_filed or all(map(self._holds_little_else, contents)))):
            yield Trace(place, erase=partial(_erase_inbox_file, path))
        elif copies or (checksum not in self._others and any(one.quotes for one in contents)):
            is_reason = is_filed and path.name.endswith(REASON_SUFFIX)
            yield Trace(place, erase=partial(_erase_inbox_file, path) if is_reason else None)

    def _read(self, file: Input) -> tuple[str, list[_Content]]:
        """The checksum is empty if it cannot be read."""
        checksum = _checksum(file)
        contents = []
        for member in unpack(file) if checksum else ():
            found = self._wording.unique.found_in(rough_text(member))
            is_identical = (checksum if member is file else _checksum(member)) in self._ours
            is_copy = is_identical or any(
                np.isin(own, found).sum() >= max(len(own) * _SHARE_OF_A_COPY, min(len(own), _FEWEST_PASSAGES), 1)
                for own in (self._wording.unique_by_document if len(found) else ())
            )
            contents.append(_Content(member, is_identical, is_copy, bool(len(found))))
        return checksum, contents

    def _holds_little_else(self, content: _Content) -> bool:
        if content.is_identical or not content.is_copy:
            return content.is_identical
        quoted = total = 0
        for block in rough_text(content.file):
            spans = self._wording.whole.spans([block]).get(0, [])
            quoted += sum(character.isalpha() for start, end in spans for character in block[start:end])
            total += sum(map(str.isalpha, block))
        return quoted >= _NEARLY_ALL * total


def _stored_file(name: str) -> Message:
    return message("The stored file %(name)s", name=name)


def _checksum(file: Input) -> str:
    try:
        return file.checksum()
    except UnreadableFile:
        return ""


def _is_abandoned(name: str) -> bool:
    with suppress(FileNotFoundError):
        return default_storage.get_modified_time(name) < timezone.now() - timedelta(minutes=1)
    return True


def _shown(path: Path) -> str:
    return str(path.relative_to(settings.INBOX_ROOT)).encode(errors="replace").decode()


def _erase_inbox_file(path: Path) -> None:
    with suppress(OSError):  # The final search names it.
        path.unlink(missing_ok=True)
        path.with_name(path.name + REASON_SUFFIX).unlink(missing_ok=True)
