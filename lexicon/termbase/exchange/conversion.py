"""Between the lexicon's entries and those of files."""

import hashlib
import re
from typing import NamedTuple

from extraction.languages import language_from_name
from lexicon.access.models import Lexicon
from lexicon.errors import UserError
from lexicon.formats.glossaries.records import Citation, GlossaryEntry, GlossaryTerm
from lexicon.messages import message
from lexicon.termbase.entries.contexts import Context
from lexicon.termbase.entries.entry import Entry, EntryTerm, by_usage
from lexicon.termbase.models import State

_STAMP = re.compile(r"e([0-9]{1,18})v([0-9]{1,9})-([0-9a-f]{8})")
_PROPOSED, _APPROVED = State.PROPOSED.value, State.APPROVED.value


class Stamp(NamedTuple):
    id: int
    version: int


class Stamps:
    """A spreadsheet's ids name the entry, its version and the lexicon, so that they never fit another's entries."""

    def __init__(self, lexicon: Lexicon) -> None:
        # Two installations can have lexicons of the same name and number.
        identity = f"{lexicon.pk} {int(lexicon.created_at.timestamp())} {lexicon.created_at.microsecond // 1000}"
        self._mark = hashlib.sha256(identity.encode()).hexdigest()[:8]

    def of(self, entry: Entry) -> str:
        """Part of an entry has no id, and gets a stamp that fits none."""
        return f"e{entry.id or 0}v{entry.version}-{self._mark}"

    def read(self, text: str) -> Stamp | None:
        match = _STAMP.fullmatch(text.lower())
        return Stamp(int(match[1]), int(match[2])) if match and match[3] == self._mark and int(match[1]) else None


def language_named(name: str) -> str:
    """The code of a language that a user gave by code or by name."""
    if code := name if name in ("id", "no") else language_from_name(name):
        return code
    raise UserError(
        message("“%(name)s” is not a language. Give a code or a name, such as ja or Japanese.", name=name[:40])
    )


def language_pair(source: str, target: str) -> tuple[str, str]:
    first, second = language_named(source), language_named(target)
    if first == second:
        raise UserError(message("The source and the target are both %(first)s.", first=first))
    return first, second


def from_file(entry: GlossaryEntry, proposed: bool = False) -> Entry:
    terms = tuple(
        EntryTerm(
            term.language,
            term.text,
            term.usage,
            term.note,
            term.part_of_speech,
            tuple(Context(*citation) for citation in term.contexts),
            _PROPOSED if proposed or term.proposed else _APPROVED,
            term.extras,
        )
        for term in entry.terms
    )
    return Entry(terms, entry.field, entry.definition, entry.note, entry.extras)


def to_file(entry: Entry, stamp: str = "") -> GlossaryEntry:
    """Languages keep their order, and in each the best term comes first."""
    languages = entry.languages
    terms = [
        GlossaryTerm(
            term.language,
            term.text,
            str(term.usage),
            term.note,
            term.part_of_speech,
            tuple(Citation(context.text, context.document) for context in term.contexts),
            term.state == _PROPOSED,
            term.extras,
        )
        for term in sorted(by_usage(list(entry.terms)), key=lambda term: languages.index(term.language))
    ]
    return GlossaryEntry(terms, entry.field, entry.definition, entry.note, entry.extras, stamp)
