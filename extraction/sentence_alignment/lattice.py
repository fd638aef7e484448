"""The probability of every bead in a band, by the forward-backward algorithm.

A path is either among translated sentences, where a lone one may still be dropped, or in an untranslated stretch,
which is dear to enter and cheap to stay in. So a passage that was moved or rewritten stays unmatched as a whole.
"""

import numpy as np
from numpy.typing import NDArray

from extraction.arrays.kernels import inner_kernel, kernel
from extraction.sentence_alignment.band import Band

# Sentences on each side of a bead. The last two shapes are the one-sided ones.
SHAPES = np.array([(1, 1), (1, 2), (2, 1), (2, 2), (1, 3), (3, 1), (2, 3), (3, 2), (1, 4), (4, 1), (1, 0), (0, 1)])
FIRST_PRIORS = np.array([0.8, 0.06, 0.06, 0.01, 0.005, 0.005, 0.001, 0.001, 0.001, 0.001, 0.03, 0.03])
TWO_SIDED = len(SHAPES) - 2
WIDEST = int(SHAPES.max())

_ENTER_STRETCH = float(np.log(0.004))
_STAY_IN_STRETCH = float(np.log(0.33))
_LEAVE_STRETCH = float(np.log(0.3))


def bead_probabilities(band: Band, evidence: NDArray[np.float32], priors: NDArray[np.float64]) -> NDArray[np.float32]:
    """`evidence` is the log likelihood ratio of the two-sided bead of each shape that ends at each cell."""
    return _forward_backward(band, evidence, np.log(priors))


@inner_kernel
def _add(a: float, b: float) -> float:
    high, low = (a, b) if a > b else (b, a)
    return high + float(np.log1p(np.exp(low - high))) if low - high > -20 else high


@inner_kernel
def _cell(band: Band, row: int, column: int) -> int:
    if row < 0 or column < band.lows[row] or column >= band.highs[row]:
        return -1
    return int(band.starts[row] + column - band.lows[row])


@kernel
def _forward(
    band: Band, evidence: NDArray[np.float32], priors: NDArray[np.float64]
) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    translated, stretch = np.full(len(evidence), -np.inf), np.full(len(evidence), -np.inf)
    translated[0] = 0.0
    for row in range(len(band.lows)):
        for column in range(band.lows[row], band.highs[row]):
            here = _cell(band, row, column)
            for shape in range(len(SHAPES)):
                start = _cell(band, row - SHAPES[shape, 0], column - SHAPES[shape, 1])
                if start < 0:
                    continue
                step = priors[shape]
                if shape < TWO_SIDED:
                    step += evidence[here, shape]
                else:
                    way_in = _add(stretch[start] + _STAY_IN_STRETCH, translated[start] + _ENTER_STRETCH)
                    stretch[here] = _add(stretch[here], way_in)
                translated[here] = _add(translated[here], translated[start] + step)
            translated[here] = _add(translated[here], stretch[here] + _LEAVE_STRETCH)
    return translated, stretch


@kernel
def _forward_backward(band: Band, evidence: NDArray[np.float32], priors: NDArray[np.float64]) -> NDArray[np.float32]:
    forward, _ = _forward(band, evidence, priors)
    translated, stretch = np.full(len(evidence), -np.inf), np.full(len(evidence), -np.inf)
    translated[-1] = 0.0
    probabilities = np.zeros(evidence.shape, dtype=np.float32)
    for row in range(len(band.lows) - 1, -1, -1):
        for column in range(band.highs[row] - 1, band.lows[row] - 1, -1):
            here = _cell(band, row, column)
            stretch[here] = _add(stretch[here], translated[here] + _LEAVE_STRETCH)
            for shape in range(len(SHAPES)):
                start = _cell(band, row - SHAPES[shape, 0], column - SHAPES[shape, 1])
                if start < 0:
                    continue
                onwards = translated[here] + priors[shape]
                if shape < TWO_SIDED:
                    onwards += evidence[here, shape]
                    share = forward[start] + onwards - forward[-1]
                    if share > -10:
                        probabilities[here, shape] = np.exp(share)
                else:
                    stretch[start] = _add(stretch[start], stretch[here] + _STAY_IN_STRETCH)
                    onwards = _add(onwards, stretch[here] + _ENTER_STRETCH)
                translated[start] = _add(translated[start], onwards)
    return probabilities
