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

    FORBIDDEN = "forbidden", "Forbidden term"
    SIGN_CHANGED = "sign_changed", "Sign changed"
    SIGN_LOST = "sign_lost", "Sign lost"
    MISSING = "missing", "Missing term"
    DEPRECATED = "deprecated", "Deprecated term"
    SIGN_INCONSISTENT = "sign_inconsistent", "Sign with two translations"
    INCONSISTENT = "inconsistent", "Translated two ways"
    POSSIBLE = "possible", "Possibly missing"


@dataclass(frozen=True, slots=True)
class Finding:
    pair: SegmentPair
    kind: Kind
    # The term as the lexicon has it, or a name with its reference sign.
    source: str
    expected: tuple[str, ...]
    found: str
    message: str
    source_spans: tuple[Span, ...] = ()
    target_spans: tuple[Span, ...] = ()
    # The slug of its lexicon and the id of the entry, where an entry is the reason.
    entry: tuple[str, int] | None = None


def other_place(here: SegmentPair, pairs: Sequence[SegmentPair]) -> str:
    """Where a finding at `here` sends its reader: the first of the pairs that is another row, if there is one."""
    row = next((pair.row for pair in pairs if pair.row != here.row), None)
    return "elsewhere in this row" if row is None else f"in row {row}"


@dataclass
class Report:
    findings: list[Finding]
    segments: int
    # The source terms that the lexicon has, and how often they occur in all.
    terms: int
    occurrences: int
    warnings: list[str] = field(default_factory=list)

    @property
    def counts(self) -> dict[Kind, int]:
        found = Counter(finding.kind for finding in self.findings)
        return {kind: found[kind] for kind in Kind if found[kind]}

    def rows(self) -> Iterator[tuple[int | str, ...]]:
        """The findings under COLUMNS."""
        for one in self.findings:
            texts = one.pair.source[:_CELL_CHARACTERS], one.pair.target[:_CELL_CHARACTERS], one.pair.place
            yield one.pair.row, one.kind.value, one.source, " | ".join(one.expected), one.found, one.message, *texts
