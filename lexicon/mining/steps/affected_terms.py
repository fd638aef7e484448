"""The step that counts a share of the terms, finds those that a run affects, and settles those that need no score."""

from collections.abc import Sequence
from itertools import groupby

import numpy as np

from extraction.arrays.hashing import positions_in
from extraction.arrays.shares import Share
from extraction.candidates.growth import SETTLED_FREQUENCY, Scored, grow
from extraction.candidates.rivals import attach_documents
from extraction.candidates.terms import SoughtTerms, TermCounts, Terms
from lexicon.mining.models import Candidate
from lexicon.mining.steps import artifacts
from lexicon.mining.steps.candidate_rows import Row, current_rows, store_recounted
from lexicon.mining.steps.stored_text import sentences_with
from lexicon.mining.steps.workspace import Workspace, mining_step

_NONE = np.zeros(0, np.int64)


@mining_step("mining.recount")
def count_terms(workspace: Workspace, number: int, shares: int, small_batch: list[int]) -> None:
    """`small_batch` are the new chunks, if they are all that changed, and few enough for terms to keep their scores."""
    run, share = workspace.run, Share(number, shares)
    changes = list(artifacts.TERM_CHANGES.files(run, share=number))
    before = [counts.part(share) for counts in artifacts.TERM_COUNTS.overlapping(workspace.predecessor(), share)]
    counts = TermCounts.total([*before, *(change.counts for change in changes)])
    workspace.save(artifacts.TERM_COUNTS, counts, share=number)

    state, previous = artifacts.LEXICON.file(run), workspace.predecessor()
    if run.rescores_all or previous is None:
        stored = Candidate.objects.filter(corpus=run.corpus, retired_in=None, term_hash__range=share.bounds())
        occurring, must_score = (
            _NONE,
            np.append(np.array(stored.values_list("term_hash", flat=True), np.int64), counts.hashes),
        )
    else:
        inside = (
            counts.hashes[positions_in(nested, counts.phrases) >= 0] for nested in artifacts.CHANGED_NESTED.files(run)
        )
        occurring, then = (
            np.concatenate([_NONE, *(change.affected for change in changes), *inside]),
            artifacts.LEXICON.file(previous),
        )
        must_score = state.terms_affected_since(then, Terms.among(counts)) if state != then else _NONE
    affected = np.unique(np.append(occurring, must_score))
    terms = Terms.among(counts, affected, without=state.stopped)

    may_settle = terms.sought().at(np.flatnonzero(positions_in(must_score, terms.hashes) < 0))
    recounted = _recount(workspace, may_settle, small_batch) if small_batch else []
    settled = np.array([row.term_hash for row in recounted], np.int64)
    terms = terms.at(np.flatnonzero(positions_in(settled, terms.hashes) < 0))
    workspace.save(
        artifacts.AFFECTED_TERMS, artifacts.AffectedTerms(np.setdiff1d(affected, settled), terms), share=number
    )
    workspace.save(artifacts.SOUGHT_TERMS, terms.sought(), share=number)
    store_recounted(workspace, recounted)


def _recount(workspace: Workspace, terms: SoughtTerms, chunk_ids: list[int]) -> list[Row]:
    """The rows of frequent terms, with the new chunks counted in; but not of those that grow too much for that."""
    rows = current_rows(workspace.corpus, terms.hashes.tolist(), SETTLED_FREQUENCY)
    if not rows:
        return []
    scored = _scored(terms, rows)
    growth = grow(scored, sentences_with(scored.terms, chunk_ids))
    term_of = np.repeat(np.arange(len(growth.settled)), np.diff(scored.offsets))
    columns = growth.term_frequencies[term_of], growth.frequencies, growth.shares
    for row, *counts in zip(rows, *(column.tolist() for column in columns), strict=True):
        row.source_frequency, row.frequency, row.share = counts
    attach_documents(rows, growth.attestations)
    return [rows[number] for number in np.flatnonzero(growth.settled[term_of])]


def _scored(terms: SoughtTerms, rows: Sequence[Row]) -> Scored:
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
