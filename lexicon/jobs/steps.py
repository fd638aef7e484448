"""Starting jobs, and what a step can do while it runs.

Rows are always locked step first, then job, so that committing, failing and cancelling cannot deadlock.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import F, Min
from django.utils import timezone

from lexicon.access.models import Lexicon
from lexicon.errors import UserError
from lexicon.jobs.dispatch import dispatch_on_commit
from lexicon.jobs.models import Job, Step
from lexicon.jobs.registry import Task
from lexicon.messages import Text, in_context, message

_STATES = {
    "queued": in_context("job", "queued"),
    "running": in_context("job", "running"),
    "done": in_context("job", "done"),
    "failed": in_context("job", "failed"),
    "cancelled": in_context("job", "cancelled"),
}


class Superseded(BaseException):
    """Ends a step whose result is no longer wanted. Not an Exception, so that a step's own handlers let it pass."""


def start_job(
    lexicon: Lexicon, *, kind: str, title: Text, actor: User | None, stages: Sequence[Sequence[Task]], lock: str = ""
) -> Job:
    """Stages run in order, and the tasks of a stage side by side. Jobs with the same lock run one after another."""
    stages = [stage for stage in stages if stage]
    with transaction.atomic():
        job = Job(lexicon=lexicon, kind=kind, title=title, actor=actor, lock=lock)
        if actor:
            job.actor_name = (actor.get_full_name() or actor.get_username())[:200]
        if not stages:
            job.state, job.started, job.finished = Job.State.DONE, job.created, job.created
        job.save()
        _add_steps(job, 0, stages)
        dispatch_on_commit()
    return job


def cancel_job(job: Job) -> None:
    """What is done stays done. A step that is still computing has its result refused."""
    active = Job.objects.filter(pk=job.pk, state__in=[Job.State.QUEUED, Job.State.RUNNING])
    cancelled = active.update(state=Job.State.CANCELLED, finished=timezone.now())
    job.refresh_from_db()
    if not cancelled:
        raise UserError(
            message(
                "Job %(job)s cannot be cancelled: it has already ended (%(state)s).",
                job=job.pk,
                state=_STATES[job.state],
            )
        )
    dispatch_on_commit()


def retry_job(job: Job) -> None:
    """Resume a failed or cancelled job at the steps that are not done."""
    with transaction.atomic():
        job.steps.exclude(state=Step.State.DONE).update(state=Step.State.PENDING, attempts=0, error="", sent=None)
        stopped = Job.objects.filter(pk=job.pk, state__in=[Job.State.FAILED, Job.State.CANCELLED])
        retried = stopped.update(state=Job.State.QUEUED, retries=F("retries") + 1, error="", finished=None)
        job.refresh_from_db()
        if not retried:
            raise UserError(
                message(
                    "Job %(job)s is %(state)s; only a failed or cancelled job can be retried.",
                    job=job.pk,
                    state=_STATES[job.state],
                )
            )
        dispatch_on_commit()


class RunningStep:
    """A step computes outside any transaction, then writes its result inside `with step.commit():`."""

    def __init__(self, row: Step) -> None:
        self.job = row.job
        self.committed = False
        self._row = row
        self._retries = row.job.retries
        self._next_stages: list[Sequence[Task]] = []
        self._reports: list[dict[str, Any]] = []

    def then(self, *stages: Sequence[Task]) -> None:
        """Insert stages right after the current one. Only for a step that is alone in its stage."""
        self._require_uncommitted()
        if self.job.steps.filter(stage=self._row.stage).count() > 1:
            raise RuntimeError("Only a step that is alone in its stage can add stages.")
        self._next_stages += [stage for stage in stages if stage]

    def report(self, **values: Any) -> None:
        """Add numbers and append lists to the job's report. Any other value replaces the one before."""
        self._require_uncommitted()
        self._reports.append(values)

    @contextmanager
    def commit(self) -> Iterator[None]:
        """One transaction with the step's done mark. If the job was stopped, it is rolled back and the step ends."""
        self._require_uncommitted()
        with transaction.atomic():
            self._end_step(Step.State.DONE)
            yield
            # Locked last and briefly, so that the steps of a stage write side by side on PostgreSQL.
            job = self._lock_job()
            for values in self._reports:
                job.report = job.report | {name: _sum(job.report.get(name), value) for name, value in values.items()}
            if self._next_stages:
                job.steps.filter(stage__gt=job.stage).update(stage=F("stage") + len(self._next_stages))
                _add_steps(job, job.stage + 1, self._next_stages)
            Step.objects.filter(pk=self._row.pk).update(finished=timezone.now())
            _advance(job)
        self.job, self.committed = job, True

    def fail(self, reason: Text) -> None:
        """Stop the job. A step does this by raising; a UserError's message is shown as it is."""
        with transaction.atomic():
            self._end_step(Step.State.FAILED, reason)
            job = self._lock_job()
            job.state, job.error, job.finished = Job.State.FAILED, reason, timezone.now()
            job.save(update_fields=["state", "error", "finished"])
            dispatch_on_commit()

    def _require_uncommitted(self) -> None:
        if self.committed:
            raise RuntimeError("The step has already committed.")

    def _end_step(self, state: Step.State, error: Text = "") -> None:
        # The attempt's number shuts out a worker that lost its lock, and whose step another has taken over.
        ours = Step.objects.filter(pk=self._row.pk, state=Step.State.RUNNING, attempts=self._row.attempts)
        if not ours.update(state=state, error=error):
            raise Superseded

    def _lock_job(self) -> Job:
        ours = Job.objects.filter(pk=self.job.pk, state=Job.State.RUNNING, retries=self._retries)
        job = ours.select_for_update(no_key=True).first()
        if job is None:
            raise Superseded
        return job


def _add_steps(job: Job, first_stage: int, stages: Sequence[Sequence[Task]]) -> None:
    Step.objects.bulk_create(
        Step(job=job, stage=number, name=task.name, arguments=task.arguments)
        for number, stage in enumerate(stages, first_stage)
        for task in stage
    )


def _advance(job: Job) -> None:
    left = job.steps.filter(stage__gte=job.stage).exclude(state=Step.State.DONE)
    stage = left.aggregate(first=Min("stage"))["first"]
    if stage != job.stage:
        dispatch_on_commit()
    if stage is None:
        job.state, job.finished = Job.State.DONE, timezone.now()
    else:
        job.stage = stage
    job.save(update_fields=["state", "stage", "report", "finished"])


def _sum(before: Any, value: Any) -> Any:
    if isinstance(value, list | tuple):
        return [*(before or []), *value]
    if isinstance(value, int | float) and not isinstance(value, bool):
        return (before or 0) + value
    return value
