"""One row of a table, as terms and what is said about them."""

from collections.abc import Container, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from extraction.languages import language_from_name, same_language
from lexicon.errors import UserError
from lexicon.formats.glossaries.records import Citation, GlossaryTerm, Split, joined
from lexicon.formats.glossaries.sheets import cells as typed
from lexicon.formats.glossaries.sheets.columns import (
    ENTRY_KEEP,
    ENTRY_KINDS,
    GROUP,
    IGNORE,
    KEEP,
    LANGUAGE_KINDS,
    STAMP,
    USAGES,
    Column,
)
from lexicon.formats.glossaries.vocabulary import plain, state_named, unknown_status, usage_label, usage_named
from lexicon.messages import Text, message

_OF_ENTRY = (*ENTRY_KINDS, ENTRY_KEEP, GROUP)
# What is said of a cell's synonyms holds for each. The rest, such as a note, goes to the first.
_OF_EVERY_SYNONYM = ("usage", "state", "part_of_speech")


class BadRow(UserError):
    pass


class Reading(NamedTuple):
    """How a sheet's rows are to be read, beside what its columns say."""

    source: str = ""
    split_synonyms: bool = True
    # What the sheet's name says of rows that do not say it themselves.
    usage: str = ""
    field: str = ""


@dataclass(slots=True)
class ParsedRow:
    place: Text
    terms: list[GlossaryTerm] = field(default_factory=list)
    # The cells about the entry, under their kind, or under their header if they are only kept.
    about: list[tuple[str, str, str]] = field(default_factory=list)
    splits: list[Split] = field(default_factory=list)
    warnings: list[Text] = field(default_factory=list)

    def value(self, kind: str) -> str:
        return next((cell for its_kind, _, cell in self.about if its_kind == kind), "")


class RowParser:
    def __init__(self, columns: Sequence[Column], reading: Reading) -> None:
        self._columns, self._reading = columns, reading
        self.term_columns = [n for n, column in enumerate(columns) if column.kind == "term"]
        self.term_columns.sort(
            key=lambda n: not (reading.source and same_language(columns[n].language, reading.source))
        )
        source = columns[self.term_columns[0]].language
        self._translations = [n for n in self.term_columns[1:] if not source or columns[n].language != source]
        stated = (next((n for n, c in enumerate(columns) if c.kind == kind), None) for kind in LANGUAGE_KINDS)
        self._language_columns = dict(zip(self.term_columns, stated, strict=False))
        skipped = (*LANGUAGE_KINDS, STAMP, "term", IGNORE)
        self._others = [(n, column) for n, column in enumerate(columns) if column.kind not in skipped]

    def parse(self, cells: list[str], place: Text, verbatim: Container[str] = ()) -> ParsedRow:
        """The cells in `verbatim` were written by us, so each is one term whatever it looks like."""
        row = ParsedRow(place)
        texts = [cells[n] for n in self.term_columns]
        terms = {
            n: found
            for n in self.term_columns
            if cells[n] and (found := self._terms(row, cells[n], self._language(n, cells), texts, verbatim))
        }
        # A rule such as ----- is no term.
        if not terms or not (verbatim or any(map(str.isalnum, "".join(cells)))):
            return row
        for n, column in self._others:
            if not (cell := cells[n]):
                continue
            if typed.is_error(cell) and cell not in verbatim:
                raise BadRow(message("“%(text)s” is the error of a formula", text=cell))
            if column.kind in _OF_ENTRY:
                row.about.append((column.kind, column.header, cell))
            elif column.kind in USAGES and (is_set := typed.yes_or_no(cell)) is not None:
                if is_set:
                    self._describe(row, terms, column, "usage", column.kind)
            elif column.kind in USAGES:
                if not any(map(str.isalnum, cell)):
                    raise BadRow(
                        message(
                            "“%(text)s” under “%(header)s” is neither yes nor no", text=cell[:40], header=column.header
                        )
                    )
                language = column.language or self._language(self.term_columns[-1], cells)
                terms[n] = self._terms(row, cell, language, texts, verbatim)
                _set_each(terms[n], "usage", column.kind)
            elif column.kind == "status":
                kind, value = _status(cell)
                # memoQ's Term_Info is mostly about matching.
                if kind == KEEP and "terminfo" not in plain(column.header) and cell not in verbatim:
                    row.warnings.append(unknown_status(cell))
                self._describe(row, terms, column, kind, value)
            else:
                self._describe(row, terms, column, column.kind, cell)
        if self._reading.usage:
            for term in (term for n in self._owners(terms, Column("usage"), "usage") for term in terms[n]):
                term.usage = term.usage or self._reading.usage
        if self._reading.field and not row.value("field"):
            row.about.append(("field", "", self._reading.field))
        row.terms = [term for found in terms.values() for term in found]
        if self.term_columns[0] not in terms and all(term.usage == "forbidden" for term in row.terms):
            row.warnings += (
                []
                if row.value(GROUP)
                else [message("%(place)s has no source term, so it is forbidden everywhere", place=place)]
            )
        return row

    def _language(self, index: int, cells: list[str]) -> str:
        if (stated := self._language_columns.get(index)) is None:
            return self._columns[index].language
        if language := language_from_name(cells[stated]):
            return language
        raise BadRow(message("“%(text)s” is not a language", text=cells[stated][:40]))

    def _terms(
        self, row: ParsedRow, cell: str, language: str, texts: list[str], verbatim: Container[str]
    ) -> list[GlossaryTerm]:
        parts = [cell]
        if not typed.is_plain(cell) and cell not in verbatim:
            parts = [cell := typed.tidied(cell)]
            if typed.is_error(cell):
                raise BadRow(message("“%(text)s” is the error of a formula", text=cell))
            if typed.is_ditto(cell):
                raise BadRow(message("“%(text)s” is no term: write the term out", text=cell))
            if typed.stands_for_nothing(cell):
                row.warnings.append(
                    message(
                        "%(place)s has “%(text)s” for its term in %(language)s, which was taken for none",
                        place=row.place,
                        text=cell,
                        language=language,
                    )
                )
                return []
            parts = typed.synonyms(cell, texts) if self._reading.split_synonyms else parts
            if len(parts) > 1:
                row.splits.append(Split(row.place, cell, language, parts))
        return [GlossaryTerm(language, part, place=row.place) for part in parts]

    def _describe(
        self, row: ParsedRow, terms: dict[int, list[GlossaryTerm]], column: Column, kind: str, cell: str
    ) -> None:
        owners = [terms[n] for n in self._owners(terms, column, kind)]
        if kind == KEEP:
            kept = (owners or [found for found in terms.values() if found])[-1][0].extras.setdefault("table", {})
            kept[column.header] = joined(kept.get(column.header, ""), cell)
        elif not owners or (kind == "context_source" and not owners[0][0].contexts):
            row.warnings.append(
                message(
                    "%(place)s has nothing for “%(text)s” under “%(header)s” to describe",
                    place=row.place,
                    text=cell[:40],
                    header=column.header,
                )
            )
        else:
            for found in owners:
                _set_each(found, kind, cell)

    def _owners(self, terms: dict[int, list[GlossaryTerm]], column: Column, kind: str) -> list[int]:
        everyone = [n for n, found in terms.items() if found]
        if column.owner is not None:
            return [column.owner] if column.owner in everyone else []
        if column.language:
            exact = [n for n in everyone if terms[n][0].language == column.language]
            return (exact or [n for n in everyone if same_language(terms[n][0].language, column.language)])[:1]
        if kind in ("state", "part_of_speech"):
            return everyone
        if kind in ("context", "context_source"):
            return everyone[:1]
        translations = [n for n in self._translations if n in terms] or [n for n in self.term_columns if n in terms]
        return translations[:1] if kind in ("note", KEEP) else translations


def _status(cell: str) -> tuple[str, str]:
    """A status is a usage or a state, by its value."""
    # memoQ lists several things in one cell: CasePermissive;HalfPrefix;NonTerm
    if usage := next(filter(None, map(usage_named, cell.split(";"))), "") if "|" not in cell else "":
        return "usage", usage
    parts = [part for part in cell.split("|") if part.strip()]
    if any(usage_named(part) or _state(part) for part in parts):
        return "status", cell
    return KEEP, cell


def _state(cell: str) -> str:
    # Phrase calls a term New until it is approved.
    return "proposed" if plain(cell) == "new" else state_named(cell)


def _set_each(terms: list[GlossaryTerm], kind: str, cell: str) -> None:
    """Glossary Converter gives a value for each synonym, between pipes."""
    if len(terms) == 1:
        values = [cell]
    elif len(values := cell.split("|")) == len(terms):
        values = [value.strip() for value in values]
    elif kind == "usage" and usage_named(cell) == "preferred":
        values = [cell, *["admitted"] * len(terms)]
    else:
        values = [cell] * (len(terms) if kind in (*_OF_EVERY_SYNONYM, "status") else 1)
    for term, value in zip(terms, values, strict=False):
        if value:
            _set(term, ("usage" if usage_named(value) else "state") if kind == "status" else kind, value)


def _set(term: GlossaryTerm, kind: str, cell: str) -> None:
    if kind == "usage":
        usage = usage_named(cell)
        if not usage and cell != "-":
            raise BadRow(
                message("“%(text)s” is not a usage: write preferred, admitted, deprecated or forbidden", text=cell[:40])
            )
        if term.usage and usage and term.usage != usage:
            raise BadRow(
                message(
                    "“%(term)s” is both %(one)s and %(other)s",
                    term=term.text[:40],
                    one=usage_label(term.usage),
                    other=usage_label(usage),
                )
            )
        term.usage = usage or term.usage
    elif kind == "state":
        if not _state(cell):
            raise BadRow(message("“%(text)s” is not a state: write approved or proposed", text=cell[:40]))
        term.proposed = _state(cell) == "proposed"
    elif kind == "context":
        term.contexts += (Citation(cell),)
    elif kind == "context_source":
        term.contexts = (*term.contexts[:-1], *(last._replace(document=cell) for last in term.contexts[-1:]))
    else:
        setattr(term, kind, joined(getattr(term, kind), cell))
