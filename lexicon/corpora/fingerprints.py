"""Hashes by which a document's wording is recognised in any other text, also once the document has gone.

A passage is a sentence, a line, or a stretch of one. Only its letters and digits count, whatever their width or case,
so markup, line breaks and retyped punctuation do not hide it.
"""

import io
import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

Hashes = NDArray[np.uint64]
_Places = NDArray[np.intp]

_FIRST_WIDE = 0x2E80
# A Japanese or Chinese character says about as much as this many letters.
_WIDE_WEIGHT = 3
# Anything lighter is a heading or a term, which other documents have too, unless it ends as a sentence does.
_LIGHTEST = 30
_SENTENCE_END = re.compile(r"\s*[。．.!?！？]")
# A stretch starts at every step, so an excerpt that weighs as much as the two together always holds one.
_STRETCH = 45
_STEP = 15
# A document's fingerprints have to fit in memory and in one cell, so past this many only whole passages count.
_MOST_STRETCHES = 5_000_000
_OPENING = 8
_GRAM = 3
_BASE = 0x9E3779B97F4A7C15
_FILTER_BITS = 22
_BATCH_CHARACTERS = 200_000
# The last two say whether its sentence goes on before it and after it.
_PASSAGE = np.dtype([("opening", "<u8"), ("length", "<u4"), ("hash", "<u8"), ("before", "?"), ("after", "?")])


@cache
def _folding() -> NDArray[np.uint32]:
    """For each character of the basic plane, the one that it counts as, or 0."""
    folded = (unicodedata.normalize("NFKD", chr(code)).casefold()[0] for code in range(0x10000))
    table = np.array([ord(character) if character.isalnum() else 0 for character in folded], np.uint32)
    table[0xAC00:0xD7A4] = np.arange(0xAC00, 0xD7A4)  # A Hangul syllable would be cut down to its first letter.
    table[0xFF9E:0xFFA0] = 0  # Half-width voicing marks, which other kana lose too.
    return table


@cache
def _powers(base: int, bits: int) -> Hashes:
    return np.cumprod(np.full(1 << bits, base, np.uint64), dtype=np.uint64)


class _Letters:
    """The letters and digits of several texts in a row, with the hash of any stretch in constant time."""

    def __init__(self, texts: list[str]) -> None:
        self.text = "\n".join(texts)
        codes = np.frombuffer(self.text.encode("utf-32-le", "replace"), "<u4")
        codes = np.where(codes > 0xFFFF, codes, _folding()[codes & 0xFFFF])
        self.places = np.flatnonzero(codes)
        codes = codes[self.places]
        self.offsets = np.cumsum([0, *(len(text) + 1 for text in texts)])
        self.bounds = np.searchsorted(self.places, self.offsets)
        self.weights = np.append(0, np.cumsum(np.where(codes >= _FIRST_WIDE, _WIDE_WEIGHT, 1)))
        bits = max(len(codes).bit_length(), 10)
        self._sums = np.append(np.uint64(0), np.cumsum(codes * _powers(_BASE, bits)[: len(codes)]))
        self._inverses = _powers(pow(_BASE, -1, 2**64), bits)

    def hashes(self, starts: _Places, ends: _Places) -> Hashes:
        return (self._sums[ends] - self._sums[starts]) * self._inverses[starts] * np.uint64(_BASE)

    def runs(self, length: int) -> Hashes:
        """The hash of every stretch of this length."""
        starts = np.arange(max(len(self.places) - length + 1, 0))
        return self.hashes(starts, starts + length)

    def grams(self) -> NDArray[np.uint32]:
        return (self.runs(_GRAM) >> np.uint64(32)).astype(np.uint32)

    def text_at(self, starts: _Places) -> _Places:
        return np.searchsorted(self.bounds, starts, side="right") - 1

    def telling(self, starts: _Places, ends: _Places) -> NDArray[np.bool_]:
        telling: NDArray[np.bool_] = self.weights[ends] - self.weights[starts] >= _LIGHTEST
        for row in np.flatnonzero(~telling & (ends - starts >= _OPENING)):
            telling[row] = bool(_SENTENCE_END.match(self.text, self.places[ends[row] - 1] + 1))
        return telling

    def passages(self, with_stretches: bool) -> NDArray[np.void]:
        starts, ends = self.bounds[:-1], self.bounds[1:]
        if with_stretches:
            first, last = self.weights[starts], self.weights[ends] - _STRETCH
            texts, steps = _ranges(np.where(last > first, -((first - last) // _STEP) + 1, 0))
            begins = np.minimum(first[texts] + steps * _STEP, last[texts])
            starts = np.append(starts, np.searchsorted(self.weights, begins))
            ends = np.append(ends, np.searchsorted(self.weights, begins + _STRETCH))
        telling = self.telling(starts, ends)
        starts, ends = starts[telling], ends[telling]
        passages = np.empty(len(starts), _PASSAGE)
        passages["opening"], passages["hash"] = self.hashes(starts, starts + _OPENING), self.hashes(starts, ends)
        passages["length"] = ends - starts
        passages["before"], passages["after"] = ~np.isin(starts, self.bounds), ~np.isin(ends, self.bounds)
        return passages


@dataclass(frozen=True)
class Fingerprints:
    passages: NDArray[np.void]
    grams: NDArray[np.uint32]  # Every run of three letters, for telling whether a term may be from the document.
    is_complete: bool = True  # Otherwise some sentences are recognised only whole.

    @classmethod
    def of(cls, texts: Iterable[str]) -> Self:
        parts, count = [], 0
        for batch in text_batches(texts):
            letters, has_room = _Letters(batch), count < _MOST_STRETCHES
            parts.append(cls(letters.passages(has_room), np.unique(letters.grams()), has_room))
            count += len(parts[-1].passages)
        return cls.union(parts)

    @classmethod
    def union(cls, parts: Iterable["Fingerprints"]) -> Self:
        every: list[Fingerprints] = [cls(np.empty(0, _PASSAGE), np.empty(0, np.uint32)), *parts]
        passages = np.concatenate([part.passages for part in every])
        _, firsts = np.unique(passages["hash"], return_index=True)
        grams = np.unique(np.concatenate([part.grams for part in every]))
        return cls(passages[firsts], grams, all(part.is_complete for part in every))

    @classmethod
    def from_bytes(cls, data: bytes | memoryview) -> Self:
        stream = io.BytesIO(data)
        return cls(np.load(stream), np.load(stream), bool(np.load(stream)))

    def to_bytes(self) -> bytes:
        stream = io.BytesIO()
        np.save(stream, self.passages)
        np.save(stream, self.grams)
        np.save(stream, self.is_complete)
        return stream.getvalue()

    def __len__(self) -> int:
        return len(self.passages)

    @cached_property
    def hashes(self) -> Hashes:
        """In order."""
        return np.ascontiguousarray(self.passages["hash"])

    def without(self, hashes: Hashes) -> Self:
        return replace(self, passages=self.passages[~np.isin(self.hashes, hashes)])

    def only(self, hashes: Hashes) -> Self:
        return replace(self, passages=self.passages[np.isin(self.hashes, hashes)])

    def shared(self, hashes: Hashes) -> Hashes:
        """Those of the hashes that it has."""
        return hashes[_among(hashes, self.hashes)]

    def found_in(self, texts: Iterable[str]) -> Hashes:
        """The passages that occur in any of the texts."""
        found = [np.unique(self._matches(_Letters(batch))[2]) for batch in text_batches(texts if len(self) else ())]
        return np.unique(np.concatenate([self.hashes[:0], *found]))

    def spans(self, texts: list[str]) -> dict[int, list[tuple[int, int]]]:
        """For the position of each text that quotes any passage, the stretches of it that do."""
        letters = _Letters(texts)
        starts, ends = self._widened(letters, *self._matches(letters))
        spans: dict[int, list[tuple[int, int]]] = {}
        reach = -1
        for text, start, end in zip(letters.text_at(starts).tolist(), starts.tolist(), ends.tolist(), strict=True):
            ours, offset = spans.setdefault(text, []), int(letters.offsets[text])
            first = ours.pop()[0] if ours and start <= reach else int(letters.places[start]) - offset
            reach = max(reach, end)
            ours.append((first, int(letters.places[reach - 1]) + 1 - offset))
        return spans

    def occurrences(self, texts: list[str]) -> list[tuple[int, int]]:
        """The position of a text and the hash of a passage in it, for each quotation."""
        if not len(self):
            return []
        letters = _Letters(texts)
        starts, _, hashes = self._matches(letters)
        return list(zip(letters.text_at(starts).tolist(), hashes.tolist(), strict=True))

    def possibly_held(self, terms: set[str]) -> set[str]:
        """Every term that the document has, also in its dictionary form, and few long others."""
        if not len(self.grams):
            return set()
        words = [(term, word) for term in terms for word in re.findall(r"\w+", term)]
        letters = _Letters([word[:-2] if ord(word[-1]) < _FIRST_WIDE else word for _, word in words])
        starts = np.flatnonzero(~_among(letters.grams(), self.grams))
        places = letters.text_at(starts)
        lacking = places[starts + _GRAM <= letters.bounds[places + 1]]
        return terms - {words[place][0] for place in lacking.tolist()}

    def _widened(self, letters: _Letters, starts: _Places, ends: _Places, hashes: Hashes) -> tuple[_Places, _Places]:
        """An excerpt seldom begins or ends with a stretch, so follow the document's letters up to the next one."""
        if not len(starts):
            return starts, ends
        passages, texts = self.passages[np.searchsorted(self.hashes, hashes)], letters.text_at(starts)
        known, weights = _among(letters.grams(), self.grams), letters.weights
        lowest = np.maximum(letters.bounds[texts], np.searchsorted(weights, weights[starts] - _STEP + 1))
        highest = np.minimum(letters.bounds[texts + 1], np.searchsorted(weights, weights[ends] + _STEP) - 1)
        for _ in range(_STEP):
            starts = starts - (passages["before"] & (starts > lowest) & known[starts - 1])
            ends = ends + (passages["after"] & (ends < highest) & known[np.minimum(ends + 1 - _GRAM, len(known) - 1)])
        order = np.argsort(starts, kind="stable")
        return starts[order], ends[order]

    @cached_property
    def _index(self) -> tuple[NDArray[np.bool_], Hashes, _Places]:
        """Each distinct opening and length, behind a bitmap that turns most places in a text away."""
        order = np.lexsort((self.passages["length"], self.passages["opening"]))
        openings, lengths = self.passages["opening"][order], self.passages["length"][order].astype(np.intp)
        distinct = np.ones(len(order), bool)
        distinct[1:] = (openings[1:] != openings[:-1]) | (lengths[1:] != lengths[:-1])
        possible = np.zeros(1 << _FILTER_BITS, bool)
        possible[openings >> np.uint64(64 - _FILTER_BITS)] = True
        return possible, openings[distinct], lengths[distinct]

    def _matches(self, letters: _Letters) -> tuple[_Places, _Places, Hashes]:
        possible, openings, lengths = self._index
        runs = letters.runs(_OPENING)
        starts = np.flatnonzero(possible[runs >> np.uint64(64 - _FILTER_BITS)])
        first, last = np.searchsorted(openings, runs[starts]), np.searchsorted(openings, runs[starts], side="right")
        rows, steps = _ranges(last - first)
        starts, ends = starts[rows], starts[rows] + lengths[first[rows] + steps]
        inside = ends <= letters.bounds[letters.text_at(starts) + 1]
        starts, ends = starts[inside], ends[inside]
        hashes = letters.hashes(starts, ends)
        found = _among(hashes, self.hashes)
        found[found] = letters.telling(starts[found], ends[found])
        return starts[found], ends[found], hashes[found]


def text_batches(texts: Iterable[str]) -> Iterator[list[str]]:
    batch, size = [], 0
    for text in texts:
        batch.append(text)
        if (size := size + len(text) + 1) >= _BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _ranges(counts: _Places) -> tuple[_Places, _Places]:
    """Every row, and every number below that row's count."""
    rows = np.repeat(np.arange(len(counts)), counts)
    return rows, np.arange(len(rows)) - (np.cumsum(counts) - counts)[rows]


def _among(values: NDArray[np.unsignedinteger], ordered: NDArray[np.unsignedinteger]) -> NDArray[np.bool_]:
    return np.searchsorted(ordered, values, side="right") > np.searchsorted(ordered, values)
