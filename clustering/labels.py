"""Names a cluster by the terms that set it apart from the others."""

import math
from collections import Counter
from collections.abc import Collection, Mapping, Sequence


def telling_terms(
    clusters: Sequence[Collection[int]], terms: Mapping[int, Collection[str]], weights: Mapping[str, float], count: int
) -> list[list[str]]:
    """For each cluster, the terms that many of its documents have and few others do, best first.

    `terms` holds the distinct terms of some documents of one language. `weights` marks general words down.
    """
    overall = Counter(term for found in terms.values() for term in found)
    labels = []
    for cluster in clusters:
        members = [document for document in cluster if document in terms]
        inside = Counter(term for document in members for term in terms[document])
        others = len(terms) - len(members)
        scores = {
            term: weights[term] * seen * math.log(seen / len(members) * (others + 2) / (overall[term] - seen + 0.5))
            for term, seen in inside.items()
            if seen > 1 or len(members) < 5
        }
        labels.append(_distinct(sorted((t for t in scores if scores[t] > 0), key=lambda t: (-scores[t], t)), count))
    return labels


def _distinct(ranked: list[str], count: int) -> list[str]:
    """A term that is part of a better one, or contains it, adds little."""
    chosen: list[str] = []
    for term in ranked:
        if not any(term.casefold() in other.casefold() or other.casefold() in term.casefold() for other in chosen):
            chosen.append(term)
            if len(chosen) == count:
                break
    return chosen
