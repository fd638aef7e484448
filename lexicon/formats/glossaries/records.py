"""A glossary as a file holds it, whatever its format."""

import dataclasses
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from lexicon.formats.files.inputs import UnreadableFile
from lexicon.messages import Text, grouped, message

if TYPE_CHECKING:
    from lexicon.formats.glossaries.sheets.returned import ReturnedRows

DISCOURAGED = ("deprecated", "forbidden")
MOST_ENTRIES = 1_000_000
CREATOR = "Exported by Termloom"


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
    place: Text = dataclasses.field(default="", compare=False)


@dataclass(slots=True)
class GlossaryEntry:
    terms: list[GlossaryTerm] = dataclasses.field(default_factory=list)
    field: str = ""
    definition: str = ""
    note: str = ""
    extras: dict[str, Any] = dataclasses.field(default_factory=dict)
    # What a spreadsheet carries so that its corrections find their way back.
    stamp: str = dataclasses.field(default="", compare=False)
    place: Text = dataclasses.field(default="", compare=False)
    sheet: str = dataclasses.field(default="", compare=False)
    # Its rows are as some lexicon exported them.
    is_unedited: bool = dataclasses.field(default=False, compare=False)
    # Its file has no ids, but says that some lexicon exported it.
    is_exported: bool = dataclasses.field(default=False, compare=False)

    @property
    def title(self) -> str:
        return " · ".join(term.text for term in self.terms[:3])

    def by_language(self) -> dict[str, list[GlossaryTerm]]:
        terms: dict[str, list[GlossaryTerm]] = {}
        for term in self.terms:
            terms.setdefault(term.language, []).append(term)
        return terms


class Problem(NamedTuple):
    place: Text
    cause: Text


class Split(NamedTuple):
    """A cell that was read as several terms."""

    place: Text
    cell: str
    language: str
    terms: list[str]


@dataclass(frozen=True)
class ReadingOptions:
    """What a file may leave unsaid. All but the languages concern tables alone."""

    source: str = ""
    target: str = ""
    # A name for each column, in place of its header. An empty one leaves the header to speak.
    columns: tuple[str, ...] = ()
    # 0 if there is no header, None to look for it.
    header_row: int | None = None
    # Only these, even if they are hidden.
    sheets: tuple[str, ...] = ()
    split_synonyms: bool = True
    # A sheet's name is the subject field of the rows that give none.
    sheet_fields: bool = False
    # Refuse a file whose terms cannot be of their language. This concerns every format.
    check_languages: bool = True


@dataclass
class Layout:
    """How the columns of a table were understood."""

    header: list[str]
    names: list[str]
    sample: list[list[str]]
    sheet: str = ""


class NotUnderstood(UnreadableFile):
    """The file was read, but makes no sense so. Its layout and its sheets let someone say how to read it."""

    def __init__(self, name: str, cause: Text, layout: Layout | None = None, sheets: Sequence[str] = ()) -> None:
        super().__init__(name, cause)
        self.layout, self.sheets = layout, sheets


class NoEntries(UnreadableFile):
    """It is whole, but empty."""


@dataclass
class Glossary:
    format: str
    encoding: str = ""
    entries: list[GlossaryEntry] = dataclasses.field(default_factory=list)
    problems: list[Problem] = dataclasses.field(default_factory=list)
    empty_terms: int = 0
    # What was passed over, or was read although it is irregular, and how often.
    warnings: Counter[Text] = dataclasses.field(default_factory=Counter)
    # One for each table that was read.
    layouts: list[Layout] = dataclasses.field(default_factory=list)
    # The names of all sheets, and those of them that could be subject fields.
    sheets: list[str] = dataclasses.field(default_factory=list)
    sheet_fields: list[str] = dataclasses.field(default_factory=list)
    splits: list[Split] = dataclasses.field(default_factory=list)
    # The rows with ids of the lexicon that is importing. They are not among the entries.
    returned: list["ReturnedRows"] = dataclasses.field(default_factory=list)


def at_place(place: Text, remark: Text) -> Text:
    return message("%(place)s: %(remark)s", place=place, remark=remark)


def too_many_entries() -> Text:
    return message("it has more than the limit of %(limit)s entries or rows", limit=grouped(MOST_ENTRIES))


def joined(first: str, second: str) -> str:
    """Two texts for one place, neither lost."""
    return first if not second or f"\n{second}\n" in f"\n{first}\n" else f"{first}\n{second}".lstrip("\n")
