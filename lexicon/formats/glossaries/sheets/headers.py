"""Which row of a sheet is its header, if any, and what the sheet's name says."""

import re
from collections.abc import Sequence

from extraction.languages import MINED_LANGUAGES, base_language, language_from_name
from lexicon.formats.glossaries.records import DISCOURAGED
from lexicon.formats.glossaries.sheets.columns import ENTRY_KEEP, KEEP, STAMP, USAGES, column_named
from lexicon.formats.glossaries.vocabulary import plain, usage_named
from lexicon.formats.tables.reading import Row

_SIDES = {"term", "source", "target"}
_LIST_OF_TERMS = re.compile(
    "terminology|translations?|terms?|termes|términos|words?|liste?|(?:e)?begriffe|(?:e)?benennungen|glossary|^of|"
    "用語集?|訳語|ワード|単語|表現|リスト|一覧|語句?|术语|译法|译词|词汇?|列表|表"
)
_UNNAMED = re.compile(r"(sheet|table|tabelle|feuil|feuille|hoja|シート|工作表)\d*")


def may_be_header(cells: list[str]) -> bool:
    return len(_languages(cells)) > 1 or STAMP in cells or _names_terms_and_more(cells)


def find_header(top: Sequence[Row], given: Sequence[str]) -> int | None:
    """The header's index. A row of terms such as `source, 源极` can look like one, so rows above count against it."""
    rows = [cells for _, cells in top]
    if not rows or states_languages(rows):
        return None
    first = first_full_row(top)
    expected = {*MINED_LANGUAGES, *map(base_language, filter(None, given))}
    for n, cells in enumerate(rows):
        # Abbreviations such as OS and SE are language codes too.
        is_likely = n <= first or not expected.isdisjoint(map(base_language, _languages(cells)))
        if STAMP in cells or (len(set(_languages(cells))) > 1 and is_likely):
            return n
    for n, cells in enumerate(rows):
        if _names_terms_and_more(cells) and (
            n <= first or len(_kinds(cells) & _SIDES) > 1 or KEEP not in _kinds(cells)
        ):
            return n
    languages = _languages(rows[first])
    return first if len(languages) == 1 and base_language(languages[0]) in expected else None


def first_full_row(top: Sequence[Row]) -> int:
    """The index of the first row that is no title."""
    return next((n for n, (_, cells) in enumerate(top) if sum(map(bool, cells)) > 1), 0)


def states_languages(rows: Sequence[list[str]]) -> bool:
    """DeepL's CSV has no header. Each row has a term, its translation, and the codes of their languages."""
    full = [cells for cells in rows if sum(map(bool, cells)) > 1]
    coded = [cells for cells in full if not any(cells[4:]) and len(_codes(cells[2:4])) == 2]
    return (
        2 * len(coded) > len(full)
        and coded[0] is full[0]
        and not _kinds(coded[0][:2]) >= {"source", "target"}
        and (len(coded) > 1 or _kinds(coded[0][:2]) <= {KEEP})
    )


def usage_of_sheet(name: str) -> str:
    """A sheet or a title such as 禁止用語 or `Do not use` lists translations to avoid. Otherwise ""."""
    usage = usage_named(name) or usage_named(_LIST_OF_TERMS.sub("", plain(name)).rstrip("0123456789"))
    return usage if usage in DISCOURAGED else ""


def field_of_sheet(name: str) -> str:
    return "" if _UNNAMED.fullmatch(plain(name)) or usage_of_sheet(name) else name.strip()


def _codes(cells: Sequence[str]) -> list[str]:
    return [cell for cell in cells if cell.isascii() and 0 < len(cell) <= 7 and language_from_name(cell)]


def _languages(cells: Sequence[str]) -> list[str]:
    return [column.language for cell in cells if cell and (column := column_named(cell)).kind == "term"]


def _kinds(cells: Sequence[str]) -> set[str]:
    return {column_named(cell).kind for cell in cells if cell}


def _names_terms_and_more(cells: Sequence[str]) -> bool:
    # A word such as `preferred` is more often a value than a name.
    kinds = _kinds(cells) - {KEEP, ENTRY_KEEP, *USAGES}
    return len(kinds) > 1 and not kinds.isdisjoint(_SIDES)
