"""What a check reports."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from django.db import models
from django.utils.translation import pgettext_lazy

from lexicon.formats.records import SegmentPair
from lexicon.messages import Message, Text, english, message

Span = tuple[int, int]

COLUMNS = ("row", "kind", "source", "expected", "found", "message", "source_text", "target_text", "document")
_CELL_CHARACTERS = 32_000


class Kind(models.TextChoices):
    """The gravest first."""

    UNTRANSLATED = "untranslated", pgettext_lazy("finding", "Untranslated")
    TRANSITION = "transition", pgettext_lazy("finding", "Open or closed")
    NUMBER = "number", pgettext_lazy("finding", "Number")
    UNIT = "unit", pgettext_lazy("finding", "Unit")
    BOUND = "bound", pgettext_lazy("finding", "Bound")
    DEPENDENCY = "dependency", pgettext_lazy("finding", "Claim dependency")
    SEQUENCE = "seq_id", pgettext_lazy("finding", "SEQ ID number")
    FORBIDDEN = "forbidden", pgettext_lazy("finding", "Forbidden term")
    SIGN_CHANGED = "sign_changed", pgettext_lazy("finding", "Sign changed")
    SIGN_LOST = "sign_lost", pgettext_lazy("finding", "Sign lost")
    MISSING = "missing", pgettext_lazy("finding", "Missing term")
    DEPRECATED = "deprecated", pgettext_lazy("finding", "Deprecated term")
    SIGN_ADDED = "sign_added", pgettext_lazy("finding", "Sign added")
    SIGN_INCONSISTENT = "sign_inconsistent", pgettext_lazy("finding", "Sign with two translations")
    INCONSISTENT = "inconsistent", pgettext_lazy("finding", "Translated two ways")
    POSSIBLE = "possible", pgettext_lazy("finding", "Possibly missing")


@dataclass(frozen=True, slots=True)
class Finding:
    pair: SegmentPair
    kind: Kind
    # The term as the lexicon has it, a name with its reference sign, or other words of the source.
    source: str
    expected: tuple[str, ...]
    found: str
    message: Message
    source_spans: tuple[Span, ...] = ()
    target_spans: tuple[Span, ...] = ()
    # The slug of its lexicon and the id of the entry, where an entry is the reason.
    entry: tuple[str, int] | None = None


def alternatives(names: Sequence[str]) -> Text:
    """a or b or c, with no commas, since a term may hold one."""
    if not (half := len(names) // 2):
        return names[0]
    return message("%(first)s or %(second)s", first=alternatives(names[:half]), second=alternatives(names[half:]))


def other_row(here: SegmentPair, rows: Sequence[int]) -> int | None:
    """Where a finding at `here` sends its reader: the first of the distinct rows that is not its own."""
    return next((row for row in rows if row != here.row), None)


@dataclass
class Report:
    findings: list[Finding]
    segments: int
    # The source terms that the lexicon has, and how often they occur in all.
    terms: int
    occurrences: int
    warnings: list[Text] = field(default_factory=list)
    # The findings that a stored dismissal holds back, each with its id.
    dismissed: list[tuple[Finding, int]] = field(default_factory=list)
    skipped: list[Kind] = field(default_factory=list)

    @property
    def counts(self) -> dict[Kind, int]:
        found = Counter(finding.kind for finding in self.findings)
        return {kind: found[kind] for kind in Kind if found[kind]}

    def rows(self) -> Iterator[tuple[int | str, ...]]:
        """The findings under COLUMNS, in English whoever asks."""
        for one in self.findings:
            texts = one.pair.source[:_CELL_CHARACTERS], one.pair.target[:_CELL_CHARACTERS], one.pair.place
            wordings = one.source, " | ".join(one.expected), one.found
            yield one.pair.row, one.kind.value, *wordings, english(one.message), *texts
