"""What an import would do, entry by entry."""

from collections import Counter
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db import models
from django.utils.translation import gettext_lazy, pgettext_lazy

from lexicon.formats.glossaries import LABELS
from lexicon.formats.glossaries.records import Layout, Split
from lexicon.messages import Text, message
from lexicon.termbase.entries.entry import Entry, EntryTerm
from lexicon.termbase.labels import ATTRIBUTES, word


class Status(models.TextChoices):
    NEW = "new", pgettext_lazy("import", "New")
    CHANGED = "changed", pgettext_lazy("import", "Changed")
    SAME = "same", pgettext_lazy("import", "Same")
    CONFLICTING = "conflicting", pgettext_lazy("import", "Conflicting")
    UNREADABLE = "unreadable", pgettext_lazy("import", "Unreadable")


class OnConflict(models.TextChoices):
    SKIP = "skip", gettext_lazy("Leave them out")
    MERGE = "merge", gettext_lazy("Add their terms to the lexicon's entries")
    SEPARATE = "separate", gettext_lazy("Add them as entries of their own")
    REPLACE = "replace", gettext_lazy("Let the file win")


class Removal(NamedTuple):
    # One of ATTRIBUTES, or with `is_column` the header of a kept column.
    what: str
    text: str
    language: str = ""
    is_column: bool = False

    @property
    def label(self) -> Text:
        return self.what if self.is_column else ATTRIBUTES[self.what]

    @property
    def description(self) -> Text:
        if self.what == "context":  # This goes to the API and to reports, and the sentence may be unpublished.
            return message("a context in %(language)s", language=self.language)
        return message("the %(attribute)s “%(text)s”", attribute=self.label, text=self.text[:60])

    def __str__(self) -> str:
        return str(self.description)


@dataclass(slots=True)
class Item:
    place: Text
    incoming: Entry | None
    status: str = Status.NEW
    existing: Entry | None = None
    reason: Text = ""
    # What is to be written, if anything.
    result: Entry | None = None
    # It is from an export that has no ids.
    is_exported: bool = False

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


def other_usage(ours: EntryTerm, theirs: EntryTerm) -> Text:
    here, there = (word(term.usage or "allowed") for term in (ours, theirs))
    return message("“%(term)s” is %(here)s here, %(there)s in the file", term=ours.text, here=here, there=there)


def _cleared(old: Entry | EntryTerm, new: Entry | EntryTerm, *names: str) -> list[Removal]:
    found = [Removal(n, getattr(old, n)) for n in names if getattr(old, n) and not getattr(new, n)]
    cells = old.extras.get("table", {}).items()
    return found + [
        Removal(name, str(cell), is_column=True) for name, cell in cells if name not in new.extras.get("table", {})
    ]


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
    warnings: list[Text]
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
    def read_as(self) -> Text:
        label = LABELS[self.format]
        return (
            message("%(format)s, encoding %(encoding)s", format=label, encoding=self.encoding)
            if self.encoding
            else label
        )

    def summary(self) -> dict[str, Any]:
        about = {"format": self.format, "encoding": self.encoding, "empty_terms": self.empty_terms}
        return about | self.counts
