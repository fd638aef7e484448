"""Reads parallel text with a gold list of its term pairs, for `train` and `evaluate`."""

import zlib
from collections.abc import Iterator
from pathlib import Path

from extraction.chunks import Segment
from extraction.languages import MINED_LANGUAGES, base_language
from extraction.methods import PAPER, AlignedText
from extraction.validation.gold import Labelled, label, label_excerpts
from lexicon.corpora.alignment.long_pairs import is_too_long, split_pair
from lexicon.errors import UserError
from lexicon.formats.files.discovery import find_inputs
from lexicon.formats.parallel.reading import ParallelText
from lexicon.formats.records import SegmentPair


def labelled_corpus(text: AlignedText, path: Path, method: str, encoding: str | None = None) -> Labelled:
    """By `NAME.terms.tsv`. Half of `NAME.loose.tsv`, where there is one, stands in for a lexicon's approved entries."""
    loose = beside(path, "loose")
    glossary = read_gold(loose, *text.languages, encoding) if loose.exists() else []
    approved = [pair for pair in glossary if zlib.crc32(pair[0].encode()) % 2]
    return label(text, method, read_gold(beside(path, "terms"), *text.languages, encoding), approved)


def labelled_excerpts(text: AlignedText, path: Path, method: str, encoding: str | None = None) -> list[Labelled]:
    """The paper's method is trained as the paper has it, on whole corpora alone."""
    if method == PAPER:
        return []
    return label_excerpts(text, method, read_gold(beside(path, "terms"), *text.languages, encoding))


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
    rows = [
        part
        for pair in _pairs(path, source, target, encoding)
        for part in split_pair(pair.source, pair.target, (source, target))
        if not is_too_long(*part)
    ]
    return AlignedText([Segment(number, *row) for number, row in enumerate(rows)], source, target)


def read_gold(path: Path, source: str, target: str, encoding: str | None = None) -> list[tuple[str, str]]:
    """A gold list is read as any parallel text is, with a row for each right pair."""
    return [(pair.source, pair.target) for pair in _pairs(path, source, target, encoding)]


def _pairs(path: Path, source: str, target: str, encoding: str | None) -> Iterator[SegmentPair]:
    for file in find_inputs([path], encoding):
        yield from ParallelText(file, source, target)
