"""The graph method: link each document to its nearest in every language, and cluster the graph's spectrum."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, diags_array
from scipy.sparse.linalg import LinearOperator, eigsh

from clustering.direct import direct
from clustering.graph.space import Vectors
from clustering.vectors import TOLERANCE, blocks, groups_of, indicator, unit_points


class _Settings(NamedTuple):
    neighbours: int  # In each language.
    weight_power: float
    walk_steps: float


# Links by spelling alone are the noisier, and need more smoothing.
_BY_SPELLING, _WITH_EMBEDDINGS = _Settings(30, 0.7, 4), _Settings(20, 1, 1.5)
_EMBEDDING_WEIGHT = 0.25
_DIMENSIONS, _MOST_DIMENSIONS = 60, 200
_RESOLUTION = 1.25  # Plain modularity, at 1, merges neighbouring topics.
_COUNTS_TRIED = (*range(2, 13), 14, 16, 18, 20, 23, 26, 30, 35, 40, 50, 60)


def cluster_graph(
    vectors: Vectors, families: NDArray[np.int64], embeddings: NDArray[np.float64] | None, count: int | None, seed: int
) -> NDArray[np.int64]:
    """The cluster of each family. Families are numbered from 0, and are the graph's nodes."""
    members = indicator(groups_of(families), len(families))
    if count == 1 or members.shape[0] == 1:
        return np.zeros(members.shape[0], dtype=np.int64)
    settings = _BY_SPELLING if embeddings is None else _WITH_EMBEDDINGS
    links = members @ _links(vectors, families, embeddings, settings) @ members.T
    graph = (links + links.T).tocsr()
    spectrum = _spectrum(graph, min(max(_DIMENSIONS, 2 * (count or 0)), _MOST_DIMENSIONS), settings.walk_steps, seed)
    points = csr_array(unit_points(members @ _centred(spectrum[families], vectors.languages)))
    return direct(points, count or _best_count(graph, points, seed), trials=20, seed=seed)


def _centred(points: NDArray[np.float64], languages: NDArray[np.int64]) -> NDArray[np.float64]:
    centred = points.copy()
    for group in groups_of(languages):
        centred[group] -= points[group].sum(axis=0) / (len(group) + 2)
    return centred


def _links(
    vectors: Vectors, families: NDArray[np.int64], embeddings: NDArray[np.float64] | None, settings: _Settings
) -> csr_array:
    size = len(families)
    by_feature = vectors.sparse.T.tocsr()
    with_means, of_means = vectors.sparse @ vectors.means.T, vectors.dot(vectors.means.T).T
    meanings = None if embeddings is None else unit_points(_centred(unit_points(embeddings), vectors.languages))
    languages = [group for group in groups_of(vectors.languages) if len(group)]
    rows, columns, weights = [], [], []
    for block in blocks(size, size):
        cosines = (vectors.sparse[block] @ by_feature).toarray() - with_means[block][:, vectors.languages]
        cosines = (cosines * vectors.scales - of_means[vectors.languages[block]]) * vectors.scales[block, np.newaxis]
        if meanings is not None:
            cosines += _EMBEDDING_WEIGHT * meanings[block] @ meanings.T
        cosines[families[block, np.newaxis] == families] = 0
        for group in languages:
            wanted = min(settings.neighbours, math.ceil(1.5 * math.sqrt(len(group))), len(group))
            nearest = group[np.argpartition(-cosines[:, group], wanted - 1, axis=1)[:, :wanted]]
            weight = np.maximum(np.take_along_axis(cosines, nearest, axis=1), 0) ** settings.weight_power
            # Cosines across languages are small, yet each language gets an equal say, unless it has few documents.
            weight *= wanted / np.maximum(weight.sum(axis=1, keepdims=True), TOLERANCE)
            rows.append(np.repeat(np.arange(size)[block], wanted))
            columns.append(nearest.ravel())
            weights.append(weight.ravel())
    return csr_array((np.concatenate(weights), (np.concatenate(rows), np.concatenate(columns))), shape=(size, size))


def _spectrum(graph: csr_array, dimensions: int, walk_steps: float, seed: int) -> NDArray[np.float64]:
    """Points that are close where short random walks from two nodes end up in the same places."""
    roots = np.sqrt(np.maximum(graph.sum(axis=1), TOLERANCE))
    walk = diags_array(1 / roots) @ graph @ diags_array(1 / roots)
    constant = roots / np.linalg.norm(roots)  # The leading eigenvector, which is alike for all nodes, is taken out.
    if len(roots) <= 3 * dimensions:
        values, axes = np.linalg.eigh(walk.toarray() - np.outer(constant, constant))
    else:
        operator = LinearOperator(walk.shape, lambda x: walk @ x - constant * (constant @ x), dtype=float)
        start = np.random.default_rng(seed).standard_normal(len(roots))
        values, axes = eigsh(operator, dimensions, which="LA", v0=start, tol=1e-6)
    # The last coordinate gives a direction to a node that has no links.
    points = axes[:, -dimensions:] * np.maximum(values[-dimensions:], 0.01) ** walk_steps
    return np.column_stack([points / max(np.abs(points).max(), TOLERANCE), np.full(len(roots), 1e-4)])


def _best_count(graph: csr_array, points: csr_array, seed: int) -> int:
    """The number of clusters that gives the highest modularity: links inside clusters, less those due to chance."""
    edges, degrees = graph.tocoo(), graph.sum(axis=1)
    total = max(degrees.sum(), TOLERANCE)
    modularities = {1: 1 - _RESOLUTION}
    for count in _COUNTS_TRIED:
        if count > max(graph.shape[0] // 2, 2):
            break
        labels = direct(points, count, trials=5, seed=seed)
        inside = edges.data[labels[edges.row] == labels[edges.col]].sum() / total
        modularities[count] = inside - _RESOLUTION * np.square(np.bincount(labels, degrees) / total).sum()
    return max(modularities, key=lambda count: modularities[count])
