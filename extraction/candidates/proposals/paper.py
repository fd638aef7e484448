"""Candidates as in Long, Utsuro, Mitsuhashi and Yamamoto, "Collecting Bilingual Technical Terms from Patent Families of
Character-Segmented Chinese Sentences and Morpheme-Segmented Japanese Sentences" (2015), section 4."""

from collections.abc import Iterable

import numpy as np

from extraction.arrays.counts import PairCounts
from extraction.arrays.hashing import Array, build_index, extend, find, hash_spans
from extraction.arrays.kernels import kernel
from extraction.blocks import Excerpt
from extraction.candidates.occurrences import TermFinder
from extraction.candidates.terms import SoughtTerms
from extraction.chunks import NO_PAIRS, Linked, link
from extraction.phrases import MAX_PHRASE_TOKENS, phrase_hash, phrase_table


def propose(excerpt: Excerpt, terms: SoughtTerms, phrases: Iterable[PairCounts]) -> PairCounts:
    """For each occurrence of a term, a vote for the likeliest table entry that the target sentence holds."""
    occurrences, text = TermFinder(terms.hashes, terms.phrases).occurrences(excerpt.bitext), link(*excerpt, NO_PAIRS)
    table = phrase_table(phrases, hash_spans(text.source_words, occurrences[:, 2], occurrences[:, 3]), ranked=False)
    targets = _likeliest(occurrences, text, build_index(table.keys), table.probabilities)
    return PairCounts.tally(terms.hashes[occurrences[targets != 0, 0]], targets[targets != 0])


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
