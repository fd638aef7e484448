"""Printed lines put together again as paragraphs."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise

from lexicon.formats.files.language_check import likely_language
from lexicon.formats.patents.prose import WIDE, join_lines
from lexicon.formats.pdf.layout import Line

STOPS = tuple(".。．!?！？")
_CLAUSE_ENDS = (*STOPS, *":;：；")
_HYPHENS = ("\xad", "-", "‐")
_LABEL = re.compile(r"\s*(?:【|\[\d[\d ]{0,5}\]|\[(?:請求項|权利要求))")
_ITEM = re.compile(r"\s*\(?(?:\d{1,3}|[a-z])\s?[.．、)]")
_WORD = re.compile(r"[^\W\d_]+")
_LAST_WORD = re.compile(r"(?<![^\W\d_])[^\W\d_]+$")
_CONJUNCTIONS = {"and", "or", "und", "oder", "bzw", "et", "ou"}
_STRAY_SPACE = re.compile(rf"(?<={WIDE}) | (?={WIDE}|[.,)])")


def paragraphs_of(lines: Sequence[Line]) -> list[str]:
    joiner = LineJoiner(lines)
    return [joiner.join(group) for group in split_paragraphs(lines)]


def split_paragraphs(lines: Sequence[Line]) -> list[list[Line]]:
    groups = [[line] for line in lines[:1]]
    for before, line in pairwise(lines):
        if starts_paragraph(before, line):
            groups.append([])
        groups[-1].append(line)
    return groups


def starts_paragraph(before: Line, line: Line) -> bool:
    if before.text.endswith("\xad"):
        return False
    ends_clause = before.text.rstrip().endswith(_CLAUSE_ENDS)
    if line.after_gap or line.text.startswith("\u3000") or abs(line.size - before.size) > line.size * 0.5:
        return True
    if _LABEL.match(line.text) and (ends_clause or before.room > 0.6 or before.text.endswith("】")):
        return True
    if before.room > line.first_word + 0.9:
        return ends_clause or not line.text[0].islower()
    # The longest line of a short document fills the column, whether or not it was wrapped.
    if (ends_clause and _ITEM.match(line.text)) or (before.text.endswith(";") and line.text.startswith("FIG")):
        return True
    return ends_clause and line.indent > max(before.indent, 0) + 0.5


class LineJoiner:
    """Tells a word that was broken at a line's end from two words, by how the document spells them elsewhere."""

    def __init__(self, lines: Sequence[Line], *, keep_spaces: bool = False) -> None:
        inner = " ".join(" ".join(line.text.lower().split()[1:-1]) for line in lines)
        self._words = Counter(_WORD.findall(inner))
        self._compounds = Counter(re.findall(r"(?<![^\W\d_])(?=([^\W\d_]+)[-‐]([^\W\d_]+))", inner))
        self._language = likely_language(" ".join(line.text for line in lines)) or "en"
        # pdfium takes the spacing around Latin letters in Chinese and Japanese for spaces.
        self._drops_spaces = self._language in ("ja", "zh") and not keep_spaces
        # Whether words are broken with a hyphen, and without: OCR leaves it out.
        self._breaks_words: Counter[bool] = Counter()
        for before, line in pairwise(lines):
            first, second = _halves(before.text, line.text)
            if first and second and self._words[first + second] and not (self._words[first] and self._words[second]):
                self._breaks_words[before.text.endswith(_HYPHENS)] += 1

    def join(self, lines: Iterable[Line]) -> str:
        texts: list[str] = []
        for line in lines:
            if texts and (glue := self._glue(texts[-1], line.text)) is not None:
                start = texts[-1].rstrip("".join(_HYPHENS))
                # OCR takes the first letter of a line for a capital.
                is_inside_word = not glue and start[-1:].islower() and line.text[1:2].islower()
                texts[-1] = start + glue + (line.text[0].lower() + line.text[1:] if is_inside_word else line.text)
            else:
                texts.append(line.text)
        text = join_lines(texts).replace("\xad", "-")
        text = "".join(character if character.isprintable() or character.isspace() else " " for character in text)
        return (_STRAY_SPACE.sub("", text) if self._drops_spaces else text).strip()

    def _glue(self, before: str, after: str) -> str | None:
        """What joins two lines in place of a space, if anything."""
        first, second = _halves(before, after)
        if not before.endswith(_HYPHENS):
            is_broken = first and second and self._breaks_words[False] > 2 and after[0].isalpha()
            return "" if is_broken and self._is_one_word(first, second) else None
        if before[-2:-1].isspace() or (second in _CONJUNCTIONS and not self._words[first + second]):
            return None
        if not (first and second) or self._compounds[first, second] > self._words[first + second]:
            return "-"
        if self._words[first + second]:
            return ""
        if not self._breaks_words[True] or before[-2].isupper() != after[0].isupper():
            return "-" if not self._is_one_word(first, second) else ""
        are_words = self._frequency(first) > 3 and self._frequency(second) > 3 and min(len(first), len(second)) > 3
        return "-" if are_words and not self._frequency(first + second) and self._language == "en" else ""

    def _is_one_word(self, first: str, second: str) -> bool:
        if self._words[first] and self._words[second]:
            return False
        rarer = min(self._frequency(first), self._frequency(second))
        return bool(self._words[first + second]) or self._frequency(first + second) > rarer

    def _frequency(self, word: str) -> float:
        from wordfreq import zipf_frequency

        return zipf_frequency(word, "en" if self._language in ("ja", "zh") else self._language)


def _halves(before: str, after: str) -> tuple[str, str]:
    """The letters on each side of a line's end, unless they are Chinese or Japanese."""
    first, second = _LAST_WORD.search(before[-60:].rstrip("".join(_HYPHENS))), _WORD.match(after)
    if not first or not second or re.search(WIDE, first[0] + second[0]):
        return "", ""
    return first[0].lower(), second[0].lower()
