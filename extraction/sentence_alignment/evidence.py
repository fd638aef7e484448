"""How much likelier a bead's lengths and words are in a translation than by chance, as log likelihood ratios."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from extraction.arrays.kernels import inner_kernel, kernel
from extraction.sentence_alignment.band import Band
from extraction.sentence_alignment.lattice import SHAPES, TWO_SIDED, WIDEST
from extraction.sentence_alignment.translations import DOUBT, Rows, Table

_DEGREES = 10
_STUDENT_CONSTANT = math.lgamma((_DEGREES + 1) / 2) - math.lgamma(_DEGREES / 2) - math.log(_DEGREES * math.pi) / 2


class Lengths(NamedTuple):
    """Lengths are scaled so that both sides of a translation should have the same."""

    source: NDArray[np.float64]
    target: NDArray[np.float64]
    variance: float  # Of the difference, per letter.


def length_evidence(band: Band, lengths: Lengths) -> NDArray[np.float32]:
    """Gale and Church's model, with Student's t for its heavier tails."""
    return _length_evidence(band, *_groups(lengths.source), *_groups(lengths.target), lengths.variance)


def _groups(lengths: NDArray[np.float64]) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """For the n sentences before each point: their length, and the odds of its being shared out among them as it is."""
    logs = np.log(lengths)
    # A few sentences say little about how lengths spread, so the estimate leans on a usual spread.
    spread = math.sqrt((np.square(logs - logs.mean()).sum() + 5 * 0.5) / (len(logs) + 4))
    chance = -np.square((logs - logs.mean()) / spread) / 2 - logs - math.log(spread * math.sqrt(2 * math.pi))
    summed_lengths, summed_chance = np.cumsum([0, *lengths]), np.cumsum([0, *chance])
    totals, odds = np.ones((len(lengths) + 1, WIDEST + 1)), np.zeros((len(lengths) + 1, WIDEST + 1))
    for size in range(1, min(WIDEST, len(lengths)) + 1):
        totals[size:, size] = summed_lengths[size:] - summed_lengths[:-size]
        sharing = math.lgamma(size) - (size - 1) * np.log(totals[size:, size])
        odds[size:, size] = (sharing - (summed_chance[size:] - summed_chance[:-size])) / 2
    return totals, odds


@kernel
def _length_evidence(
    band: Band,
    source_totals: NDArray[np.float64],
    source_odds: NDArray[np.float64],
    target_totals: NDArray[np.float64],
    target_odds: NDArray[np.float64],
    variance: float,
) -> NDArray[np.float32]:
    evidence = np.zeros((band.starts[-1], TWO_SIDED), dtype=np.float32)
    for row in range(len(band.lows)):
        for column in range(band.lows[row], band.highs[row]):
            for shape in range(TWO_SIDED):
                a, b = SHAPES[shape, 0], SHAPES[shape, 1]
                u, v = source_totals[row, a], target_totals[column, b]
                scale = variance * (u + v) / 2
                tail = (1 + (u - v) ** 2 / (scale * _DEGREES)) ** (_DEGREES + 1)
                density = _STUDENT_CONSTANT - np.log(scale * tail) / 2
                cell = band.starts[row] + column - band.lows[row]
                evidence[cell, shape] = density + source_odds[row, a] + target_odds[column, b]
    return evidence


class Predicted(NamedTuple):
    """The side whose words are to be explained."""

    words: Rows
    frequencies: NDArray[np.float64]
    trust: NDArray[np.float64]  # For each word, the chance that the table accounts for it in a true translation.


@inner_kernel
def _predict(
    table: Table, given: Rows, sentence: int, bead: int, expected: NDArray[np.float64], scratch: NDArray[np.float64]
) -> float:
    """Add up the translations of a sentence's words, and return how many of them the table cannot speak for.

    What the sentence's own bead added to the counts is left out, or every mistake would confirm itself.
    """
    shares, times_in_bead = scratch[0], scratch[1]
    if bead >= 0:
        _spread(table.shares, bead, shares, 1.0)
        _spread(table.given, bead, times_in_bead, 1.0)
    unknown = 0.0
    rows, prior = table.probabilities, table.prior
    for g in range(given.starts[sentence], given.starts[sentence + 1]):
        word = given.columns[g]
        own, own_total = times_in_bead[word], 0.0
        for k in range(rows.starts[word], rows.starts[word + 1]):
            own_total += own * rows.values[k] * shares[rows.columns[k]]
        weight = given.values[g] / (max(table.totals[word] - own_total, 0.0) + DOUBT)
        unknown += weight * DOUBT
        for k in range(rows.starts[word], rows.starts[word + 1]):
            count = table.counts[k] - own * rows.values[k] * shares[rows.columns[k]]
            expected[rows.columns[k]] += weight * max(count, 0.0)
        for k in range(prior.starts[word], prior.starts[word + 1]):
            expected[prior.columns[k]] += weight * prior.values[k]
    if bead >= 0:
        _spread(table.shares, bead, shares, 0.0)
        _spread(table.given, bead, times_in_bead, 0.0)
    return unknown


@inner_kernel
def _spread(rows: Rows, row: int, dense: NDArray[np.float64], factor: float) -> None:
    for k in range(rows.starts[row], rows.starts[row + 1]):
        dense[rows.columns[k]] = factor * rows.values[k]


@inner_kernel
def _log_ratio(other: Predicted, sentence: int, expected: NDArray[np.float64], unknown: float, words: float) -> float:
    total, product = 0.0, 1.0
    for k in range(other.words.starts[sentence], other.words.starts[sentence + 1]):
        word = other.words.columns[k]
        ratio = (expected[word] / other.frequencies[word] + unknown) / words
        ratio = 1 + other.trust[word] * (ratio - 1)
        for _ in range(int(other.words.values[k])):
            product *= ratio  # A logarithm for every word would take most of the time.
            if not 1e-100 < product < 1e100:
                total, product = total + np.log(product), 1.0
    return total + float(np.log(product))


@kernel
def word_evidence(
    band: Band, shapes: NDArray[np.int64], table: Table, given: Rows, beads: NDArray[np.int64], other: Predicted
) -> NDArray[np.float32]:
    """One direction: how well the sentences of the band's rows explain those of its columns."""
    vocabulary = len(table.totals)
    evidence = np.zeros((band.starts[-1], len(shapes)), dtype=np.float32)
    scratch = np.zeros((2, vocabulary))
    # Index n is about the last n + 1 given sentences together.
    expected, unknown, words = np.zeros((WIDEST, vocabulary)), np.zeros(WIDEST), np.zeros(WIDEST)
    ratios = np.zeros((WIDEST, len(other.words.starts)))
    for row in range(1, len(band.lows)):
        latest, latest_words = np.zeros(vocabulary), 0.0
        latest_unknown = _predict(table, given, row - 1, beads[row - 1], latest, scratch)
        # Loops, since array expressions take numba seconds to compile.
        for k in range(given.starts[row - 1], given.starts[row]):
            latest_words += given.values[k]
        for n in range(WIDEST - 1, 0, -1):
            for word in range(vocabulary):
                expected[n, word] = expected[n - 1, word] + latest[word]
            unknown[n], words[n] = unknown[n - 1] + latest_unknown, words[n - 1] + latest_words
        # One more word, of which nothing is known, keeps a sentence with no words from dividing by zero.
        unknown[0], words[0] = latest_unknown + 1, latest_words + 1
        for word in range(vocabulary):
            expected[0, word] = latest[word]
        for sentence in range(max(band.lows[row] - WIDEST, 0), band.highs[row] - 1):
            for n in range(WIDEST):
                ratios[n, sentence] = _log_ratio(other, sentence, expected[n], unknown[n], words[n])
        for column in range(band.lows[row], band.highs[row]):
            for shape in range(len(shapes)):
                cell = band.starts[row] + column - band.lows[row]
                for sentence in range(max(column - shapes[shape, 1], 0), column):
                    evidence[cell, shape] += ratios[shapes[shape, 0] - 1, sentence]
    return evidence
