"""What the formats that hold one direction share."""

import re
from collections.abc import Sequence

from extraction.languages import same_language
from lexicon.errors import UserError
from lexicon.formats.glossaries.records import DISCOURAGED, GlossaryEntry, GlossaryTerm
from lexicon.messages import Text, in_context, listed, message

_BREAK = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")


def direction(languages: Sequence[str], format: Text) -> tuple[str, str]:
    distinct = [code for n, code in enumerate(languages) if not any(same_language(code, c) for c in languages[:n])]
    if len(languages) != 2 and len(distinct) != 2:
        found = listed(languages or [in_context("nothing found", "none")])
        raise UserError(
            message(
                "%(format)s has two languages: choose the source and the target (found: %(found)s).",
                format=format,
                found=found,
            )
        )
    source, target = languages if len(languages) == 2 else distinct
    return source, target


def terms_in(entry: GlossaryEntry, language: str, other: str) -> list[GlossaryTerm]:
    return [term for term in entry.terms if term.language != other and same_language(term.language, language)]


def usable_terms(entry: GlossaryEntry, source: str, target: str) -> tuple[list[GlossaryTerm], list[GlossaryTerm]]:
    """A deprecated source term still has to be translated."""
    sources = [term for term in terms_in(entry, source, target) if term.usage != "forbidden"]
    return sources, [term for term in terms_in(entry, target, source) if term.usage not in DISCOURAGED]


def on_one_line(text: str) -> str:
    """With a space for each line break, tab or other control character."""
    return " ".join(filter(None, map(str.strip, _BREAK.split(text))))
