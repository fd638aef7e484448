"""What the readers give back."""

import datetime
import enum
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from lexicon.formats.patents.numbers import Filing
from lexicon.messages import Text, message

SectionKind = Literal["title", "abstract", "claims", "description"]


class Flaw(enum.Enum):
    EMPTY = enum.auto()
    UNTRANSLATED = enum.auto()
    REJECTED = enum.auto()
    NOT_TO_TRANSLATE = enum.auto()


class SegmentPair(NamedTuple):
    # Its place among the file's units, from 1. Skipped units count.
    row: int
    source: str
    target: str
    # The document that a table says it comes from.
    place: str = ""


class Unit(NamedTuple):
    """One segment in all its languages, by BCP 47 code."""

    texts: dict[str, str]
    place: str = ""
    # Why the file itself says that this is no translation to learn from.
    flaw: Flaw | None = None


@dataclass(frozen=True)
class Section:
    kind: SectionKind
    language: str
    # A claim is one paragraph. None is empty or holds a line break.
    paragraphs: list[str]
    # With the digits that markup raises or lowers read as plain ones, where it has any. Checksums are taken of this.
    flattened: list[str] | None = field(default=None, compare=False, repr=False)

    @property
    def text(self) -> str:
        return "\n".join(self.paragraphs)


@dataclass
class Patent:
    number: str
    date: datetime.date | None
    language: str
    # The language it was first filed in, or "" if it is a translation and does not say from what.
    original_language: str
    applicants: list[str] = field(default_factory=list)
    ipc: list[str] = field(default_factory=list)
    application: Filing | None = None
    pct: Filing | None = None
    priorities: list[Filing] = field(default_factory=list)
    # US provisional applications, which act as priorities though they are not listed as such.
    provisionals: list[Filing] = field(default_factory=list)
    # The applications that it was divided from, converted from or continues.
    parents: list[Filing] = field(default_factory=list)
    # Other publications of its family, where the file lists them.
    relatives: list[str] = field(default_factory=list)
    # What the file holds that was not read, each as a clause such as "has a machine translation, which is left out".
    notes: list[Text] = field(default_factory=list)
    sections: list[Section] = field(default_factory=list)
    # Counts by language as the office has them, with those that hold only a picture and without headings.
    claims: dict[str, int] = field(default_factory=dict)
    description_paragraphs: dict[str, int] = field(default_factory=dict)

    @property
    def has_text(self) -> bool:
        return any(section.kind != "title" for section in self.sections)

    @property
    def warnings(self) -> list[Text]:
        if not self.has_text:
            return [message("has bibliographic data only"), *self.notes]
        kinds = {section.kind for section in self.sections}
        lacks = {"claims": message("has no claims"), "description": message("has no description")}
        return [*(note for kind, note in lacks.items() if kind not in kinds), *self.notes]

    @property
    def own_keys(self) -> set[str]:
        """Its application and PCT numbers, in the form in which other members' `priority_keys` cite them."""
        return {filing.key for filing in (self.application, self.pct) if filing and filing.key}

    @property
    def priority_keys(self) -> set[str]:
        return {filing.key for filing in (*self.priorities, *self.provisionals, *self.parents) if filing.key}
