"""One direction of the word aligner: a collapsed Gibbs sampler for an HMM with fertility and sparse priors.

The model is that of Östling and Tiedemann, "Efficient Word Alignment with Markov Chain Monte Carlo" (2016). Each
*emitted* token is linked to one *given* token of the other sentence, or to none.

A sweep visits the emitted tokens word by word, not sentence by sentence. All counts that one word needs then fit in one
dense column, so the inner loop does no hashing.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from extraction.arrays.hashing import Array, extend
from extraction.arrays.kernels import inner_kernel, kernel
from extraction.arrays.prefetch import prefetch

UNLINKED = -1
MAX_JUMP = 64  # Longer jumps share one count.
MAX_FERTILITY = 8
NO_LIST = -1
_ACROSS_ITEMS = 0.002  # The odds on a link from an item of a list to anything but its match.
_VISITS_AHEAD = 6

Links = NDArray[np.int16]
Items = NDArray[np.int16]  # For each token, its item of a matched list; NO_LIST throughout a sentence with none.


class Layout(NamedTuple):
    """The text of one direction, arranged for sweeps. The given word after the last stands for "none"."""

    given: NDArray[np.uint32]
    given_offsets: NDArray[np.int64]
    emitted_offsets: NDArray[np.int64]
    word_offsets: NDArray[np.int64]  # Emitted word w owns visits[word_offsets[w]:word_offsets[w + 1]].
    # Token, its place in its sentence, that sentence's length, first given token, given length, the token's item.
    visits: NDArray[np.int32]
    given_items: Items


class Background(NamedTuple):
    """Counts from outside this text: a sparse column per emitted word."""

    offsets: NDArray[np.int64]
    given: NDArray[np.int32]
    counts: NDArray[np.float32]


@kernel
def arrange_visits(emitted: Array, emitted_offsets: Array, given_offsets: Array, word_offsets: Array) -> Array:
    visits = np.full((len(emitted), 6), NO_LIST, np.int32)
    cursors = word_offsets.copy()
    for sentence in range(len(emitted_offsets) - 1):
        first, last = emitted_offsets[sentence], emitted_offsets[sentence + 1]
        for token in range(first, last):
            row = cursors[emitted[token]]
            cursors[emitted[token]] += 1
            visits[row, 0], visits[row, 1], visits[row, 2] = token, token - first, last - first
            visits[row, 3] = given_offsets[sentence]
            visits[row, 4] = given_offsets[sentence + 1] - given_offsets[sentence]
    return visits


@kernel
def random_links(emitted_offsets: Array, given_offsets: Array, seed: int) -> Links:
    links = np.full(emitted_offsets[-1], UNLINKED, np.int16)
    for sentence in range(len(emitted_offsets) - 1):
        length = given_offsets[sentence + 1] - given_offsets[sentence]
        if length:
            for token in range(emitted_offsets[sentence], emitted_offsets[sentence + 1]):
                links[token] = (extend(seed, token) & 0xFFFFFFFF) % length
    return links


@kernel
def count_fertilities(links: Links, emitted_offsets: Array, given_offsets: Array) -> NDArray[np.int16]:
    fertilities = np.zeros(given_offsets[-1], np.int16)
    for sentence in range(len(emitted_offsets) - 1):
        for token in range(emitted_offsets[sentence], emitted_offsets[sentence + 1]):
            if links[token] != UNLINKED:
                fertilities[given_offsets[sentence] + links[token]] += 1
    return fertilities


@kernel
def count_fertilities_by_word(given: Array, fertilities: Array, words: int) -> NDArray[np.int64]:
    counts = np.zeros((words, MAX_FERTILITY + 1), np.int64)
    for token, word in enumerate(given):
        counts[word, min(fertilities[token], MAX_FERTILITY)] += 1
    return counts


@kernel
def count_jumps(links: Links, emitted_offsets: Array, given_offsets: Array) -> NDArray[np.int64]:
    """A sentence starts before its first given token and ends after its last."""
    counts = np.zeros(2 * MAX_JUMP + 1, np.int64)
    for sentence in range(len(emitted_offsets) - 1):
        previous = -1
        for token in range(emitted_offsets[sentence], emitted_offsets[sentence + 1]):
            if links[token] != UNLINKED:
                counts[MAX_JUMP + max(-MAX_JUMP, min(MAX_JUMP, links[token] - previous))] += 1
                previous = links[token]
        counts[MAX_JUMP + min(MAX_JUMP, given_offsets[sentence + 1] - given_offsets[sentence] - previous)] += 1
    return counts


@inner_kernel
def _linked_neighbour(links: Links, token: int, step: int, room: int, edge: int) -> Any:
    for distance in range(1, room + 1):
        if links[token + step * distance] != UNLINKED:
            return np.int64(links[token + step * distance])
    return edge


@inner_kernel
def _prefetch_visit(
    layout: Layout, row: int, links: Links, opposite: Links, fertilities: Array, weights: Array
) -> None:
    """A word's sentences lie all over the text, so without this a sweep mostly waits for memory."""
    row = min(row, len(layout.visits) - 1)
    first = layout.visits[row, 3]
    prefetch(links, layout.visits[row, 0])
    # As many cache lines for every sentence, since the processor would mispredict the end of a loop over its own.
    for line in range(4):
        prefetch(layout.given, first + 16 * line)
        prefetch(weights, first + 16 * line)
    for line in range(2):
        prefetch(opposite, first + 32 * line)
        prefetch(fertilities, first + 32 * line)


@kernel
def sweep(
    layout: Layout,
    background: Background,
    links: Links,
    linked: NDArray[np.uint32],
    opposite_links: Links,
    fertilities: Array,
    totals: Array,
    fertility_odds: Array,
    jumps: Array,
    agreement: Array,
    lexical_prior: float,
    null_odds: float,
    seed: int,
) -> None:
    """Sample every link once, updating `links`, `linked`, `fertilities` and `totals` in place.

    `linked` is the given word of each visit's link, which would otherwise take two reads from far places.
    `totals` is each given word's number of links plus its prior mass. `fertility_odds[word, n]` is P(n + 1) / P(n).
    `jumps` is centred on a jump of 0, and so is `agreement`, the weight of a given token by how far from the emitted
    token its own link in the opposite direction falls. With no `jumps`, the words alone decide.
    """
    given, given_items, visits, none = layout.given, layout.given_items, layout.visits, len(totals) - 1
    centre, prior = len(agreement) // 3, np.float32(lexical_prior)
    jumps_back = jumps[::-1].copy()
    column = np.zeros(len(totals), np.float32)
    cumulative = np.empty(centre, np.float32)
    # A token's weight is refreshed when its own links change. For a rare word that is exact, and a frequent word's
    # total hardly moves within a sweep.
    weights = np.empty(len(given), np.float32)
    for position, word in enumerate(given):
        weights[position] = fertility_odds[word, min(fertilities[position], MAX_FERTILITY)] / totals[word]

    for emitted_word in range(len(layout.word_offsets) - 1):
        rows = range(layout.word_offsets[emitted_word], layout.word_offsets[emitted_word + 1])
        outside = range(background.offsets[emitted_word], background.offsets[emitted_word + 1])
        for entry in outside:
            column[background.given[entry]] += background.counts[entry]
        for row in rows:
            column[linked[row]] += 1

        for row in rows:
            _prefetch_visit(layout, row + _VISITS_AHEAD, links, opposite_links, fertilities, weights)
            token, place, first, length = visits[row, 0], visits[row, 1], visits[row, 3], visits[row, 4]
            if not length:
                continue
            link, word = np.int64(links[token]), np.int64(linked[row])
            column[word] -= 1
            totals[word] -= 1
            if link != UNLINKED:
                fertilities[first + link] -= 1
                weights[first + link] = (
                    fertility_odds[word, min(fertilities[first + link], MAX_FERTILITY)] / totals[word]
                )

            # Unsigned indices spare numba its test for negative ones.
            base, total = np.uint64(first), np.float32(0)
            unlinked = null_odds * (column[none] + prior) / totals[none]
            if len(jumps):
                before = _linked_neighbour(links, token, -1, place, -1)
                after = _linked_neighbour(links, token, 1, visits[row, 2] - place - 1, length)
                arriving, leaving = np.uint64(centre - before), np.uint64(centre - after)
                near, item = np.uint64(centre - place), visits[row, 5]
                for i in range(np.uint64(length)):
                    odds = (
                        (column[given[base + i]] + prior)
                        * weights[base + i]
                        * (jumps[arriving + i] * jumps_back[leaving + i])
                        * agreement[near + np.uint64(opposite_links[base + i])]
                    )
                    if item != NO_LIST and given_items[base + i] != item:
                        odds *= np.float32(_ACROSS_ITEMS)
                    total += odds
                    cumulative[i] = total
                unlinked *= jumps[centre + after - before]
            else:
                for i in range(np.uint64(length)):
                    total += (column[given[base + i]] + prior) * weights[base + i]
                    cumulative[i] = total
            draw = np.float32((extend(seed, token) & 0xFFFFFF) / 0x1000000 * (total + unlinked))
            # Most draws give the link that the token had.
            if not (link > 0 and cumulative[np.uint64(link - 1)] <= draw < cumulative[np.uint64(link)]):
                link = np.int64(0)
                for i in range(np.uint64(length)):
                    link += cumulative[i] <= draw

            word = none if link == length else np.int64(given[first + link])
            links[token], linked[row] = UNLINKED if link == length else link, word
            column[word] += 1
            totals[word] += 1
            if link != length:
                fertilities[first + link] += 1
                weights[first + link] = (
                    fertility_odds[word, min(fertilities[first + link], MAX_FERTILITY)] / totals[word]
                )

        for entry in outside:
            column[background.given[entry]] = 0
        for row in rows:
            column[linked[row]] = 0


@kernel
def commonest_links(samples: Links) -> Links:
    """For each column of samples, the link drawn at least half of the time, or none."""
    links = np.empty(samples.shape[1], np.int16)
    for token in range(samples.shape[1]):
        most = 0
        for link in samples[:, token]:
            votes = 0
            for other in samples[:, token]:
                votes += other == link
            if votes >= most:
                most, links[token] = votes, link
            if 2 * votes > len(samples):
                break
        if 2 * most < len(samples):
            links[token] = UNLINKED
    return links
