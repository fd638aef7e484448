"""Compares the phrase extractor, with no term-span limit, against a table that Moses made from the same links."""

import gzip
import math
from pathlib import Path

import numpy as np

from extraction.arrays.counts import PairCounts
from extraction.arrays.hashing import Array, extend, hash_spans, hash_strings
from extraction.phrases import consistent_spans, phrase_hash, phrase_table
from extraction.word_alignment.links import SymmetricLinks

_LONGEST_SOURCE = 4  # Moses's table was cut down to these.


def compare_with_moses(folder: Path) -> tuple[int, int]:
    """The number of Moses's rows, and of the rows on which the tables differ."""
    ours, theirs = _extract(folder), {}
    with gzip.open(folder / "phrase-table.gz", "rt", encoding="utf-8", newline="\n") as file:
        for line in file:
            source, target, scores, _, counts = line.split(" ||| ")[:5]
            hashes = [phrase_hash(words := hash_strings(side.split(" ")), 0, len(words)) for side in (source, target)]
            theirs[extend(*hashes)] = int(counts.split()[2]), float(scores.split()[2])
    same = sum(
        count == ours[key][0] and math.isclose(probability, ours[key][1], rel_tol=1e-5)
        for key, (count, probability) in theirs.items()
        if key in ours
    )
    return len(theirs), len(ours.keys() | theirs.keys()) - same


def _extract(folder: Path) -> dict[int, tuple[int, float]]:
    (sources, source_offsets), (targets, target_offsets) = _tokens(folder / "corpus.ja"), _tokens(folder / "corpus.zh")
    lines = [line.split() for line in (folder / "corpus.links").read_text().splitlines()]
    places = np.array([link.split("-") for line in lines for link in line], np.int16)
    links = SymmetricLinks(places[:, 0].copy(), places[:, 1].copy(), np.cumsum([0, *map(len, lines)]))
    limits = np.minimum(
        np.repeat(source_offsets[1:], np.diff(source_offsets)), np.arange(len(sources)) + _LONGEST_SOURCE
    )
    spans = consistent_spans(*links.extents(source_offsets, target_offsets), source_offsets, target_offsets, limits)
    phrases = PairCounts.tally(
        hash_spans(sources, spans[:, 1], spans[:, 2]), hash_spans(targets, spans[:, 3], spans[:, 4])
    )
    counts, table = (
        dict(zip(phrases.keys().tolist(), phrases.counts.tolist(), strict=True)),
        phrase_table([phrases], phrases.sources),
    )
    return {key: (counts[key], p) for key, p in zip(table.keys.tolist(), table.probabilities.tolist(), strict=True)}


def _tokens(path: Path) -> tuple[Array, Array]:
    sentences = [line.split(" ") for line in path.read_text(encoding="utf-8").rstrip("\n").split("\n")]
    return hash_strings([word for sentence in sentences for word in sentence]), np.cumsum([0, *map(len, sentences)])
