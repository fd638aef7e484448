"""Lines in reading order, without headers, footers and margin numbers."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import median

from lexicon.formats.patents.prose import WIDE
from lexicon.formats.pdf.pages import Page, Run, Word

_LINE_NUMBER = re.compile("5|[1-9][05]")
_PAGE_NUMBERS = re.compile(r"(?:[-–—(\[ ]|page|seite|第|页|頁|共|of|/|[0-9]{1,4}(?![0-9])[.,]?|[)\]])+", re.IGNORECASE)
_PARAGRAPH_NUMBER = re.compile(r"[【\[]\d+[】\]]")
# Shares of the page's height, at its top and bottom. A page number can stand further in than other furniture.
_MARGIN, _WIDE_MARGIN = 0.085, 0.14
_PROSE_CHARACTERS = 25
# Scanned pages, and those with mirrored margins, shift by up to this many points.
_SHIFT = 30


@dataclass(frozen=True)
class Line:
    text: str
    page: int
    # The height of its letters, which is the unit of the next three.
    size: float
    indent: float
    # What is left free at its end.
    room: float
    # The width of its first word, which the line before had no room for if it was wrapped.
    first_word: float
    # Whether more space than usual parts it from the line before.
    after_gap: bool


def without_furniture(pages: Sequence[Page], header: re.Pattern[str] | None = None) -> list[Page]:
    """Furniture is a row at a page's edge that is a page number or fits `header`; with none, that recurs there."""
    rows_of = [_rows(page.runs) for page in pages]
    recurring = Counter(
        shape
        for page, rows in zip(pages, rows_of, strict=True)
        for shape in {_shape(row) for row in rows if _is_within(page, row, _MARGIN)}
    )

    def is_furniture(page: Page, row: Run) -> bool:
        if _PARAGRAPH_NUMBER.fullmatch(row.text.strip()) or not _is_within(page, row, _WIDE_MARGIN):
            return False
        if _PAGE_NUMBERS.fullmatch(row.text):
            return True
        if header:
            return bool(header.fullmatch(re.sub(r"\s", "", row.text)))
        return _is_within(page, row, _MARGIN) and recurring[_shape(row)] >= max(2, len(pages) * 0.4)

    cleaned = []
    for page, rows in zip(pages, rows_of, strict=True):
        kept = [index for index, row in enumerate(rows) if not is_furniture(page, row)] or [len(rows), -1]
        above, below = rows[: kept[0]], rows[kept[-1] + 1 :]
        ceiling = min((row.bottom for row in above), default=float("inf"))
        floor = max((row.top for row in below), default=float("-inf"))
        runs = [run for run in page.runs if floor < (run.bottom + run.top) / 2 < ceiling]
        cleaned.append(replace(page, runs=runs, header=" ".join(row.text for row in above)))
    return cleaned


def lines_of(pages: Sequence[Page], *, columns: bool = True, gutter: float | None = None) -> list[Line]:
    """With `columns`, a page that has a gutter down its middle is read a column at a time. Its place may be given."""
    blocks = [(page.number, side, rows) for page in pages for side, rows in _blocks(page, columns, gutter) if rows]
    by_side: dict[str, list[Run]] = defaultdict(list)
    for _, side, rows in blocks:
        by_side[side] += rows
    edges = {side: _edges(rows) for side, rows in by_side.items()}
    pitches = [above.bottom - row.bottom for _, _, rows in blocks for above, row in pairwise(rows)]
    # Paragraphs can be so short that most lines follow a gap, so the usual pitch is among the smaller ones.
    pitch = sorted(pitches)[len(pitches) // 4] if pitches else 0
    lines = []
    for number, side, rows in blocks:
        own = _edges(rows) if len(rows) > 10 else edges[side]
        left, right = (
            ours if abs(ours - usual) < _SHIFT else usual for ours, usual in zip(own, edges[side], strict=True)
        )
        for above, row in zip([None, *rows], rows, strict=False):
            size = max(row.top - row.bottom, 1)
            first = row.words[0]
            width = 1 if re.search(WIDE, first.text[:4]) else (first.right - first.left) / size
            after_gap = above is not None and above.bottom - row.bottom > pitch * 1.4
            lines.append(
                Line(row.text, number, size, (row.left - left) / size, (right - row.right) / size, width, after_gap)
            )
    return lines


def _edges(rows: list[Run]) -> tuple[float, float]:
    """Where lines begin and end, but for the few that stick out."""
    lefts = sorted(row.left for row in rows)
    rights = sorted((row.right for row in rows), reverse=True)
    longest = [right for right in rights if right > (rights[0] + lefts[0]) / 2] or rights
    return lefts[len(lefts) // 20], longest[len(longest) // 10]


def _blocks(page: Page, columns: bool, gutter: float | None) -> Iterator[tuple[str, list[Run]]]:
    """A row that crosses the gutter, such as a title, ends the columns above it."""
    runs = _without_margin_numbers(page.runs)
    gutter = gutter or (_gutter(page, runs) if columns else None)
    if gutter is None:
        yield "whole", _rows(runs)
        return
    sides: dict[str, list[Run]] = defaultdict(list)
    for run in sorted(runs, key=lambda run: -run.top):
        words = [word for word in run.words if not (_LINE_NUMBER.fullmatch(word.text) and _covers(word, gutter, 4))]
        left = [word for word in words if word.right < gutter]
        right = [word for word in words if word.left > gutter]
        is_cut = not (left and right) or right[0].left - left[-1].right > (run.top - run.bottom) * 0.7
        parts = {"left": left, "right": right} if is_cut and len(left + right) == len(words) else {"whole": words}
        for side, part in parts.items():
            if not part:
                continue
            if sides and (side == "whole") != ("whole" in sides):
                yield from ((name, _rows(sides[name])) for name in sorted(sides))
                sides.clear()
            sides[side].append(run._replace(words=part))
    yield from ((name, _rows(sides[name])) for name in sorted(sides))


def _gutter(page: Page, runs: list[Run]) -> float | None:
    """The middle of the strip near the centre that the fewest words touch, if columns of prose lie along it."""
    words = [word for run in runs for word in run.words if not _LINE_NUMBER.fullmatch(word.text)]
    places = [page.width * (0.44 + step * 0.003) for step in range(41)]
    central = [word for word in words if word.right > places[0] - 3 and word.left < places[-1] + 3]
    touching = [sum(_covers(word, place, 3) for word in central) for place in places]
    free = [place for place, count in zip(places, touching, strict=True) if count == min(touching)]
    gutter = min(free, key=lambda place: abs(place - page.width / 2)) if free[-1] == places[-1] else median(free)
    prose = [run for run in runs if len(run.text) >= _PROSE_CHARACTERS]
    beside = sum(gutter - 40 < run.right < gutter + 8 or gutter - 8 < run.left < gutter + 40 for run in prose)
    return gutter if beside >= 3 and min(touching) * 2 < beside else None


def _without_margin_numbers(runs: list[Run]) -> list[Run]:
    """Every fifth or tenth line is numbered, in the margin or the gutter, where no prose stands above or below."""
    prose = [run for run in runs if len(run.text) >= _PROSE_CHARACTERS]

    def is_margin_number(run: Run) -> bool:
        if not _LINE_NUMBER.fullmatch(run.text):
            return False
        return sum(other.left < (run.left + run.right) / 2 < other.right for other in prose) <= len(prose) // 4

    return [run for run in runs if not is_margin_number(run)]


def _rows(runs: list[Run]) -> list[Run]:
    """Runs at one height joined, from the top of the page down."""
    groups: list[list[Run]] = []
    for run in sorted(runs, key=lambda run: -(run.bottom + run.top)):
        if groups:
            main = max(groups[-1], key=lambda run: run.right - run.left)
            if min(run.top, main.top) - max(run.bottom, main.bottom) > 0.5 * min(_height(run), _height(main)):
                groups[-1].append(run)
                continue
        groups.append([run])
    return [
        max(group, key=lambda run: run.right - run.left)._replace(words=_words(sorted(group, key=lambda run: run.left)))
        for group in groups
    ]


def _words(runs: list[Run]) -> list[Word]:
    """Text that is printed twice, for a bold face or by mistake, is read once."""
    kept = [run for before, run in pairwise(runs) if run.text != before.text or run.left >= before.right]
    return [word for run in (runs[0], *kept) for word in run.words]


def _height(run: Run) -> float:
    return run.top - run.bottom


def _covers(word: Word, place: float, slack: float) -> bool:
    return word.left - slack < place < word.right + slack


def _is_within(page: Page, row: Run, margin: float) -> bool:
    return not margin * page.height < (row.bottom + row.top) / 2 < (1 - margin) * page.height


def _shape(row: Run) -> str:
    return re.sub(r"[\d\s]", "", row.text)
