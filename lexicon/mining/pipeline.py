"""A mining run from start to end, after `runs.start_run` has recorded its settings.

Each inner list is a stage, whose steps run side by side. Three steps lay out stages, as the work becomes known.
A step holds one chunk's worth of text, or one share of a table. The number of shares changes no result.
"""

import math
from collections.abc import Sequence

import numpy as np
from django.db.models import Sum

from extraction.candidates.growth import GROWTH
from lexicon.batching import batches
from lexicon.corpora.concordance.index import index_tasks
from lexicon.jobs.registry import Task, registered
from lexicon.mining.steps import (
    affected_terms,
    artifacts,
    chunk_counts,
    phrase_counts,
    planning,
    publishing,
    scoring,
    stored_text,
    word_alignment,
)
from lexicon.mining.steps.workspace import Workspace, mining_step

PAIRS_PER_SHARE = 150_000  # Of the counts.
TERMS_PER_SHARE = 40_000  # To be scored.
_SMALL_SHARES = 8  # Fewer terms are still split into this many shares, if each is worth a step.
_SHARES_PER_TARGET_COUNT = 8
_MOST_CHUNKS_PER_STEP = 16


@mining_step("mining.plan_chunks", restarts=True)
def plan_chunks(workspace: Workspace) -> None:
    run, task, work = workspace.run, workspace.task, planning.find_work(workspace)
    workspace.step.report(new_terms=0, newly_validated=0, no_longer_validated=0, changed_translations=0)
    with workspace.commit():
        if work is None:
            run.delete()
            return
        new, revised = planning.create_chunks(workspace, work)
        pairs = workspace.chunks().exclude(pk__in=revised.values()).aggregate(all=Sum("pair_count"))["all"] or 0
        shares, row_shares = pairs // PAIRS_PER_SHARE + 1, (len(new) + len(revised)) // 2 + 1
        # After a large batch, hardly a term would keep its scores.
        small_batch = new if not revised and pairs < GROWTH * (pairs - run.pairs_added) else []
        tokenising = [task(word_alignment.tokenise_side, chunk, side) for chunk in new for side in (0, 1)]
        leading, *later = _alignment_stages(workspace, new, shares)
        counting = [task(chunk_counts.count_new_chunk, chunk, shares, row_shares) for chunk in new]
        counting += [
            task(chunk_counts.revise_chunk, old, chunk, work.find_terms_again, shares, row_shares)
            for old, chunk in revised.items()
        ]
        workspace.step.then(
            # The leading chunk is aligned alone and for longest, so the others are tokenised meanwhile.
            tokenising[:2],
            leading + tokenising[2:],
            *later,
            counting + index_tasks(run.corpus_id),
            [task(phrase_counts.add_up, share, shares) for share in range(shares)]
            + [task(affected_terms.count_terms, share, shares, small_batch) for share in range(shares)],
            [task(plan_scoring)],
            # By name, since review is built on mining.
            [task(registered("review.count_candidates"))],
            [task(publishing.publish)],
            [task(publishing.archive_candidates), task(publishing.drop_old_phrases), task(publishing.tidy)],
            [task(registered("review.settle_queue"))],
            [task(registered("review.raise_flags"))],
        )


def _alignment_stages(workspace: Workspace, chunks: Sequence[int], shares: int) -> list[list[Task]]:
    """The first chunk leads; the others start from its counts; then each goes over its links with the counts of all."""
    waves = [chunks[:1], chunks[1:], chunks] if len(chunks) > 1 else [chunks]
    task, stages = workspace.task, []
    for wave, members in enumerate(waves):
        last = wave + 1 == len(waves)
        if wave:
            stages.append([task(word_alignment.merge_wave, wave, share, shares) for share in range(shares)])
        stages.append(
            [task(word_alignment.align_chunk, chunk, n, wave, last, shares) for n, chunk in enumerate(members)]
        )
    return stages


@mining_step("mining.plan_scoring")
def plan_scoring(workspace: Workspace) -> None:
    task, terms = workspace.task, sum(len(part.hashes) for part in artifacts.SOUGHT_TERMS.files(workspace.run))
    shares = max(terms // TERMS_PER_SHARE, min(_SMALL_SHARES - 1, terms // scoring.TERMS_AT_A_TIME)) + 1
    groups = _in_groups(workspace) if terms else []
    workspace.step.then(
        [task(scoring.propose, group, shares, len(groups)) for group in groups],
        [task(scoring.shortlist, share, shares) for share in range(shares)],
        [task(plan_gathering, shares)],
    )


def _in_groups(workspace: Workspace) -> list[list[int]]:
    """The smaller the change, the less of each chunk is read, and the more chunks one step can take."""
    run = workspace.run
    chunks, pairs, tokens = np.array(workspace.chunks().values_list("pk", "pair_count", "token_count")).T
    changed = pairs.sum() if run.rescores_all else max(1, run.pairs_added + run.pairs_removed)
    room = stored_text.EXCERPT_TOKENS * min(_MOST_CHUNKS_PER_STEP, math.ceil(pairs.sum() / changed))
    groups: list[list[int]] = []
    left = 0
    for chunk, size in zip(chunks.tolist(), tokens.tolist(), strict=True):
        if not groups or size > left:
            groups.append([])
            left = room
        groups[-1].append(chunk)
        left -= size
    return groups


@mining_step("mining.plan_gathering")
def plan_gathering(workspace: Workspace, shares: int) -> None:
    run, task = workspace.run, workspace.task
    excerpts = list(run.files.filter(name=artifacts.EXCERPT.name).order_by("part").values_list("part", flat=True))
    changes = run.files.filter(name=artifacts.PHRASE_CHANGES.name).values_list("share", flat=True)
    workspace.step.then(
        [task(scoring.gather, name, len(excerpts)) for name in excerpts]
        # Nothing waits for these rows, and gathering leaves SQLite's one writer free for longest.
        + [task(phrase_counts.store_phrases, share) for share in sorted({*changes, *[0] * run.rebuild})]
        + [task(scoring.count_targets, numbers) for numbers in batches(range(shares), _SHARES_PER_TARGET_COUNT)],
        [task(scoring.validate, share, shares) for share in range(shares)],
    )
