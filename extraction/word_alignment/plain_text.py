"""Aligns text that is already split into words."""

from collections.abc import Iterator, Sequence

import numpy as np

from extraction.arrays.hashing import hash_strings
from extraction.word_alignment.aligner import align, sweeps_for
from extraction.word_alignment.cognates import alike_words
from extraction.word_alignment.links import Words, symmetrise
from extraction.word_alignment.model import AlignerCounts

_STEM_LETTERS = 5  # The language is unknown, so this stands in for the lemmas that mining aligns.


def align_words(sources: Sequence[str], targets: Sequence[str], seed: int = 0) -> Iterator[list[tuple[int, int]]]:
    """The symmetrised links of each pair of sentences, whose words are separated by spaces."""
    (source, source_stems), (target, target_stems) = _words(sources), _words(targets)
    alike, sweeps = alike_words(source_stems, target_stems), sweeps_for(len(sources))
    links = align(source, target, alike=alike, others=AlignerCounts.total([]), sweeps=sweeps, seed=seed)
    symmetric = symmetrise(links, source.offsets, target.offsets)
    for first, last in zip(symmetric.offsets, symmetric.offsets[1:], strict=False):
        yield sorted(zip(symmetric.sources[first:last].tolist(), symmetric.targets[first:last].tolist(), strict=True))


def _words(sentences: Sequence[str]) -> tuple[Words, list[str]]:
    stems: dict[str, int] = {}
    ids: list[int] = []
    offsets = [0]
    for sentence in sentences:
        ids += [stems.setdefault(word[:_STEM_LETTERS], len(stems)) for word in sentence.lower().split()]
        offsets.append(len(ids))
    return Words(hash_strings(list(stems)), np.array(ids, np.int32), np.array(offsets, np.int64)), list(stems)
