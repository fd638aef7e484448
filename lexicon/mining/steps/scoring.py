"""Steps that find and judge the candidates of the terms that a run affects."""

from itertools import pairwise

import numpy as np

from extraction import methods
from extraction.candidates.evidence import sums
from extraction.candidates.pool import make_pool
from extraction.candidates.ranking import judge
from extraction.candidates.rivals import ranked_rivals
from lexicon.mining.steps import artifacts
from lexicon.mining.steps.artifacts import AffectedTerms
from lexicon.mining.steps.candidate_rows import replace_candidates
from lexicon.mining.steps.workspace import Workspace, load_chunks, mining_step, target_texts
from lexicon.mining.validators.selection import parameters_of

TERMS_PER_STEP = 15_000


def share_out(workspace: Workspace) -> tuple[int, bool]:
    """Returns the number of shares in which terms are to be validated, and whether any of those terms occurs."""
    affected = workspace.load(artifacts.AFFECTED_TERMS)
    if recounted := workspace.load_parts(artifacts.RECOUNTED_HASHES):
        affected = affected.without(np.concatenate(recounted))
    terms, hashes = affected.terms, affected.hashes
    offsets = np.append(np.searchsorted(terms.hashes, hashes[::TERMS_PER_STEP]), len(terms.hashes))
    workspace.save(artifacts.TERMS_TO_SCORE, terms)
    workspace.save(artifacts.SHARE_OFFSETS, offsets)
    for share, (first, last) in enumerate(pairwise(offsets)):
        ours = hashes[share * TERMS_PER_STEP :][:TERMS_PER_STEP]
        workspace.save(artifacts.SHARE_TERMS, AffectedTerms(ours, terms.at(np.arange(first, last))), share=share)
    return len(offsets) - 1, len(terms.hashes) > 0


@mining_step("mining.propose", "Proposing translations")
def propose(workspace: Workspace, chunk_ids: list[int]) -> None:
    terms, knowledge = workspace.load(artifacts.TERMS_TO_SCORE), workspace.load(artifacts.KNOWLEDGE)
    votes = methods.propose(workspace.run.method, load_chunks(chunk_ids), terms, knowledge)
    workspace.save(artifacts.VOTES, votes, part=chunk_ids[0])


@mining_step("mining.shortlist", "Proposing translations")
def shortlist(workspace: Workspace) -> None:
    votes = workspace.load_parts(artifacts.VOTES)
    listed = methods.choose_shortlist(workspace.run.method, workspace.load(artifacts.TERMS_TO_SCORE), votes)
    workspace.save(artifacts.SHORTLIST, listed)
    for share, (first, last) in enumerate(pairwise(workspace.load(artifacts.SHARE_OFFSETS).tolist())):
        workspace.save(artifacts.SHARE_SHORTLIST, listed.part(first, last), share=share)


@mining_step("mining.gather", "Gathering evidence")
def gather(workspace: Workspace, chunk_ids: list[int]) -> None:
    listed, knowledge = workspace.load(artifacts.SHORTLIST), workspace.load(artifacts.KNOWLEDGE)
    gathered = methods.gather(load_chunks(chunk_ids), listed, knowledge)
    for share, (first, last) in enumerate(pairwise(workspace.load(artifacts.SHARE_OFFSETS).tolist())):
        workspace.save(artifacts.EVIDENCE, gathered.part(listed, first, last), share=share, part=chunk_ids[0])


@mining_step("mining.validate", "Validating candidates")
def validate(workspace: Workspace, share: int) -> None:
    run, part = workspace.run, workspace.load(artifacts.SHARE_TERMS, share=share)
    listed = workspace.load(artifacts.SHARE_SHORTLIST, share=share)
    rivals = []
    if len(listed.targets):
        gathered = sums.total(workspace.load_parts(artifacts.EVIDENCE, share=share))
        pool = make_pool(part.terms, listed, gathered, target_texts)
        languages, lexicon = workspace.corpus.languages, workspace.load(artifacts.LEXICON)
        features = methods.describe(run.method, pool, languages, lexicon.approved())
        validator = parameters_of(run.validator, run.method)
        verdicts, values = judge(pool, validator.scores(features), validator.threshold), validator.table(features)
        documents = workspace.corpus.documents.ready().count()
        rivals = ranked_rivals(pool, verdicts, verdicts.scores, values, languages, documents, lexicon.preferences())
    replace_candidates(workspace, part.hashes.tolist(), rivals)
