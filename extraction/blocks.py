"""A chunk as it is stored: an outline, and blocks of a few sentence pairs that can be read without the others."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import zstandard

from extraction.arrays.counts import PairCounts, offsets_of
from extraction.arrays.hashing import Array, Hashes
from extraction.chunks import Bitext, Side
from extraction.tokens import TermSpans
from extraction.word_alignment.links import DirectedLinks

BLOCK_PAIRS = 64
# A block is three tables of 16-bit numbers: source tokens, target tokens and term spans. Each has a row for each field.
_FIELDS = (6, 6, 4)


@dataclass(frozen=True)
class Outline:
    pair_ids: Array
    documents: Array
    sizes: Array  # [table, pair]
    source_words: Hashes
    target_words: Hashes
    term_hashes: Hashes
    alike: PairCounts


class Excerpt(NamedTuple):
    """Sentence pairs with their links. Its terms have hashes and no text."""

    bitext: Bitext
    links: DirectedLinks

    @property
    def tokens(self) -> int:
        return len(self.links.of_source) + len(self.links.of_target)


def block_count(pairs: int) -> int:
    return -(-pairs // BLOCK_PAIRS)


def cut_into_blocks(bitext: Bitext, links: DirectedLinks) -> tuple[Outline, list[bytes]]:
    source, target, terms = bitext.source, bitext.target, bitext.terms
    pairs = bitext.pairs_at(terms.firsts)
    tables = [
        _table(side.ids, side.flags, side.starts, side.ends - side.starts, linked)
        for side, linked in ((source, links.of_source), (target, links.of_target))
    ]
    tables.append(_table(terms.form_ids, terms.firsts - source.offsets[pairs], terms.lasts - terms.firsts))
    counts = np.diff(source.offsets), np.diff(target.offsets), np.bincount(pairs, minlength=len(bitext.pair_ids))
    sizes = np.array(counts, np.uint16)
    compress = zstandard.ZstdCompressor(level=1, write_checksum=True).compress
    blocks = [
        compress(b"".join(table[:, a:b].tobytes() for table, a, b in zip(tables, firsts, lasts, strict=True)))
        for firsts, lasts in pairwise(_block_offsets(sizes))
    ]
    words = source.hashes, target.hashes, bitext.term_hashes
    return Outline(bitext.pair_ids, bitext.documents, sizes, *words, bitext.alike), blocks


def _table(ids: Array, *fields: Array) -> Array:
    return np.array([field.astype("<u2") for field in (ids, ids >> 16, *fields)])


def _block_offsets(sizes: Array) -> list[list[int]]:
    """Where each block begins in each table, and where the last ends."""
    firsts = np.append(np.arange(0, sizes.shape[1], BLOCK_PAIRS), sizes.shape[1])
    return list(np.array([offsets_of(row)[firsts] for row in sizes]).T.tolist())


def read_pairs(outline: Outline, places: Array, blocks: Iterable[tuple[int, bytes]]) -> Excerpt:
    """The pairs at these ascending places in the chunk, given the blocks that hold them, in order and by number."""
    offsets, decompress = _block_offsets(outline.sizes), zstandard.ZstdDecompressor().decompress
    pieces: list[list[Array]] = [[np.zeros((fields, 0), "<u2")] for fields in _FIELDS]
    read, wanted = np.zeros((2, len(outline.pair_ids)), bool)
    wanted[places] = True
    for number, block in blocks:
        values, start = np.frombuffer(decompress(block), "<u2"), 0
        for table, fields, first, last in zip(pieces, _FIELDS, offsets[number], offsets[number + 1], strict=True):
            table.append(values[start : (start := start + fields * (last - first))].reshape(fields, -1))
        read[number * BLOCK_PAIRS : (number + 1) * BLOCK_PAIRS] = True
    if not read[places].all():
        raise LookupError("A block of the chunk is missing.")
    sources, targets, spans = (
        np.compress(np.repeat(wanted[read], sizes[read]), np.concatenate(table, axis=1), axis=1)
        for table, sizes in zip(pieces, outline.sizes, strict=True)
    )
    source, target = (
        Side(words, _ids(table), offsets_of(sizes[places]), table[2], table[3], table[3] + table[4])
        for words, table, sizes in zip(
            (outline.source_words, outline.target_words), (sources, targets), outline.sizes[:2], strict=True
        )
    )
    firsts = (np.repeat(source.offsets[:-1], outline.sizes[2, places]) + spans[2]).astype(np.int32)
    terms = TermSpans([], [], _ids(spans), firsts, firsts + spans[3])
    pairs = outline.pair_ids[places], outline.documents[places]
    links = DirectedLinks(sources[5].astype(np.int16), targets[5].astype(np.int16))
    return Excerpt(Bitext(*pairs, source, target, terms, outline.term_hashes, outline.alike), links)


def _ids(table: Array) -> Array:
    return np.asarray(table[1].astype(np.int32) << 16 | table[0])


def joined_up_to(excerpts: Iterable[Excerpt], tokens: int) -> Iterator[Excerpt]:
    """Small excerpts are joined, since each costs a pass over the corpus's tables."""
    held: list[Excerpt] = []
    for excerpt in excerpts:
        if held and excerpt.tokens + sum(one.tokens for one in held) > tokens:
            yield _join(held)
            held = []
        held.append(excerpt)
    if held:
        yield _join(held)


def _join(excerpts: Sequence[Excerpt]) -> Excerpt:
    if len(excerpts) == 1:
        return excerpts[0]
    texts = [excerpt.bitext for excerpt in excerpts]
    bases = offsets_of(np.array([len(text.source.ids) for text in texts])).tolist()
    firsts, lasts = (
        np.concatenate([getattr(text.terms, name) + base for text, base in zip(texts, bases, strict=False)])
        for name in ("firsts", "lasts")
    )
    term_hashes = np.concatenate([text.term_hashes[text.terms.form_ids] for text in texts])
    bitext = Bitext(
        _column(texts, "pair_ids"),
        _column(texts, "documents"),
        _join_sides([text.source for text in texts]),
        _join_sides([text.target for text in texts]),
        TermSpans([], [], np.arange(len(firsts), dtype=np.int32), firsts, lasts),
        term_hashes,
        PairCounts.total(text.alike for text in texts),
    )
    links = [excerpt.links for excerpt in excerpts]
    return Excerpt(bitext, DirectedLinks(_column(links, "of_source"), _column(links, "of_target")))


def _join_sides(sides: Sequence[Side]) -> Side:
    words = np.unique(_column(sides, "hashes"))
    ids = np.concatenate([np.searchsorted(words, side.hashes).astype(np.int32)[side.ids] for side in sides])
    offsets = offsets_of(np.concatenate([np.diff(side.offsets) for side in sides]))
    return Side(words, ids, offsets, *(_column(sides, name) for name in ("flags", "starts", "ends")))


def _column(parts: Sequence[object], name: str) -> Array:
    return np.concatenate([getattr(part, name) for part in parts])
