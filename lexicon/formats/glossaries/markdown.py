"""A compact Markdown table, for a language model's prompt."""

import re
from collections.abc import Sequence
from typing import IO

from lexicon.formats.glossaries.pairs import on_one_line
from lexicon.formats.glossaries.records import DISCOURAGED, GlossaryEntry, GlossaryTerm
from lexicon.messages import Text

# What would end a cell, or start a tag, a link, emphasis or code.
_MARKUP = re.compile(r"[\\|*`]|<(?=[A-Za-z/!?])|\](?=\()|&(?=#?\w+;)|(?<!\w)_|_(?!\w)|~(?=.*~)")


def write_markdown(stream: IO[bytes], entries: Sequence[GlossaryEntry], languages: Sequence[str]) -> list[Text]:
    """An entry is a row. A column with nothing in it is left out."""
    header = [*languages, "Do not use", "Field", "Notes"]
    rows = [_row(entry, languages) for entry in entries]
    shown = [n for n in range(len(header)) if n < len(languages) or any(row[n] for row in rows)]
    for row in [header, ["---"] * len(header), *rows] if shown else []:
        cells = (_MARKUP.sub(r"\\\g<0>", on_one_line(row[n])) for n in shown)
        stream.write(f"| {' | '.join(cells)} |\n".encode())
    return []


def _row(entry: GlossaryEntry, languages: Sequence[str]) -> list[str]:
    allowed = [term for term in entry.terms if term.usage not in DISCOURAGED]
    by_language = [[term for term in allowed if term.language == code] for code in languages]
    cells = ["; ".join(_named(term, len(terms) > 1) for term in terms) for terms in by_language]
    # With two languages, a term to avoid is a translation unless it says otherwise.
    target = languages[-1] if len(languages) <= 2 else ""
    avoided = (
        ("" if term.language == target else f"{term.language}: ") + _named(term, False)
        for term in entry.terms
        if term.usage in DISCOURAGED
    )
    notes = [entry.note, entry.definition, *(f"{term.text}: {term.note}" for term in entry.terms if term.note)]
    return [*cells, "; ".join(avoided), entry.field, " / ".join(filter(None, notes))]


def _named(term: GlossaryTerm, among_others: bool) -> str:
    marks = [term.usage] if term.usage == "deprecated" or (among_others and term.usage == "preferred") else []
    marks += ["proposed"] if term.proposed else []
    return f"{term.text} ({', '.join(marks)})" if marks else term.text
