"""A user's file, as bytes or as text."""

import codecs
import gzip
import hashlib
import io
import lzma
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path, PurePosixPath
from typing import IO, NoReturn, Self

import chardet

from lexicon.errors import UserError
from lexicon.formats.files import limits

PDF_SIGNATURE = b"%PDF-"
SQLITE_SIGNATURE = b"SQLite format 3\0"
_ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
_ENCODINGS += ["cp932", "euc_jis_2004", "gb18030", "big5hkscs", "cp1252", "latin-1"]
_DAMAGE = (zipfile.BadZipFile, gzip.BadGzipFile, tarfile.TarError, zlib.error, lzma.LZMAError, EOFError)
_BINARY_FORMATS = {
    PDF_SIGNATURE: "a PDF file",
    SQLITE_SIGNATURE: "an SQLite database, such as a Trados memory",
    b"\0\1\0\0Standard ": "an Access database, such as a MultiTerm termbase",
    b"{\\rtf": "an RTF file",
    b"\xd0\xcf\x11\xe0": "an old Office file (DOC or XLS), or one with a password",
    b"7z\xbc\xaf": "a 7-Zip archive",
    b"Rar!": "a RAR archive",
    b"\x1f\x8b": "gzipped but not named .gz",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"II*\0": "a picture",
}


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
        except (*_DAMAGE, NotImplementedError) as error:
            self.refuse(f"the archive is damaged or cut short ({error})")
        except OSError as error:
            self.refuse((error.strerror or str(error)).lower())

    def head(self, size: int) -> bytes:
        with self.open() as stream:
            return stream.read(size)

    def refuse_unread_format(self) -> None:
        """Raises for a binary format that no reader has claimed, so that it cannot pass for text."""
        head = self.head(16)
        for signature, what in _BINARY_FORMATS.items():
            if head.startswith(signature):
                self.refuse(f"it is {what}, a format that Termloom does not read")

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
        self.refuse_unread_format()
        if self.encoding:
            try:
                "".encode(self.encoding)
                return codecs.lookup(self.encoding).name
            except (LookupError, ValueError):
                self.refuse(f"there is no encoding called {self.encoding}")
        # One byte more than is examined tells the library that the sample may end inside a character.
        sample = self.head(chardet.DEFAULT_MAX_BYTES + 1)
        found = chardet.detect(sample, include_encodings=_ENCODINGS, no_match_encoding=None)["encoding"]
        if found is None:
            self.refuse("it is not text in an encoding that could be recognised; name one with --encoding")
        return "utf-8" if found == "ascii" else codecs.lookup(found).name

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
