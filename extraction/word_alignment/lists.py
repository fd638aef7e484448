"""Matches the items of a list with those of its translation, so that the aligner keeps each item's links inside it.

Word order alone misleads in a list: in "a pump of the car, a valve of the car" against 汽车的泵、汽车的阀, the
smoothest links give each noun its neighbour's translation. The commas say otherwise.
"""

import numpy as np

from extraction.arrays.hashing import Array, hash_strings, positions_in
from extraction.arrays.kernels import inner_kernel, kernel
from extraction.word_alignment.links import DirectedLinks, Words
from extraction.word_alignment.sampler import NO_LIST, UNLINKED, Items

_SEPARATORS = (",", "，", "、", ";", "；")
_LONGEST_ITEM = 24  # Tokens.
_MOST_PIECES = 100
_CHANCE_SUPPORT = 0.08
_LEAST_SUPPORT = 0.5
# As many pieces on both sides, if they are this many, is itself support for matching them in order.
_MANY_PIECES, _EQUAL_COUNT_SUPPORT = 5, 0.2


def match_items(source: Words, target: Words, links: DirectedLinks) -> tuple[Items, Items]:
    """For each token of each side, a number that matched items share, or 0 for the rest of a sentence that has some.

    The links may be rough. They only have to show which run of pieces between commas lies opposite which.
    """
    return _match(_pieces(source), source.offsets, links.of_source, _pieces(target), target.offsets, links.of_target)


def _pieces(words: Words) -> Array:
    """For each token, the number of separators before it in its sentence; -1 for a separator."""
    separates = (positions_in(hash_strings(_SEPARATORS), words.hashes) >= 0)[words.ids]
    before = np.concatenate([[0], np.cumsum(separates, dtype=np.int32)])
    return np.where(separates, -1, before[:-1] - np.repeat(before[words.offsets[:-1]], np.diff(words.offsets)))


@kernel
def _match(
    source_pieces: Array,
    source_offsets: Array,
    of_source: Array,
    target_pieces: Array,
    target_offsets: Array,
    of_target: Array,
) -> tuple[Items, Items]:
    source_items = np.full(len(source_pieces), NO_LIST, np.int16)
    target_items = np.full(len(target_pieces), NO_LIST, np.int16)
    for pair in range(len(source_offsets) - 1):
        ours = slice(source_offsets[pair], source_offsets[pair + 1])
        theirs = slice(target_offsets[pair], target_offsets[pair + 1])
        sources, targets = source_pieces[ours], target_pieces[theirs]
        rows, columns = _count(sources), _count(targets)
        if min(rows, columns) < 3 or max(rows, columns) > _MOST_PIECES:
            continue
        support, source_sizes, target_sizes = np.zeros((rows, columns)), np.zeros(rows), np.zeros(columns)
        _add_links(support, source_sizes, sources, targets, of_source[ours])
        _add_links(support.T, target_sizes, targets, sources, of_target[theirs])
        _weigh(support, source_sizes, target_sizes, len(targets) / len(sources))
        source_numbers, target_numbers, matched = np.zeros(rows, np.int16), np.zeros(columns, np.int16), False
        while True:
            row, column, length = _best_diagonal(support)
            if not length:
                break
            support[row : row + length], support[:, column : column + length] = -np.inf, -np.inf
            # The first and last pieces also hold what comes before and after the list.
            for n in range(1, length - 1):
                if max(source_sizes[row + n], target_sizes[column + n]) <= _LONGEST_ITEM:
                    source_numbers[row + n] = target_numbers[column + n] = row + n
                    matched = True
        if matched:
            _number(source_items[ours], sources, source_numbers)
            _number(target_items[theirs], targets, target_numbers)
    return source_items, target_items


@inner_kernel
def _count(pieces: Array) -> int:
    most = -1
    for piece in pieces:
        most = max(most, piece)
    return most + 1


@inner_kernel
def _add_links(support: Array, sizes: Array, pieces: Array, other_pieces: Array, links: Array) -> None:
    for place, piece in enumerate(pieces):
        if piece >= 0:
            sizes[piece] += 1
            if links[place] != UNLINKED and other_pieces[links[place]] >= 0:
                support[piece, other_pieces[links[place]]] += 1


@inner_kernel
def _weigh(support: Array, source_sizes: Array, target_sizes: Array, ratio: float) -> None:
    """From counts of links to the share of two pieces' tokens that they join, less chance and unequal length."""
    for row, ours in enumerate(source_sizes):
        for column, theirs in enumerate(target_sizes):
            mismatch = min(abs(np.log((ours * ratio + 2) / (theirs + 2))), 1.0)
            support[row, column] = support[row, column] / max(ours + theirs, 1) - _CHANCE_SUPPORT - 0.15 * mismatch**2
    if len(source_sizes) == len(target_sizes) >= _MANY_PIECES:
        for piece in range(len(source_sizes)):
            support[piece, piece] += _EQUAL_COUNT_SUPPORT


@inner_kernel
def _best_diagonal(support: Array) -> tuple[int, int, int]:
    """The first row, first column and length of the best-supported run of three or more pairs of pieces."""
    rows, columns = support.shape
    best, found = _LEAST_SUPPORT, (0, 0, 0)
    for row in range(rows - 2):
        for column in range(columns - 2):
            total = 0.0
            for n in range(min(rows - row, columns - column)):
                total += support[row + n, column + n]
                if n >= 2 and total > best:
                    best, found = total, (row, column, n + 1)
    return found


@inner_kernel
def _number(items: Items, pieces: Array, numbers: Array) -> None:
    for place, piece in enumerate(pieces):
        items[place] = numbers[piece] if piece >= 0 else 0
