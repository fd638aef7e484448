"""Steps that find the terms that a run touches, and bring those up to date that need no new score."""

from collections.abc import Sequence
from itertools import groupby

import numpy as np

from extraction.candidates.growth import GROWTH, SETTLED_FREQUENCY, Scored, grow
from extraction.candidates.terms import TermCounts, Terms
from extraction.hashing import Hashes, build_index, find_all, positions_in
from extraction.packing import unpack_lazily
from lexicon.database import read_bytes
from lexicon.mining.models import Candidate, WordLinks
from lexicon.mining.run_files import LEXICON
from lexicon.mining.steps import counting, scoring
from lexicon.mining.steps.lexicon_state import LexiconState
from lexicon.mining.steps.storing import Row, attach_documents, current_rows, store_recounted
from lexicon.mining.steps.workspace import Workspace, load_chunks, load_file, run_step

_LABEL = "Adding up the counts"
_NONE = np.zeros(0, np.int64)


@run_step
def find_touched(workspace: Workspace, new_chunk_ids: list[int], only_adds: bool, ranges: int) -> None:
    run, previous, state = workspace.run, workspace.previous_run(), workspace.load(LEXICON, LexiconState)
    sizes = dict(workspace.chunks().values_list("pk", "pair_count"))
    chunks = [unpack_lazily(TermCounts, read_bytes(WordLinks, chunk_id, "terms")) for chunk_id in sizes]
    met = workspace.load_all(counting.MET, counting.Met)
    if run.rescores_all or previous is None:
        stored = Candidate.objects.filter(corpus=workspace.corpus, retired_in=None).values_list("term_hash", flat=True)
        occurring = _NONE
        must_score = np.concatenate([np.fromiter(stored.iterator(20_000), np.int64), *(c.hashes for c in chunks)])
    else:
        occurring, before = _occurring(chunks, met), load_file(previous, LEXICON, LexiconState)
        must_score = state.terms_affected_since(before, Terms.total(chunks)) if state != before else _NONE
    touched = np.unique(np.concatenate([occurring, must_score]))
    terms = Terms.total(chunks, touched, without=state.stopped)
    workspace.save(scoring.TOUCHED, scoring.Touched(touched, terms))

    tasks = [workspace.task(counting.add_up, _LABEL)]
    # After a large batch, hardly a term would keep its scores.
    if only_adds and sum(sizes.values()) < GROWTH * (sum(sizes.values()) - run.pairs_added):
        rows = np.flatnonzero(positions_in(must_score, terms.hashes) < 0)
        for first in range(0, len(rows), scoring.TERMS_PER_STEP):
            workspace.save(f"grown-{first}", terms.at(rows[first : first + scoring.TERMS_PER_STEP]))
            tasks.append(workspace.task(recount, _LABEL, first=first, chunk_ids=new_chunk_ids))
    if met or run.rebuild:
        tasks += [workspace.task(counting.store_phrases, _LABEL, number=number) for number in range(ranges)]
    workspace.step.then(tasks, [workspace.task(scoring.plan_scoring, "Proposing translations")])


def _occurring(chunks: Sequence[TermCounts], met: Sequence[counting.Met]) -> Hashes:
    nested = build_index(np.concatenate([_NONE, *(part.nested for part in met)]))
    inside = (chunk.hashes[find_all(nested, chunk.phrases) >= 0] for chunk in chunks)
    return np.concatenate([_NONE, *(part.terms for part in met), *inside])


@run_step
def recount(workspace: Workspace, first: int, chunk_ids: list[int]) -> None:
    """Add the new chunks to the counts of frequent terms. Those that grow too much for that are left to be scored."""
    terms = workspace.load(f"grown-{first}", Terms)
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
    workspace.save(f"{scoring.SETTLED}{first}", scoring.Settled(scored.terms.hashes[growth.settled]))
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
