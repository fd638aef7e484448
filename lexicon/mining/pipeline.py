"""A mining run from start to end, after `runs.start_run` has recorded its settings.

Each inner list is a stage, whose steps run side by side. Three steps lay out stages, as the work becomes known.
"""

import math
from collections.abc import Sequence

import numpy as np

from lexicon.jobs.registry import Task, registered
from lexicon.mining.steps import affected_terms, phrase_counts, planning, publishing, scoring, word_alignment
from lexicon.mining.steps.workspace import Workspace, mining_step

# A scan loads the whole shortlist and phrase table, so it takes several chunks where there are many.
_SCANNING_STEPS = 8
_MOST_CHUNKS_PER_STEP = 16


@mining_step("mining.plan_chunks", "Planning the chunks", restarts=True)
def plan_chunks(workspace: Workspace) -> None:
    task, work = workspace.task, planning.find_work(workspace)
    workspace.step.report(new_terms=0, newly_validated=0, no_longer_validated=0, changed_translations=0)
    with workspace.commit():
        if work is None:
            workspace.run.delete()
            return
        new, revised = planning.create_chunks(workspace, work)
        shares = min(64, 2 * len(new) + len(revised) + 1)
        tokenising = [task(word_alignment.tokenise_chunk, chunk) for chunk in new]
        leading, *later = _alignment_stages(workspace, new)
        workspace.step.then(
            # The leading chunk is aligned alone and for longest, so most of the others are tokenised meanwhile.
            tokenising[:2],
            leading + tokenising[2:],
            *later,
            [task(phrase_counts.count_new_chunk, chunk, shares) for chunk in new]
            + [task(phrase_counts.revise_chunk, *ids, work.find_terms_again, shares) for ids in revised.items()],
            [task(plan_counts, new, not revised, shares if new or revised or workspace.run.rebuild else 0)],
            [task(plan_scoring)],
            [task(registered("review.count_candidates"))],
            [task(publishing.publish)],
            [task(publishing.archive_candidates), task(publishing.drop_old_phrases), task(publishing.tidy)],
            # By name, since review is built on mining.
            [task(registered("review.settle_queue"))],
            [task(registered("review.raise_flags"))],
        )


def _alignment_stages(workspace: Workspace, chunks: Sequence[int]) -> list[list[Task]]:
    """The first chunk leads; the others start from its counts; then each goes over its links with the counts of all."""
    waves = [chunks[:1], chunks[1:], chunks] if len(chunks) > 1 else [chunks]
    task, stages = workspace.task, []
    for wave, members in enumerate(waves):
        last = wave + 1 == len(waves)
        if wave:
            stages.append([task(word_alignment.merge_wave, wave)])
        stages.append([task(word_alignment.align_chunk, chunk, n, wave, last) for n, chunk in enumerate(members)])
    return stages


@mining_step("mining.plan_counts", "Adding up the counts")
def plan_counts(workspace: Workspace, new_chunk_ids: list[int], only_adds: bool, phrase_shares: int) -> None:
    task, term_shares = workspace.task, affected_terms.find_affected(workspace, only_adds)
    workspace.step.then(
        [task(phrase_counts.add_up)]
        + [task(affected_terms.recount, share, new_chunk_ids) for share in range(term_shares)]
        + [task(phrase_counts.store_phrases, share) for share in range(phrase_shares)]
    )


@mining_step("mining.plan_scoring", "Proposing translations")
def plan_scoring(workspace: Workspace) -> None:
    task, (shares, any_occurs) = workspace.task, scoring.share_out(workspace)
    groups = _in_groups(list(workspace.chunks().values_list("pk", flat=True))) if any_occurs else []
    workspace.step.then(
        [task(scoring.propose, group) for group in groups],
        [task(scoring.shortlist)],
        [task(scoring.gather, group) for group in groups],
        [task(scoring.validate, share) for share in range(shares)],
    )


def _in_groups(chunks: list[int]) -> list[list[int]]:
    count = max(_SCANNING_STEPS, math.ceil(len(chunks) / _MOST_CHUNKS_PER_STEP))
    return [group.tolist() for group in np.array_split(chunks, count) if len(group)]
