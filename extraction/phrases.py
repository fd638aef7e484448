"""Phrase extraction, as in Koehn, Och and Marcu, "Statistical Phrase-Based Translation" (2003)."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from extraction.arrays.counts import PairCounts, ranks_in_groups, runs, totals_by
from extraction.arrays.hashing import Array, Hashes, build_index, extend, find_all, hash_pairs, hash_spans, positions_in
from extraction.arrays.kernels import inner_kernel, kernel
from extraction.chunks import Bitext, Linked, Side
from extraction.word_alignment.links import NOWHERE

MAX_PHRASE_TOKENS = 15
LEAST_PART_PROBABILITY = 0.005  # A less likely translation of a part of a term is noise.


@dataclass(frozen=True)
class Phrases:
    """Counts, with each row's phrases as they were first written."""

    counts: PairCounts
    sources: list[str]
    targets: list[str]

    @classmethod
    def total(cls, parts: Sequence["Phrases"]) -> "Phrases":
        counts = PairCounts.total(part.counts for part in parts)
        keys = np.concatenate([np.zeros(0, np.int64), *(part.counts.keys() for part in parts)])
        rows = positions_in(keys, counts.keys()).tolist()
        sources = [text for part in parts for text in part.sources]
        targets = [text for part in parts for text in part.targets]
        return cls(counts, [sources[row] for row in rows], [targets[row] for row in rows])

    def at(self, rows: Array) -> "Phrases":
        sources, targets = ([column[row] for row in rows.tolist()] for column in (self.sources, self.targets))
        return Phrases(self.counts.where(rows), sources, targets)


def count_phrases(bitext: Bitext, text: Linked) -> PairCounts:
    return _count(bitext, text)[0]


def extract_phrases(bitext: Bitext, text: Linked, sources: Sequence[str], targets: Sequence[str]) -> Phrases:
    """The phrase pairs whose source lies inside a term span."""
    counts, spans, keys = _count(bitext, text)
    first = spans[positions_in(keys, counts.keys())]
    return Phrases(
        counts,
        _as_written(bitext.source, sources, first[:, 0], first[:, 1], first[:, 2]),
        _as_written(bitext.target, targets, first[:, 0], first[:, 3], first[:, 4]),
    )


def _count(bitext: Bitext, text: Linked) -> tuple[PairCounts, Array, Array]:
    limits = _limits(bitext.terms.firsts, bitext.terms.lasts, len(text.source_ids))
    spans = consistent_spans(text.source_extents, text.target_extents, text.source_offsets, text.target_offsets, limits)
    sources = hash_spans(text.source_words, spans[:, 1], spans[:, 2])
    targets = hash_spans(text.target_words, spans[:, 3], spans[:, 4])
    return PairCounts.tally(sources, targets), spans, hash_pairs(sources, targets)


def _as_written(side: Side, texts: Sequence[str], pairs: Array, firsts: Array, lasts: Array) -> list[str]:
    places = zip(pairs.tolist(), side.starts[firsts].tolist(), side.ends[lasts - 1].tolist(), strict=True)
    return [texts[pair][start:end] for pair, start, end in places]


@kernel
def _limits(firsts: Array, lasts: Array, tokens: int) -> Array:
    limits = np.zeros(tokens, np.int64)
    for n in range(len(firsts)):
        for token in range(firsts[n], lasts[n]):
            limits[token] = max(limits[token], lasts[n])
    return limits


@kernel
def consistent_spans(
    source_extents: Array, target_extents: Array, source_offsets: Array, target_offsets: Array, limits: Array
) -> Array:
    """Rows of (pair, source first, source last, target first, target last), in tokens, with exclusive lasts.

    A source phrase that begins at token t ends no later than limits[t].
    """
    spans, found = np.empty((1024, 5), np.int32), 0
    for pair in range(len(source_offsets) - 1):
        source_base, base = source_offsets[pair], target_offsets[pair]
        targets = target_extents[base : target_offsets[pair + 1]]
        for first in range(source_base, source_offsets[pair + 1]):
            low, high = NOWHERE, -1
            for last in range(first, min(limits[first], first + MAX_PHRASE_TOKENS)):
                low, high = min(low, source_extents[last, 0]), max(high, source_extents[last, 1])
                if high < 0 or high - low >= MAX_PHRASE_TOKENS:
                    continue
                if not links_stay_within(targets, low, high + 1, first - source_base, last + 1 - source_base):
                    continue
                if found + MAX_PHRASE_TOKENS**2 > len(spans):
                    spans = np.concatenate((spans, np.empty_like(spans)))
                # The target phrase may take in unlinked tokens on either side.
                for start in range(low, max(-1, high - MAX_PHRASE_TOKENS), -1):
                    if start < low and targets[start, 1] >= 0:
                        break
                    for end in range(high, min(len(targets), start + MAX_PHRASE_TOKENS)):
                        if end > high and targets[end, 1] >= 0:
                            break
                        spans[found, 0], spans[found, 1], spans[found, 2] = pair, first, last + 1
                        spans[found, 3], spans[found, 4] = base + start, base + end + 1
                        found += 1
    return spans[:found]


@inner_kernel
def links_stay_within(extents: Array, first: int, last: int, other_first: int, other_last: int) -> bool:
    """Whether the tokens first:last are linked to nothing outside other_first:other_last."""
    for token in range(first, last):  # noqa: SIM110 (numba has no generator expressions)
        if extents[token, 0] < other_first or extents[token, 1] >= other_last:
            return False
    return True


@dataclass(frozen=True)
class PhraseTable:
    """P(target | source), and the rank of the target among its source's, by the hash of the phrase pair."""

    keys: Array
    probabilities: Array
    ranks: Array


def phrase_table(
    shares: Iterable[PairCounts], sources: Hashes, pairs: Hashes | None = None, ranked: bool = True
) -> PhraseTable:
    """The rows of these source phrases, from at least one share of the counts. A source's rows are all in one share.

    Given the hashes of `pairs`, the others are kept only if they could make up a compound. Unless `ranked`, which takes
    a sort, every rank is 1.
    """
    index, wanted, rows = build_index(sources), None if pairs is None else build_index(pairs), []
    for counts in shares:
        phrases = counts.where(find_all(index, counts.sources) >= 0)
        keys = phrases.keys()
        probabilities = (phrases.counts / totals_by(phrases.sources, phrases.counts)).astype(np.float32)
        ranks = _ranks(phrases) if ranked else np.ones(len(keys), np.int32)
        kept = (
            slice(None) if wanted is None else (probabilities >= LEAST_PART_PROBABILITY) | (find_all(wanted, keys) >= 0)
        )
        rows.append((keys[kept], probabilities[kept], ranks[kept]))
    return PhraseTable(*map(np.concatenate, zip(*rows, strict=True)))


def parts_of(words: Hashes, firsts: Array, lasts: Array) -> Hashes:
    """The hashes of every run of tokens within these spans that can be a phrase."""
    starts = runs(firsts, lasts - firsts)
    room = np.minimum(np.repeat(lasts, lasts - firsts) - starts, MAX_PHRASE_TOKENS)
    return hash_spans(words, np.repeat(starts, room), runs(starts + 1, room))


def _ranks(phrases: PairCounts) -> Array:
    """Equally likely targets share a rank."""
    order = np.lexsort((-phrases.counts, phrases.sources))
    sources, ranks = phrases.sources[order], np.empty(len(order), np.int32)
    ranks[order] = ranks_in_groups(sources) - ranks_in_groups(hash_pairs(sources, phrases.counts[order])) + 1
    return ranks


@inner_kernel
def phrase_hash(words: Array, first: int, last: int) -> Any:
    value = np.int64(0)
    for token in range(first, last):
        value = extend(value, words[token])
    return value
