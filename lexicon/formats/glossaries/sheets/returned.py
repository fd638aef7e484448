"""The rows of an exported entry as they came back, lined up with the rows that were sent."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from itertools import chain
from typing import NamedTuple

from lexicon.formats.glossaries.records import GlossaryEntry, GlossaryTerm, Problem, Split
from lexicon.formats.glossaries.sheets.columns import ENTRY_KEEP, GROUP, IGNORE, KEEP, Column
from lexicon.formats.glossaries.sheets.grouping import Groups, assemble
from lexicon.formats.glossaries.sheets.rows import BadRow, ParsedRow, Reading, RowParser
from lexicon.formats.glossaries.sheets.writing import checksum, rows_under
from lexicon.formats.tables.reading import Row, place_of
from lexicon.messages import Text

# Lining rows up compares each with each. Past this many edited rows of one entry, they are taken in order.
_MOST_COMPARED = 50


class Edits(NamedTuple):
    """Each entry is as the same columns show it."""

    sent: GlossaryEntry
    # What was sent, less the rows that were deleted.
    kept: GlossaryEntry
    returned: GlossaryEntry
    # Rows that have the entry's id but another concept's terms.
    others: list[GlossaryEntry]
    # Whether the checksum shows that `sent` is what left. None if the sheet has no checksum.
    is_exact: bool | None
    problems: list[Problem]
    splits: list[Split]
    warnings: list[Text]


@dataclass(slots=True)
class ReturnedRows:
    stamp: str
    # Of the rows as they were sent. Sheets of release 0.1.0 have none.
    checksum: str
    is_unedited: bool
    sheet: str
    header: list[str]
    columns: list[Column]
    reading: Reading
    rows: list[Row]

    @property
    def place(self) -> Text:
        return place_of(self.sheet, self.rows[0][0])

    @property
    def terms(self) -> GlossaryEntry:
        """The terms alone."""
        languages = [(n, column.language) for n, column in enumerate(self.columns) if column.kind == "term"]
        found = {(language, cells[n]): None for n, language in languages for _, cells in self.rows if cells[n]}
        return GlossaryEntry([GlossaryTerm(*spelling) for spelling in found])

    def edits(self, versions: Sequence[GlossaryEntry]) -> Edits:
        """`versions` are the ways in which an export may have shown the entry, the likeliest first."""
        columns = self._columns_for(versions[0])
        parser = RowParser(columns, self.reading)
        sent, is_exact = self._sent(versions, columns)
        verbatim = {cell for cells in sent for cell in cells}
        problems: list[Problem] = []

        def parsed(rows: Iterable[Row]) -> list[ParsedRow]:
            found = []
            for number, cells in rows:
                try:
                    found.append(parser.parse(cells, place_of(self.sheet, number), verbatim))
                except BadRow as error:
                    problems.append(Problem(place_of(self.sheet, number), error.text))
            return found

        def entry(rows: list[ParsedRow]) -> GlossaryEntry:
            return assemble(filled, problems) if (filled := [row for row in rows if row.terms]) else GlossaryEntry()

        terms = parser.term_columns
        partners = _partners(sent, [cells for _, cells in self.rows], terms)
        known = [{*(cells[n] for cells in sent), *(self.rows[at][1][n] for at in partners)} for n in terms]
        foreign = {at for at, row in enumerate(self.rows) if at not in partners and _is_other(row[1], terms, known)}
        ours, theirs = (
            parsed(row for at, row in enumerate(self.rows) if (at in foreign) == side) for side in (False, True)
        )
        groups = Groups()
        for row in theirs:
            if row.terms:
                groups.add(row)
        before = parsed((self.rows[0][0], cells) for cells in sent)
        kept = [before[at] for at in sorted(partners.values())] if len(before) == len(sent) else before
        return Edits(
            entry(before),
            entry(kept),
            entry(ours),
            [entry(rows) for _, rows in groups.entries],
            is_exact,
            problems,
            [split for row in ours + theirs for split in row.splits],
            [warning for row in ours + theirs for warning in row.warnings],
        )

    def _columns_for(self, entry: GlossaryEntry) -> list[Column]:
        """A column that the entry only keeps stays that, whatever its header would mean in another file."""
        kinds = {header: KEEP for term in entry.terms for header in term.extras.get("table", ())}
        kinds |= dict.fromkeys(entry.extras.get("table", ()), ENTRY_KEEP)
        return [
            Column(kinds[header], header=header)
            if header in kinds
            and column.kind not in (IGNORE, kinds[header])
            and (column.kind, kinds[header]) != (GROUP, ENTRY_KEEP)
            else column
            for header, column in zip(self.header, self.columns, strict=True)
        ]

    def _sent(self, versions: Sequence[GlossaryEntry], columns: list[Column]) -> tuple[list[list[str]], bool | None]:
        candidates = self._candidates(versions, columns)
        likeliest = next(candidates)
        if not self.checksum:
            return likeliest, None
        exact = next(
            (rows for rows in chain([likeliest], candidates) if checksum(self.header, rows) == self.checksum), None
        )
        return (likeliest, False) if exact is None else (exact, True)

    def _candidates(self, versions: Sequence[GlossaryEntry], columns: list[Column]) -> Iterator[list[list[str]]]:
        languages = list(dict.fromkeys(column.language for column in columns if column.kind == "term"))
        # The client may have added the column of a language that was not exported.
        for added in ["", *languages[1:][::-1]]:
            shown = [code for code in languages if code != added]
            for version in versions:
                entry = replace(version, terms=[term for term in version.terms if term.language in shown])
                yield rows_under(entry, columns, shown)


def _partners(sent: list[list[str]], returned: list[list[str]], terms: list[int]) -> dict[int, int]:
    """For each returned row that was sent, edited or not, the index of the sent row."""
    partners: dict[int, int] = {}
    free: dict[tuple[str, ...], list[int]] = {}
    for at, cells in reversed(list(enumerate(sent))):
        free.setdefault(tuple(cells[n] for n in terms), []).append(at)
    for at, cells in enumerate(returned):
        same_terms = free.get(tuple(cells[n] for n in terms), [])
        if len(same_terms) == 1 and _likeness(sent[same_terms[0]], cells, terms):
            partners[at] = same_terms.pop()
    left = sorted(at for found in free.values() for at in found)
    edited = [at for at in range(len(returned)) if at not in partners]
    if len(left) * len(edited) > _MOST_COMPARED**2:
        return partners | dict(zip(edited, left, strict=False))
    scored = sorted((-_likeness(sent[old], returned[new], terms), new, old) for old in left for new in edited)
    taken = set()
    for score, new, old in scored:
        if score and new not in partners and old not in taken:
            partners[new] = old
            taken.add(old)
    return partners


def _likeness(old: list[str], new: list[str], terms: list[int]) -> float:
    """0 if every term was typed over with another, which is no correction. A lone term has nothing else to go by."""
    pairs = [(old[n], new[n]) for n in terms if old[n] and new[n]]
    ratios = [SequenceMatcher(None, a, b).ratio() for a, b in pairs]
    is_lone = len(pairs) == 1 == sum(bool(old[n] or new[n]) for n in terms)
    if not (is_lone or 1 in ratios or (ratios and min(ratios) >= 0.5)):
        return 0
    return 1 + sum(ratios) + sum(bool(a) and a == b for a, b in zip(old, new, strict=True)) / len(old)


def _is_other(cells: list[str], terms: list[int], known: list[set[str]]) -> bool:
    """An added row with a new source term is a synonym only if its translations are the entry's."""
    source, *translations = [(cells[n], cells[n] in texts) for n, texts in zip(terms, known, strict=True)]
    filled = [is_known for text, is_known in translations if text]
    return bool(source[0]) and not source[1] and not (filled and all(filled))
