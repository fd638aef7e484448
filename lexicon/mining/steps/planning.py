"""Compares the pairs that count with those already mined, to find the chunks that a run adds or revises."""

import math
from dataclasses import dataclass

import numpy as np
from django.db.models import QuerySet
from django.db.models.functions import Length

from extraction.arrays.hashing import Array, hash_strings
from extraction.arrays.packing import unpack
from extraction.candidates.terms import TermCounts
from extraction.languages import identity_key
from lexicon.corpora.models import SentencePair
from lexicon.corpora.pairs import counted_pairs
from lexicon.database import joined_ids
from lexicon.mining.models import Chunk
from lexicon.mining.steps import artifacts
from lexicon.mining.steps.lexicon_state import LexiconState
from lexicon.mining.steps.workspace import Workspace, load_file, pack_ids, unpack_ids

# Changing it changes results, which is why it is no setting.
CHUNK_CHARACTERS = 5_000_000


@dataclass(frozen=True)
class Work:
    new_chunks: list[Array]  # The pair ids of each.
    revised: dict[int, Array]  # For each old chunk that changes, the ids that leave it.
    find_terms_again: bool


def find_work(workspace: Workspace) -> Work | None:
    """None if the run would change nothing."""
    run, previous = workspace.run, workspace.previous_run()
    state = LexiconState.read(workspace.corpus, run.changeset)
    before = state if run.rebuild or previous is None else load_file(previous, artifacts.LEXICON)
    work = _work_to_do(workspace, _needs_new_spans(workspace, before, state))
    if not (work.new_chunks or work.revised or run.rescores_all or state != before):
        return None
    workspace.save(artifacts.LEXICON, state)
    return work


def create_chunks(workspace: Workspace, work: Work) -> tuple[list[int], dict[int, int]]:
    """Returns the new chunks, and the successor of each revised one.

    Every row is made here, so that the order of chunks does not depend on which worker finishes first.
    """
    run = workspace.run

    def create(ids: Array) -> int:
        return Chunk.objects.create(corpus=run.corpus, run=run, pair_count=len(ids), pair_ids=pack_ids(ids)).pk

    if run.rebuild:
        workspace.chunks().update(retired_in=run)
    run.pairs_added, run.pairs_removed = sum(map(len, work.new_chunks)), sum(map(len, work.revised.values()))
    run.save()
    successors = {}
    for old_id, leaving in work.revised.items():
        held = unpack_ids(Chunk.objects.values_list("pair_ids", flat=True).get(pk=old_id))
        successors[old_id] = create(held[~np.isin(held, leaving)])
    return [create(ids) for ids in work.new_chunks], successors


def _needs_new_spans(workspace: Workspace, before: LexiconState, state: LexiconState) -> bool:
    """Most new entries were mined, and so are spans already. Others mean a new look at the old text."""
    if set(before.known) - set(state.known):
        return True
    keys = [identity_key(term, workspace.corpus.source_language) for term in set(state.known) - set(before.known)]
    missing = hash_strings(keys)
    for packed in workspace.chunks().values_list("terms", flat=True).iterator(1) if keys else ():
        missing = np.setdiff1d(missing, unpack(TermCounts, packed, lazily=True).hashes)
    return len(missing) > 0


def _work_to_do(workspace: Workspace, find_terms_again: bool) -> Work:
    pairs = counted_pairs(workspace.corpus)
    ids = np.fromstring(joined_ids(pairs), np.int64, sep=",")
    old = [] if workspace.run.rebuild else workspace.chunks().values_list("pk", "pair_ids")
    mined = {chunk_id: unpack_ids(packed) for chunk_id, packed in old}
    all_mined = np.concatenate([ids[:0], *mined.values()])
    gone, new = all_mined[~np.isin(all_mined, ids)], ids[~np.isin(ids, all_mined)]
    leaving = {chunk_id: held[np.isin(held, gone)] for chunk_id, held in mined.items()}
    revised = {chunk_id: pairs for chunk_id, pairs in leaving.items() if len(pairs) or find_terms_again}
    return Work(_cut(pairs, new), revised, find_terms_again)


def _cut(pairs: QuerySet[SentencePair], new: Array) -> list[Array]:
    if not len(new):
        return []
    rows = pairs.filter(pk__gte=new.min()).values_list("pk", Length("source") + Length("target"))
    table = np.fromiter(rows.iterator(20_000), np.dtype((np.int64, 2)))
    ids, sizes = table[np.isin(table[:, 0], new)].T
    ends = np.cumsum(sizes)
    count = math.ceil(ends[-1] / CHUNK_CHARACTERS)
    return [
        chunk for chunk in np.split(ids, np.searchsorted(ends, ends[-1] * np.arange(1, count) / count)) if len(chunk)
    ]
