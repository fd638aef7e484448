"""What each column of a glossary table holds, judging by its name."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from extraction.languages import language_from_name, normalise_code, same_language
from lexicon.formats.glossaries.records import DISCOURAGED
from lexicon.formats.glossaries.vocabulary import field_named, plain, usage_named

STAMP = "termloom_id"
KEEP = "keep"
# Kept as well, but with the entry and not with a term.
ENTRY_KEEP = "entry_keep"
# Another tool's id of the entry.
GROUP = "group"
IGNORE = "ignore"
USAGES = ("preferred", "admitted", *DISCOURAGED)
# Each row names the languages of its own terms.
LANGUAGE_KINDS = ("source_language", "target_language")
ENTRY_KINDS = ("field", "definition", "entry_note")
TERM_KINDS = ("usage", "state", "part_of_speech", "note", "context", "context_source")

_SOURCE = {
    "source",
    "sourceterm",
    "sourcetext",
    "src",
    "term",
    "原文",
    "原語",
    "用語",
    "源语言",
    "术语",
    "原词",
    "源术语",
}
_TARGET = {"target", "targetterm", "targettext", "tgt", "translation", "訳文", "訳語", "訳", "译文", "译名", "目标语言"}
_TARGET |= {"対訳", "訳名", "译词", "译语", "译法", "目标术语"}
# After a language's name, these say no more than that the column holds its terms.
_TERM = {"terms", "word", "name", "名", "名称", "表記", "単語", "語句", "词", "词汇", "单词", "用语", "翻訳", "翻译"}
_SYNONYM = {"synonym", "synonyms", "同義語", "同义词"}
_NUMBER = re.compile(r"#|№|no|nr|id|number|nummer|num|通?し?番号|項番|連番|序号|编号")
_OWN = {plain(name): name for name in (STAMP, "entry_note", *LANGUAGE_KINDS)} | {"conceptnote": "entry_note"}
_OWN |= dict.fromkeys(["entryid", "conceptid", "cid"], GROUP) | {
    "sourcelang": LANGUAGE_KINDS[0],
    "targetlang": LANGUAGE_KINDS[1],
}
# Glossary Converter marks the level of each column: entry, language or term.
_LEVEL = re.compile(r">>([ELT])<<\s*(.+)")
_STATED_LANGUAGE = re.compile(r"lang:([a-zA-Z]{2,8}(?:-[a-zA-Z0-9]{1,8})*)")
# In place of an owner, until the columns' positions are known.
_PREVIOUS, _NOBODY = -1, -2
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
        return (
            KEEP if self.kind in (KEEP, ENTRY_KEEP, GROUP) else f"{language_header(self.language)} {self.kind}".strip()
        )


def language_header(code: str) -> str:
    """As a header, "id" is not Indonesian and "gsw" is no language that we know by name, so they say what they are."""
    return code if not code or language_from_name(code) == code else f"lang:{code}"


def _language(name: str) -> str | None:
    return normalise_code(match[1]) if (match := _STATED_LANGUAGE.fullmatch(name)) else language_from_name(name)


def understand(header: Sequence[str], chosen: Sequence[str], source: str, target: str) -> list[Column]:
    """A column of terms whose language neither its name nor the caller gives has the language ""."""
    chosen = [*chosen, *[""] * len(header)]
    columns = [_chosen(cell, name, n) for n, (cell, name) in enumerate(zip(header, chosen, strict=False), 1)]
    if {"CID", "TID"} & {*header} and STAMP not in header:
        # In Phrase's term bases, a usage is an example.
        columns = [
            c._replace(kind="context") if c.header == "usage" and not name else c
            for c, name in zip(columns, chosen, strict=False)
        ]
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
        return column_named(cell)
    if name in (IGNORE, "-"):
        return Column(IGNORE)
    if name == KEEP:
        # Under its own name it would be taken for something else when it comes back.
        is_free = column_named(cell).kind in (KEEP, ENTRY_KEEP, GROUP, "source")
        return Column(KEEP, header=cell if is_free else f"{cell} as given")
    return column_named(name)


@lru_cache(maxsize=1024)
def column_named(name: str) -> Column:
    if len(name) > 60:
        return Column(KEEP, header=name)
    if level := _LEVEL.fullmatch(name):
        column = column_named(level[2])
        if level[1] == "E":
            kind = {"note": "entry_note", KEEP: ENTRY_KEEP, "source": ENTRY_KEEP}.get(column.kind, column.kind)
            return column._replace(kind=kind, owner=_NOBODY)
        is_kept = column.kind in ("source", "target") or (level[1] == "T" and column.kind == "term")
        return Column(KEEP if is_kept else column.kind, "" if is_kept else column.language, level[2], _PREVIOUS)
    if _NUMBER.fullmatch(plain(name) or name):
        return Column(ENTRY_KEEP, header=name)
    if kind := _OWN.get(plain(name)) or _kind(name):
        return Column(kind, header=name)
    # memoQ writes English_United_States, but Japanese_Def is no regional Japanese.
    language = _language(name) or language_from_name(name.replace("_", " (", 1).replace("_", " "))
    if language and not _kind(_SEAM.split(name.strip(" )]）"), maxsplit=1)[-1]):
        return Column("term", normalise_code(language))
    for seam in reversed(list(_SEAM.finditer(name))):
        before, after = name[: seam.start()], name[seam.end() :].strip(" )]）")
        for code, rest in (before, after), (after, before):
            if (language := _language(code)) and (kind := "source" if plain(rest) in _TERM else _kind(rest)):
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
    owner = None
    for index, column in enumerate(columns):
        owner = index if column.kind == "term" else owner
        repeated = repeats[column.header] > 1
        may_be_owned = column.kind in (*TERM_KINDS, *USAGES, "status", KEEP) and not column.language
        is_placed = column.owner == _PREVIOUS or (column.owner is None and (repeated or index < max(terms, default=0)))
        if may_be_owned and is_placed and owner is not None:
            language = columns[owner].language
            owned.append(
                Column(column.kind, language, f"{language} {column.header}" if repeated else column.header, owner)
            )
        elif column.kind == KEEP and not column.language and terms and owner is None:
            # What stands before all terms, such as a number, is about the entry.
            owned.append(Column(ENTRY_KEEP, header=column.header))
        else:
            owned.append(column._replace(owner=None))
    return owned
