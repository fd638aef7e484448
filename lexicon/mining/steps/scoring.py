"""Steps that find and judge the candidates of the terms that a run touches."""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np

from extraction import methods
from extraction.candidates import evidence
from extraction.candidates.pool import make_pool
from extraction.candidates.ranking import judge
from extraction.candidates.shortlist import Shortlist
from extraction.candidates.terms import Terms
from extraction.counts import PairCounts
from extraction.hashing import Array, Hashes, positions_in
from lexicon.mining.run_files import LEXICON
from lexicon.mining.steps.lexicon_state import LexiconState
from lexicon.mining.steps.storing import build_rows, replace_candidates
from lexicon.mining.steps.workspace import Workspace, languages_of, load_chunks, run_step, target_texts
from lexicon.mining.validators import parameters_of

KNOWLEDGE = "knowledge"
TOUCHED = "touched"
SETTLED = "settled-"
TERMS_PER_STEP = 15_000
# A step loads the whole shortlist and phrase table, so it takes several chunks where there are many.
_SCANNING_STEPS = 8
_MOST_CHUNKS_PER_STEP = 16


@dataclass(frozen=True)
class Touched:
    hashes: Hashes  # In order. Among them are those that no longer occur, whose candidates go.
    terms: Terms

    def without(self, hashes: Hashes) -> Self:
        terms = self.terms.at(np.flatnonzero(positions_in(hashes, self.terms.hashes) < 0))
        return type(self)(self.hashes[positions_in(hashes, self.hashes) < 0], terms)


@dataclass(frozen=True)
class Settled:
    """Touched terms that need no scoring."""

    hashes: Hashes


@dataclass(frozen=True)
class _Bounds:
    firsts: Array  # Range r has the terms firsts[r]:firsts[r + 1].


@run_step
def plan_scoring(workspace: Workspace) -> None:
    touched = workspace.load(TOUCHED, Touched)
    if settled := workspace.load_all(SETTLED, Settled):
        touched = touched.without(np.concatenate([part.hashes for part in settled]))
    terms, hashes = touched.terms, touched.hashes
    ranges = [hashes[first : first + TERMS_PER_STEP] for first in range(0, len(hashes), TERMS_PER_STEP)]
    firsts = np.append(np.searchsorted(terms.hashes, hashes[::TERMS_PER_STEP]), len(terms.hashes))
    workspace.save("terms", terms)
    workspace.save("bounds", _Bounds(firsts))
    for number, part in enumerate(ranges):
        workspace.save(f"range-{number}", Touched(part, terms.at(np.arange(firsts[number], firsts[number + 1]))))
    groups = _in_groups(list(workspace.chunks().values_list("pk", flat=True))) if len(terms.hashes) else []
    workspace.step.then(
        [workspace.task(propose, "Proposing translations", chunk_ids=group) for group in groups],
        [workspace.task(shortlist, "Proposing translations")],
        [workspace.task(gather, "Gathering evidence", chunk_ids=group) for group in groups],
        [workspace.task(validate, "Validating candidates", number=number) for number in range(len(ranges))],
    )


def _in_groups(chunk_ids: list[int]) -> list[list[int]]:
    count = max(_SCANNING_STEPS, math.ceil(len(chunk_ids) / _MOST_CHUNKS_PER_STEP))
    return [group.tolist() for group in np.array_split(chunk_ids, count) if len(group)]


@run_step
def propose(workspace: Workspace, chunk_ids: list[int]) -> None:
    terms, knowledge = workspace.load("terms", Terms), workspace.load(KNOWLEDGE, methods.Knowledge)
    votes = methods.propose(workspace.run.method, load_chunks(chunk_ids), terms, knowledge)
    workspace.save(f"votes-{chunk_ids[0]}", votes)


@run_step
def shortlist(workspace: Workspace) -> None:
    votes = workspace.load_all("votes-", PairCounts)
    listed = methods.choose_shortlist(workspace.run.method, workspace.load("terms", Terms), votes)
    workspace.save("shortlist", listed)
    for number, first, last in _ranges(workspace):
        workspace.save(f"shortlist-{number}", listed.part(first, last))


@run_step
def gather(workspace: Workspace, chunk_ids: list[int]) -> None:
    listed, knowledge = workspace.load("shortlist", Shortlist), workspace.load(KNOWLEDGE, methods.Knowledge)
    gathered = methods.gather(load_chunks(chunk_ids), listed, knowledge)
    for number, first, last in _ranges(workspace):
        workspace.save(f"evidence-{number}-{chunk_ids[0]:020}", gathered.part(listed, first, last))


def _ranges(workspace: Workspace) -> list[tuple[int, int, int]]:
    firsts = workspace.load("bounds", _Bounds).firsts.tolist()
    return [(number, firsts[number], firsts[number + 1]) for number in range(len(firsts) - 1)]


@run_step
def validate(workspace: Workspace, number: int) -> None:
    run, part = workspace.run, workspace.load(f"range-{number}", Touched)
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
    replace_candidates(workspace, part.hashes.tolist(), rows)
