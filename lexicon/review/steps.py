"""What a mining run does to the team's work."""

from lexicon.mining.steps.workspace import Workspace, mining_step
from lexicon.review import flags
from lexicon.review.queue import counts
from lexicon.review.queue.settled import settle_run


@mining_step("review.count_candidates")
def count_candidates(workspace: Workspace) -> None:
    """The last step before the run is published, so that its counts appear with it."""
    counts.count_run(workspace.run)


@mining_step("review.settle_queue")
def settle_queue(workspace: Workspace) -> None:
    settle_run(workspace.run)
    counts.catch_up(workspace.corpus.lexicon)


@mining_step("review.raise_flags")
def raise_flags(workspace: Workspace) -> None:
    # A job that is retried late must not speak for a later run.
    if workspace.run == workspace.corpus.runs.published().latest("pk"):
        flags.raise_flags(workspace.run)
