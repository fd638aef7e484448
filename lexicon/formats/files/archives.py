"""What ZIP and gzip files hold, within the limits on expansion. Nothing is ever unpacked to disk."""

import gzip
import io
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import IO, NamedTuple, NoReturn, cast

import charset_normalizer

from lexicon.formats.files import limits
from lexicon.formats.files.inputs import Input

ZIP_SIGNATURE = b"PK\x03\x04"
_ENCRYPTED = 0x1
_UTF8_NAME = 0x800
_LARGEST_DIRECTORY_BYTES = 160 * limits.ARCHIVE_MEMBERS


class Member(NamedTuple):
    # Inside the archive, with no `..` and no root.
    path: str
    size: int
    content: Input


def expansion_limit(packed_size: int) -> int:
    return min(max(packed_size * limits.EXPANSION_RATIO, limits.EXPANSION_ALLOWANCE), limits.ARCHIVE_BYTES)


def zip_members(file: Input, limit: int) -> list[Member]:
    """The files in a ZIP, DOCX or XLSX file, by name. zipfile never reads a member past its stated size."""
    with file.open() as stream:
        limit = min(limit, expansion_limit(stream.seek(0, io.SEEK_END)))
        with _as_damage():
            archive = zipfile.ZipFile(_Reopening(file))
    entries = [entry for entry in archive.infolist() if not entry.filename.endswith(("/", "\\"))]
    if len(entries) > limits.ARCHIVE_MEMBERS:
        _refuse_count(file)
    if sum(entry.file_size for entry in entries) > limit:
        _refuse_expansion(file, limit)
    members = []
    for entry in entries:
        if entry.flag_bits & _ENCRYPTED:
            file.refuse("it is protected by a password")
        # zipfile unpacks the other methods with no bound on memory.
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            file.refuse("it is packed by a method other than Deflate; pack it again as an ordinary ZIP file")
        if entry.file_size > limits.FILE_BYTES:
            _refuse_expansion(file, limits.FILE_BYTES)
        path = "/".join(part for part in _name(entry).replace("\\", "/").split("/") if part not in ("", ".", ".."))
        content = replace(file, name=f"{file.name}/{path}", opener=partial(_open_member, archive, entry))
        members.append(Member(path, entry.file_size, content))
    return sorted(members, key=lambda member: member.path)


def gunzipped(file: Input, limit: int) -> Input:
    limit = min(limit, limits.FILE_BYTES)

    class Capped(gzip.GzipFile):
        def read(self, size: int | None = -1) -> bytes:
            return self._checked(super().read(size))

        def read1(self, size: int = -1) -> bytes:
            return self._checked(super().read1(size))

        def _checked(self, data: bytes) -> bytes:
            return data if self.tell() <= limit else _refuse_expansion(file, limit)

    @contextmanager
    def opener() -> Iterator[IO[bytes]]:
        with file.open() as packed:
            # The last four bytes state the size, so a bomb can be refused before any reader works on it.
            packed.seek(max(packed.seek(0, io.SEEK_END) - 4, 0))
            stated_size = int.from_bytes(packed.read(4), "little")
            packed.seek(0)
            with Capped(fileobj=packed, mode="rb") as stream:
                if stated_size > limit:
                    # A file that was cut short ends in noise instead, and reading finds out which it is.
                    while stream.read(limits.MEGABYTE):
                        pass
                    stream.rewind()
                yield cast(IO[bytes], stream)

    return replace(file, name=file.name[: -len(".gz")], opener=opener)


def _name(entry: zipfile.ZipInfo) -> str:
    if entry.flag_bits & _UTF8_NAME or entry.filename.isascii():
        return entry.filename
    # Windows writes names in the local code page, which zipfile takes for CP437.
    raw = entry.filename.encode("cp437", errors="replace")
    return str(charset_normalizer.from_bytes(raw, cp_isolation=["utf_8", "cp932", "gb18030"]).best() or entry.filename)


def _open_member(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> IO[bytes]:
    with _as_damage():
        return archive.open(entry)


@contextmanager
def _as_damage() -> Iterator[None]:
    """zipfile lets these through when an offset or a name in the archive is nonsense."""
    try:
        yield
    except (ValueError, OverflowError) as error:
        raise zipfile.BadZipFile(error) from None


class _Reopening(io.RawIOBase):
    """Reads a file without holding it open, so that an archive's members can outlive the walk that found them."""

    def __init__(self, file: Input) -> None:
        self._file = file
        self._position = 0

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        with self._file.opener() as stream:
            stream.seek(self._position)
            self._position = stream.seek(offset, whence)
        return self._position

    def tell(self) -> int:
        return self._position

    def read(self, size: int = -1) -> bytes:
        # Members are read in small pieces. Only the directory is read at once, before its entries can be counted.
        if size > _LARGEST_DIRECTORY_BYTES:
            _refuse_count(self._file)
        with self._file.opener() as stream:
            stream.seek(self._position)
            data = stream.read(size)
        self._position += len(data)
        return data


def _refuse_count(file: Input) -> NoReturn:
    file.refuse(f"it holds more than the limit of {limits.ARCHIVE_MEMBERS:,} files")


def _refuse_expansion(file: Input, limit: int) -> NoReturn:
    file.refuse(f"it expands past the limit of {limits.describe(limit)} for an archive of its size and kind")
