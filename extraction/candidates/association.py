"""How strongly two words belong together, from the links of the whole corpus."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from extraction.bitext import Bitext
from extraction.counts import PairCounts
from extraction.hashing import Array, Hashes, positions_in
from extraction.word_alignment.model import NO_WORD, AlignerCounts

_LEAST_SHARE = 0.004  # Of a source word's links; rarer partners are noise, and would slow every look-up.


@dataclass(frozen=True)
class Associations:
    sources: Hashes
    targets: Hashes
    strengths: Array  # Link counts, normalised by both words' frequencies.
    shares: Array  # Normalised by the source word's alone.


class Partners(NamedTuple):
    """Associations within one chunk: source word w has the entries offsets[w]:offsets[w + 1]."""

    offsets: Array
    targets: Array
    strengths: Array
    shares: Array


def associate(model: AlignerCounts) -> Associations:
    links = PairCounts.total([model.forward.words, model.backward.words.mirrored()])
    # The added link in each total keeps a word that was seen once from looking certain.
    shares = links.counts / (_totals(links.sources, links.counts) + 1)
    strengths = np.sqrt(shares * links.counts / (_totals(links.targets, links.counts) + 1))
    kept = (shares >= _LEAST_SHARE) & (links.sources != NO_WORD) & (links.targets != NO_WORD)
    return Associations(
        links.sources[kept], links.targets[kept], strengths[kept].astype(np.float32), shares[kept].astype(np.float32)
    )


def _totals(words: Hashes, counts: Array) -> Array:
    groups = positions_in(words, words)
    return np.bincount(groups, counts)[groups]


def partners_in(bitext: Bitext, associations: Associations) -> Partners:
    sources = positions_in(bitext.source.hashes, associations.sources)
    targets = positions_in(bitext.target.hashes, associations.targets)
    rows = np.flatnonzero((sources >= 0) & (targets >= 0))
    rows = rows[np.argsort(sources[rows], kind="stable")]
    offsets = np.searchsorted(sources[rows], np.arange(len(bitext.source.hashes) + 1))
    return Partners(offsets, targets[rows].astype(np.int32), associations.strengths[rows], associations.shares[rows])
