"""Finds the beads of one section: first those that are in order, then passages that have moved."""

import numpy as np
from numpy.typing import NDArray

from extraction.sentence_alignment.band import Band, find_band
from extraction.sentence_alignment.evidence import Lengths, Predicted, length_evidence, word_evidence
from extraction.sentence_alignment.lattice import SHAPES, TWO_SIDED, bead_probabilities
from extraction.sentence_alignment.model import MATCH, SIDES, SOURCE, TARGET, Matches, Model, sentences_in
from extraction.sentence_alignment.translations import rows_of

WORD_WEIGHT = 0.35  # A sentence's words are far from independent witnesses.
_MOST_ROUNDS = 30
_FIRST_STRAY, _LATER_STRAY = 120, 15  # A text may have no anchors, but a moved passage is only found by them.
_MOVE_MARGIN = 4.0
_LONE_HEADING_COST = 2.0  # Offices add headings of their own, which belong to neither neighbour.

_Numbers = list[NDArray[np.int64]]  # Sentence numbers, for each side.


def search_section(model: Model, sentences: _Numbers, frequencies: list[NDArray[np.float64]]) -> Matches:
    """Each round aligns what the rounds before left over, so the order of passages does not matter."""
    found = [np.zeros(0, MATCH)]
    for round_number in range(_MOST_ROUNDS):
        if not all(map(len, sentences)):
            break
        matches = _in_order(model, sentences, frequencies, _LATER_STRAY if round_number else _FIRST_STRAY)
        if round_number:
            matches = _beyond_chance(matches, model, places=len(sentences[SOURCE]) * len(sentences[TARGET]))
        if not len(matches):
            break
        found.append(matches)
        sentences = [np.setdiff1d(sentences[side], sentences_in(matches, side)[0]) for side in SIDES]
    return np.concatenate(found)


def _in_order(model: Model, sentences: _Numbers, frequencies: list[NDArray[np.float64]], stray: int) -> Matches:
    words = [model.sides[side].words[sentences[side]] for side in SIDES]
    band = find_band(words[SOURCE], words[TARGET], model.glosses, stray)
    ends = band.cells()

    def explaining(side: int, turned: Band, shapes: NDArray[np.int64]) -> NDArray[np.float32]:
        given, other = model.sides[side], 1 - side
        predicted = Predicted(rows_of(words[other]), frequencies[other], model.sides[other].trust)
        beads = given.beads[sentences[side]]
        return word_evidence(turned, shapes.copy(), given.table, rows_of(words[side]), beads, predicted)

    by_words = explaining(SOURCE, band, SHAPES[:TWO_SIDED])
    by_words[np.argsort(ends[TARGET], kind="stable")] += explaining(TARGET, band.transposed(), SHAPES[:TWO_SIDED, ::-1])
    by_words /= 2
    lengths = [model.sides[side].lengths[sentences[side]] for side in SIDES]
    by_length = length_evidence(band, Lengths(lengths[SOURCE], lengths[TARGET], model.variance))
    evidence = by_length + np.float32(WORD_WEIGHT) * by_words
    headings = [_in_beads(model.sides[side].headings[sentences[side]], side)[ends[side]] for side in SIDES]
    evidence -= _LONE_HEADING_COST * np.abs(headings[SOURCE] - headings[TARGET])
    for side in SIDES:
        evidence[_neighbours_before(sentences[side])[ends[side], np.newaxis] < SHAPES[:TWO_SIDED, side]] = -np.inf

    probabilities = bead_probabilities(band, evidence, model.priors)
    cells, shapes = chosen = np.nonzero(probabilities > 0.5)  # Two such beads cannot contradict each other.
    matches = np.zeros(len(cells), MATCH)
    for side in SIDES:
        matches["first"][:, side] = sentences[side][ends[side][cells] - SHAPES[shapes, side]]
    matches["shape"], matches["probability"] = shapes, probabilities[chosen]
    matches["length"], matches["words"] = by_length[chosen], by_words[chosen]
    return matches


def _in_beads(marked: NDArray[np.bool_], side: int) -> NDArray[np.float32]:
    """For each point and shape, how many marked sentences the bead that ends there holds."""
    before = np.cumsum([0, *marked], dtype=np.float32)
    starts = np.maximum(np.arange(len(before))[:, np.newaxis] - SHAPES[:TWO_SIDED, side], 0)
    return np.asarray(before[:, np.newaxis] - before[starts])


def _neighbours_before(sentences: NDArray[np.int64]) -> NDArray[np.int64]:
    """For each point, how many sentences before it also follow one another in the text, and so may be merged."""
    places = np.arange(len(sentences))
    run_starts = np.maximum.accumulate(np.where(np.diff(sentences, prepend=-2) == 1, 0, places))
    return np.append(0, places + 1 - run_starts)


def _beyond_chance(matches: Matches, model: Model, places: int) -> Matches:
    """A moved passage could have gone anywhere, so it needs more evidence the more places there are."""
    ends = matches["first"] + SHAPES[matches["shape"]]
    passages = np.cumsum((matches["first"] - np.roll(ends, 1, axis=0) > 2).any(axis=1))
    evidence = matches["length"] + WORD_WEIGHT * matches["words"] + np.log(model.priors[matches["shape"]])
    convincing: Matches = matches[np.bincount(passages, evidence)[passages] > np.log(places) + _MOVE_MARGIN]
    return convincing
