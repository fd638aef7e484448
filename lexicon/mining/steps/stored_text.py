"""Reads and writes a corpus's chunks, and reads its sentence pairs."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from django.db.models import Q, QuerySet

from extraction.arrays.hashing import Array
from extraction.arrays.packing import pack, unpack
from extraction.blocks import BLOCK_PAIRS, Excerpt, Outline, block_count, cut_into_blocks, joined_up_to, read_pairs
from extraction.candidates.occurrences import TermIndex
from extraction.candidates.terms import SoughtTerms, TermCounts
from extraction.chunks import Bitext
from extraction.methods import Knowledge
from extraction.word_alignment.links import DirectedLinks
from lexicon.batching import batches
from lexicon.corpora.models import SentencePair
from lexicon.database import Among, binary_rows, bulk_insert, read_bytes
from lexicon.mining.models import Block, Chunk, Run
from lexicon.mining.steps import artifacts
from lexicon.mining.steps.artifacts import Stored

# What one step reads at a time, and the sample in which targets are counted. Changing them changes results.
EXCERPT_TOKENS = 4_000_000
SAMPLE_TOKENS = 5_000_000


def chunk_writer(chunk_id: int, bitext: Bitext, links: DirectedLinks) -> Callable[[], None]:
    """Does the packing, and leaves the writing for the step's commit."""
    outline, blocks = cut_into_blocks(bitext, links)
    packed = {"outline": pack(outline), "terms": pack(TermCounts.of(bitext)), "term_index": pack(TermIndex.of(bitext))}

    def write() -> None:
        Chunk.objects.filter(pk=chunk_id).update(token_count=Excerpt(bitext, links).tokens, **packed)
        bulk_insert(Block, ["chunk", "number", "content"], ((chunk_id, *block) for block in enumerate(blocks)))

    return write


def _column(chunk_id: int, name: str, kind: type[Stored]) -> Stored:
    return unpack(kind, read_bytes(Chunk, chunk_id, name))


def load_chunk(chunk_id: int) -> tuple[Bitext, DirectedLinks]:
    """Whole, with the text of its terms."""
    bitext, links = _read(chunk_id, np.arange(len(pair_ids(chunk_id))))
    counts = _column(chunk_id, "terms", TermCounts)
    return replace(bitext, terms=replace(bitext.terms, forms=counts.forms, keys=counts.keys)), links


def term_index(chunk_id: int) -> TermIndex:
    return _column(chunk_id, "term_index", TermIndex)


def _read(chunk_id: int, places: Array) -> Excerpt:
    blocks = Block.objects.filter(Among("number", np.unique(places // BLOCK_PAIRS).tolist()), chunk=chunk_id)
    content = sorted(binary_rows(blocks, "number", "content"))
    return read_pairs(_column(chunk_id, "outline", Outline), places, content)


def sentences_with(
    terms: SoughtTerms, chunk_ids: Sequence[int], index_of: Callable[[int], TermIndex] = term_index
) -> Iterator[Excerpt]:
    found = ((chunk_id, index_of(chunk_id).pairs_with(terms)) for chunk_id in chunk_ids)
    return joined_up_to((_read(chunk_id, places) for chunk_id, places in found if len(places)), EXCERPT_TOKENS)


def knowledge_of(run: Run, chunks: QuerySet[Chunk]) -> Knowledge:
    return Knowledge(
        lambda: artifacts.LINK_COUNTS.files(run), lambda: artifacts.PHRASE_COUNTS.files(run), lambda: _sample(chunks)
    )


def _sample(chunks: QuerySet[Chunk]) -> tuple[Iterator[Excerpt], float]:
    """Blocks at even distances through the corpus; all of them, if it is small."""
    sizes = list(chunks.order_by("pk").values_list("pk", "pair_count", "token_count"))
    scale, passed, chosen = max(1.0, sum(size[2] for size in sizes) / SAMPLE_TOKENS), 0, []
    for chunk_id, pairs, _ in sizes:
        taken = np.diff(np.arange(passed, (passed := passed + block_count(pairs)) + 1) // scale) > 0
        if taken.any():
            chosen.append((chunk_id, np.flatnonzero(np.repeat(taken, BLOCK_PAIRS)[:pairs])))
    return joined_up_to((_read(*part) for part in chosen), EXCERPT_TOKENS), scale


def pair_ids(chunk_id: int) -> Array:
    return unpack_ids(Chunk.objects.values_list("pair_ids", flat=True).get(pk=chunk_id))


def unpack_ids(packed: bytes | memoryview) -> Array:
    return np.frombuffer(packed, "<i8")


def pack_ids(ids: Array) -> bytes:
    return np.asarray(ids, "<i8").tobytes()


def pair_rows(ids: Sequence[int], *columns: str) -> list[tuple[Any, ...]]:
    """The columns of these sentence pairs, in the order of the ids."""
    rows = {}
    for batch in batches(sorted(ids), 5000):
        # Ids mostly come in long runs, and a range is far quicker to ask for than a list.
        dense = batch[-1] - batch[0] < 1.5 * len(batch)
        pairs = SentencePair.objects.filter(Q(pk__range=(batch[0], batch[-1])) if dense else Among("pk", batch))
        rows.update({row[0]: row[1:] for row in pairs.values_list("pk", *columns)})
    return [rows[pair_id] for pair_id in ids]


def target_texts(ids: Sequence[int]) -> dict[int, str]:
    return {pair_id: text for pair_id, (text,) in zip(ids, pair_rows(ids, "target"), strict=True)}
