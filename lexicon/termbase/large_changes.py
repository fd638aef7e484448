"""Changes of more entries than a request should wait for. Each is a job of one step, and still one changeset."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django.contrib.auth.models import User

from lexicon.access.models import Lexicon
from lexicon.errors import UserError
from lexicon.jobs.models import Job
from lexicon.jobs.steps import RunningStep, Task, start_job
from lexicon.termbase import approvals, bulk_edits, curation, subject_fields, undoing
from lexicon.termbase.drafts import Commit
from lexicon.termbase.models import Changeset
from lexicon.termbase.reading import get_entries
from lexicon.termbase.search import Filters, matching_ids

MOST_AT_ONCE = 2000


def is_large(size: int) -> bool:
    return size > MOST_AT_ONCE


def job_lock(lexicon: Lexicon) -> str:
    """A lexicon's large changes and imports run in turn, or each would make the other stale."""
    return f"entries:{lexicon.pk}"


def start(lexicon: Lexicon, step: Callable[..., None], title: str, *, actor: User | None, **arguments: Any) -> Job:
    """`step` is one of the functions below."""
    task = Task(f"{__name__}.{step.__name__}", arguments, "Writing the change")
    return start_job(lexicon, kind="change", title=title, actor=actor, stages=[[task]], lock=job_lock(lexicon))


def start_undo(changeset: Changeset, *, actor: User | None, reason: str) -> Job:
    title = f"Undo change {changeset.number}"
    return start(changeset.lexicon, undo, title, actor=actor, number=changeset.number, reason=reason)


def undo(step: RunningStep, number: int, reason: str) -> None:
    lexicon = step.job.lexicon
    changeset = lexicon.changesets.get(number=number)
    if not undoing.undo(lexicon, changeset, actor=step.job.actor, reason=reason, commit=_commit(step)).changeset:
        raise UserError("Nothing can be undone: all that the change did was changed again. Undo the later ones first.")


def edit(step: RunningStep, query: str, filters: dict[str, Any], values: dict[str, str], reason: str) -> None:
    lexicon = step.job.lexicon
    ids, change = matching_ids(lexicon, query, Filters(**filters)), bulk_edits.described(**values)
    curation.edit_entries(lexicon, ids, change, actor=step.job.actor, reason=reason, commit=_commit(step))


def copy(step: RunningStep, source_id: int, query: str, filters: dict[str, Any], reason: str) -> None:
    """The job belongs to the lexicon that receives the entries."""
    source = Lexicon.objects.get(pk=source_id)
    ids = matching_ids(source, query, Filters(**filters))
    curation.copy_entries(source, ids, step.job.lexicon, actor=step.job.actor, reason=reason, commit=_commit(step))


def answer_proposals(step: RunningStep, as_of: int, decline: bool, reason: str) -> None:
    lexicon = step.job.lexicon
    ids = list(approvals.awaiting_approval(lexicon, as_of=as_of).values_list("concept_id", flat=True))
    entries = list(get_entries(lexicon, ids, as_of=as_of).values())
    answer = approvals.decline_entries if decline else approvals.approve_entries
    answer(lexicon, entries, actor=step.job.actor, reason=reason, commit=_commit(step))


def change_field(step: RunningStep, field_id: int, name: str, ipc_prefixes: str) -> None:
    if not (field := step.job.lexicon.subject_fields.filter(pk=field_id).first()):
        raise UserError("The subject field has been deleted.")
    subject_fields.change_field(field, name, ipc_prefixes, actor=step.job.actor, commit=_commit(step))


def _commit(step: RunningStep) -> Commit:
    """An edit such as a replacement must not be made twice, so the step is done exactly when it is published."""

    @contextmanager
    def commit(changeset: Changeset) -> Iterator[None]:
        with step.commit():
            yield
            counts = {name: getattr(changeset, name) for name in ("added", "changed", "removed", "decided", "reopened")}
            left = (changeset.details.get(name, ()) for name in ("conflicts", "verdict_conflicts"))
            counts["conflicts"] = sum(map(len, left))
            step.report(change=changeset.number, **{name: count for name, count in counts.items() if count})

    return commit
