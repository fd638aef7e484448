"""The packages of Trados and memoQ: ZIP files that hold a job's bilingual files, memories and termbases."""

import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from operator import itemgetter
from pathlib import PurePosixPath

from extraction.languages import language_from_name, same_language
from lexicon.formats.files.inputs import Input, UnreadableFile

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


def is_source_copy(file: Input) -> bool:
    """Trados keeps each file in the source language's folder too, unsegmented and with no target."""
    with suppress(UnreadableFile):  # It is reported when it is read.
        return file.suffix == ".sdlxliff" and b"target-language" not in file.head(4096).replace(b"\0", b"")
    return False


def one_copy_each(files: Sequence[Input], *languages: str) -> list[Input]:
    """Trados has a copy of each file in a folder for each language. One of these languages' is kept, or else any."""
    copies: dict[object, list[tuple[tuple[bool, ...], Input]]] = defaultdict(list)
    for file in files:
        place = place_in_package(file)
        if place and len(place[1].parts) > 1 and (folder := language_from_name(place[1].parts[0])):
            rank = not is_source_copy(file), any(same_language(folder, code) for code in languages), folder in languages
            copies[place[0], place[1].parts[1:]].append((rank, file))
        else:
            copies[file].append(((), file))
    return [max(found, key=itemgetter(0))[1] for found in copies.values()]
