"""A user's file, as bytes or as text."""

import codecs
import errno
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
from lexicon.messages import Message, Text, grouped, message

PDF_SIGNATURE = b"%PDF-"
SQLITE_SIGNATURE = b"SQLite format 3\0"
_ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
_ENCODINGS += ["cp932", "euc_jis_2004", "gb18030", "big5hkscs", "cp1252", "latin-1"]
_DAMAGE = (zipfile.BadZipFile, gzip.BadGzipFile, tarfile.TarError, zlib.error, lzma.LZMAError, EOFError)
_BINARY_FORMATS = {
    PDF_SIGNATURE: message("a PDF file"),
    SQLITE_SIGNATURE: message("an SQLite database, such as a Trados memory"),
    b"\0\1\0\0Standard ": message("an Access database, such as a MultiTerm termbase"),
    b"{\\rtf": message("an RTF file"),
    b"\xd0\xcf\x11\xe0": message("an old Office file (DOC or XLS), or one with a password"),
    b"7z\xbc\xaf": message("a 7-Zip archive"),
    b"Rar!": message("a RAR archive"),
    b"\x1f\x8b": message("gzipped but not named .gz"),
    b"\x89PNG": message("a picture"),
    b"\xff\xd8\xff": message("a picture"),
    b"II*\0": message("a picture"),
}
_SYSTEM_CAUSES: dict[int | None, Message] = {
    errno.ENOENT: message("no such file or directory"),
    errno.EACCES: message("permission denied"),
    errno.EISDIR: message("is a directory"),
    errno.ENOTDIR: message("not a directory"),
    errno.EIO: message("input/output error"),
}


def system_cause(error: OSError) -> Text:
    return _SYSTEM_CAUSES.get(error.errno) or (error.strerror or str(error)).lower()


class UnreadableFile(UserError):
    def __init__(self, name: str, cause: Text, place: Text = "") -> None:
        """`place` is shown for the name, where only a part of the file is at fault."""
        super().__init__(name, cause, place)
        self.name = name
        self.cause = cause
        self._place = place or name

    @property
    def text(self) -> Message:
        return message("%(name)s: %(cause)s", name=self._place, cause=self.cause).rewritten(_printable)

    def __str__(self) -> str:
        return str(self.text)


def _printable(text: str) -> str:
    return "".join(character if character.isprintable() else " " for character in text)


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

    def refuse(self, cause: Text) -> NoReturn:
        raise UnreadableFile(self.name, cause) from None

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        try:
            with self.opener() as stream:
                yield stream
        except (*_DAMAGE, NotImplementedError) as error:
            detail = error.args[0] if error.args and isinstance(error.args[0], Message) else str(error)
            self.refuse(message("the archive is damaged or cut short (%(detail)s)", detail=detail))
        except OSError as error:
            self.refuse(system_cause(error))

    def head(self, size: int) -> bytes:
        with self.open() as stream:
            return stream.read(size)

    def refuse_unread_format(self) -> None:
        """Raises for a binary format that no reader has claimed, so that it cannot pass for text."""
        head = self.head(16)
        for signature, what in _BINARY_FORMATS.items():
            if head.startswith(signature):
                self.refuse(message("it is %(format)s, a format that Termloom does not read", format=what))

    def chunks(self) -> Iterator[bytes]:
        with self.open() as stream:
            yield from iter(partial(stream.read, 64 * 1024), b"")

    def read(self, limit: int = limits.DOCUMENT_BYTES) -> bytes:
        data = io.BytesIO()
        for chunk in self.chunks():
            if data.write(chunk) and data.tell() > limit:
                self.refuse(
                    message(
                        "it is larger than the limit of %(limit)s for a file of this kind", limit=limits.describe(limit)
                    )
                )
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
                self.refuse(message("there is no encoding called %(encoding)s", encoding=self.encoding))
        # One byte more than is examined tells the library that the sample may end inside a character.
        sample = self.head(chardet.DEFAULT_MAX_BYTES + 1)
        found = chardet.detect(sample, include_encodings=_ENCODINGS, no_match_encoding=None)["encoding"]
        if found is None:
            self.refuse(message("it is not text in an encoding that could be recognised; name one with --encoding"))
        return "utf-8" if found == "ascii" else codecs.lookup(found).name

    def lines(self) -> Iterator[str]:
        """Stream the lines, each with its line end as written."""
        encoding = self.text_encoding
        with self.open() as stream:
            text = io.TextIOWrapper(stream, encoding, newline="")
            try:
                for number, line in enumerate(iter(partial(text.readline, limits.LINE_CHARACTERS + 1), ""), 1):
                    if len(line) > limits.LINE_CHARACTERS:
                        self.refuse(
                            message(
                                "line %(line)s is longer than the limit of %(limit)s characters",
                                line=number,
                                limit=grouped(limits.LINE_CHARACTERS),
                            )
                        )
                    if "\0" in line:
                        self.refuse(
                            message(
                                "line %(line)s holds a NUL character, so this is not %(encoding)s text",
                                line=number,
                                encoding=encoding,
                            )
                        )
                    yield line if number > 1 else line.removeprefix("\ufeff")
            except UnicodeError:
                self.refuse(
                    message("it is not %(encoding)s throughout; name its encoding with --encoding", encoding=encoding)
                )

    def text(self) -> str:
        whole = Input.from_bytes(self.name, self.read(), self.text_encoding)
        return "".join(whole.lines())
