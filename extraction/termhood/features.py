"""What termhood is judged on. No feature depends on one language's words or spelling."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from extraction.termhood.wording import Wording

Table = NDArray[np.float64]

# Of a term by itself: all that mining has, since it scores a term without reading the rest of the corpus.
OWN = (
    "one_word",
    "two_words",
    "words",
    "link",
    "name",
    "acronym",
    "code",
    "unknown_word",
    "head_zipf",
    "outer_zipf",
    "least_zipf",
    "most_zipf",
    "frequency",
    "once",
)
# Of a term among all the others. A word's keyness is its Zipf frequency in these terms, less that in the language.
IN_CORPUS = (
    "alone",
    "only_nested",
    "longer_terms",
    "head_keyness",
    "outer_keyness",
    "least_keyness",
    "most_keyness",
)
_LEAST_WORDS = 5000  # Added to the size of a corpus, since being in a short text says little of a word.
_RAREST = 1.0  # The Zipf frequency of a word that the general language lacks.


def own_features(wordings: Sequence[Wording], frequencies: Sequence[int]) -> Table:
    rows = []
    for (words, *shape), frequency in zip(wordings, frequencies, strict=True):
        zipfs = [max(word.zipf, _RAREST) for word in words]
        size = len(words) == 1, len(words) == 2, len(words)
        unknown = not all(word.zipf for word in words)
        counts = math.log(max(frequency, 1)), frequency <= 1
        rows.append((*size, *shape, unknown, zipfs[0], zipfs[-1], min(zipfs), max(zipfs), *counts))
    return np.array(rows, np.float64).reshape(-1, len(OWN))


def corpus_features(wordings: Sequence[Wording], alone: Sequence[int]) -> Table:
    """OWN and IN_CORPUS, for all the terms of a corpus. `alone` counts their occurrences outside longer terms."""
    phrases = [tuple(word.folded for word in wording.words) for wording in wordings]
    occurrences: Counter[tuple[str, ...]] = Counter()
    holders: Counter[tuple[str, ...]] = Counter()
    wanted = {*phrases, *((word,) for phrase in phrases for word in phrase)}
    for phrase, count in zip(phrases, alone, strict=True):
        for part in wanted.intersection(_parts(phrase)) if count else ():
            occurrences[part] += count
            holders[part] += 1
    size = _LEAST_WORDS + sum(len(phrase) * count for phrase, count in zip(phrases, alone, strict=True))

    totals, rows = [], []
    for wording, phrase, count in zip(wordings, phrases, alone, strict=True):
        total = max(occurrences[phrase], 1)
        counts = [max(occurrences[word,], total) for word in phrase]
        keyness = [
            math.log10(1e9 * seen / size) - max(word.zipf, _RAREST)
            for word, seen in zip(wording.words, counts, strict=True)
        ]
        nesting = count / total, not count, math.log(max(holders[phrase] + (not count), 1))
        totals.append(total)
        rows.append((*nesting, keyness[0], keyness[-1], min(keyness), max(keyness)))
    return np.hstack([own_features(wordings, totals), np.array(rows, np.float64).reshape(-1, len(IN_CORPUS))])


def _parts(phrase: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    return (phrase[first:last] for first in range(len(phrase)) for last in range(first + 1, len(phrase) + 1))
