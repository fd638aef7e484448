"""Parallel text in Word's tables: a firm's own two columns, or the review layouts of Trados and memoQ."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import permutations, zip_longest

from extraction.languages import base_language
from lexicon.formats.documents.docx import Rows, WordDocument
from lexicon.formats.files.inputs import Input
from lexicon.formats.files.language_check import likely_language, refuse_other_language
from lexicon.formats.parallel.columns import column_languages, is_parallel_header
from lexicon.formats.patents.prose import join_lines
from lexicon.formats.records import Flaw, Unit
from lexicon.messages import Text, grouped, listed, message

_ROWS_ABOVE_HEADER = 5
_ROLES = ("source", "target")
_STATUS_COLUMN = re.compile(r"(?:segment )?status|(?:分節の)?ステータス|状态", re.IGNORECASE)
_REJECTED = re.compile(r"rejected|abgelehnt|却下|拒绝", re.IGNORECASE)
_UNTRANSLATED = re.compile(r"not (?:translated|started)|nicht übersetzt|未翻[訳译]", re.IGNORECASE)


@dataclass
class _Table:
    number: int
    # Of each column: a language, `source`, `target` or "".
    codes: tuple[str, ...]
    header: list[str]
    rows: Rows
    rows_above: int = 0

    def text(self, column: int) -> str:
        return "\n".join(row[column] for row in self.rows)


def is_bilingual(file: Input) -> bool:
    """Whether most of the document is such tables. A specification may well have a small one, of its terms."""
    document = WordDocument(file)
    inside = sum(len(cell) for table in _parallel_tables(document) for row in table.rows for cell in row)
    return inside > 0 and inside * 2 > sum(map(len, document.paragraphs))


def read_word_units(file: Input, source: str, target: str, notes: list[Text]) -> Iterator[Unit]:
    document = WordDocument(file)
    tables = _parallel_tables(document)
    if not tables:
        file.refuse(
            message("it is a Word document with no table in two languages; give it together with its translation")
        )
    notes += document.notes + _left_out(document, tables)
    for table in tables:
        codes = _with_roles_resolved(file, table, source, target)
        status = next((index for index, cell in enumerate(table.header) if _STATUS_COLUMN.fullmatch(cell)), None)
        for row in table.rows:
            texts: dict[str, str] = {}
            for code, cell in zip(codes, row, strict=True):
                if code and code not in texts:
                    texts[code] = join_lines(cell.split("\n"))
            yield Unit(texts, flaw=None if status is None else _flaw(row[status], texts))


def _flaw(status: str, texts: dict[str, str]) -> Flaw | None:
    if _REJECTED.search(status):
        return Flaw.REJECTED
    # A row that was filled in Word keeps the status that it was exported with.
    return Flaw.UNTRANSLATED if _UNTRANSLATED.search(status) and len(set(texts.values())) == 1 else None


def _parallel_tables(document: WordDocument) -> list[_Table]:
    tables: list[_Table] = []
    for number, all_rows in enumerate(document.tables, 1):
        rows = [row for row in all_rows if any(row)]
        top = next((index for index, row in enumerate(rows[:_ROWS_ABOVE_HEADER]) if is_parallel_header(row)), None)
        if top is not None:
            body = [row for row in rows[top + 1 :] if row != rows[top]]
            tables.append(_Table(number, column_languages(rows[top], *_ROLES), rows[top], body, top))
        elif rows and (codes := _evident_codes(rows)):
            # A table that was cut at a page break has no header of its own, but the columns of the one before.
            last = tables[-1] if tables and [*map(bool, tables[-1].codes)] == [*map(bool, codes)] else None
            is_continued = last and all(
                old in _ROLES or new in _ROLES or base_language(old) == new
                for old, new in zip(last.codes, codes, strict=True)
            )
            tables.append(_Table(number, last.codes if last and is_continued else codes, [], rows))
    return tables


def _evident_codes(rows: Rows) -> tuple[str, ...] | None:
    """With no header, two columns of text have to be in different languages. Others may hold numbers."""
    texts = ["\n".join(column) for column in zip(*rows, strict=True)]
    has_words = [len(re.findall(r"[^\W\d_]", text)) * 2 > len("".join(text.split())) for text in texts]
    codes = tuple((wordy and likely_language(text)) or "" for text, wordy in zip(texts, has_words, strict=True))
    return codes if sum(has_words) == 2 and len(set(codes) - {""}) == 2 else None


def _with_roles_resolved(file: Input, table: _Table, source: str, target: str) -> tuple[str, ...]:
    """Trados names no languages, and its source need not be ours, so the text has to say which column is which."""
    if not set(_ROLES) <= set(table.codes):
        return tuple({"source": source, "target": target}.get(code, code) for code in table.codes)
    texts = [table.text(table.codes.index(role)) for role in _ROLES]
    found = [likely_language(text) for text in texts]
    chosen: tuple[str, ...]
    if source in _ROLES:
        chosen = (found[0], found[1]) if found[0] and found[1] and found[0] != found[1] else _ROLES
    else:
        chosen = max(
            permutations((source, target)),
            key=lambda codes: sum(base_language(code) == seen for code, seen in zip(codes, found, strict=True)),
        )
        for text, code in zip(texts, chosen, strict=True):
            refuse_other_language(file, [text], code)
    return tuple(dict(zip(_ROLES, chosen, strict=True)).get(code, code) for code in table.codes)


def _left_out(document: WordDocument, tables: list[_Table]) -> list[Text]:
    notes: list[Text] = []
    read = {table.number for table in tables}
    if others := [str(number) for number in range(1, len(document.tables) + 1) if number not in read]:
        notes.append(
            message(
                "has tables that are not in two languages, which are left out: %(numbers)s", numbers=listed(others[:20])
            )
        )
    if count := len(document.paragraphs_outside_tables) + sum(table.rows_above for table in tables):
        notes.append(
            message(
                "has text outside its tables or above their headers, which is left out (lines: %(count)s)",
                count=grouped(count),
            )
        )
    names: list[Text] = [
        name[:30] or message("no. %(column)s of table %(table)s", column=column + 1, table=table.number)
        for table in tables
        for column, (name, code) in enumerate(zip_longest(table.header, table.codes, fillvalue=""))
        if (not code or code in table.codes[:column])
        and (name or any(map(str.isalpha, table.text(column))))
        and not _STATUS_COLUMN.fullmatch(name)
    ]
    if names:
        notes.append(message("has other columns, which are left out: %(names)s", names=listed(dict.fromkeys(names))))
    return notes
