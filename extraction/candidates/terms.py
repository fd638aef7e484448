"""Source terms with their frequencies, summed over chunks, and the places where they occur."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from extraction.bitext import Bitext
from extraction.counts import PairCounts, group_starts
from extraction.hashing import Array, Hashes, hash_pairs, hash_spans, hash_strings, positions_in
from extraction.kernels import kernel
from extraction.tokens import WORD_START

_LONGEST_NESTED = 8  # Tokens.


@dataclass(frozen=True)
class TermCounts:
    """A row for each written form of each term in one chunk."""

    hashes: Hashes
    forms: list[str]
    keys: list[str]
    phrases: Hashes  # Of the form's tokens.
    frequencies: Array  # Sentence pairs in which it stands alone; one that holds two forms counts for the first.

    @classmethod
    def of(cls, bitext: Bitext) -> Self:
        terms, source = bitext.terms, bitext.source
        _, firsts = np.unique(hash_pairs(bitext.term_hashes[terms.form_ids], bitext.term_pairs()), return_index=True)
        frequencies = np.bincount(terms.form_ids[firsts], minlength=len(terms.forms))
        forms, spans = np.unique(terms.form_ids, return_index=True)
        phrases = np.zeros(len(terms.forms), np.int64)
        phrases[forms] = hash_spans(source.hashes[source.ids], terms.firsts[spans], terms.lasts[spans])
        return cls(bitext.term_hashes, terms.forms, terms.keys, phrases, frequencies)


@dataclass(frozen=True)
class Terms(TermCounts):
    """A row for each term, in order of hash, under its commonest form."""

    @classmethod
    def total(cls, chunks: Sequence[TermCounts], wanted: Hashes | None = None, without: Collection[str] = ()) -> Self:
        """Of the terms with the wanted hashes, those whose key is not in `without`."""
        nothing = [np.zeros(0, np.int64)]
        hashes = np.concatenate(nothing + [chunk.hashes for chunk in chunks])
        phrases = np.concatenate(nothing + [chunk.phrases for chunk in chunks])
        frequencies = np.concatenate(nothing + [chunk.frequencies for chunk in chunks])
        forms = [form for chunk in chunks for form in chunk.forms]
        keys = [key for chunk in chunks for key in chunk.keys]
        rows = np.arange(len(hashes)) if wanted is None else np.flatnonzero(positions_in(wanted, hashes) >= 0)
        if without:
            rows = rows[[keys[row] not in without for row in rows.tolist()]]
        form_hashes = hash_strings([forms[row] for row in rows.tolist()])
        by_form = PairCounts.tally(hashes[rows], form_hashes, frequencies[rows])
        order = np.lexsort((-by_form.counts, by_form.sources))
        starts = group_starts(by_form.sources[order])
        commonest = rows[positions_in(hash_pairs(hashes[rows], form_hashes), by_form.keys()[order[starts]])]
        return cls(
            hashes[commonest],
            [forms[row] for row in commonest.tolist()],
            [keys[row] for row in commonest.tolist()],
            phrases[commonest],
            np.add.reduceat(by_form.counts[order], starts),
        )

    def part(self, first: int, last: int) -> "Terms":
        rows = slice(first, last)
        return Terms(self.hashes[rows], self.forms[rows], self.keys[rows], self.phrases[rows], self.frequencies[rows])


def occurrences_of(term_hashes: Hashes, term_phrases: Hashes, bitext: Bitext) -> Array:
    """Rows of (term's place among the hashes, pair, first token, last token), by pair, and there the whole spans first.

    A compound also counts inside a longer one: that is often the only other evidence for a rare term.
    """
    spans, (phrases, nested) = bitext.terms, nested_phrases(bitext)
    terms = np.append(
        positions_in(term_hashes, bitext.term_hashes)[spans.form_ids], positions_in(term_phrases, phrases)
    )
    places = np.concatenate([np.column_stack([bitext.term_pairs(), spans.firsts, spans.lasts]), nested])
    rows = np.column_stack([terms, places])[terms >= 0]
    return rows[np.argsort(rows[:, 1], kind="stable")]


def nested_phrases(bitext: Bitext) -> tuple[Hashes, Array]:
    """The runs of two or more words inside longer terms: their hashes, and rows of (pair, first token, last token)."""
    places = _nested(bitext.term_pairs(), bitext.terms.firsts, bitext.terms.lasts, bitext.source.flags)
    return hash_spans(bitext.source.hashes[bitext.source.ids], places[:, 1], places[:, 2]), places


@kernel
def _nested(pairs: Array, firsts: Array, lasts: Array, flags: Array) -> Array:
    rows = [(0, 0, 0)]  # numba cannot make an array of an empty list.
    for n in range(len(pairs)):
        for first in range(firsts[n], lasts[n]):
            words = 0
            for last in range(first + 1, min(lasts[n], first + _LONGEST_NESTED) + 1):
                words += flags[last - 1] & WORD_START
                whole_words = flags[first] & WORD_START and (last == lasts[n] or flags[last] & WORD_START)
                if words > 1 and whole_words and last - first < lasts[n] - firsts[n]:
                    rows.append((pairs[n], first, last))
    return np.array(rows, np.int64)[1:]
