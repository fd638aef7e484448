"""Steps that tokenise new chunks and align their words."""

from itertools import chain

import numpy as np
from django.conf import settings
from django.db.models import Sum

from extraction.arrays.hashing import Array, extend
from extraction.arrays.shares import Share
from extraction.chunks import Bitext, bitext_of, tag
from extraction.word_alignment.aligner import align, sweeps_for
from extraction.word_alignment.model import AlignerCounts
from lexicon.mining.steps import artifacts
from lexicon.mining.steps.stored_text import pair_ids, pair_rows
from lexicon.mining.steps.workspace import Workspace, mining_step

SIDES = ("source", "target")


@mining_step("mining.tokenise")
def tokenise_side(workspace: Workspace, chunk_id: int, side: int) -> None:
    texts = [text for (text,) in pair_rows(pair_ids(chunk_id).tolist(), SIDES[side])]
    known = () if side else artifacts.LEXICON.file(workspace.run).known
    tagged = tag(texts, workspace.corpus.languages[side], known)
    workspace.save(artifacts.TAGGED_SIDE, tagged, share=side, part=chunk_id)


def tagged_chunk(workspace: Workspace, chunk_id: int, documents: Array | None = None) -> Bitext:
    ids, sides = pair_ids(chunk_id), artifacts.TAGGED_SIDE.files(workspace.run, part=chunk_id)
    return bitext_of(ids, np.zeros_like(ids) if documents is None else documents, *sides)


@mining_step("mining.align_words")
def align_chunk(workspace: Workspace, chunk_id: int, number: int, wave: int, last: bool, shares: int) -> None:
    run, previous, bitext = workspace.run, workspace.predecessor(), tagged_chunk(workspace, chunk_id)
    before = artifacts.WORD_COUNTS.files(previous) if previous else ()
    others = artifacts.WAVE_COUNTS.files(run, part=wave) if wave else before
    # The more text the counts rest on, the sooner the links settle.
    in_hand = workspace.chunks() if wave else workspace.chunks().filter(pk__lte=chunk_id)
    links = align(
        bitext.source,
        bitext.target,
        alike=bitext.alike,
        others=AlignerCounts.for_text(others, bitext.source, bitext.target),
        sweeps=sweeps_for(in_hand.aggregate(pairs=Sum("pair_count"))["pairs"]),
        seed=extend(extend(run.seed, wave), number),
        start=artifacts.FIRST_LINKS.file(run, part=chunk_id) if wave and last else None,
        # A later wave has a step for each chunk.
        threads=workspace.threads(in_hand.filter(run=run).count()) if wave else settings.THREADS,
    )
    workspace.save(artifacts.FINAL_LINKS if last else artifacts.FIRST_LINKS, links, part=chunk_id)
    if not last:
        for share, counts in enumerate(AlignerCounts.of(bitext.source, bitext.target, links).split(shares)):
            workspace.save(artifacts.FIRST_COUNTS, counts, share=share, part=chunk_id)


@mining_step("mining.merge_wave")
def merge_wave(workspace: Workspace, wave: int, number: int, shares: int) -> None:
    share = Share(number, shares)
    before = (counts.part(share) for counts in artifacts.WORD_COUNTS.overlapping(workspace.predecessor(), share))
    total = AlignerCounts.total(list(chain(before, artifacts.FIRST_COUNTS.files(workspace.run, share=number))))
    workspace.save(artifacts.WAVE_COUNTS, total, share=number, part=wave)
