"""A glossary as a file holds it, whatever its format."""

import dataclasses
from collections import Counter
from dataclasses import dataclass
from typing import Any, NamedTuple

DISCOURAGED = ("deprecated", "forbidden")


class Citation(NamedTuple):
    text: str
    document: str = ""


@dataclass(slots=True)
class GlossaryTerm:
    language: str
    text: str
    usage: str = ""
    note: str = ""
    part_of_speech: str = ""
    contexts: tuple[Citation, ...] = ()
    proposed: bool = False
    # Fields that have no place above, under the name of their family of formats: tbx, multiterm or table.
    extras: dict[str, Any] = dataclasses.field(default_factory=dict)


@dataclass(slots=True)
class GlossaryEntry:
    terms: list[GlossaryTerm] = dataclasses.field(default_factory=list)
    field: str = ""
    definition: str = ""
    note: str = ""
    extras: dict[str, Any] = dataclasses.field(default_factory=dict)
    # What a spreadsheet carries so that its corrections find their way back.
    stamp: str = dataclasses.field(default="", compare=False)
    place: str = dataclasses.field(default="", compare=False)

    @property
    def title(self) -> str:
        return " · ".join(term.text for term in self.terms[:3])

    def by_language(self) -> dict[str, list[GlossaryTerm]]:
        terms: dict[str, list[GlossaryTerm]] = {}
        for term in self.terms:
            terms.setdefault(term.language, []).append(term)
        return terms


class Problem(NamedTuple):
    place: str
    cause: str


@dataclass(frozen=True)
class ReadingOptions:
    """What a file may leave unsaid. All but the languages concern tables alone."""

    source: str = ""
    target: str = ""
    # A name for each column, in place of its header. An empty one leaves the header to speak.
    columns: tuple[str, ...] = ()
    # 0 if there is no header, None to look for it.
    header_row: int | None = None


@dataclass
class Layout:
    """How the columns of a table were understood."""

    header: list[str]
    names: list[str]
    sample: list[list[str]]


@dataclass
class Glossary:
    format: str
    encoding: str = ""
    entries: list[GlossaryEntry] = dataclasses.field(default_factory=list)
    problems: list[Problem] = dataclasses.field(default_factory=list)
    empty_terms: int = 0
    # What was read although it is irregular, and how often.
    warnings: Counter[str] = dataclasses.field(default_factory=Counter)
    layout: Layout | None = None


def joined(first: str, second: str) -> str:
    """Two texts for one place, neither lost."""
    return first if not second or f"\n{second}\n" in f"\n{first}\n" else f"{first}\n{second}".lstrip("\n")
