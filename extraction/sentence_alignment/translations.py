"""Word translations by IBM model 1 (Brown et al. 1993), learned from beads and carried from batch to batch."""

import io
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, diags_array

from extraction.arrays.kernels import kernel
from extraction.sentence_alignment.words import bags_of_words

DOUBT = 1.5  # Counts that every word holds back for translations not yet seen.
_ITERATIONS = 4
_LEAST_PROBABILITY = 0.002
_LEAST_KEPT_COUNT = 0.2
_NULL_SHARE = 0.1
_SHARED_WORD_COUNT = 2.0


class Rows(NamedTuple):
    """A sparse matrix in the form that kernels read."""

    starts: NDArray[np.int64]
    columns: NDArray[np.int32]
    values: NDArray[np.float64]


def rows_of(matrix: csr_array) -> Rows:
    return Rows(matrix.indptr.astype(np.int64), matrix.indices.astype(np.int32), matrix.data.astype(np.float64))


class Table(NamedTuple):
    """How often each given word was translated as each other word, and which bead each count came from.

    Bead b added given[b, s] * probabilities[s, w] * shares[b, w] to counts[s, w].
    """

    probabilities: Rows
    counts: NDArray[np.float64]  # Beside probabilities.values.
    prior: Rows
    totals: NDArray[np.float64]
    given: Rows
    shares: Rows


def train_table(given: csr_array, other: csr_array, prior: csr_array) -> Table:
    """Row b of `given` and of `other` are the two sides of bead b. `prior` holds counts from elsewhere."""
    by_word, other_rows = rows_of(given.T.tocsr()), rows_of(other)
    frequencies = other.sum(axis=0) / max(other.sum(), 1)
    unexplained = _NULL_SHARE * frequencies[other.indices] * np.repeat(given.sum(axis=1), np.diff(other.indptr))
    counts = _first_counts(given, other)
    for _ in range(_ITERATIONS):
        probabilities = _normalised(counts + prior)
        probabilities.data[probabilities.data < _LEAST_PROBABILITY] = 0
        probabilities.eliminate_zeros()
        shares, expected = _expected_counts(rows_of(probabilities), by_word, other_rows, unexplained)
        counts = csr_array((expected, probabilities.indices, probabilities.indptr), shape=prior.shape)
    totals = counts.sum(axis=1) + prior.sum(axis=1)
    return Table(
        rows_of(probabilities), expected, rows_of(prior), totals, rows_of(given), other_rows._replace(values=shares)
    )


def _first_counts(given: csr_array, other: csr_array) -> csr_array:
    """Co-occurrence, with common words marked down: a start that saves several iterations."""
    rarity = diags_array(1 / np.sqrt(np.maximum(other.sum(axis=0), 1)))
    return (given.T @ _normalised(other @ rarity)).tocsr()


def _normalised(matrix: csr_array) -> csr_array:
    return (diags_array(1 / np.maximum(matrix.sum(axis=1), 1e-12)) @ matrix).tocsr()


@kernel
def _expected_counts(
    probabilities: Rows, beads_by_word: Rows, other: Rows, unexplained: NDArray[np.float64]
) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """The E step, one given word at a time, so that its row of probabilities can be spread out and needs no search."""
    words = len(probabilities.starts) - 1
    row = np.zeros(words)
    explained = unexplained.copy()
    for word in range(words):
        first, last = probabilities.starts[word], probabilities.starts[word + 1]
        for k in range(first, last):
            row[probabilities.columns[k]] = probabilities.values[k]
        for b in range(beads_by_word.starts[word], beads_by_word.starts[word + 1]):
            bead, times = beads_by_word.columns[b], beads_by_word.values[b]
            for k in range(other.starts[bead], other.starts[bead + 1]):
                explained[k] += times * row[other.columns[k]]
        for k in range(first, last):
            row[probabilities.columns[k]] = 0.0
    shares = other.values / (explained + 1e-12)
    counts = np.zeros(len(probabilities.values))
    for word in range(words):
        first, last = probabilities.starts[word], probabilities.starts[word + 1]
        for k in range(first, last):
            row[probabilities.columns[k]] = 0.0
        for b in range(beads_by_word.starts[word], beads_by_word.starts[word + 1]):
            bead, times = beads_by_word.columns[b], beads_by_word.values[b]
            for k in range(other.starts[bead], other.starts[bead + 1]):
                row[other.columns[k]] += times * shares[k]
        for k in range(first, last):
            counts[k] = probabilities.values[k] * row[probabilities.columns[k]]
    return shares, counts


def counts_of(table: Table) -> csr_array:
    words = len(table.totals)
    return csr_array((table.counts, table.probabilities.columns, table.probabilities.starts), shape=(words, words))


@dataclass(frozen=True)
class WordTranslations:
    """Translation counts in both directions. Words are kept as hashes, so this holds no text."""

    _hashes: NDArray[np.uint32]
    _counts: tuple[csr_array, csr_array]

    def to_bytes(self) -> bytes:
        arrays = [part for counts in self._counts for part in (counts.data, counts.indices, counts.indptr)]
        buffer = io.BytesIO()
        np.savez_compressed(buffer, self._hashes, *arrays)
        return buffer.getvalue()

    @classmethod
    def from_bytes(cls, stored: bytes) -> Self:
        with np.load(io.BytesIO(stored)) as archive:
            hashes, *parts = archive.values()
        shape = (len(hashes), len(hashes))
        return cls(hashes, (csr_array(tuple(parts[:3]), shape=shape), csr_array(tuple(parts[3:]), shape=shape)))

    @property
    def word_count(self) -> float:
        """About how many source words it was learned from."""
        return float(self._counts[0].sum())

    def counts_over(self, hashes: NDArray[np.uint32]) -> list[csr_array]:
        """The counts of each direction, renumbered for another vocabulary."""
        _, theirs, ours = np.intersect1d(hashes, self._hashes, assume_unique=True, return_indices=True)
        renumber = csr_array((np.ones(len(ours)), (theirs, ours)), shape=(len(hashes), len(self._hashes)))
        return [(renumber @ counts @ renumber.T).tocsr() for counts in self._counts]


def learn_translations(pairs: Iterable[tuple[str, str]]) -> WordTranslations:
    """Learn from sentence pairs that are already aligned."""
    listed = list(pairs)
    bags = bags_of_words([source for source, _ in listed], [target for _, target in listed])
    prior = shared_words(bags.source, bags.target)

    def learn(given: csr_array, other: csr_array) -> csr_array:
        counts = counts_of(train_table(given, other, prior)).astype(np.float32)
        counts.data[counts.data < _LEAST_KEPT_COUNT] = 0
        counts.eliminate_zeros()
        return counts

    return WordTranslations(bags.hashes, (learn(bags.source, bags.target), learn(bags.target, bags.source)))


def shared_words(source: csr_array, target: csr_array) -> csr_array:
    """Prior counts which say that a word seen on both sides translates as itself, if about as often on each."""
    in_source, in_target = source.sum(axis=0), target.sum(axis=0)
    balance = np.minimum(in_source, in_target) / np.maximum(np.maximum(in_source, in_target), 1)
    return diags_array(_SHARED_WORD_COUNT * balance, shape=(len(balance), len(balance))).tocsr()
