"""What one pass believes about translations, estimated from the beads of the pass before."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, diags_array

from extraction.sentence_alignment.lattice import FIRST_PRIORS, SHAPES, TWO_SIDED
from extraction.sentence_alignment.translations import DOUBT, Table, counts_of, train_table

SOURCE, TARGET = SIDES = 0, 1

# A bead while passes are running. `first` numbers its first sentence on each side, over the whole batch.
MATCH = np.dtype([("first", int, 2), ("shape", int), ("probability", float), ("length", float), ("words", float)])
Matches = NDArray[np.void]

_USUAL_VARIANCE = 4.0
_MOST_TRUST = 0.95
_LEAST_GLOSS = 0.2


@dataclass(frozen=True)
class Side:
    """All the sentences of a batch in one language."""

    words: csr_array
    lengths: NDArray[np.float64]
    headings: NDArray[np.bool_]
    prior: csr_array  # Counts of its words' translations, from outside the batch's beads.


@dataclass(frozen=True)
class SideModel:
    words: csr_array
    lengths: NDArray[np.float64]  # Scaled, so that a translation is as long as its original.
    headings: NDArray[np.bool_]
    beads: NDArray[np.int64]  # The bead that each sentence was trained in, or -1.
    table: Table  # From this side's words to the other's.
    translations: csr_array  # The table as probabilities, with no bead left out.
    trust: NDArray[np.float64]


@dataclass(frozen=True)
class Model:
    sides: list[SideModel]
    variance: float
    priors: NDArray[np.float64]
    glosses: csr_array  # The likeliest target words of each source word.


def sentences_in(matches: Matches, side: int) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Every sentence of one side that is in a match, and the number of that match."""
    sizes = SHAPES[matches["shape"], side]
    numbers = np.repeat(np.arange(len(matches)), sizes)
    return (matches["first"][:, side] - np.cumsum(sizes) + sizes)[numbers] + np.arange(len(numbers)), numbers


def estimate(sides: list[Side], matches: Matches) -> Model:
    """Each estimate starts from a usual value, which is all there is in the first pass or for a short text."""
    beads, words, lengths = [], [], []
    for number, side in enumerate(sides):
        sentences, owners = sentences_in(matches, number)
        gather = csr_array((np.ones(len(owners)), (owners, sentences)), shape=(len(matches), len(side.lengths)))
        words.append(gather @ side.words)
        lengths.append(gather @ side.lengths)
        beads.append(np.full(len(side.lengths), -1))
        beads[number][sentences] = owners
    ratio = np.sqrt((lengths[TARGET].sum() + 300) / (lengths[SOURCE].sum() + 300))
    models = []
    for this, side, scale in zip(SIDES, sides, (ratio, 1 / ratio), strict=True):
        table = train_table(words[this], words[1 - this], side.prior)
        translations = (diags_array(1 / (table.totals + DOUBT)) @ (counts_of(table) + side.prior)).tocsr()
        trust = _trust(words[this], sides[1 - this].prior)
        models.append(
            SideModel(side.words, side.lengths * scale, side.headings, beads[this], table, translations, trust)
        )
    variance = _variance(lengths[SOURCE] * ratio, lengths[TARGET] / ratio)
    return Model(models, variance, _priors(matches, beads), _glosses(models[SOURCE].translations))


def _trust(bead_words: csr_array, prior: csr_array) -> NDArray[np.float64]:
    """A word that the table has never seen in another bead says nothing against a pair by being unexplained."""
    seen: NDArray[np.float64] = np.maximum((bead_words > 0).sum(axis=0) - 1, 0) + 4 * prior.sum(axis=0)
    return _MOST_TRUST * seen / (seen + 1)


def _variance(source: NDArray[np.float64], target: NDArray[np.float64]) -> float:
    squares = np.minimum(2 * (source - target) ** 2 / (source + target), 10 * _USUAL_VARIANCE)
    return float((0.9 * squares.sum() + 10 * _USUAL_VARIANCE) / (len(squares) + 10))


def _priors(matches: Matches, beads: list[NDArray[np.int64]]) -> NDArray[np.float64]:
    seen = 100 * FIRST_PRIORS + np.bincount(matches["shape"], minlength=len(SHAPES))
    if len(matches):
        for side in SIDES:
            # A run of unmatched sentences counts once: long ones are untranslated stretches, with a price of their own.
            seen[TWO_SIDED + side] += np.count_nonzero((beads[side][1:] < 0) & (beads[side][:-1] >= 0))
    return np.asarray(seen / seen.sum())


def _glosses(translations: csr_array) -> csr_array:
    glosses = translations.copy()
    glosses.data[glosses.data < _LEAST_GLOSS] = 0
    glosses.eliminate_zeros()
    return glosses
