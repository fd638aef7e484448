"""Changes of more entries than a request should wait for. Each is a job of one step, and still one changeset."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.contrib.auth.models import User

from lexicon.access.models import Lexicon
from lexicon.errors import UserError
from lexicon.jobs.models import Job
from lexicon.jobs.registry import Task, job_step
from lexicon.jobs.steps import RunningStep, start_job
from lexicon.messages import Text, message
from lexicon.termbase import subject_fields
from lexicon.termbase.approval import proposals
from lexicon.termbase.entries import bulk_edits, curation
from lexicon.termbase.entries.reading import get_entries
from lexicon.termbase.history import undo as undoing
from lexicon.termbase.history.changesets import Commit
from lexicon.termbase.models import Changeset
from lexicon.termbase.search import Filters, matching_ids

MOST_AT_ONCE = 2000


def is_large(size: int) -> bool:
    return size > MOST_AT_ONCE


def job_lock(lexicon: Lexicon) -> str:
    """A lexicon's large changes and imports run in turn, or each would make the other stale."""
    return f"entries:{lexicon.pk}"


def start(lexicon: Lexicon, task: Task, title: Text, *, actor: User | None) -> Job:
    return start_job(lexicon, kind="change", title=title, actor=actor, stages=[[task]], lock=job_lock(lexicon))


def start_undo(changeset: Changeset, *, actor: User | None, reason: str) -> Job:
    assert changeset.number is not None
    title = message("Undo change %(number)s", number=changeset.number)
    return start(changeset.lexicon, undo.task(changeset.number, reason), title, actor=actor)


@job_step("termbase.undo")
def undo(step: RunningStep, number: int, reason: str) -> None:
    lexicon = step.job.lexicon
    changeset = lexicon.changesets.get(number=number)
    if not undoing.undo(lexicon, changeset, actor=step.job.actor, reason=reason, commit=_commit(step)).changeset:
        raise UserError(
            message("Nothing can be undone: all that the change did was changed again. Undo the later ones first.")
        )


@job_step("termbase.edit")
def edit(step: RunningStep, query: str, filters: dict[str, Any], values: dict[str, str], reason: str) -> None:
    lexicon = step.job.lexicon
    ids, change = matching_ids(lexicon, query, Filters(**filters)), bulk_edits.described(**values)
    seen = filters.get("as_of")
    curation.edit_entries(lexicon, ids, change, actor=step.job.actor, reason=reason, seen=seen, commit=_commit(step))


@job_step("termbase.copy")
def copy(step: RunningStep, source_id: int, query: str, filters: dict[str, Any], reason: str) -> None:
    """The job belongs to the lexicon that receives the entries."""
    source = Lexicon.objects.get(pk=source_id)
    ids = matching_ids(source, query, Filters(**filters))
    curation.copy_entries(source, ids, step.job.lexicon, actor=step.job.actor, reason=reason, commit=_commit(step))


@job_step("termbase.answer_proposals")
def answer_proposals(step: RunningStep, as_of: int, decline: bool, reason: str) -> None:
    lexicon = step.job.lexicon
    ids = list(proposals.awaiting_approval(lexicon, as_of=as_of).values_list("concept_id", flat=True))
    entries = list(get_entries(lexicon, ids, as_of=as_of).values())
    answer = proposals.decline_entries if decline else proposals.approve_entries
    answer(lexicon, entries, actor=step.job.actor, reason=reason, seen=as_of, commit=_commit(step))


@job_step("termbase.rename_field")
def rename_field(step: RunningStep, old: str, new: str) -> None:
    subject_fields.rename_field(step.job.lexicon, old, new, actor=step.job.actor, commit=_commit(step))


@job_step("termbase.change_field")
def change_field(step: RunningStep, field_id: int, name: str, ipc_prefixes: str) -> None:
    """For the jobs that 0.1.0 left unfinished."""
    if not (field := step.job.lexicon.subject_fields.filter(pk=field_id).first()):
        raise UserError(message("The subject field has been deleted."))
    subject_fields.change_field(field, name, ipc_prefixes, actor=step.job.actor, commit=_commit(step))


@job_step("termbase.approve_proposal")
def approve_proposal(step: RunningStep, number: int, reason: str) -> None:
    proposal = step.job.lexicon.changesets.get(number=number)
    proposals.approve_proposal(proposal, actor=step.job.actor, reason=reason, commit=_commit(step))


def _commit(step: RunningStep) -> Commit:
    """An edit such as a replacement must not be made twice, so the step is done exactly when it is published."""

    @contextmanager
    def commit(changeset: Changeset) -> Iterator[None]:
        with step.commit():
            yield
            counts = {name: getattr(changeset, name) for name in ("added", "changed", "removed", "decided", "reopened")}
            left = (changeset.details.get(name, ()) for name in ("conflicts", "verdict_conflicts"))
            counts |= {"conflicts": sum(map(len, left)), "waiting": changeset.waiting}
            step.report(change=changeset.number, **{name: count for name, count in counts.items() if count})

    return commit
