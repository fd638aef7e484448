"""OmegaT glossaries: a source term, its translation and a comment, between tabs, with no header and no quoting."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, product
from typing import IO

from lexicon.formats.files.inputs import Input
from lexicon.formats.glossaries.pairs import direction, on_one_line, usable_terms
from lexicon.formats.glossaries.records import Glossary, GlossaryEntry
from lexicon.formats.tables.reading import Row
from lexicon.messages import Text, grouped, message

SUFFIXES = (".txt", ".tab", ".utf8")

_LANGUAGES = re.compile(r"# Termloom glossary from (\S+) to (\S+)")


def stated_languages(file: Input) -> tuple[str, str] | None:
    """The format names no languages, so our exports do it in a comment."""
    matches = filter(None, map(_LANGUAGES.match, islice(file.lines(), 5)))
    return next(((match[1], match[2]) for match in matches), None)


def read_rows(file: Input) -> Iterator[Row]:
    """Of one of our exports, in which quotation marks are text."""
    for number, line in enumerate(file.lines(), 1):
        if line.strip() and not line.startswith("#"):
            yield number, [cell.strip() for cell in line.split("\t")]


def without_comments(rows: list[Row], glossary: Glossary) -> list[Row]:
    comments = {number: " ".join(cells) for number, cells in rows if cells[0].startswith("#")}
    glossary.warnings.update(
        message("row %(number)s, “%(text)s”, is a comment", number=n, text=text[:40])
        for n, text in comments.items()
        if "-*-" not in text
    )
    return [row for row in rows if row[0] not in comments]


def write_omegat(stream: IO[bytes], entries: Sequence[GlossaryEntry], languages: Sequence[str]) -> list[Text]:
    """A line is a pair to use, so forbidden terms, deprecated translations and untranslated terms are left out."""
    source, target = direction(languages, message("An OmegaT glossary"))
    stream.write(f"# -*- coding: utf-8 -*-\n# Termloom glossary from {source} to {target}\n".encode())
    left_out = 0
    for entry in entries:
        sources, targets = usable_terms(entry, source, target)
        left_out += len(entry.terms) - (len(sources) + len(targets) if sources and targets else 0)
        for term, translation in product(sources, targets):
            cells = (term.text, translation.text, translation.note or entry.note or entry.definition)
            line = "\t".join(map(on_one_line, cells)).rstrip("\t")
            # A line that starts with # would be a comment.
            stream.write(f"{' ' * line.startswith('#')}{line}\n".encode())
    return (
        [message("Terms left out, as forbidden, deprecated or untranslated: %(count)s", count=grouped(left_out))]
        if left_out
        else []
    )
