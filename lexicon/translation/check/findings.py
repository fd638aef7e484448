"""What a check reports."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from django.db import models

from lexicon.formats.records import SegmentPair

Span = tuple[int, int]

COLUMNS = ("row", "kind", "source", "expected", "found", "message", "source_text", "target_text", "document")
_CELL_CHARACTERS = 32_000


class Kind(models.TextChoices):
    """The gravest first."""

    UNTRANSLATED = "untranslated", "Untranslated"
    TRANSITION = "transition", "Open or closed"
    NUMBER = "number", "Number"
    UNIT = "unit", "Unit"
    BOUND = "bound", "Bound"
    DEPENDENCY = "dependency", "Claim dependency"
    SEQUENCE = "seq_id", "SEQ ID number"
    FORBIDDEN = "forbidden", "Forbidden term"
    SIGN_CHANGED = "sign_changed", "Sign changed"
    SIGN_LOST = "sign_lost", "Sign lost"
    MISSING = "missing", "Missing term"
    DEPRECATED = "deprecated", "Deprecated term"
    SIGN_ADDED = "sign_added", "Sign added"
    SIGN_INCONSISTENT = "sign_inconsistent", "Sign with two translations"
    INCONSISTENT = "inconsistent", "Translated two ways"
    POSSIBLE = "possible", "Possibly missing"


@dataclass(frozen=True, slots=True)
class Finding:
    pair: SegmentPair
    kind: Kind
    # The term as the lexicon has it, a name with its reference sign, or other words of the source.
    source: str
    expected: tuple[str, ...]
    found: str
    message: str
    source_spans: tuple[Span, ...] = ()
    target_spans: tuple[Span, ...] = ()
    # The slug of its lexicon and the id of the entry, where an entry is the reason.
    entry: tuple[str, int] | None = None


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
    warnings: list[str] = field(default_factory=list)
    # The findings that a stored dismissal holds back, each with its id.
    dismissed: list[tuple[Finding, int]] = field(default_factory=list)
    skipped: list[Kind] = field(default_factory=list)

    @property
    def counts(self) -> dict[Kind, int]:
        found = Counter(finding.kind for finding in self.findings)
        return {kind: found[kind] for kind in Kind if found[kind]}

    def rows(self) -> Iterator[tuple[int | str, ...]]:
        """The findings under COLUMNS."""
        for one in self.findings:
            texts = one.pair.source[:_CELL_CHARACTERS], one.pair.target[:_CELL_CHARACTERS], one.pair.place
            yield one.pair.row, one.kind.value, one.source, " | ".join(one.expected), one.found, one.message, *texts
