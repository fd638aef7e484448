"""Model-labelled term pairs, drawn at random from what was mined in the evaluation corpora.

A gold list holds clear, well-translated terms. Most of what a job yields rests on one sentence, and these labels show a
validator how such pairs go wrong. The corpora may not be passed on, so `pair_labels.tsv` names each term by a checksum.
Its rows are for `training`, or are the `sample` that the figures rest on.
"""

import csv
import zlib
from pathlib import Path

import numpy as np

from extraction.languages import dictionary_form
from extraction.methods import WIDE, AlignedText, describe
from extraction.validation.gold import Examples

_RIGHT_WEIGHT, _WRONG_WEIGHT = 0.35, 1.75  # Against 1 for a candidate of a gold term. Few of these pairs are wrong.


def checksum(term: str) -> str:
    return f"{zlib.crc32(term.encode()):08x}"


def read_labels(corpus: str, use: str) -> dict[tuple[str, str], bool]:
    """Whether each pair is right and well formed, by the checksums of its terms in the corpus's order of languages."""
    with Path(__file__).with_suffix(".tsv").open(encoding="utf-8", newline="") as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if (row["corpus"], row["use"]) == (corpus, use)]
    return {(row["source"], row["target"]): row["right"] == "1" for row in rows}


def labelled_examples(corpus: str, text: AlignedText) -> list[Examples]:
    """A label holds in both directions."""
    if not (labels := read_labels(corpus, "training")):
        return []
    return [_examples(text, labels), _examples(text.reversed(), {(b, a): right for (a, b), right in labels.items()})]


def _examples(text: AlignedText, labels: dict[tuple[str, str], bool]) -> Examples:
    terms, sources = text.terms(), {source for source, _ in labels}
    pool = text.pool(
        WIDE, [key for key, form in zip(terms.keys, terms.forms, strict=True) if checksum(form) in sources]
    )
    found = [
        labels.get((checksum(pool.terms.forms[term]), checksum(dictionary_form(target, text.languages[1]))))
        for term, target in zip(pool.term_of, pool.targets, strict=True)
    ]
    rows = np.array([label is not None for label in found]) & pool.well_formed
    right = np.array(found, bool)[rows]
    features = {name: values[rows] for name, values in describe(WIDE, pool, {}).items()}
    return Examples(
        features, right, pool.terms.hashes[pool.term_of[rows]], np.where(right, _RIGHT_WEIGHT, _WRONG_WEIGHT)
    )
