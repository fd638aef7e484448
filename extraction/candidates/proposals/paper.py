"""Candidates as in Long, Utsuro, Mitsuhashi and Yamamoto, "Collecting Bilingual Technical Terms from Patent Families of
Character-Segmented Chinese Sentences and Morpheme-Segmented Japanese Sentences" (2015), section 4."""

from collections.abc import Iterator

import numpy as np

from extraction.arrays.counts import PairCounts
from extraction.arrays.hashing import Array, build_index, extend, find
from extraction.arrays.kernels import kernel
from extraction.candidates.terms import TermFinder, Terms
from extraction.chunks import NO_PAIRS, Chunks, Linked, link
from extraction.phrases import MAX_PHRASE_TOKENS, PhraseTable, phrase_hash


def propose(chunks: Chunks, terms: Terms, table: PhraseTable) -> Iterator[PairCounts]:
    """For each occurrence of a term, a vote for the likeliest table entry that the target sentence holds."""
    finder, index = TermFinder(terms.hashes, terms.phrases), build_index(table.keys)
    for bitext, links in chunks:
        occurrences = finder.occurrences(bitext)
        targets = _likeliest(occurrences, link(bitext, links, NO_PAIRS), index, table.probabilities)
        yield PairCounts.tally(terms.hashes[occurrences[targets != 0, 0]], targets[targets != 0])


@kernel
def _likeliest(occurrences: Array, text: Linked, index: Array, probabilities: Array) -> Array:
    """Among equally likely entries the shortest wins: the longer ones are it with unlinked tokens attached."""
    targets = np.zeros(len(occurrences), np.int64)
    for n in range(len(occurrences)):
        _, pair, first, last = occurrences[n]
        source, limit = phrase_hash(text.source_words, first, last), text.target_offsets[pair + 1]
        best = (np.float32(0), 0)
        for start in range(text.target_offsets[pair], limit):
            target = np.int64(0)
            for token in range(start, min(limit, start + MAX_PHRASE_TOKENS)):
                target = extend(target, text.target_words[token])
                row = find(index, extend(source, target))
                if row >= 0 and (probabilities[row], start - token) > best:
                    best, targets[n] = (probabilities[row], start - token), target
    return targets
