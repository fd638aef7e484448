"""Steps that find the terms that a run affects, and bring those up to date that need no new score."""

from collections.abc import Sequence
from itertools import groupby

import numpy as np

from extraction.arrays.hashing import Hashes, build_index, find_all, positions_in
from extraction.arrays.packing import unpack
from extraction.candidates.growth import GROWTH, SETTLED_FREQUENCY, Scored, grow
from extraction.candidates.rivals import attach_documents
from extraction.candidates.terms import TermCounts, Terms
from lexicon.database import read_bytes
from lexicon.mining.models import Candidate, Chunk
from lexicon.mining.steps import artifacts, scoring
from lexicon.mining.steps.candidate_rows import Row, current_rows, store_recounted
from lexicon.mining.steps.workspace import Workspace, load_chunks, load_file, mining_step

_NONE = np.zeros(0, np.int64)


def find_affected(workspace: Workspace, only_adds: bool) -> int:
    """Returns the number of shares in which terms are to be recounted."""
    run, previous, state = workspace.run, workspace.previous_run(), workspace.load(artifacts.LEXICON)
    sizes = dict(workspace.chunks().values_list("pk", "pair_count"))
    chunks = [unpack(TermCounts, read_bytes(Chunk, chunk_id, "terms"), lazily=True) for chunk_id in sizes]
    changed = workspace.load_parts(artifacts.CHANGED_TERMS)
    if run.rescores_all or previous is None:
        stored = Candidate.objects.filter(corpus=workspace.corpus, retired_in=None).values_list("term_hash", flat=True)
        occurring = _NONE
        must_score = np.concatenate([np.fromiter(stored.iterator(20_000), np.int64), *(c.hashes for c in chunks)])
    else:
        occurring, before = _occurring(chunks, changed), load_file(previous, artifacts.LEXICON)
        must_score = state.terms_affected_since(before, Terms.total(chunks)) if state != before else _NONE
    affected = np.unique(np.concatenate([occurring, must_score]))
    terms = Terms.total(chunks, affected, without=state.stopped)
    workspace.save(artifacts.AFFECTED_TERMS, artifacts.AffectedTerms(affected, terms))
    # After a large batch, hardly a term would keep its scores.
    if not only_adds or sum(sizes.values()) >= GROWTH * (sum(sizes.values()) - run.pairs_added):
        return 0
    rows = np.flatnonzero(positions_in(must_score, terms.hashes) < 0)
    firsts = range(0, len(rows), scoring.TERMS_PER_STEP)
    for share, first in enumerate(firsts):
        workspace.save(artifacts.TERMS_TO_RECOUNT, terms.at(rows[first : first + firsts.step]), share=share)
    return len(firsts)


def _occurring(chunks: Sequence[TermCounts], changed: Sequence[artifacts.ChangedTerms]) -> Hashes:
    nested = build_index(np.concatenate([_NONE, *(part.nested for part in changed)]))
    inside = (chunk.hashes[find_all(nested, chunk.phrases) >= 0] for chunk in chunks)
    return np.concatenate([_NONE, *(part.terms for part in changed), *inside])


@mining_step("mining.recount", "Adding up the counts")
def recount(workspace: Workspace, share: int, chunk_ids: list[int]) -> None:
    """Add the new chunks to the counts of frequent terms. Those that grow too much for that are left to be scored."""
    terms = workspace.load(artifacts.TERMS_TO_RECOUNT, share=share)
    rows = current_rows(workspace.corpus, terms.hashes.tolist(), SETTLED_FREQUENCY)
    if not rows:
        return
    scored = _scored(terms, rows)
    growth = grow(scored, load_chunks(chunk_ids))
    term_of = np.repeat(np.arange(len(growth.settled)), np.diff(scored.offsets))
    columns = growth.term_frequencies[term_of], growth.frequencies, growth.shares
    for row, *counts in zip(rows, *(column.tolist() for column in columns), strict=True):
        row.source_frequency, row.frequency, row.share = counts
    attach_documents(rows, growth.attestations)
    workspace.save(artifacts.RECOUNTED_HASHES, scored.terms.hashes[growth.settled], part=share)
    store_recounted(workspace, [rows[number] for number in np.flatnonzero(growth.settled[term_of])])


def _scored(terms: Terms, rows: Sequence[Row]) -> Scored:
    rivals = [list(group) for _, group in groupby(rows, lambda row: row.term_hash)]
    return Scored(
        terms.at(positions_in(terms.hashes, np.array([group[0].term_hash for group in rivals]))),
        np.array([group[0].source_frequency for group in rivals]),
        np.cumsum([0, *map(len, rivals)]),
        [row.target for row in rows],
        np.array([row.target_phrase for row in rows]),
        np.array([row.score for row in rows]),
        np.array([row.validated for row in rows]),
        np.array([row.frequency for row in rows]),
        np.array([row.share for row in rows]),
    )
