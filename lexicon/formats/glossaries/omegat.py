"""OmegaT glossaries: a source term, its translation and a comment, between tabs, with no header and no quoting."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import IO

from extraction.languages import same_language
from lexicon.errors import UserError
from lexicon.formats.files.inputs import Input
from lexicon.formats.glossaries.records import DISCOURAGED, GlossaryEntry
from lexicon.formats.tables.reading import Row

SUFFIXES = (".txt", ".tab", ".utf8")

_LANGUAGES = re.compile(r"# Termloom glossary from (\S+) to (\S+)")
_BREAKS = re.compile(r"\s*[^\S \u00a0\u3000]\s*")
_GAP = re.compile(" {2,}")


def stated_languages(file: Input) -> tuple[str, str] | None:
    """The format names no languages, so our exports do it in a comment."""
    matches = filter(None, map(_LANGUAGES.match, islice(file.lines(), 5)))
    return next(((match[1], match[2]) for match in matches), None)


def read_rows(file: Input) -> Iterator[Row]:
    # Editors turn tabs into spaces.
    has_tabs = any("\t" in line for line in file.lines())
    for number, line in enumerate(file.lines(), 1):
        cells = [cell.strip() for cell in (line.split("\t") if has_tabs else _GAP.split(line.strip()))]
        if any(cells) and not line.startswith("#"):
            yield number, cells


def write_omegat(stream: IO[bytes], entries: Sequence[GlossaryEntry], languages: Sequence[str]) -> list[str]:
    """A line cannot say that a term is to be avoided, so forbidden terms and deprecated translations are left out."""
    distinct = [code for n, code in enumerate(languages) if not any(same_language(code, c) for c in languages[:n])]
    if len(languages) != 2 and len(distinct) != 2:
        found = ", ".join(languages) or "none"
        raise UserError(f"An OmegaT glossary has two languages: choose the source and the target (found: {found}).")
    source, target = languages if len(languages) == 2 else distinct
    stream.write(f"# -*- coding: utf-8 -*-\n# Termloom glossary from {source} to {target}\n".encode())
    left_out = 0
    for entry in entries:
        sources = [t for t in entry.terms if _is_in(t.language, source, target) and t.usage != "forbidden"]
        targets = [t for t in entry.terms if _is_in(t.language, target, source) and t.usage not in DISCOURAGED]
        left_out += len(entry.terms) - (len(sources) + len(targets) if sources else 0)
        for term in sources:
            for text, note in [(translation.text, translation.note) for translation in targets] or [("", term.note)]:
                cells = (term.text, text, note or entry.note or entry.definition)
                line = "\t".join(_BREAKS.sub(" ", cell) for cell in cells).rstrip("\t")
                # A line that starts with # would be a comment.
                stream.write(f"{' ' * line.startswith('#')}{line}{chr(9) * (chr(9) not in line)}\n".encode())
    return [f"Terms left out, as forbidden, deprecated or without a term in {source}: {left_out:,}"] if left_out else []


def _is_in(code: str, language: str, other: str) -> bool:
    return code != other and same_language(code, language)
