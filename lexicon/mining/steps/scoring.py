"""Steps that find and judge the candidates of the terms that a run touches."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from extraction import methods
from extraction.candidates import evidence
from extraction.candidates.pool import make_pool
from extraction.candidates.ranking import judge
from extraction.candidates.shortlist import Shortlist
from extraction.candidates.terms import Terms
from extraction.counts import PairCounts
from extraction.hashing import Array, Hashes
from lexicon.jobs.steps import Task
from lexicon.mining.run_files import LEXICON
from lexicon.mining.steps.lexicon_state import LexiconState
from lexicon.mining.steps.storing import build_rows, replace_candidates
from lexicon.mining.steps.workspace import Workspace, languages_of, load_linked, run_step, target_texts
from lexicon.mining.validators import parameters_of

KNOWLEDGE = "knowledge"
TERMS_PER_STEP = 15_000


@dataclass(frozen=True)
class _Range:
    touched: Hashes  # Among them those that no longer occur, whose candidates go.
    terms: Terms


@dataclass(frozen=True)
class _Bounds:
    firsts: Array  # Range r has the terms firsts[r]:firsts[r + 1].


def plan_scoring(workspace: Workspace, terms: Terms, touched: Hashes, chunk_ids: Sequence[int]) -> list[list[Task]]:
    groups = [touched[first : first + TERMS_PER_STEP] for first in range(0, len(touched), TERMS_PER_STEP)]
    firsts = np.append(np.searchsorted(terms.hashes, [group[0] for group in groups]), len(terms.hashes)).astype(
        np.int64
    )
    workspace.save("terms", terms)
    workspace.save("bounds", _Bounds(firsts))
    for number, group in enumerate(groups):
        workspace.save(f"range-{number}", _Range(group, terms.part(firsts[number], firsts[number + 1])))
    chunk_ids = chunk_ids if len(terms.hashes) else []
    return [
        [workspace.task(propose, "Proposing translations", chunk_id=chunk_id) for chunk_id in chunk_ids],
        [workspace.task(shortlist, "Proposing translations")],
        [workspace.task(gather, "Gathering evidence", chunk_id=chunk_id) for chunk_id in chunk_ids],
        [workspace.task(validate, "Validating candidates", number=number) for number in range(len(groups))],
    ]


@run_step
def propose(workspace: Workspace, chunk_id: int) -> None:
    terms, knowledge = workspace.load("terms", Terms), workspace.load(KNOWLEDGE, methods.Knowledge)
    workspace.save(f"votes-{chunk_id}", methods.propose(workspace.run.method, *load_linked(chunk_id), terms, knowledge))


@run_step
def shortlist(workspace: Workspace) -> None:
    votes = workspace.load_all("votes-", PairCounts)
    listed = methods.choose_shortlist(workspace.run.method, workspace.load("terms", Terms), votes)
    workspace.save("shortlist", listed)
    for number, first, last in _ranges(workspace):
        workspace.save(f"shortlist-{number}", listed.part(first, last))


@run_step
def gather(workspace: Workspace, chunk_id: int) -> None:
    listed, knowledge = workspace.load("shortlist", Shortlist), workspace.load(KNOWLEDGE, methods.Knowledge)
    gathered = methods.gather(*load_linked(chunk_id), listed, knowledge)
    for number, first, last in _ranges(workspace):
        workspace.save(f"evidence-{number}-{chunk_id:020}", gathered.part(listed, first, last))


def _ranges(workspace: Workspace) -> list[tuple[int, int, int]]:
    firsts = workspace.load("bounds", _Bounds).firsts.tolist()
    return [(number, firsts[number], firsts[number + 1]) for number in range(len(firsts) - 1)]


@run_step
def validate(workspace: Workspace, number: int) -> None:
    run, part = workspace.run, workspace.load(f"range-{number}", _Range)
    listed = workspace.load(f"shortlist-{number}", Shortlist)
    rows = []
    if len(listed.targets):
        gathered = evidence.total(workspace.load_all(f"evidence-{number}-", evidence.Evidence))
        pool = make_pool(part.terms, listed, gathered, target_texts)
        features = methods.describe(
            run.method, pool, languages_of(workspace.corpus), workspace.load(LEXICON, LexiconState).approved()
        )
        validator = parameters_of(run.validator, run.method)
        scores = validator.scores(features)
        values = validator.table(features)
        rows = build_rows(workspace.corpus, pool, judge(pool, scores, validator.threshold), scores, values)
    replace_candidates(workspace, part.touched.tolist(), rows)
