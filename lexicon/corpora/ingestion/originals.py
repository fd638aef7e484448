"""Files as they arrived, kept in the storage so that any worker can read them."""

import uuid
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import timedelta
from functools import partial

from django.core.files import File
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from lexicon.batching import batches
from lexicon.corpora.models import Copy, Corpus, Original, Receipt
from lexicon.formats.files.discovery import unpack
from lexicon.formats.files.inputs import Input, UnreadableFile
from lexicon.storage import storage

# How long the files of a failed or cancelled job wait for it to be retried.
RETRY_TIME = timedelta(days=7)


class _Streamed(File):  # type: ignore[type-arg]
    """Keeps the storage's own errors, such as a full disk, from being blamed on the file that is read."""

    def __init__(self, source: Input) -> None:
        super().__init__(None, source.name)
        self._source = source

    def chunks(self, chunk_size: int | None = None) -> Iterator[bytes]:
        return self._source.chunks()


def receive(corpus: Corpus, files: Iterable[Input]) -> tuple[list[int], list[UnreadableFile]]:
    """Copy files into the storage. Returns the ids of their originals, and the files that could not be opened."""
    ids, unreadable = [], []
    for batch in batches(files):
        # The rows come first, so that whatever a crash leaves in the storage is found and swept.
        originals = Original.objects.bulk_create(
            Original(
                corpus=corpus,
                name=file.name,
                encoding=(file.encoding or "")[:40],
                stored_as=f"originals/{corpus.pk}/{uuid.uuid4().hex}",
            )
            for file in batch
        )
        for file, original in zip(batch, originals, strict=True):
            try:
                storage.save(original.stored_as, _Streamed(file))
                ids.append(original.pk)
            except UnreadableFile as error:
                unreadable.append(error)
                erase(Original.objects.filter(pk=original.pk))
    return ids, unreadable


def as_input(original: Original) -> Input:
    return Input(original.name, partial(storage.open, original.stored_as), original.encoding or None)


def files_in(original: Original, pictures: list[str] | None = None) -> list[Input]:
    """The original, or its members if it is an archive, always in the same order."""
    return list(unpack(as_input(original), pictures))


def file_of(copy: Copy) -> Input | None:
    return next((file for file in files_in(copy.original) if file.name == copy.name), None)


def keep_receipts(copies: QuerySet[Copy]) -> None:
    """Call it before the copies or their files go. The same file may still lie in an inbox."""
    for original in Original.objects.filter(pk__in=copies.values("original"), checksum=""):
        with suppress(UnreadableFile):  # An interrupted erasure took it, after it had kept the receipts.
            Original.objects.filter(pk=original.pk).update(checksum=as_input(original).checksum())
    rows = copies.exclude(original__checksum="").values_list(
        "original__corpus__lexicon", "document", "original__checksum"
    )
    receipts = [
        Receipt(lexicon_id=owner, document_id=document, checksum=checksum) for owner, document, checksum in rows
    ]
    Receipt.objects.bulk_create(receipts, ignore_conflicts=True, batch_size=500)


def erase(originals: QuerySet[Original]) -> int:
    rows = list(originals.values_list("pk", "stored_as"))
    for batch in batches(rows):
        keep_receipts(Copy.objects.filter(original__in=[pk for pk, _ in batch]))
        # The files go first: a row without its file does no harm, but a file without its row would stay for ever.
        storage.delete_many(stored_as for _, stored_as in batch)
        with transaction.atomic():
            Original.objects.filter(pk__in=[pk for pk, _ in batch]).delete()
    return len(rows)


def erase_unused(original_ids: Iterable[int]) -> None:
    """Erase those of the originals from which no document that is still here was read."""
    for batch in batches(original_ids):
        erase(Original.objects.filter(pk__in=batch).exclude(copies__first=True))


def erase_abandoned() -> None:
    erase(Original.objects.filter(received__lt=timezone.now() - RETRY_TIME).exclude(copies__first=True))
