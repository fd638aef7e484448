"""How well clusters agree with known topics."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import product


def f_measure(clusters: Sequence[Collection[int]], topics: Sequence[str]) -> float:
    """The paper's F: each topic's F1 with its best cluster, weighted by the topic's size."""
    sizes = Counter(topics)
    best: dict[str, float] = dict.fromkeys(sizes, 0.0)
    for cluster in clusters:
        for topic, shared in Counter(topics[document] for document in cluster).items():
            best[topic] = max(best[topic], 2 * shared / (sizes[topic] + len(cluster)))
    return sum(sizes[topic] * best[topic] for topic in sizes) / len(topics)


def cross_f(clusters: Sequence[Collection[int]], topics: Sequence[str], languages: Sequence[str]) -> float:
    """F1 over pairs of documents in different languages. F rewards sorting by language, and this does not."""
    together = {(a, b) for cluster in clusters for a, b in product(cluster, cluster) if languages[a] < languages[b]}
    cells = Counter(zip(topics, languages, strict=True))
    due = sum(cells[a] * cells[b] for a, b in product(cells, cells) if a[0] == b[0] and a[1] < b[1])
    right = sum(topics[a] == topics[b] for a, b in together)
    return 2 * right / (len(together) + due) if right else 0.0
