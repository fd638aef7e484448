"""Translation-independent features, after Denicia-Carral, Montes-y-Gómez, Villaseñor-Pineda and Aceves-Pérez:
"Bilingual Document Clustering using Translation-Independent Features".

Both searches go through the vocabularies a block at a time, and keep only what passes the threshold.
"""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import product

import numpy as np
import stopwordsiso
from numpy.typing import NDArray
from rapidfuzz.distance import LCSseq
from rapidfuzz.process import cdist
from scipy.sparse import csr_array, diags_array

from clustering.documents import ClusteringError, Document, WordPair
from clustering.vectors import TOLERANCE, blocks, unit_rows

MOST_PAIRS = 3_000_000

PAIR = np.dtype([("first", int), ("second", int), ("similarity", float)])
Pairs = NDArray[np.void]


@dataclass(frozen=True)
class Vocabulary:
    """One language's words without its stop words. The documents of the other language have empty rows."""

    words: list[str]
    counts: csr_array

    @property
    def presence(self) -> csr_array:
        return self.counts.sign()


def vocabulary(documents: Sequence[Document], language: str) -> Vocabulary:
    stop_words = stopwordsiso.stopwords(language.partition("-")[0])
    kept = [
        [word for word in document.words.split() if word not in stop_words] if document.language == language else []
        for document in documents
    ]
    number = {word: n for n, word in enumerate(sorted({word for words in kept for word in words}))}
    rows = np.repeat(np.arange(len(kept)), [len(words) for words in kept])
    columns = np.array([number[word] for words in kept for word in words], dtype=int)
    return Vocabulary(list(number), csr_array((np.ones(len(rows)), (rows, columns)), shape=(len(kept), len(number))))


def orthographic_pairs(first: Sequence[str], second: Sequence[str], alpha: float) -> Pairs:
    """Words whose longest common subsequence is at least alpha of the longer, unless either has a better partner."""
    found = [np.zeros(0, PAIR)]
    for (length, ours), (other_length, theirs) in product(_by_length(first).items(), _by_length(second).items()):
        longer = max(length, other_length)
        needed = math.ceil(Fraction(str(alpha)) * longer)  # In floats, 0.7 * 10 is more than 7.
        if needed > min(length, other_length):
            continue
        partners = [second[n] for n in theirs]
        for block in blocks(len(ours), len(theirs)):
            words = [first[n] for n in ours[block]]
            common = cdist(words, partners, scorer=LCSseq.similarity, score_cutoff=needed, dtype=np.int32)
            rows, columns = np.nonzero(common)
            found.append(_pairs(ours[block][rows], theirs[columns], common[rows, columns] / longer))
            _check_number(found, "There are more than %(limit)s word pairs. Raise alpha.")
    pairs = np.concatenate(found)
    best_of_first, best_of_second = np.zeros(len(first)), np.zeros(len(second))
    np.maximum.at(best_of_first, pairs["first"], pairs["similarity"])
    np.maximum.at(best_of_second, pairs["second"], pairs["similarity"])
    # Equal fractions divide to the same float, so ties are kept.
    best = np.maximum(best_of_first[pairs["first"]], best_of_second[pairs["second"]])
    return np.asarray(pairs[pairs["similarity"] >= best])


def thematic_pairs(first: Vocabulary, second: Vocabulary, identical: Pairs, beta: float, min_documents: int) -> Pairs:
    """Words that share documents with the same identically spelled words, by a cosine of at least beta."""

    def contexts(side: Vocabulary, anchors: NDArray[np.int64]) -> tuple[NDArray[np.int64], csr_array]:
        words = np.flatnonzero(side.presence.sum(axis=0) >= min_documents)
        return words, unit_rows(side.presence[:, words].T @ side.presence[:, anchors])

    ours, our_contexts = contexts(first, identical["first"])
    theirs, their_contexts = contexts(second, identical["second"])
    by_anchor = their_contexts.T.tocsr()
    found = [np.zeros(0, PAIR)]
    for block in blocks(len(ours), len(theirs)):
        cosines = (our_contexts[block] @ by_anchor).tocoo()
        close = cosines.data >= beta - TOLERANCE
        found.append(_pairs(ours[block][cosines.row[close]], theirs[cosines.col[close]], cosines.data[close]))
        _check_number(
            found, "There are more than %(limit)s word pairs. Raise beta, or the least number of documents for a word."
        )
    return np.concatenate(found)


def pair_vectors(
    documents: Sequence[Document], alpha: float, beta: float, min_documents: int = 1
) -> tuple[csr_array, list[WordPair]]:
    """Each document's TF-IDF vector over the pairs, and the pair that each column stands for."""
    languages = sorted({document.language for document in documents if document.words})
    if len(languages) != 2:
        raise ClusteringError(
            "The paper's methods need documents in exactly two languages, and these are in %(languages)s. The "
            "graph method takes any number.",
            languages=", ".join(languages),
        )
    first, second = (vocabulary(documents, language) for language in languages)
    orthographic = orthographic_pairs(first.words, second.words, alpha)
    thematic = thematic_pairs(first, second, orthographic[orthographic["similarity"] == 1], beta, min_documents)
    both = np.concatenate([orthographic, thematic])
    _, places = np.unique(both["first"] * len(second.words) + both["second"], return_index=True)
    pairs = both[places]
    spread = first.presence.sum(axis=0)[pairs["first"]] + second.presence.sum(axis=0)[pairs["second"]]
    counts = first.counts[:, pairs["first"]] + second.counts[:, pairs["second"]]
    lengths = np.array([max(len(document.words.split()), 1) for document in documents])
    vectors = (diags_array(1 / lengths) @ counts).multiply(np.log(len(documents) / spread)).tocsr()
    described = [
        WordPair(first.words[ours], second.words[theirs], min(similarity, 1.0), place >= len(orthographic), int(seen))
        for (ours, theirs, similarity), place, seen in zip(pairs.tolist(), places.tolist(), spread, strict=True)
    ]
    return vectors, described


def _by_length(words: Sequence[str]) -> dict[int, NDArray[np.int64]]:
    numbers = defaultdict(list)
    for number, word in enumerate(words):
        numbers[len(word)].append(number)
    return {length: np.array(group) for length, group in numbers.items()}


def _pairs(first: NDArray[np.int64], second: NDArray[np.int64], similarity: NDArray[np.float64]) -> Pairs:
    pairs = np.zeros(len(first), PAIR)
    pairs["first"], pairs["second"], pairs["similarity"] = first, second, similarity
    return pairs


def _check_number(found: list[Pairs], pattern: str) -> None:
    if sum(map(len, found)) > MOST_PAIRS:
        raise ClusteringError(pattern, limit=f"{MOST_PAIRS:,}")
