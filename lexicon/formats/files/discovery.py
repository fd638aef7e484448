"""Finds the files that users give us, wherever they lie: loose, in folders or in archives."""

import io
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePosixPath
from typing import NoReturn

from lexicon.formats.files import archives, limits, packages
from lexicon.formats.files.inputs import Input, UnreadableFile
from lexicon.messages import message

_TAR_SUFFIXES = (".tar", ".tgz", ".tar.gz", ".tar.bz2", ".tbz2", ".tar.xz", ".txz")
_SYSTEM_FILES = {"__macosx", "thumbs.db", "desktop.ini"}
# Gazette archives carry the drawings beside each publication.
_DRAWINGS = {".tif", ".tiff", ".jpg", ".jpeg", ".png", ".gif", ".bmp"}


def find_inputs(
    paths: Iterable[str | Path], encoding: str | None = None, pictures: list[str] | None = None
) -> Iterator[Input]:
    """Every file under the paths, in name order. One that is missing or damaged says so when it is read.

    The pictures in folders and archives are passed over, and their names added to `pictures`.
    """
    pictures = [] if pictures is None else pictures
    for path in map(Path, paths):
        files = [path]
        if path.is_dir():
            files = sorted(file for file in path.rglob("*") if file.is_file())
            pictures += [Input.from_path(file).name for file in files if is_picture(file.relative_to(path))]
            files = [file for file in files if is_wanted(file.relative_to(path))]
            if not files:
                yield _unreadable(UnreadableFile(str(path), message("the folder holds no files")))
        for file in files:
            yield from unpack(Input.from_path(file, encoding), pictures)


def unpack(file: Input, pictures: list[str] | None = None) -> Iterator[Input]:
    """The file itself, or what it holds if it is an archive or a package. Nothing is ever written to disk."""
    try:
        with file.open() as stream:
            if not stream.seekable():
                file.refuse(message("it is a pipe, and input has to be a file that can be read twice"))
            size = stream.seek(0, io.SEEK_END)
        if size > limits.FILE_BYTES:
            file.refuse(message("it is larger than the limit of %(limit)s", limit=limits.describe(limits.FILE_BYTES)))
    except UnreadableFile as error:
        yield _unreadable(error)
    else:
        yield from _unpack(file, archives.expansion_limit(size), 0, [] if pictures is None else pictures)


def _unpack(file: Input, limit: int, depth: int, pictures: list[str], is_seekable: bool = True) -> Iterator[Input]:
    is_tar = file.name.lower().endswith(_TAR_SUFFIXES)
    if not is_tar and file.suffix not in (".gz", ".zip", *packages.SUFFIXES):
        yield file
        return
    try:
        if depth == limits.ARCHIVE_DEPTH:
            file.refuse(message("archives are nested deeper than the limit of %(limit)s", limit=limits.ARCHIVE_DEPTH))
        # Seeking in a packed stream means unpacking it again, so an inner archive is held in memory.
        file = file if is_seekable else Input.from_bytes(file.name, file.read(), file.encoding)
        if is_tar:
            contents = _shares(file, archives.tar_members(_plain_tar(file, limit), limit), limit, pictures)
        elif file.suffix == ".gz":
            contents = [(archives.gunzipped(file, limit), limit)]
        else:
            contents = _shares(file, archives.zip_members(file, limit), limit, pictures)
    except UnreadableFile as error:
        yield _unreadable(error)
        return
    for content, share in contents:
        yield from _unpack(content, share, depth + 1, pictures, is_seekable=is_tar)


def _plain_tar(file: Input, limit: int) -> Input:
    """By its content, since browsers unpack a download and leave it its name."""
    head = file.head(6)
    if head.startswith(b"\x1f\x8b"):
        return archives.seekable_gunzipped(file, limit)
    return archives.decompressed(file, limit) if head.startswith((b"BZh", b"\xfd7zXZ")) else file


def _shares(file: Input, members: list[archives.Member], limit: int, pictures: list[str]) -> list[tuple[Input, int]]:
    """Each member, with its share of what the outermost archive may expand to."""
    pictures += [member.content.name for member in members if is_picture(PurePosixPath(member.path))]
    members = [member for member in members if is_wanted(PurePosixPath(member.path))]
    total = sum(member.size for member in members) or 1
    contents = [(member.content, limit * member.size // total) for member in members]
    return contents or file.refuse(message("the archive holds no files to read"))


def is_wanted(path: Path | PurePosixPath) -> bool:
    """Leave out hidden files, Office's lock files and drawings."""
    return not _is_hidden(path) and path.suffix.lower() not in _DRAWINGS


def is_picture(path: Path | PurePosixPath) -> bool:
    return path.suffix.lower() in _DRAWINGS and not _is_hidden(path)


def _is_hidden(path: Path | PurePosixPath) -> bool:
    return any(part.startswith((".", "~$")) or part.lower() in _SYSTEM_FILES for part in path.parts)


def _unreadable(error: UnreadableFile) -> Input:
    def opener() -> NoReturn:
        raise UnreadableFile(error.name, error.cause)

    return Input(error.name, opener)
