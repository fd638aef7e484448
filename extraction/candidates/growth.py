"""What new text adds to terms that were scored before, and whether it is enough to score them again.

A frequent term occurs in nearly every batch, and scoring it goes through all its sentences for much the same result.
"""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from extraction.arrays.counts import PairCounts
from extraction.arrays.hashing import Array, Hashes
from extraction.blocks import Excerpt
from extraction.candidates.evidence.presence import count_presence
from extraction.candidates.pool import containers_among
from extraction.candidates.proposals.shortlist import Shortlist
from extraction.candidates.ranking import attest
from extraction.candidates.terms import SoughtTerms

SETTLED_FREQUENCY = 20  # A rarer term is scored again whenever it occurs.
GROWTH = 1.25  # A settled one is, each time that its frequency passes a power of this.
_RUNGS = GROWTH ** np.arange(100)
_NOTICEABLE = 0.01  # A rival with less of the term's sentences would not be shortlisted.


@dataclass(frozen=True)
class Scored:
    """Terms with their stored candidates: term t has the rows offsets[t]:offsets[t + 1]."""

    terms: SoughtTerms
    term_frequencies: Array
    offsets: Array
    targets: list[str]
    phrases: Hashes  # Of each target's tokens.
    scores: Array
    validated: Array
    frequencies: Array
    shares: Array


@dataclass(frozen=True)
class Growth:
    """The counts with the new text."""

    settled: Array  # For each term, whether its scores stand.
    term_frequencies: Array
    frequencies: Array
    shares: Array
    attestations: PairCounts  # Of the new text alone, by (candidate, document).


def grow(scored: Scored, new_text: Iterable[Excerpt]) -> Growth:
    terms, before, count = scored.terms, scored.term_frequencies, len(scored.targets)
    listed = Shortlist(
        terms.hashes, terms.phrases, np.diff(scored.offsets), scored.offsets, scored.phrases, scored.shares
    )
    seen, term_of = count_presence(new_text, listed), listed.terms()
    added = np.bincount(seen.documents.sources >> 32, seen.documents.counts, len(before)).astype(np.int64)
    frequencies = scored.frequencies + seen.pairs
    containers = containers_among(scored.offsets, scored.targets)
    used = attest(scored.offsets, seen.documents, scored.scores, scored.validated, containers, frequencies)
    uses = np.bincount(used.sources, used.counts, count)
    unexplained = added - np.bincount(term_of, uses, len(before))
    expected = added * np.maximum(1 - np.bincount(term_of, scored.shares, len(before)), 0)
    after = before + added
    # More sentences without a known translation than chance would give may mean a new one.
    surprising = (unexplained > expected + 2 * np.sqrt(expected) + 0.5) & (unexplained >= _NOTICEABLE * after)
    shares = (np.round(scored.shares * before[term_of]) + uses) / after[term_of]
    return Growth((_rung(before) == _rung(after)) & ~surprising, after, frequencies, shares, used)


def _rung(frequencies: Array) -> Array:
    return np.searchsorted(_RUNGS, frequencies)
