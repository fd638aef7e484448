"""What an import would do, entry by entry."""

from collections import Counter
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db import models

from lexicon.formats.glossaries import LABELS
from lexicon.formats.glossaries.records import Layout, Split
from lexicon.termbase.entries.entry import Entry, EntryTerm


class Status(models.TextChoices):
    NEW = "new"
    CHANGED = "changed"
    SAME = "same"
    CONFLICTING = "conflicting"
    UNREADABLE = "unreadable"


class OnConflict(models.TextChoices):
    SKIP = "skip", "Leave them out"
    MERGE = "merge", "Add their terms to the lexicon's entries"
    SEPARATE = "separate", "Add them as entries of their own"
    REPLACE = "replace", "Let the file win"


class Removal(NamedTuple):
    # Such as term, definition or context, or the header of a kept column.
    what: str
    text: str
    language: str = ""

    def __str__(self) -> str:
        if self.what == "context":  # This goes to the API and to reports, and the sentence may be unpublished.
            return f"a context in {self.language}"
        return f"the {self.what} “{self.text[:60]}”"


@dataclass(slots=True)
class Item:
    place: str
    incoming: Entry | None
    status: str = Status.NEW
    existing: Entry | None = None
    reason: str = ""
    # What is to be written, if anything.
    result: Entry | None = None

    @property
    def removals(self) -> list[Removal]:
        """What the lexicon's entry would lose. A term that is spelt anew is among them."""
        old, new = self.existing, self.result
        if not (old and new and new.id == old.id):
            return []
        staying = {term.spelling: term for term in new.terms}
        found = _cleared(old, new, "field", "definition", "note")
        for term in old.terms:
            if after := staying.get(term.spelling):
                found += _cleared(term, after, "usage", "note", "part_of_speech")
                found += [Removal("context", c.text, term.language) for c in term.contexts if c not in after.contexts]
            else:
                found.append(Removal("term", term.text, term.language))
        return found


def _cleared(old: Entry | EntryTerm, new: Entry | EntryTerm, *names: str) -> list[Removal]:
    labels = {"field": "subject field", "part_of_speech": "part of speech"}
    found = [Removal(labels.get(n, n), getattr(old, n)) for n in names if getattr(old, n) and not getattr(new, n)]
    cells = old.extras.get("table", {}).items()
    return found + [Removal(name, str(cell)) for name, cell in cells if name not in new.extras.get("table", {})]


@dataclass
class ImportPlan:
    name: str
    format: str
    encoding: str
    layouts: list[Layout]
    sheets: list[str]
    # The sheets' names that could be subject fields.
    sheet_fields: list[str]
    splits: list[Split]
    empty_terms: int
    warnings: list[str]
    items: list[Item]
    writes: list[Entry]
    # The last changeset of the lexicon that the file was compared with.
    as_of: int

    @property
    def counts(self) -> dict[str, int]:
        found = Counter(item.status for item in self.items)
        return {status: found[status] for status in Status.values}

    @property
    def languages(self) -> dict[str, int]:
        """How many terms the file has in each."""
        return dict(Counter(term.language for item in self.items if item.incoming for term in item.incoming.terms))

    @property
    def removing(self) -> list[Item]:
        return [item for item in self.items if item.removals]

    @property
    def read_as(self) -> str:
        return LABELS[self.format] + (f", encoding {self.encoding}" if self.encoding else "")

    def summary(self) -> dict[str, Any]:
        about = {"format": self.format, "encoding": self.encoding, "empty_terms": self.empty_terms}
        return about | self.counts
