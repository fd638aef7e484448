"""Compares the pairs that count with those already mined, to find the chunks that a run adds or revises."""

import math
from dataclasses import dataclass

import numpy as np
from django.db.models import Max, QuerySet
from django.db.models.functions import Length

from extraction.arrays.hashing import Array, hash_strings
from extraction.languages import identity_key
from lexicon.corpora.models import SentencePair
from lexicon.corpora.pairs import counted_pairs
from lexicon.database import joined_ids
from lexicon.mining.models import Chunk
from lexicon.mining.steps import artifacts
from lexicon.mining.steps.lexicon_state import LexiconState
from lexicon.mining.steps.stored_text import pack_ids, pair_ids, unpack_ids
from lexicon.mining.steps.workspace import Workspace

# Changing it changes results, which is why it is no setting.
CHUNK_CHARACTERS = 5_000_000
_IDS_AT_A_TIME = 2_000_000


@dataclass(frozen=True)
class Work:
    new_chunks: list[Array]  # The pair ids of each.
    revised: dict[int, Array]  # For each old chunk that changes, the ids that leave it.
    find_terms_again: bool


def find_work(workspace: Workspace) -> Work | None:
    """None if the run would change nothing."""
    run, previous = workspace.run, workspace.predecessor()
    state = LexiconState.read(workspace.corpus, run.changeset)
    before = artifacts.LEXICON.file(previous) if previous else state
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
        held = pair_ids(old_id)
        successors[old_id] = create(held[~np.isin(held, leaving)])
    return [create(ids) for ids in work.new_chunks], successors


def _needs_new_spans(workspace: Workspace, before: LexiconState, state: LexiconState) -> bool:
    """Most new entries were mined, and so are spans already. Others mean a new look at the old text."""
    if set(before.known) - set(state.known):
        return True
    keys = [identity_key(term, workspace.corpus.source_language) for term in set(state.known) - set(before.known)]
    if not keys or not (previous := workspace.predecessor()):
        return False
    missing = hash_strings(keys)
    for terms in artifacts.TERM_COUNTS.files(previous):
        missing = np.setdiff1d(missing, terms.hashes)
    return len(missing) > 0


def _work_to_do(workspace: Workspace, find_terms_again: bool) -> Work:
    pairs = counted_pairs(workspace.corpus)
    unmined, revised = id_mask(pairs), {}
    old = [] if workspace.run.rebuild else workspace.chunks().values_list("pk", "pair_ids").iterator(16)
    for chunk_id, packed in old:
        held = unpack_ids(packed)
        staying = unmined.take(held, mode="clip")
        unmined[held[staying]] = False
        if find_terms_again or not staying.all():
            revised[chunk_id] = held[~staying]
    return Work(_cut(pairs, np.flatnonzero(unmined)), revised, find_terms_again)


def id_mask(pairs: QuerySet[SentencePair]) -> Array:
    """True at their ids. The last item is False, and stands for all higher ids."""
    mask = np.zeros((SentencePair.objects.aggregate(last=Max("pk"))["last"] or 0) + 2, bool)
    for first in range(0, len(mask), _IDS_AT_A_TIME):
        ids = joined_ids(pairs.filter(pk__gte=first, pk__lt=first + _IDS_AT_A_TIME))
        mask[np.fromstring(ids, np.int64, sep=",")] = True
    return mask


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
