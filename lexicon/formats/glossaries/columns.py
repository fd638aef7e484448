"""What each column of a glossary table holds, judging by its name."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from extraction.languages import language_from_name, normalise_code, same_language
from lexicon.formats.glossaries.vocabulary import field_named, plain, usage_named

STAMP = "termloom_id"
KEEP = "keep"
IGNORE = "ignore"
ENTRY_KINDS = ("field", "definition", "entry_note")
TERM_KINDS = ("usage", "state", "part_of_speech", "note", "context", "context_source")

_SOURCE = {"source", "sourceterm", "sourcetext", "src", "term", "原文", "原語", "用語", "源语言", "术语"}
_TARGET = {"target", "targetterm", "targettext", "tgt", "translation", "訳文", "訳語", "訳", "译文", "译名", "目标语言"}
_SYNONYM = {"synonym", "synonyms", "同義語", "同义词"}
_OWN = {plain(name): name for name in (STAMP, "entry_note")} | {"entryid": "group", "conceptid": "group"}
_STATED_LANGUAGE = re.compile(r"lang:([a-zA-Z]{2,8}(?:-[a-zA-Z0-9]{1,8})*)")
_SEAM = re.compile(r"[\s_:：./()（）\[\]-]+|(?<=[語语文])(?=\w)")


class Column(NamedTuple):
    kind: str
    # Whose field it is. Empty if the name does not say.
    language: str = ""
    # The header under which a column that we have no place for is kept.
    header: str = ""
    # The column of the very term that it describes, where its position tells.
    owner: int | None = None

    @property
    def name(self) -> str:
        """A name that would be understood as this column."""
        if self.kind == "term":
            return language_header(self.language)
        return KEEP if self.kind in (KEEP, "group") else f"{language_header(self.language)} {self.kind}".strip()


def language_header(code: str) -> str:
    """As a header, "id" is not Indonesian and "gsw" is no language that we know by name, so they say what they are."""
    return code if not code or language_from_name(code) == code else f"lang:{code}"


def _language(name: str) -> str | None:
    return normalise_code(match[1]) if (match := _STATED_LANGUAGE.fullmatch(name)) else language_from_name(name)


def names_two_languages(cells: Sequence[str]) -> bool:
    """Such a row is surely a header, and so is one with the column of our ids."""
    columns = [_named(cell) for cell in cells if cell]
    return STAMP in cells or len({column.language for column in columns if column.kind == "term"}) > 1


def names_terms_and_more(cells: Sequence[str]) -> bool:
    kinds = {_named(cell).kind for cell in cells if cell} - {KEEP}
    return len(kinds) > 1 and not kinds.isdisjoint(("term", "source", "target"))


def understand(header: Sequence[str], chosen: Sequence[str], source: str, target: str) -> list[Column]:
    """A column of terms whose language neither its name nor the caller gives has the language ""."""
    chosen = [*chosen, *[""] * len(header)]
    columns = [_chosen(cell, name, n) for n, (cell, name) in enumerate(zip(header, chosen, strict=False), 1)]
    named = {column.language for column in columns if column.kind == "term"}
    kinds = {column.kind for column in columns}
    for index, column in enumerate(columns):
        if column.kind in ("source", "target"):
            language = source if column.kind == "source" else target
            # Beside the columns of two languages, "source" is where the terms were found.
            spare = len(named) > 1 or any(same_language(language, code) for code in named) or STAMP in header
            spare = spare or (column.kind == "source" and bool(named) and "target" not in kinds and not source)
            columns[index] = Column(KEEP, header=column.header) if spare else Column("term", language)
    return _with_owners(columns)


def _chosen(cell: str, name: str, number: int) -> Column:
    cell = " ".join(cell.split()) or f"column {number}"
    if not name:
        return _named(cell)
    if name in (IGNORE, "-"):
        return Column(IGNORE)
    if name == KEEP:
        # Under its own name it would be taken for something else when it comes back.
        return Column(KEEP, header=cell if _named(cell).kind in (KEEP, "group", "source") else f"{cell} as given")
    return _named(name)


def _named(name: str) -> Column:
    if len(name) > 60:
        return Column(KEEP, header=name)
    if kind := _OWN.get(plain(name)) or _kind(name):
        return Column(kind, header=name)
    # memoQ writes English_United_States, but Japanese_Def is no regional Japanese.
    language = _language(name) or language_from_name(name.replace("_", " (", 1).replace("_", " "))
    if language and not _kind(_SEAM.split(name.strip(" )]）"), maxsplit=1)[-1]):
        return Column("term", normalise_code(language))
    for seam in reversed(list(_SEAM.finditer(name))):
        before, after = name[: seam.start()], name[seam.end() :].strip(" )]）")
        for code, rest in (before, after), (after, before):
            if (language := _language(code)) and (kind := _kind(rest)):
                if kind in ("source", "target"):
                    return Column("term", language)
                return Column(KEEP if kind in ENTRY_KINDS else kind, language, name)
    prefix = language_from_name(name.partition(" ")[0]) if " " in name else None
    return Column(KEEP, prefix or "", name)


def _kind(name: str) -> str:
    word = plain(name)
    if word in _SOURCE or word in _TARGET:
        return "source" if word in _SOURCE else "target"
    # Columns such as "zh forbidden" list further terms.
    return field_named(name) or ("admitted" if word in _SYNONYM else usage_named(name))


def _with_owners(columns: list[Column]) -> list[Column]:
    """A field that stands between columns of terms, or recurs after each as memoQ has it, describes the last one."""
    terms = [index for index, column in enumerate(columns) if column.kind == "term"]
    repeats = Counter(column.header for column in columns)
    owned = []
    for index, column in enumerate(columns):
        owner = max((term for term in terms if term < index), default=None)
        positional = column.kind in (*TERM_KINDS, "status", KEEP) and not column.language
        if positional and owner is not None and (repeats[column.header] > 1 or index < terms[-1]):
            language = columns[owner].language
            header = f"{language} {column.header}" if repeats[column.header] > 1 else column.header
            column = Column(column.kind, language, header, owner)
        owned.append(column)
    return owned
