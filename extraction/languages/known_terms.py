"""Where the lexicon's own terms occur, however the tokeniser cut them."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from extraction.languages.common.characters import SPACE, Characters
from extraction.tokens import Tokens

_BASE = np.uint64(0x9E3779B97F4A7C15)


@dataclass(frozen=True)
class Symbols:
    """Texts as numbers to match on. Symbol n belongs to the text `owners[n]`, and spans starts[n]:ends[n] of it."""

    values: NDArray[np.uint64]
    owners: NDArray[np.intp]
    starts: NDArray[np.intp]
    ends: NDArray[np.intp]


def character_symbols(texts: Sequence[str]) -> Symbols:
    """Characters, without regard to width, case, spaces, long vowels and dots."""
    characters = Characters(texts)
    places = np.flatnonzero((characters.kinds != SPACE) & ~np.isin(characters.codes, (ord("ー"), ord("・"))))
    codes = characters.codes[places].astype(np.uint64)
    codes[(codes >= ord("A")) & (codes <= ord("Z"))] += np.uint64(32)
    starts, ends = characters.as_written(places), characters.as_written(places + 1)
    owners = np.searchsorted(characters.text_starts, starts, "right") - 1
    return Symbols(codes, owners, starts - characters.text_starts[owners], ends - characters.text_starts[owners])


def lemma_symbols(tokens: Tokens) -> Symbols:
    values = np.array([zlib.crc32(word.encode()) for word in tokens.vocabulary], np.uint64)[tokens.ids]
    owners = np.repeat(np.arange(len(tokens.offsets) - 1), np.diff(tokens.offsets))
    return Symbols(values, owners, tokens.starts.astype(np.intp), tokens.ends.astype(np.intp))


class Matcher:
    """A trie as sorted hashes, a level for each length, so that every place in the texts is tried at once."""

    def __init__(self, terms: Symbols) -> None:
        self._levels: list[tuple[NDArray[np.uint64], NDArray[np.uint64]]] = []
        owners = np.append(terms.owners, -1)
        places = np.flatnonzero(owners[:-1] != np.roll(owners, 1)[:-1])
        hashes = np.zeros(len(places), np.uint64)
        while places.size:
            hashes = (hashes + terms.values[places]) * _BASE
            goes_on = owners[places + 1] == owners[places]
            self._levels.append((np.unique(hashes), np.unique(hashes[~goes_on])))
            places, hashes = places[goes_on] + 1, hashes[goes_on]

    def find(self, texts: Symbols) -> tuple[NDArray[np.intp], NDArray[np.intp], NDArray[np.intp]]:
        """The text, start and end of every match, from left to right and the longer first."""
        owners = np.append(texts.owners, -1)
        places = np.arange(len(texts.values))
        hashes = np.zeros(len(places), np.uint64)
        found = [np.zeros((2, 0), np.intp)]
        for depth, (prefixes, whole) in enumerate(self._levels):
            hashes = (hashes + texts.values[places]) * _BASE
            alive = _among(hashes, prefixes)
            places, hashes = places[alive], hashes[alive]
            lasts = places[_among(hashes, whole)]
            found.append(np.stack([lasts - depth, lasts]))
            goes_on = owners[places + 1] == owners[places]
            places, hashes = places[goes_on] + 1, hashes[goes_on]
        firsts, lasts = np.concatenate(found, axis=1)
        order = np.lexsort((-lasts, firsts))
        firsts, lasts = firsts[order], lasts[order]
        return owners[firsts], texts.starts[firsts], texts.ends[lasts]


def _among(values: NDArray[np.uint64], ordered: NDArray[np.uint64]) -> NDArray[np.bool_]:
    if not ordered.size:
        return np.zeros(len(values), np.bool_)
    found: NDArray[np.bool_] = ordered.take(np.searchsorted(ordered, values), mode="clip") == values
    return found
