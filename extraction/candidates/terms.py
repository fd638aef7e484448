"""Source terms with their frequencies, summed over chunks."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from extraction.arrays.counts import PairCounts, group_starts
from extraction.arrays.hashing import Array, Hashes, hash_pairs, hash_spans, hash_strings, positions_in
from extraction.arrays.shares import Share
from extraction.chunks import Bitext


@dataclass(frozen=True)
class TermCounts:
    """A row for each written form of each term."""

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

    @classmethod
    def total(cls, parts: Sequence["TermCounts"]) -> "TermCounts":
        """Rows that add up to nothing go. The others are ordered by hash, and then the commonest first."""
        hashes, spellings, phrases = (_column(parts, name) for name in ("hashes", "spellings", "phrases"))
        keys = hash_pairs(spellings, phrases)
        groups = positions_in(keys, keys)
        sums = np.bincount(groups, _column(parts, "frequencies"), len(keys)).astype(np.int64)
        rows = np.flatnonzero(sums)
        rows = rows[np.lexsort((keys[rows], -sums[rows], hashes[rows]))]
        forms, texts = ([text for part in parts for text in getattr(part, name)] for name in ("forms", "keys"))
        return TermCounts(hashes, forms, texts, spellings, phrases, sums).at(rows)

    def negated(self) -> Self:
        return replace(self, frequencies=-self.frequencies)

    def at(self, rows: Array) -> Self:
        forms, keys = ([column[row] for row in rows.tolist()] for column in (self.forms, self.keys))
        return type(self)(
            self.hashes[rows], forms, keys, self.spellings[rows], self.phrases[rows], self.frequencies[rows]
        )

    def part(self, share: Share) -> Self:
        return self.at(np.flatnonzero(share.holds(self.hashes)))


@dataclass(frozen=True)
class Terms(TermCounts):
    """A row for each term, in order of hash, under its commonest form."""

    @classmethod
    def among(cls, counts: TermCounts, wanted: Hashes | None = None, without: Collection[str] = ()) -> Self:
        """Of the terms with the wanted hashes, those whose key is not in `without`."""
        hashes, spellings = counts.hashes, counts.spellings
        rows = np.arange(len(hashes)) if wanted is None else np.flatnonzero(positions_in(wanted, hashes) >= 0)
        rows = rows[positions_in(hash_strings(list(without)), hashes[rows]) < 0]
        by_form = PairCounts.tally(hashes[rows], spellings[rows], counts.frequencies[rows])
        order = np.lexsort((-by_form.counts, by_form.sources))
        starts = group_starts(by_form.sources[order])
        ours = counts.at(rows[positions_in(hash_pairs(hashes[rows], spellings[rows]), by_form.keys()[order[starts]])])
        frequencies = np.add.reduceat(by_form.counts[order], starts).astype(np.int64)
        return cls(ours.hashes, ours.forms, ours.keys, ours.spellings, ours.phrases, frequencies)

    def sought(self) -> "SoughtTerms":
        return SoughtTerms(self.hashes, self.phrases, self.frequencies)


@dataclass(frozen=True)
class SoughtTerms:
    """Terms without their text, in order of hash."""

    hashes: Hashes
    phrases: Hashes
    frequencies: Array

    @classmethod
    def joined(cls, parts: Sequence["SoughtTerms"]) -> Self:
        return cls(*(_column(parts, name) for name in ("hashes", "phrases", "frequencies")))

    def at(self, rows: Array) -> "SoughtTerms":
        return SoughtTerms(self.hashes[rows], self.phrases[rows], self.frequencies[rows])


def _column(parts: Sequence[object], name: str) -> Array:
    return np.concatenate([np.zeros(0, np.int64), *(getattr(part, name) for part in parts)])
