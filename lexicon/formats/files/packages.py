"""The packages of Trados and memoQ: ZIP files that hold a job's bilingual files, memories and termbases."""

import re
from pathlib import PurePosixPath

from lexicon.formats.files.inputs import Input

SUFFIXES = (".sdlppx", ".sdlrpx", ".wsxz", ".mqxlz", ".mqout", ".mqback")
BILINGUAL_SUFFIXES = (".sdlxliff", ".mqxliff", ".mxliff", ".xliff", ".xlf")
MEMORY_SUFFIXES = (".sdltm", ".tmx")
TERMBASE_SUFFIXES = (".sdltb", ".tbx")

_MEMBER = re.compile(rf"(.*?(?:{'|'.join(map(re.escape, SUFFIXES))}))/(.+)", re.IGNORECASE | re.DOTALL)


def is_package(file: Input) -> bool:
    return file.suffix in SUFFIXES


def place_in_package(file: Input) -> tuple[str, PurePosixPath] | None:
    """The name of the package that the file came in, and its path there."""
    match = _MEMBER.fullmatch(file.name)
    return (match[1], PurePosixPath(match[2])) if match else None
