"""How strongly two words belong together, from the links of the whole corpus."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from extraction.arrays.counts import PairCounts, totals_by
from extraction.arrays.hashing import Array, Hashes, build_index, find_all, positions_in
from extraction.chunks import Bitext
from extraction.word_alignment.model import NO_WORD, AlignerCounts

_LIKENESS = 0.2
_LEAST_SHARE = 0.004  # Of a source word's links; rarer partners are noise, and would slow every look-up.


@dataclass(frozen=True)
class Associations:
    sources: Hashes
    targets: Hashes
    strengths: Array  # Link counts, normalised by both words' frequencies.
    shares: Array  # Normalised by the source word's alone.
    rarities: Array  # 1 / sqrt(links): how little the other two rest on.


class Partners(NamedTuple):
    """Associations within one chunk: source word w has the entries offsets[w]:offsets[w + 1]."""

    offsets: Array
    targets: Array
    strengths: Array
    shares: Array
    rarities: Array
    established: Array
    usual: Array  # For each source word, its most established association, in this chunk or not.


@dataclass(frozen=True)
class LinkCounts:
    """Both directions' links of some source words, without their rare partners, and what they add to the targets."""

    links: PairCounts
    shares: Array
    targets: Hashes
    target_totals: Array

    @classmethod
    def of(cls, model: AlignerCounts) -> Self:
        links = PairCounts.total([model.forward.words, model.backward.words.mirrored()])
        # The added link in each total keeps a word that was seen once from looking certain.
        shares = links.counts / (totals_by(links.sources, links.counts) + 1)
        kept = (shares >= _LEAST_SHARE) & (links.sources != NO_WORD) & (links.targets != NO_WORD)
        return cls(links.where(kept), shares[kept], *_summed(links.targets, links.counts))


def _summed(hashes: Hashes, counts: Array) -> tuple[Hashes, Array]:
    groups = positions_in(hashes, hashes)
    firsts = np.flatnonzero(groups == np.arange(len(groups)))
    return hashes[firsts], np.bincount(groups, counts)[firsts]


def associate(parts: Iterable[LinkCounts], source_words: Hashes) -> Associations:
    """Of these words. The parts, at least one, are taken one at a time."""
    index, kept, words, totals = build_index(source_words), [], np.zeros(0, np.int64), np.zeros(0)
    for part in parts:
        links, ours = part.links, find_all(index, part.links.sources) >= 0
        kept.append([column[ours] for column in (links.sources, links.targets, links.counts, part.shares)])
        words, totals = _summed(np.append(words, part.targets), np.append(totals, part.target_totals))
    sources, targets, counts, shares = map(np.concatenate, zip(*kept, strict=True))
    strengths = np.sqrt(shares * counts / (totals[positions_in(words, targets)] + 1))
    return Associations(sources, targets, *(column.astype(np.float32) for column in (strengths, shares, counts**-0.5)))


def partners_in(bitext: Bitext, associations: Associations) -> Partners:
    """Words that look alike are partners even if nothing links them, though weaker ones than a usual translation."""
    sources = positions_in(bitext.source.hashes, np.append(associations.sources, bitext.alike.sources))
    targets = positions_in(bitext.target.hashes, np.append(associations.targets, bitext.alike.targets))
    rows = np.flatnonzero((sources >= 0) & (targets >= 0))
    rows = rows[np.argsort(sources[rows], kind="stable")]
    offsets = np.searchsorted(sources[rows], np.arange(len(bitext.source.hashes) + 1))
    columns = (associations.strengths, _LIKENESS), (associations.shares, _LIKENESS), (associations.rarities, 0.5)
    strengths, shares, rarities = (
        np.append(column, np.full(len(bitext.alike.counts), alike, np.float32)) for column, alike in columns
    )
    # A sentence pair gives up to two links, so this is the strength that other pairs bear out.
    established = strengths * np.maximum(1 - 2 * rarities**2, 0)
    usual = np.zeros(len(bitext.source.hashes), np.float32)
    np.maximum.at(usual, sources[sources >= 0], established[sources >= 0])
    partners = targets[rows].astype(np.int32)
    return Partners(offsets, partners, strengths[rows], shares[rows], rarities[rows], established[rows], usual)
