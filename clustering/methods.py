"""Runs a clustering method from start to end."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from clustering.direct import direct
from clustering.documents import Clustering, ClusteringError, Document, Member
from clustering.graph import embeddings
from clustering.graph.space import Space
from clustering.graph.spectral import cluster_graph
from clustering.options import Options
from clustering.paper.star import star
from clustering.paper.word_pairs import pair_vectors
from clustering.placement import Centres, family_numbers, nearest
from clustering.vectors import TOLERANCE, groups_of, unit_rows

GRAPH_SIZE = 8000  # Building the graph takes the square of this. Further documents are placed in its clusters.
MOST_PAPER_DOCUMENTS = 20_000


def cluster(documents: Sequence[Document], options: Options) -> Clustering:
    """Raises ClusteringError. The result depends on the documents, their order and the options alone."""
    if not any(document.words for document in documents):
        raise ClusteringError("There is nothing to cluster: no document has any words.")
    return _by_graph(documents, options) if options.method == "graph" else _by_word_pairs(documents, options)


def _by_word_pairs(documents: Sequence[Document], options: Options) -> Clustering:
    if len(documents) > MOST_PAPER_DOCUMENTS:
        raise ClusteringError(
            "The paper's methods take up to %(limit)s documents; use the graph method.",
            limit=f"{MOST_PAPER_DOCUMENTS:,}",
        )
    weights, pairs = pair_vectors(documents, options.alpha, options.beta, options.min_documents)
    usable = np.flatnonzero(weights.sum(axis=1))
    if not len(usable):
        raise ClusteringError("The two languages have no words in common that tell documents apart.")
    vectors = unit_rows(weights[usable])
    if options.method == "star":
        groups = star(vectors, options.sigma)
    else:
        _check_count(options.clusters, len(usable))
        groups = groups_of(direct(vectors, options.clusters or 1, seed=options.seed))
    clusters = []
    for group in groups:
        products = vectors[group] @ (total := vectors[group].sum(axis=0))
        rest = np.sqrt(np.maximum(total @ total - 2 * products + 1, TOLERANCE))
        clusters.append(_members(usable[group], (products - 1) / rest if len(group) > 1 else np.ones(1)))
    return Clustering(sorted(clusters, key=len, reverse=True), pairs)


def _by_graph(documents: Sequence[Document], options: Options) -> Clustering:
    families = family_numbers(documents)
    chosen = _sample(documents, families, options.seed)
    space = Space([documents[n] for n in chosen])
    if not options.model:
        chosen = chosen[space.vectors([documents[n] for n in chosen]).scales > 0]
    if not len(chosen):
        raise ClusteringError("There is nothing to cluster by: no two documents have a word in common.")
    examples = [documents[n] for n in chosen]
    chosen_families, nodes = np.unique(families[chosen], return_inverse=True)
    _check_count(options.clusters, len(chosen_families))
    encoded = embeddings.encode([example.text for example in examples], options.model) if options.model else None
    found = cluster_graph(space.vectors(examples), nodes, encoded, options.clusters, options.seed)

    centres = Centres(examples, [group.tolist() for group in groups_of(found[nodes])], space)
    cosines = centres.cosines(documents)
    of_family = np.full(families.max() + 1, -1)
    of_family[chosen_families] = found
    labels = np.where(of_family[families] >= 0, of_family[families], nearest(cosines, families))
    typicality = cosines[np.arange(len(documents)), labels]
    typicality[chosen] = centres.without_itself(typicality[chosen], labels[chosen])
    return Clustering(
        sorted((_members(group, typicality[group]) for group in groups_of(labels)), key=len, reverse=True)
    )


def _sample(documents: Sequence[Document], families: NDArray[np.int64], seed: int) -> NDArray[np.int64]:
    """The documents of the graph: whole families, drawn from each language in turn so that a rare one is not lost."""
    worded = np.flatnonzero([bool(document.words) for document in documents])
    if len(worded) <= GRAPH_SIZE:
        return worded
    random = np.random.default_rng(seed)
    _, languages = np.unique([documents[n].language for n in worded.tolist()], return_inverse=True)
    turns = np.full(families.max() + 1, len(worded))
    for group in groups_of(languages):
        in_language = random.permutation(np.unique(families[worded[group]]))
        np.minimum.at(turns, in_language, np.arange(len(in_language)))
    return np.sort(worded[np.lexsort((families[worded], turns[families[worded]]))[:GRAPH_SIZE]])


def _check_count(wanted: int | None, usable: int) -> None:
    if wanted and wanted > usable:
        raise ClusteringError(
            "Cannot make %(wanted)s clusters: the number of documents that can be told apart is only %(usable)s.",
            wanted=wanted,
            usable=usable,
        )


def _members(documents: NDArray[np.int64], typicality: NDArray[np.float64]) -> list[Member]:
    members = map(Member, documents.tolist(), typicality.clip(-1, 1).round(4).tolist())
    return sorted(members, key=lambda member: -member.typicality)
