"""Source terms with their frequencies, summed over chunks, and the places where they occur."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from extraction.arrays.counts import PairCounts, group_starts
from extraction.arrays.hashing import (
    Array,
    Hashes,
    build_index,
    extend,
    find_all,
    hash_pairs,
    hash_spans,
    hash_strings,
    positions_in,
)
from extraction.arrays.kernels import kernel
from extraction.chunks import Bitext
from extraction.tokens import WORD_START

_LONGEST_NESTED = 8  # Tokens.


@dataclass(frozen=True)
class TermCounts:
    """A row for each written form of each term in one chunk."""

    hashes: Hashes
    forms: list[str]
    keys: list[str]
    spellings: Hashes  # Of the form's text.
    phrases: Hashes  # Of the form's tokens.
    frequencies: Array  # Sentence pairs in which it stands alone; one that holds two forms counts for the first.

    @classmethod
    def of(cls, bitext: Bitext) -> Self:
        terms, source = bitext.terms, bitext.source
        _, firsts = np.unique(
            hash_pairs(bitext.term_hashes[terms.form_ids], bitext.pairs_at(terms.firsts)), return_index=True
        )
        frequencies = np.bincount(terms.form_ids[firsts], minlength=len(terms.forms))
        forms, spans = np.unique(terms.form_ids, return_index=True)
        phrases = np.zeros(len(terms.forms), np.int64)
        phrases[forms] = hash_spans(source.hashes[source.ids], terms.firsts[spans], terms.lasts[spans])
        return cls(bitext.term_hashes, terms.forms, terms.keys, hash_strings(terms.forms), phrases, frequencies)


@dataclass(frozen=True)
class Terms(TermCounts):
    """A row for each term, in order of hash, under its commonest form."""

    @classmethod
    def total(cls, chunks: Sequence[TermCounts], wanted: Hashes | None = None, without: Collection[str] = ()) -> Self:
        """Of the terms with the wanted hashes, those whose key is not in `without`."""
        hashes, spellings, phrases, frequencies = (
            np.concatenate([np.zeros(0, np.int64), *(getattr(chunk, column) for chunk in chunks)])
            for column in ("hashes", "spellings", "phrases", "frequencies")
        )
        rows = np.arange(len(hashes)) if wanted is None else np.flatnonzero(positions_in(wanted, hashes) >= 0)
        rows = rows[positions_in(hash_strings(list(without)), hashes[rows]) < 0]
        by_form = PairCounts.tally(hashes[rows], spellings[rows], frequencies[rows])
        order = np.lexsort((-by_form.counts, by_form.sources))
        starts = group_starts(by_form.sources[order])
        commonest = rows[positions_in(hash_pairs(hashes[rows], spellings[rows]), by_form.keys()[order[starts]])]
        offsets = np.cumsum([0, *(len(chunk.hashes) for chunk in chunks)])
        owners = np.searchsorted(offsets, commonest, side="right") - 1
        places = list(zip(owners.tolist(), (commonest - offsets[owners]).tolist(), strict=True))
        return cls(
            hashes[commonest],
            [chunks[owner].forms[row] for owner, row in places],
            [chunks[owner].keys[row] for owner, row in places],
            spellings[commonest],
            phrases[commonest],
            np.add.reduceat(by_form.counts[order], starts),
        )

    def at(self, rows: Array) -> "Terms":
        forms, keys = ([column[row] for row in rows.tolist()] for column in (self.forms, self.keys))
        return Terms(self.hashes[rows], forms, keys, self.spellings[rows], self.phrases[rows], self.frequencies[rows])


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


def nested_phrases(bitext: Bitext) -> tuple[Hashes, Array]:
    """The runs of two or more words inside longer terms: their hashes, and rows of (first token, last token)."""
    source = bitext.source
    return _nested(bitext.terms.firsts, bitext.terms.lasts, source.flags, source.ids, source.hashes)


@kernel
def _nested(firsts: Array, lasts: Array, flags: Array, ids: Array, words: Hashes) -> tuple[Hashes, Array]:
    phrases = np.empty((lasts - firsts).sum() * _LONGEST_NESTED, np.int64)
    places, found = np.empty((len(phrases), 2), np.int32), 0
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
