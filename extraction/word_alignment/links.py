"""Word links of many sentence pairs, and their symmetrisation."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from extraction.hashing import Array, Hashes
from extraction.kernels import kernel
from extraction.word_alignment.sampler import UNLINKED, Links

NOWHERE = 32767  # The first linked place of a token with no links; its last is -1.


@dataclass(frozen=True)
class Words:
    """One side of a text, as the aligner sees it. Sentence s is ids[offsets[s]:offsets[s + 1]]."""

    hashes: Hashes
    ids: NDArray[np.int32]
    offsets: NDArray[np.int64]


@dataclass(frozen=True)
class DirectedLinks:
    """For each token, the place in the other sentence of the token that it is linked to, or -1."""

    of_source: Links
    of_target: Links


class SymmetricLinks(NamedTuple):
    """Sentence pair s has the links offsets[s]:offsets[s + 1], as places in its two sentences, in order."""

    sources: Links
    targets: Links
    offsets: NDArray[np.int64]

    def extents(self, source_offsets: Array, target_offsets: Array) -> tuple[Links, Links]:
        """For each source token and each target token, the first and last place that it is linked to."""
        return (
            _extents(self.sources, self.targets, self.offsets, source_offsets),
            _extents(self.targets, self.sources, self.offsets, target_offsets),
        )


@kernel
def _extents(places: Links, other_places: Links, link_offsets: Array, token_offsets: Array) -> Links:
    extents = np.full((token_offsets[-1], 2), UNLINKED, np.int16)
    extents[:, 0] = NOWHERE
    for pair in range(len(link_offsets) - 1):
        for link in range(link_offsets[pair], link_offsets[pair + 1]):
            token = token_offsets[pair] + places[link]
            extents[token, 0] = min(extents[token, 0], other_places[link])
            extents[token, 1] = max(extents[token, 1], other_places[link])
    return extents


def symmetrise(links: DirectedLinks, source_offsets: Array, target_offsets: Array) -> SymmetricLinks:
    """Koehn's grow-diag-final-and, except that a diagonal step needs both of its tokens unlinked.

    Otherwise it ties neighbouring words together, and a rare term is left with no phrase of its own.
    """
    return SymmetricLinks(*_symmetrise(links.of_source, links.of_target, source_offsets, target_offsets))


@kernel
def _symmetrise(
    of_source: Links, of_target: Links, source_offsets: Array, target_offsets: Array
) -> tuple[Links, Links, Array]:
    sources = np.empty(len(of_source) + len(of_target), np.int16)
    targets = np.empty(len(sources), np.int16)
    offsets = np.zeros(len(source_offsets), np.int64)
    for pair in range(len(source_offsets) - 1):
        kept = _grow(
            of_source[source_offsets[pair] : source_offsets[pair + 1]],
            of_target[target_offsets[pair] : target_offsets[pair + 1]],
        )
        offsets[pair + 1] = offsets[pair] + len(kept)
        for n, link in enumerate(kept):
            sources[offsets[pair] + n], targets[offsets[pair] + n] = link >> 16, link & 0xFFFF
    return sources[: offsets[-1]], targets[: offsets[-1]], offsets


@kernel
def _grow(of_source: Links, of_target: Links) -> Array:
    """The links kept in one sentence pair, each packed as source << 16 | target."""
    rows, columns = len(of_source), len(of_target)
    kept = np.zeros((rows + 2, columns + 2), np.bool_)  # With a border, so that every link has eight neighbours.
    source_done, target_done = np.zeros(rows, np.bool_), np.zeros(columns, np.bool_)
    union = [(np.int64(of_target[j]), np.int64(j)) for j in range(columns) if of_target[j] != UNLINKED]
    union += [
        (np.int64(i), np.int64(of_source[i]))
        for i in range(rows)
        if of_source[i] != UNLINKED and of_target[of_source[i]] != i
    ]
    for i, j in union:
        if of_source[i] == j and of_target[j] == i:
            kept[i + 1, j + 1] = source_done[i] = target_done[j] = True
    growing = True
    while growing:
        growing = False
        for i, j in union:
            beside = kept[i + 1, j] or kept[i + 1, j + 2] or kept[i, j + 1] or kept[i + 2, j + 1]
            diagonal = kept[i, j] or kept[i, j + 2] or kept[i + 2, j] or kept[i + 2, j + 2]
            if (beside and not (source_done[i] and target_done[j])) or (
                diagonal and not source_done[i] and not target_done[j]
            ):
                kept[i + 1, j + 1] = source_done[i] = target_done[j] = growing = True
    for i, j in union:
        if not source_done[i] and not target_done[j]:
            kept[i + 1, j + 1] = source_done[i] = target_done[j] = True
    return np.sort(np.array([i << 16 | j for i, j in union if kept[i + 1, j + 1]], np.int64))
