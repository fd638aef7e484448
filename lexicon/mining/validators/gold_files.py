"""Reads parallel text with a gold list of its term pairs, for `train` and `evaluate`."""

import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path

from extraction.chunks import Segment
from extraction.languages import MINED_LANGUAGES, base_language
from extraction.methods import PAPER, AlignedText
from extraction.validation.gold import (
    EXCERPT_WEIGHT,
    REVERSED_WEIGHT,
    Examples,
    Labelled,
    gold_examples,
    label,
    label_excerpts,
    swapped,
)
from lexicon.corpora.alignment.long_pairs import is_too_long, split_pair
from lexicon.errors import UserError
from lexicon.formats.files.discovery import find_inputs
from lexicon.formats.parallel.reading import ParallelText
from lexicon.formats.records import SegmentPair

Pairs = list[tuple[str, str]]


def examples_of(text: AlignedText, method: str, gold: Pairs, loose: Pairs) -> tuple[Labelled, list[Examples]]:
    """The text labelled in its own direction, and all that it teaches in both.

    Half of the loose list stands in for a lexicon's approved entries.
    """
    approved = [pair for pair in loose if zlib.crc32(pair[0].encode()) % 2]
    forward = label(text, method, gold, approved)
    backward = label(text.reversed(), method, swapped(gold), swapped(approved))
    # The paper's method is trained as the paper has it, on whole corpora alone.
    excerpts = [] if method == PAPER else label_excerpts(text, method, gold)
    return forward, [
        gold_examples(forward),
        gold_examples(backward, REVERSED_WEIGHT),
        *(gold_examples(one, EXCERPT_WEIGHT) for one in excerpts),
    ]


def read_loose(text: Path, source: str, target: str, encoding: str | None = None) -> Pairs:
    path = beside(text, "loose")
    return read_gold(path, source, target, encoding) if path.exists() else []


def beside(text: Path, kind: str) -> Path:
    """`web.tsv.gz` has its gold in `web.terms.tsv`."""
    return text.with_name(f"{Path(text.name.removesuffix('.gz')).stem}.{kind}.tsv")


def check_files(text: Path, gold: Path, source: str, target: str, encoding: str | None = None) -> None:
    """Name a mistake in either before minutes go into aligning."""
    for language in source, target:
        if base_language(language) not in MINED_LANGUAGES:
            raise UserError(
                f"Terms cannot be mined in {language}. The mined languages are {', '.join(MINED_LANGUAGES)}."
            )
    next(_pairs(text, source, target, encoding))
    if not gold.exists():
        raise UserError(f"{text} needs its gold list, a table of right term pairs, but there is no {gold}.")
    read_gold(gold, source, target, encoding)


def align_file(path: Path, source: str, target: str, encoding: str | None = None) -> AlignedText:
    return align_pairs(((pair.source, pair.target) for pair in _pairs(path, source, target, encoding)), source, target)


def align_pairs(pairs: Iterable[tuple[str, str]], source: str, target: str) -> AlignedText:
    rows = [part for pair in pairs for part in split_pair(*pair, (source, target)) if not is_too_long(*part)]
    return AlignedText.of([Segment(number, *row) for number, row in enumerate(rows)], source, target)


def read_gold(path: Path, source: str, target: str, encoding: str | None = None) -> Pairs:
    """A gold list is read as any parallel text is, with a row for each right pair."""
    return [(pair.source, pair.target) for pair in _pairs(path, source, target, encoding)]


def _pairs(path: Path, source: str, target: str, encoding: str | None) -> Iterator[SegmentPair]:
    for file in find_inputs([path], encoding):
        yield from ParallelText(file, source, target)
