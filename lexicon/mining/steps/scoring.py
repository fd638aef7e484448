"""Steps that find and judge the candidates of the terms that a run affects.

Those that read text work on a part of it and on every term there. The others work on a share of the terms.
"""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from threadpoolctl import threadpool_limits

from extraction import methods
from extraction.arrays.counts import PairCounts, offsets_of
from extraction.arrays.shares import Share, rows_by_share
from extraction.candidates.evidence import sums
from extraction.candidates.occurrences import TermIndex
from extraction.candidates.pool import Pool, make_pool
from extraction.candidates.proposals.shortlist import Shortlist
from extraction.candidates.ranking import judge
from extraction.candidates.rivals import Rival, ranked_rivals
from extraction.candidates.terms import SoughtTerms, TermCounts, Terms
from lexicon.mining.steps import artifacts
from lexicon.mining.steps.candidate_rows import replace_candidates
from lexicon.mining.steps.stored_text import knowledge_of, sentences_with, target_texts, term_index
from lexicon.mining.steps.workspace import Workspace, mining_step
from lexicon.mining.validators.selection import parameters_of

TERMS_AT_A_TIME = 5000  # Whose features are in memory.


@mining_step("mining.propose")
def propose(workspace: Workspace, chunk_ids: list[int], shares: int, steps: int) -> None:
    run, indexes, found = workspace.run, {chunk_id: term_index(chunk_id) for chunk_id in chunk_ids}, []
    for sought in artifacts.SOUGHT_TERMS.files(run):
        found.append(
            sought.at(
                np.flatnonzero(
                    np.any([index.holds(sought.hashes, sought.phrases) for index in indexes.values()], axis=0)
                )
            )
        )
    terms, knowledge, votes = SoughtTerms.joined(found), knowledge_of(run, workspace.chunks()), PairCounts.empty()
    # An excerpt has at least one chunk of its own, whose id serves as a name.
    for name, excerpt in zip(chunk_ids, sentences_with(terms, chunk_ids, indexes.__getitem__), strict=False):
        workspace.save(artifacts.EXCERPT, excerpt, part=name)
        votes = PairCounts.total(
            [votes, methods.propose(run.method, excerpt, terms, knowledge, workspace.threads(steps))]
        )
    for share, rows in enumerate(rows_by_share(votes.sources, shares)):
        if len(rows):
            workspace.save(artifacts.VOTES, votes.where(rows), share=share, part=chunk_ids[0])


@mining_step("mining.shortlist")
def shortlist(workspace: Workspace, number: int, shares: int) -> None:
    run, share = workspace.run, Share(number, shares)
    terms = SoughtTerms.joined(list(artifacts.SOUGHT_TERMS.overlapping(run, share)))
    votes = artifacts.VOTES.files(run, share=number)
    listed = methods.choose_shortlist(run.method, terms.at(share.holds(terms.hashes)), votes)
    workspace.save(artifacts.SHORTLIST, listed, share=number)


@mining_step("mining.gather")
def gather(workspace: Workspace, name: int, steps: int) -> None:
    run = workspace.run
    excerpt, parts, places = artifacts.EXCERPT.file(run, part=name), [], []
    index = TermIndex.of(excerpt.bitext)
    for whole in artifacts.SHORTLIST.files(run):
        terms = np.flatnonzero(index.holds(whole.term_hashes, whole.term_phrases))
        parts.append(whole.at(terms))
        places.append((terms, whole.rows_of(terms)))
    listed, knowledge = Shortlist.joined(parts), knowledge_of(run, workspace.chunks())
    gathered = methods.gather(run.method, excerpt, listed, knowledge, workspace.threads(steps))
    for share, (first, last) in enumerate(pairwise(offsets_of(np.array([len(terms) for terms, _ in places])).tolist())):
        if first < last:
            piece = gathered.part(listed, first, last).renumbered(*places[share])
            workspace.save(artifacts.EVIDENCE, piece, share=share, part=name)


@mining_step("mining.count_targets")
def count_targets(workspace: Workspace, numbers: list[int]) -> None:
    parts = list(artifacts.SHORTLIST.files(workspace.run, share__in=numbers))
    counts = methods.count_targets(Shortlist.joined(parts), knowledge_of(workspace.run, workspace.chunks()))
    ends = np.cumsum([len(part.targets) for part in parts])
    for share, ours in zip(numbers, np.split(counts, ends[:-1]), strict=True):
        workspace.save(artifacts.TARGET_COUNTS, ours, share=share)


@mining_step("mining.validate")
def validate(workspace: Workspace, number: int, shares: int) -> None:
    run, share = workspace.run, Share(number, shares)
    parts = [affected.part(share) for affected in artifacts.AFFECTED_TERMS.overlapping(run, share)]
    terms = Terms.among(TermCounts.total([part.terms for part in parts]))
    lexicon = artifacts.LEXICON.file(run)
    approved, preferences, validator = (
        lexicon.approved(),
        lexicon.preferences(),
        parameters_of(run.validator, run.method),
    )
    documents = workspace.corpus.documents.ready().count()
    rivals: list[Rival] = []
    for pool in _pools(workspace, number, terms):
        features = methods.describe(run.method, pool, approved)
        with threadpool_limits(1):  # The other cores have steps of their own.
            verdicts = judge(pool, validator.scores(features), validator.threshold)
        rivals += ranked_rivals(pool, verdicts, validator.table(features, verdicts.kept), documents, preferences)
    replace_candidates(workspace, np.concatenate([part.hashes for part in parts]).tolist(), rivals)


def _pools(workspace: Workspace, share: int, terms: Terms) -> Iterator[Pool]:
    run, count = workspace.run, len(terms.hashes)
    listed, others = artifacts.SHORTLIST.file(run, share=share), artifacts.TARGET_COUNTS.file(run, share=share)
    gathered = sums.total(artifacts.EVIDENCE.files(run, share=share), others)
    for first, last in pairwise([*range(0, count, TERMS_AT_A_TIME), count]):
        if listed.offsets[first] < listed.offsets[last]:
            rows = np.arange(first, last)
            evidence = gathered.part(listed, first, last)
            yield make_pool(workspace.corpus.languages, terms.at(rows), listed.at(rows), evidence, target_texts)
