"""The files that users give us, wherever they lie: loose, in folders, gzipped or in ZIP archives."""

import codecs
import gzip
import hashlib
import io
import lzma
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path, PurePosixPath
from typing import IO, NoReturn, Self

import charset_normalizer

from lexicon.errors import UserError
from lexicon.formats import limits

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp932", "euc_jp", "gb18030", "big5", "cp1252"]
_ENCODING_SAMPLE_BYTES = 256 * 1024
_DAMAGE = (zipfile.BadZipFile, gzip.BadGzipFile, zlib.error, lzma.LZMAError, EOFError, NotImplementedError)
_SYSTEM_FILES = {"__macosx", "thumbs.db", "desktop.ini"}
# Gazette archives carry the drawings beside each publication.
_DRAWINGS = {".tif", ".tiff", ".jpg", ".jpeg", ".png", ".gif", ".bmp"}
_ZIP_ENCRYPTED = 0x1
_ZIP_UTF8_NAME = 0x800


class UnreadableFile(UserError):
    def __init__(self, name: str, cause: str) -> None:
        super().__init__(name, cause)
        self.name = name
        self.cause = cause

    def __str__(self) -> str:
        line = f"{self.name}: {self.cause}"
        return "".join(character if character.isprintable() else " " for character in line)


@dataclass(frozen=True)
class Input:
    """A named file that can be read any number of times. The name is for people, and is never used as a path."""

    name: str
    opener: Callable[[], AbstractContextManager[IO[bytes]]]
    encoding: str | None = None

    @classmethod
    def from_path(cls, path: str | Path, encoding: str | None = None) -> Self:
        # A name in a legacy encoding arrives with lone surrogates, which no database or terminal takes.
        return cls(str(path).encode(errors="replace").decode(), lambda: Path(path).open("rb"), encoding)

    @classmethod
    def from_bytes(cls, name: str, data: bytes, encoding: str | None = None) -> Self:
        return cls(name, lambda: io.BytesIO(data), encoding)

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.lower()

    @property
    def stem(self) -> str:
        return PurePosixPath(self.name).stem

    def refuse(self, cause: str) -> NoReturn:
        raise UnreadableFile(self.name, cause) from None

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        try:
            with self.opener() as stream:
                yield stream
        except _DAMAGE as error:
            self.refuse(f"the archive is damaged or cut short ({error})")
        except OSError as error:
            self.refuse((error.strerror or str(error)).lower())

    def head(self, size: int) -> bytes:
        with self.open() as stream:
            return stream.read(size)

    def chunks(self) -> Iterator[bytes]:
        with self.open() as stream:
            yield from iter(partial(stream.read, 64 * 1024), b"")

    def read(self, limit: int = limits.DOCUMENT_BYTES) -> bytes:
        data = io.BytesIO()
        for chunk in self.chunks():
            if data.write(chunk) and data.tell() > limit:
                self.refuse(f"it is larger than the limit of {limits.describe(limit)} for a file of this kind")
        return data.getvalue()

    def checksum(self) -> str:
        digest = hashlib.sha256()
        for chunk in self.chunks():
            digest.update(chunk)
        return digest.hexdigest()

    @cached_property
    def text_encoding(self) -> str:
        """The encoding given, or else the one detected."""
        if self.encoding:
            try:
                "".encode(self.encoding)
                return codecs.lookup(self.encoding).name
            except (LookupError, ValueError):
                self.refuse(f"there is no encoding called {self.encoding}")
        sample = self.head(_ENCODING_SAMPLE_BYTES)
        if len(sample) == _ENCODING_SAMPLE_BYTES:
            # End the sample between two characters, in UTF-16 too.
            sample = sample[: max(sample.rfind(b"\n"), sample.rfind(b"\r"), 0)] or sample
            sample += b"\n" * (len(sample) % 2)
        match = charset_normalizer.from_bytes(sample, cp_isolation=_ENCODINGS, preemptive_behaviour=False).best()
        if match is None:
            self.refuse("it is not text in an encoding that could be recognised; name one with --encoding")
        return codecs.lookup(match.encoding).name

    def lines(self) -> Iterator[str]:
        """Stream the lines, each with its line end as written."""
        encoding = self.text_encoding
        with self.open() as stream:
            text = io.TextIOWrapper(stream, encoding, newline="")
            try:
                for number, line in enumerate(iter(partial(text.readline, limits.LINE_CHARACTERS + 1), ""), 1):
                    if len(line) > limits.LINE_CHARACTERS:
                        self.refuse(f"line {number} is longer than the limit of {limits.LINE_CHARACTERS:,} characters")
                    if "\0" in line:
                        self.refuse(f"line {number} holds a NUL character, so this is not {encoding} text")
                    yield line if number > 1 else line.removeprefix("\ufeff")
            except UnicodeError:
                self.refuse(f"it is not {encoding} throughout; name its encoding with --encoding")

    def text(self) -> str:
        whole = Input.from_bytes(self.name, self.read(), self.text_encoding)
        return "".join(whole.lines())


def find_inputs(paths: Iterable[str | Path], encoding: str | None = None) -> Iterator[Input]:
    """Every file under the paths, in name order. One that is missing or damaged says so when it is read."""
    for path in map(Path, paths):
        files = [path]
        if path.is_dir():
            files = sorted(file for file in path.rglob("*") if file.is_file() and _is_wanted(file.relative_to(path)))
            if not files:
                yield _unreadable(UnreadableFile(str(path), "the folder holds no files"))
        for file in files:
            yield from unpack(Input.from_path(file, encoding))


def unpack(file: Input) -> Iterator[Input]:
    """The file itself, or what it holds if it is a .gz or .zip. Nothing is ever written to disk."""
    try:
        with file.open() as stream:
            if not stream.seekable():
                file.refuse("it is a pipe, and input has to be a file that can be read twice")
            size = stream.seek(0, io.SEEK_END)
        if size > limits.FILE_BYTES:
            file.refuse(f"it is larger than the limit of {limits.describe(limits.FILE_BYTES)}")
    except UnreadableFile as error:
        yield _unreadable(error)
    else:
        yield from _unpack(file, _expansion_limit(size), 0)


def open_archive(file: Input, stream: IO[bytes], limit: int) -> zipfile.ZipFile:
    """Open a ZIP, DOCX or XLSX file within the limits. zipfile never reads a member past its stated size."""
    try:
        archive = zipfile.ZipFile(stream)
    except ValueError as error:
        raise zipfile.BadZipFile(error) from None
    members = archive.infolist()
    if len(members) > limits.ARCHIVE_MEMBERS:
        file.refuse(f"it holds more than the limit of {limits.ARCHIVE_MEMBERS:,} files")
    limit = min(limit, _expansion_limit(stream.seek(0, io.SEEK_END)))
    if sum(member.file_size for member in members) > limit:
        _refuse_expansion(file, limit)
    for member in members:
        if member.flag_bits & _ZIP_ENCRYPTED:
            file.refuse("it is protected by a password")
        if member.header_offset < 0:
            raise zipfile.BadZipFile("a member lies outside it")
        # zipfile unpacks the other methods without a bound on memory.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            file.refuse("it is packed by a method other than Deflate; pack it again as an ordinary ZIP file")
    return archive


def member_input(file: Input, archive: zipfile.ZipFile, member: zipfile.ZipInfo, name: str) -> Input:
    def opener() -> IO[bytes]:
        try:
            return archive.open(member)
        except (ValueError, OverflowError) as error:
            raise zipfile.BadZipFile(error) from None

    return Input(name, opener, file.encoding)


def _unpack(file: Input, limit: int, depth: int) -> Iterator[Input]:
    if file.suffix not in (".gz", ".zip"):
        yield file
        return
    try:
        if depth == limits.ARCHIVE_DEPTH:
            file.refuse(f"archives are nested deeper than the limit of {limits.ARCHIVE_DEPTH}")
        contents = [(_gunzipped(file, limit), limit)] if file.suffix == ".gz" else _members(file, limit, depth)
    except UnreadableFile as error:
        yield _unreadable(error)
        return
    for content, share in contents:
        yield from _unpack(content, share, depth + 1)


def _members(file: Input, limit: int, depth: int) -> list[tuple[Input, int]]:
    """Each member, with its share of what the outermost archive may expand to."""
    # Seeking in a packed stream means unpacking it again, so an inner archive is held in memory.
    outer = Input.from_bytes(file.name, file.read()) if depth else file
    with outer.open():
        archive = open_archive(file, _Reopening(outer), limit)  # type: ignore[arg-type]
    total = sum(member.file_size for member in archive.infolist()) or 1
    contents = []
    for member in sorted(archive.infolist(), key=lambda member: member.filename):
        parts = [part for part in _member_name(member).replace("\\", "/").split("/") if part not in ("", ".", "..")]
        if parts and not member.is_dir() and _is_wanted(PurePosixPath(*parts)):
            content = member_input(file, archive, member, "/".join([file.name, *parts]))
            if member.file_size > limits.FILE_BYTES:
                _refuse_expansion(content, limits.FILE_BYTES)
            contents.append((content, limit * member.file_size // total))
    return contents or file.refuse("the archive holds no files")


def _member_name(member: zipfile.ZipInfo) -> str:
    if member.flag_bits & _ZIP_UTF8_NAME or member.filename.isascii():
        return member.filename
    # Windows writes names in the local code page, which zipfile takes for CP437.
    raw = member.filename.encode("cp437", errors="replace")
    return str(charset_normalizer.from_bytes(raw, cp_isolation=["utf_8", "cp932", "gb18030"]).best() or member.filename)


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
        with self._file.opener() as stream:
            stream.seek(self._position)
            data = stream.read(size)
        self._position += len(data)
        return data


def _gunzipped(file: Input, limit: int) -> Input:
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
        with file.open() as packed, Capped(fileobj=packed, mode="rb") as stream:
            yield stream  # type: ignore[misc]

    return Input(file.name[: -len(".gz")], opener, file.encoding)


def _expansion_limit(packed_size: int) -> int:
    return min(max(packed_size * limits.EXPANSION_RATIO, limits.EXPANSION_ALLOWANCE), limits.ARCHIVE_BYTES)


def _refuse_expansion(file: Input, limit: int) -> NoReturn:
    file.refuse(f"it expands past the limit of {limits.describe(limit)} for an archive of its size and kind")


def _is_wanted(path: Path | PurePosixPath) -> bool:
    """Leave out hidden files, Office's lock files and drawings."""
    hidden = any(part.startswith((".", "~$")) or part.lower() in _SYSTEM_FILES for part in path.parts)
    return not hidden and path.suffix.lower() not in _DRAWINGS


def _unreadable(error: UnreadableFile) -> Input:
    def opener() -> NoReturn:
        raise UnreadableFile(error.name, error.cause)

    return Input(error.name, opener)
