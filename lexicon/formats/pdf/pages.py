"""The text layer of a PDF file: words and where they stand."""

import json
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import NamedTuple
from weakref import WeakKeyDictionary

from lexicon.formats.files import limits
from lexicon.formats.files.capped import PastLimit, ReaderFailed, run_capped
from lexicon.formats.files.inputs import PDF_SIGNATURE, Input
from lexicon.messages import Text, grouped, message

_PROGRAM = Path(__file__).with_name("text_layer.py")
# A database may put a cover sheet or two before the front page.
_FIRST_PAGES = 3
# A scan may carry this much real text, such as a stamp or a page number.
_STAMP_CHARACTERS = 60


class Word(NamedTuple):
    text: str
    left: float
    right: float


class Run(NamedTuple):
    """Words in a row with no wide gap between them. Positions are in points, from the bottom left."""

    bottom: float
    top: float
    words: list[Word]

    @property
    def text(self) -> str:
        return " ".join(word.text for word in self.words)

    @property
    def left(self) -> float:
        return self.words[0].left

    @property
    def right(self) -> float:
        return self.words[-1].right


@dataclass(frozen=True)
class Page:
    number: int
    width: float
    height: float
    has_picture: bool
    runs: list[Run]
    # The running header, once it has been taken out of the runs.
    header: str = ""

    @property
    def text(self) -> str:
        return "\n".join(run.text for run in self.runs)

    @property
    def is_picture(self) -> bool:
        return self.has_picture and len(self.text) < _STAMP_CHARACTERS


_first_pages: WeakKeyDictionary[Input, list[Page]] = WeakKeyDictionary()


def is_pdf(file: Input) -> bool:
    head = file.head(1024)
    return head.startswith(PDF_SIGNATURE) or (file.suffix == ".pdf" and PDF_SIGNATURE in head)


def first_pages(file: Input) -> list[Page]:
    """Enough to tell what the file is. Raises for a scan."""
    if (pages := _first_pages.get(file)) is None:
        pages = _extract(file, _FIRST_PAGES)
        if not _has_text(pages):
            read_pages(file)
        _first_pages[file] = pages
    return pages


def read_pages(file: Input) -> list[Page]:
    pages = _extract(file, limits.PDF_PAGES)
    if not _has_text(pages):
        file.refuse(
            message("it is a PDF file with no text layer, such as a scan; run OCR on it, or get a copy with text")
        )
    text = "".join(page.text for page in pages)
    if sum(not (c.isprintable() or c.isspace() or c == "\xad") or c == "\ufffd" for c in text) > len(text) * 0.1:
        file.refuse(message("it is a PDF file whose fonts do not say which characters they show; run OCR on it"))
    return pages


def notes_on(pages: list[Page]) -> list[Text]:
    numbers = [page.number for page in pages if page.is_picture]
    spans = [[number for _, number in span] for _, span in groupby(enumerate(numbers), lambda one: one[1] - one[0])]
    pages_named = ", ".join(f"{span[0]}–{span[-1]}" if span[1:] else str(span[0]) for span in spans)
    return (
        [message("has pages that are pictures, which are left out: %(pages)s", pages=pages_named)]
        if pages_named
        else []
    )


def _has_text(pages: list[Page]) -> bool:
    return any(page.runs and not page.is_picture for page in pages)


def _extract(file: Input, count: int) -> list[Page]:
    # pdfium is not thread-safe, and a tiny file can ask it for any amount of memory or time. Hence a process of its
    # own, with caps.
    arguments = limits.PDF_MEMORY // 16, limits.PDF_PAGES, count
    try:
        output = run_capped(
            _PROGRAM, *arguments, data=file.read(), memory=limits.PDF_MEMORY, seconds=limits.PDF_SECONDS
        )
    except ReaderFailed as error:
        if "password" in str(error):
            file.refuse(message("it is a PDF file with a password; save a copy without one"))
        if "too many pages" in str(error):
            file.refuse(
                message("it has more than the limit of %(limit)s pages for a PDF file", limit=grouped(limits.PDF_PAGES))
            )
        file.refuse(message("it is a PDF file that is damaged or cut short"))
    except PastLimit:
        file.refuse(
            message(
                "it is a PDF file that could not be read within the limits of %(memory)s of memory and %(seconds)s "
                "seconds",
                memory=limits.describe(limits.PDF_MEMORY),
                seconds=limits.PDF_SECONDS,
            )
        )
    pages = []
    for number, line in enumerate(output.splitlines(), 1):
        width, height, has_picture, found = json.loads(line)
        runs = (Run(bottom, top, [Word(*word) for word in words]) for bottom, top, words in found)
        pages.append(Page(number, width, height, has_picture, [run for run in runs if run.text.strip()]))
    return pages
