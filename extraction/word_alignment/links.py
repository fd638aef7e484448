"""Word links of many sentence pairs, and their symmetrisation."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from extraction.arrays.hashing import Array, Hashes
from extraction.arrays.kernels import inner_kernel, kernel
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
    """Sentence pair s has the links offsets[s]:offsets[s + 1], as places in its two sentences."""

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


def symmetrise(
    links: DirectedLinks, source_offsets: Array, target_offsets: Array, pairs: Array | None = None
) -> SymmetricLinks:
    """Koehn's grow-diag-final-and, except that a diagonal step needs both of its tokens unlinked.

    Otherwise it ties neighbouring words together, and a rare term is left with no phrase of its own. With a mask of
    `pairs`, the others get no links.
    """
    pairs = np.ones(len(source_offsets) - 1, bool) if pairs is None else pairs
    rows, columns = (np.diff(offsets).max(initial=0) for offsets in (source_offsets, target_offsets))
    grid = _Grid(np.zeros((rows + 2, columns + 2), bool), np.zeros(rows, bool), np.zeros(columns, bool))
    return SymmetricLinks(*_symmetrise(links.of_source, links.of_target, source_offsets, target_offsets, pairs, grid))


class _Grid(NamedTuple):
    """Scratch space, all False between sentence pairs."""

    kept: Array  # With a border, so that every link has eight neighbours.
    source_done: Array
    target_done: Array


@kernel
def _symmetrise(
    of_source: Links, of_target: Links, source_offsets: Array, target_offsets: Array, pairs: Array, grid: _Grid
) -> tuple[Links, Links, Array]:
    found = np.empty((len(of_source) + len(of_target), 2), np.int16)
    offsets = np.zeros(len(source_offsets), np.int64)
    for pair in range(len(pairs)):
        offsets[pair + 1] = offsets[pair]
        if pairs[pair]:
            sources = of_source[source_offsets[pair] : source_offsets[pair + 1]]
            targets = of_target[target_offsets[pair] : target_offsets[pair + 1]]
            offsets[pair + 1] += _symmetrise_pair(sources, targets, grid, found[offsets[pair] :])
    return found[: offsets[-1], 0].copy(), found[: offsets[-1], 1].copy(), offsets


@inner_kernel
def _symmetrise_pair(of_source: Links, of_target: Links, grid: _Grid, out: Links) -> int:
    """Write the links that are kept to `out`, and return their number."""
    union = 0
    for j, i in enumerate(of_target):
        if i != UNLINKED:
            out[union, 0], out[union, 1] = i, j
            union += 1
            if of_source[i] == j:
                _keep(grid, i, j)
    for i, j in enumerate(of_source):
        if j != UNLINKED and of_target[j] != i:
            out[union, 0], out[union, 1] = i, j
            union += 1
    _grow(out[:union], grid)
    kept = 0
    for n in range(union):
        i, j = out[n, 0], out[n, 1]
        if grid.kept[i + 1, j + 1]:
            out[kept, 0], out[kept, 1] = i, j
            kept += 1
            grid.kept[i + 1, j + 1] = grid.source_done[i] = grid.target_done[j] = False
    return kept


@inner_kernel
def _grow(union: Links, grid: _Grid) -> None:
    kept, source_done, target_done = grid
    growing = True
    while growing:
        growing = False
        for n in range(len(union)):
            i, j = np.int64(union[n, 0]), np.int64(union[n, 1])
            if source_done[i] and target_done[j]:
                continue
            beside = kept[i + 1, j] or kept[i + 1, j + 2] or kept[i, j + 1] or kept[i + 2, j + 1]
            diagonal = kept[i, j] or kept[i, j + 2] or kept[i + 2, j] or kept[i + 2, j + 2]
            if beside or (diagonal and not source_done[i] and not target_done[j]):
                _keep(grid, i, j)
                growing = True
    for n in range(len(union)):
        if not source_done[union[n, 0]] and not target_done[union[n, 1]]:
            _keep(grid, union[n, 0], union[n, 1])


@inner_kernel
def _keep(grid: _Grid, i: Any, j: Any) -> None:
    grid.kept[i + 1, j + 1] = grid.source_done[i] = grid.target_done[j] = True
