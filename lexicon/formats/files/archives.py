"""What ZIP, tar and gzip files hold, within the limits on expansion. Nothing is ever unpacked to disk."""

import bz2
import gzip
import io
import lzma
import struct
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from functools import partial
from typing import IO, NamedTuple, NoReturn, cast

import chardet

from lexicon.formats.files import limits
from lexicon.formats.files.inputs import Input
from lexicon.formats.files.streams import GzipBlocks, Window
from lexicon.messages import grouped, message

ZIP_SIGNATURE = b"PK\x03\x04"
_ENCRYPTED = 0x1
_UTF8_NAME = 0x800
_UNICODE_PATH_FIELD = 0x7075
_NAME_ENCODINGS = ["utf-8", "cp932", "euc_jis_2004", "gb18030", "cp850"]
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
    for entry, name in zip(entries, _decoded_names([_zip_name(entry) for entry in entries]), strict=True):
        if entry.flag_bits & _ENCRYPTED:
            file.refuse(message("it is protected by a password"))
        # zipfile unpacks the other methods with no bound on memory.
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            file.refuse(message("it is packed by a method other than Deflate; pack it again as an ordinary ZIP file"))
        if entry.file_size > limits.FILE_BYTES:
            _refuse_expansion(file, limits.FILE_BYTES)
        members.append(_member(file, name, entry.file_size, partial(_open_member, archive, entry)))
    return sorted(members, key=lambda member: member.path)


def tar_members(file: Input, limit: int) -> list[Member]:
    """The files in a tar archive that is not compressed, by name. Links and devices hold nothing to read."""
    entries = []
    with file.open() as stream, _as_damage():
        size = stream.seek(0, io.SEEK_END)
        with tarfile.TarFile(fileobj=cast(IO[bytes], _Reopening(file)), encoding="utf-8") as archive:
            for count, entry in enumerate(archive):
                if count == limits.ARCHIVE_MEMBERS:
                    _refuse_count(file)
                if entry.issparse():
                    file.refuse(message("it holds a sparse file; pack it again without --sparse"))
                if entry.isfile():
                    entries.append(entry)
            # tarfile takes a damaged header for the end of the archive, which is marked by zeros.
            stream.seek(archive.offset)
            if archive.offset >= size or any(stream.read(tarfile.BLOCKSIZE)):
                raise tarfile.ReadError(message("its end is missing"))
    if sum(entry.size for entry in entries) > limit:
        _refuse_expansion(file, limit)
    names = _decoded_names([entry.name.encode(errors="surrogateescape") for entry in entries])
    # A file that was added again replaces the earlier one.
    members = [
        _member(file, name, entry.size, partial(_open_range, file, entry.offset_data, entry.size))
        for name, entry in dict(zip(names, entries, strict=True)).items()
    ]
    return sorted(members, key=lambda member: member.path)


def _member(archive: Input, name: str, size: int, opener: Callable[[], AbstractContextManager[IO[bytes]]]) -> Member:
    path = "/".join(part for part in name.replace("\\", "/").split("/") if part not in ("", ".", ".."))
    return Member(path, size, replace(archive, name=f"{archive.name}/{path}", opener=opener))


@contextmanager
def _open_range(file: Input, start: int, size: int) -> Iterator[IO[bytes]]:
    with file.opener() as stream:

        def read_at(offset: int, length: int) -> bytes:
            stream.seek(start + offset)
            return stream.read(length)

        yield io.BufferedReader(Window(read_at, size))


def seekable_gunzipped(file: Input, limit: int) -> Input:
    """For a .tar.gz, whose members are read in any order."""
    blocks = GzipBlocks(file)
    for size in blocks.scan():
        if size > limit:
            _refuse_expansion(file, limit)
    return replace(file, opener=lambda: io.BufferedReader(Window(blocks.read_at, blocks.size)))


def decompressed(file: Input, limit: int) -> Input:
    """A .bz2 or .xz file, held in memory because neither format can be read from the middle."""
    limit = min(limit, limits.DOCUMENT_BYTES)
    with file.open() as packed, (bz2.BZ2File if file.head(3) == b"BZh" else lzma.LZMAFile)(packed) as stream:
        data = stream.read(limit + 1)
    return Input.from_bytes(file.name, data, file.encoding) if len(data) <= limit else _refuse_expansion(file, limit)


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


def _zip_name(entry: zipfile.ZipInfo) -> str | bytes:
    """Bytes if the archive does not say how the name is encoded."""
    if entry.flag_bits & _UTF8_NAME:
        return entry.filename
    raw = entry.orig_filename.encode("cp437", errors="replace")
    # Python reads Info-ZIP's Unicode Path field only from 3.12 on.
    extra = entry.extra
    while len(extra) >= 4:
        kind, size = struct.unpack_from("<HH", extra)
        if kind == _UNICODE_PATH_FIELD and extra[5:9] == struct.pack("<L", zlib.crc32(raw)):
            return extra[9 : 4 + size].decode(errors="replace")
        extra = extra[4 + size :]
    return raw


def _decoded_names(names: Sequence[str | bytes]) -> list[str]:
    """Windows writes names in the local code page. One name is too short to tell which, so all are judged at once."""
    sample = b"\n".join(name for name in names if isinstance(name, bytes) and not name.isascii())
    encoding = chardet.detect(sample, include_encodings=_NAME_ENCODINGS, no_match_encoding="cp850")["encoding"]
    return [name if isinstance(name, str) else name.decode(encoding or "cp850", errors="replace") for name in names]


def _open_member(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> IO[bytes]:
    with _as_damage():
        return archive.open(entry)


@contextmanager
def _as_damage() -> Iterator[None]:
    """zipfile and tarfile let these through when an offset or a name in the archive is nonsense."""
    try:
        yield
    except (ValueError, OverflowError, RecursionError) as error:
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
    file.refuse(message("it holds more than the limit of %(limit)s files", limit=grouped(limits.ARCHIVE_MEMBERS)))


def _refuse_expansion(file: Input, limit: int) -> NoReturn:
    file.refuse(
        message(
            "it expands past the limit of %(limit)s for an archive of its size and kind", limit=limits.describe(limit)
        )
    )
