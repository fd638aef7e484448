"""What new text adds to terms that were scored before, and whether it is enough to score them again.

A frequent term occurs in nearly every batch, and scoring it goes through all its sentences for much the same result.
"""

from dataclasses import dataclass

import numpy as np

from extraction.arrays.counts import PairCounts
from extraction.arrays.hashing import Array, Hashes
from extraction.candidates.evidence.association import associate
from extraction.candidates.evidence.gathering import gather
from extraction.candidates.evidence.sums import PAIRS
from extraction.candidates.pool import containers_among
from extraction.candidates.proposals.shortlist import Shortlist
from extraction.candidates.ranking import attest
from extraction.candidates.terms import Terms
from extraction.chunks import Chunks
from extraction.phrases import phrase_table
from extraction.word_alignment.model import AlignerCounts

SETTLED_FREQUENCY = 20  # A rarer term is scored again whenever it occurs.
GROWTH = 1.25  # A settled one is, each time that its frequency passes a power of this.
_RUNGS = GROWTH ** np.arange(100)
_NOTICEABLE = 0.01  # A rival with less of the term's sentences would not be shortlisted.


@dataclass(frozen=True)
class Scored:
    """Terms with their stored candidates: term t has the rows offsets[t]:offsets[t + 1]."""

    terms: Terms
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


def grow(scored: Scored, new_chunks: Chunks) -> Growth:
    terms, before, count = scored.terms, scored.term_frequencies, len(scored.targets)
    listed = Shortlist(
        terms.hashes, terms.phrases, np.diff(scored.offsets), scored.offsets, scored.phrases, scored.shares
    )
    # Counting needs no knowledge of words and phrases.
    seen = gather(new_chunks, listed, associate(AlignerCounts.total([])), phrase_table(PairCounts.empty()))
    added, term_of = seen.term_frequencies(len(before)), listed.terms()
    frequencies = scored.frequencies + np.bincount(seen.candidates, seen.sums[:, PAIRS], count).astype(np.int64)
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
