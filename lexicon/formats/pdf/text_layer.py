"""The program that `pages` runs: PDF in, and a line of JSON out for each page, with its runs of words."""

import ctypes
import json
import math
import sys
import unicodedata
from collections.abc import Iterator
from typing import Any

import pypdfium2
from pypdfium2 import raw

# pdfium's mark for a hyphen at the end of a line.
_HYPHENS = (0x02, 0xFFFE)
# A gap of this many times the height of the letters parts columns or table cells.
_WIDE_GAP = 1.6


def _characters(page: Any) -> Iterator[tuple[str, tuple[float, float, float, float] | None]]:
    """Each with its left, right, bottom and top as the page is shown. Spaces and line ends have none."""
    text = page.get_textpage()
    box = raw.FS_RECTF()
    reference = ctypes.byref(box)
    x0, y0, x1, y1 = page.get_bbox()
    turn = page.get_rotation()
    for index in range(text.count_chars()):
        code = raw.FPDFText_GetUnicode(text.raw, index)
        character = "\xad" if code in _HYPHENS else chr(code) if 0 < code <= sys.maxunicode else "\ufffd"
        # A font may name a kanji by the radical that looks the same, and letters by their ligature.
        if 0x2F00 <= code <= 0x2FD5 or 0xFB00 <= code <= 0xFB06:
            character = unicodedata.normalize("NFKC", character)
        if character in " \r\n" or not raw.FPDFText_GetLooseCharBox(text.raw, index, reference):
            yield character, None
            continue
        left, right, bottom, top = box.left - x0, box.right - x0, box.bottom - y0, box.top - y0
        width, height = x1 - x0, y1 - y0
        for _ in range(turn // 90):
            left, right, bottom, top, width, height = bottom, top, width - right, width - left, height, width
        if math.isfinite(left + right + bottom + top):
            yield character, (round(left, 1), round(right, 1), round(bottom, 1), round(top, 1))


def _runs(page: Any) -> Iterator[list[Any]]:
    """Each is its bottom, its top and its words. pdfium's own line ends are unreliable, so the positions decide."""
    words: list[list[Any]] = []
    spans: list[tuple[float, float]] = []
    last_left, after_space = 0.0, False
    for character, box in _characters(page):
        if box is None:
            after_space = after_space or character == " "
            continue
        left, right, bottom, top = box
        size = 1.0
        if words:
            # Against several letters, since the last may be a superscript or a full stop.
            low, high = max(spans[-6:], key=lambda span: span[1] - span[0])
            size = max(top - bottom, high - low, size)
            is_level = min(top, high) - max(bottom, low) > 0.25 * min(top - bottom, high - low)
            if not (is_level and last_left - size < left < words[-1][2] + _WIDE_GAP * size):
                yield [*_usual(spans), words]
                words, spans = [], []
        # In OCR text pdfium finds a space beside a narrow 1, as in "claim 2 1".
        if words and (words[-1][0][-1] + character).isdigit() and left < words[-1][2] + 0.2 * size:
            after_space = False
        if not words or after_space or left > words[-1][2] + size:
            words.append([character, left, right])
        else:
            words[-1][0] += character
            words[-1][2] = max(words[-1][2], right)
        spans.append((bottom, top))
        last_left, after_space = left, False
    if words:
        yield [*_usual(spans), words]


def _usual(spans: list[tuple[float, float]]) -> tuple[float, float]:
    return sorted(spans, key=lambda span: span[1] - span[0])[len(spans) * 2 // 3]


def main(bytes_left: int, most_pages: int, pages: int) -> None:
    document = pypdfium2.PdfDocument(sys.stdin.buffer.read())
    if len(document) > most_pages:
        raise ValueError("too many pages")
    for number in range(min(len(document), pages)):
        page = document[number]
        has_picture = any(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
        line = json.dumps([*page.get_size(), has_picture, list(_runs(page))], ensure_ascii=False)
        # pdfium gives a character beyond U+FFFF as two halves.
        line = line.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        bytes_left -= sys.stdout.buffer.write(f"{line}\n".encode())
        if bytes_left < 0:
            raise MemoryError
        page.close()
