"""Source terms with their frequencies, summed over chunks."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from extraction.bitext import Bitext
from extraction.counts import PairCounts, group_starts
from extraction.hashing import Array, Hashes, hash_pairs, hash_strings, positions_in


@dataclass(frozen=True)
class TermCounts:
    """A row for each written form of each term in one chunk."""

    hashes: Hashes
    forms: list[str]
    keys: list[str]
    frequencies: Array  # Sentence pairs; one that holds two forms of a term counts for the first.

    @classmethod
    def of(cls, bitext: Bitext) -> Self:
        terms = bitext.terms
        _, firsts = np.unique(hash_pairs(bitext.term_hashes[terms.form_ids], bitext.term_pairs()), return_index=True)
        frequencies = np.bincount(terms.form_ids[firsts], minlength=len(terms.forms))
        return cls(bitext.term_hashes, terms.forms, terms.keys, frequencies)


@dataclass(frozen=True)
class Terms(TermCounts):
    """A row for each term, in order of hash, under its commonest form."""

    @classmethod
    def total(cls, chunks: Sequence[TermCounts], wanted: Hashes | None = None, without: Collection[str] = ()) -> Self:
        """Of the terms with the wanted hashes, those whose key is not in `without`."""
        nothing = [np.zeros(0, np.int64)]
        hashes = np.concatenate(nothing + [chunk.hashes for chunk in chunks])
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
            np.add.reduceat(by_form.counts[order], starts),
        )

    def part(self, first: int, last: int) -> "Terms":
        return Terms(
            self.hashes[first:last], self.forms[first:last], self.keys[first:last], self.frequencies[first:last]
        )


def occurrences_of(term_hashes: Hashes, bitext: Bitext) -> Array:
    """Rows of (term's place among the hashes, pair, first token, last token), in the order of the text."""
    spans = bitext.terms
    terms = positions_in(term_hashes, bitext.term_hashes)[spans.form_ids]
    return np.column_stack([terms, bitext.term_pairs(), spans.firsts, spans.lasts])[terms >= 0]
