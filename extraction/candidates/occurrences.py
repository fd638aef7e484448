"""Where terms occur: in a text, and through a chunk's index."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from extraction.arrays.counts import group_starts, offsets_of, runs
from extraction.arrays.hashing import Array, Hashes, build_index, extend, find_all, hash_pairs, positions_in
from extraction.arrays.kernels import kernel
from extraction.candidates.terms import SoughtTerms
from extraction.chunks import Bitext
from extraction.tokens import WORD_START

_LONGEST_NESTED = 8  # Tokens.


@dataclass(frozen=True)
class TermIndex:
    """The sentence pairs of a chunk by their terms, and by the phrases inside those, which may be terms some day.

    A key is half a hash. Where two agree, some sentences are read in vain.
    """

    keys: Array
    sizes: Array
    places: Array

    @classmethod
    def of(cls, bitext: Bitext) -> Self:
        (phrases, nested), terms = nested_phrases(bitext), bitext.terms
        hashes = np.append(bitext.term_hashes[terms.form_ids], phrases)
        postings = np.sort(hashes >> 32 << 32 | bitext.pairs_at(np.append(terms.firsts, nested[:, 0])))
        postings = postings[group_starts(postings)]
        starts = group_starts(postings >> 32)
        sizes = np.diff(starts, append=len(postings))
        return cls((postings[starts] >> 32).astype(np.int32), sizes.astype(np.int32), postings.astype(np.int32))

    def holds(self, hashes: Hashes, phrases: Hashes) -> Array:
        return np.asarray((self._rows(hashes) >= 0) | (self._rows(phrases) >= 0))

    def pairs_with(self, terms: SoughtTerms) -> Array:
        """Their places in the chunk, ascending."""
        rows = self._rows(np.append(terms.hashes, terms.phrases))
        rows = rows[rows >= 0]
        return np.flatnonzero(np.bincount(self.places[runs(offsets_of(self.sizes)[rows], self.sizes[rows])]))

    def _rows(self, hashes: Hashes) -> Array:
        return find_all(self._table, hashes >> 32)

    @cached_property
    def _table(self) -> Hashes:
        return build_index(self.keys.astype(np.int64))


class TermFinder:
    def __init__(self, hashes: Hashes, phrases: Hashes) -> None:
        self._by_hash, self._by_phrase = build_index(hashes), build_index(phrases)

    def occurrences(self, bitext: Bitext) -> Array:
        """Rows of (term's place among the hashes, pair, first token, last token), by pair, with whole spans first.

        A compound also counts inside a longer one: that is often the only other evidence for a rare term.
        """
        spans, (phrases, nested) = bitext.terms, nested_phrases(bitext)
        alone = find_all(self._by_hash, bitext.term_hashes)[spans.form_ids]
        inside = find_all(self._by_phrase, phrases)
        whole = np.column_stack([column[alone >= 0] for column in (alone, spans.firsts, spans.lasts)])
        found = np.concatenate([whole, np.column_stack([inside[inside >= 0], nested[inside >= 0]])])
        rows = np.insert(found, 1, bitext.pairs_at(found[:, 1]), axis=1)
        return rows[np.argsort(rows[:, 1], kind="stable")]

    def first_occurrences(self, bitext: Bitext) -> Array:
        """A sentence pair counts once for a term."""
        occurrences = self.occurrences(bitext)
        keys = hash_pairs(occurrences[:, 0], occurrences[:, 1])
        return np.asarray(occurrences[positions_in(keys, keys) == np.arange(len(keys))])


def nested_phrases(bitext: Bitext) -> tuple[Hashes, Array]:
    """The runs of two or more words inside longer terms: their hashes, and rows of (first token, last token)."""
    source, terms = bitext.source, bitext.terms
    room = int((terms.lasts - terms.firsts).sum()) * _LONGEST_NESTED  # A kernel that sums an array imports SciPy.
    return _nested(terms.firsts, terms.lasts, source.flags, source.ids, source.hashes, room)


@kernel
def _nested(firsts: Array, lasts: Array, flags: Array, ids: Array, words: Hashes, room: int) -> tuple[Hashes, Array]:
    phrases, places, found = np.empty(room, np.int64), np.empty((room, 2), np.int32), 0
    for n in range(len(firsts)):
        for first in range(firsts[n], lasts[n] - 1):
            phrase, word_count = np.int64(0), 0
            for last in range(first + 1, min(lasts[n], first + _LONGEST_NESTED) + 1):
                phrase = extend(phrase, words[ids[last - 1]])
                word_count += flags[last - 1] & WORD_START
                whole_words = flags[first] & WORD_START and (last == lasts[n] or flags[last] & WORD_START)
                if word_count > 1 and whole_words and last - first < lasts[n] - firsts[n]:
                    phrases[found], places[found, 0], places[found, 1] = phrase, first, last
                    found += 1
    return phrases[:found], places[:found]
