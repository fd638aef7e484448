"""The text of a file of any kind, roughly: enough to recognise passages in it, whether or not it can be ingested."""

import codecs
import html
import re
from collections.abc import Iterator
from contextlib import suppress

from lexicon.formats.files import archives, limits
from lexicon.formats.files.inputs import Input, UnreadableFile
from lexicon.formats.pdf.pages import is_pdf, read_pages

_TAG = re.compile(r"</?[A-Za-z][^<>]*>")
# Longer than a passage with its markup.
_OVERLAP = 4000


def rough_text(file: Input, depth: int = 0) -> Iterator[str]:
    """In blocks that overlap. Of a damaged file, as much as can be read."""
    with suppress(UnreadableFile):
        # By content, since a stored file has no extension, and a Word or Excel file is an archive too.
        head = file.head(4) if depth <= limits.ARCHIVE_DEPTH else b""
        if head == b"PK\x03\x04":
            for member in archives.zip_members(file, limits.FILE_BYTES):
                yield from rough_text(member.content, depth + 1)
        elif head.startswith(b"\x1f\x8b"):
            yield from rough_text(archives.gunzipped(file, limits.FILE_BYTES), depth + 1)
        elif is_pdf(file):
            yield "\n".join(page.text for page in read_pages(file))
        else:
            yield from _blocks(file)


def _blocks(file: Input) -> Iterator[str]:
    try:
        encoding = file.text_encoding
    except UnreadableFile:  # Such as a database, whose strings may be legible all the same.
        encoding = "utf-8"
    block = ""
    for text in codecs.iterdecode(file.chunks(), encoding, errors="ignore"):
        block = block[-_OVERLAP:] + text
        yield html.unescape(_TAG.sub("", block))
