"""The packages of Trados and memoQ: ZIP files that hold a job's bilingual files, memories and termbases."""

import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import PurePosixPath

from extraction.languages import language_from_name, same_language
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


def one_copy_each(files: Sequence[Input], language: str) -> list[Input]:
    """Trados has a copy of each file in a folder for each language. That of this language is kept, or else the last."""
    copies: dict[object, list[Input]] = defaultdict(list)
    for file in files:
        place = place_in_package(file)
        is_copy = place and len(place[1].parts) > 1 and language_from_name(place[1].parts[0])
        copies[(place[0], place[1].parts[1:]) if place and is_copy else file].append(file)
    return [max(reversed(found), key=lambda file: _rank(file, language)) for found in copies.values()]


def _rank(file: Input, language: str) -> tuple[bool, bool]:
    place = place_in_package(file)
    folder = language_from_name(place[1].parts[0]) if place else None
    return bool(folder and same_language(folder, language)), folder == language
