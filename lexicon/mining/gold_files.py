"""Reads parallel text with a gold list of its term pairs, for `train` and `evaluate`."""

import zlib
from itertools import chain
from pathlib import Path

from extraction.bitext import Segment
from extraction.gold import Labelled, label, label_excerpts
from extraction.languages import MINED_LANGUAGES, base_language, language_from_name, same_language
from extraction.methods import PAPER, AlignedText
from lexicon.corpora.long_pairs import is_too_long, split_pair
from lexicon.errors import UserError
from lexicon.formats.inputs import find_inputs
from lexicon.formats.parallel import ParallelText
from lexicon.formats.tables import read_rows


def labelled_corpus(text: AlignedText, path: Path, method: str) -> Labelled:
    """By `NAME.terms.tsv`. Half of `NAME.loose.tsv`, where there is one, stands in for a lexicon's approved entries."""
    loose = beside(path, "loose")
    glossary = read_gold(loose, *text.languages) if loose.exists() else []
    approved = [pair for pair in glossary if zlib.crc32(pair[0].encode()) % 2]
    return label(text, method, read_gold(beside(path, "terms"), *text.languages), approved)


def labelled_excerpts(text: AlignedText, path: Path, method: str) -> list[Labelled]:
    """The paper's method is trained as the paper has it, on whole corpora alone."""
    return [] if method == PAPER else label_excerpts(text, method, read_gold(beside(path, "terms"), *text.languages))


def beside(text: Path, kind: str) -> Path:
    """`web.tsv.gz` has its gold in `web.terms.tsv`."""
    return text.with_name(f"{Path(text.name.removesuffix('.gz')).stem}.{kind}.tsv")


def align_file(path: Path, source: str, target: str) -> AlignedText:
    for language in source, target:
        if base_language(language) not in MINED_LANGUAGES:
            raise UserError(
                f"Terms cannot be mined in {language}. The mined languages are {', '.join(MINED_LANGUAGES)}."
            )
    rows = [
        part
        for file in find_inputs([path])
        for pair in ParallelText(file, source, target)
        for part in split_pair(pair.source, pair.target, (source, target))
        if not is_too_long(*part)
    ]
    return AlignedText([Segment(number, *row) for number, row in enumerate(rows)], source, target)


def read_gold(path: Path, source: str, target: str) -> list[tuple[str, str]]:
    """A row for each right pair, under a header that names the two languages, or `source` and `target`."""
    rows = chain.from_iterable(map(read_rows, find_inputs([path])))
    for _, cells in rows:
        columns = [_column(cells, source, "source"), _column(cells, target, "target")]
        if min(columns) >= 0:
            pairs = [(row[columns[0]], row[columns[1]]) for _, row in rows if len(row) > max(columns)]
            return [pair for pair in pairs if all(pair)]
    raise UserError(f"{path}: no header names the columns {source} and {target}, or source and target.")


def _column(header: list[str], language: str, role: str) -> int:
    for number, name in enumerate(header):
        if name.lower() == role or same_language(language_from_name(name) or "", language):
            return number
    return -1
