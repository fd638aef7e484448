"""Sees a job through from the command line."""

import logging
import sys
import time
from collections.abc import Callable
from contextlib import suppress

from django.conf import settings
from django.db import InterfaceError, OperationalError, connection
from django.db.models import Q
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

from lexicon.errors import UserError
from lexicon.jobs.models import Heartbeat, Job, Step
from lexicon.jobs.steps import cancel_job
from lexicon.jobs.workers import heartbeats
from lexicon.jobs.workers.embedded import Runner

logger = logging.getLogger(__name__)

_PAUSE = 0.2
_DATABASE_PATIENCE = 120


def run_to_end(job: Job) -> None:
    """Run the job here (embedded) or follow the workers (team), with progress on stderr. Raises unless it ends done.

    `job` is refreshed, so its report can be read afterwards. Ctrl-C cancels it.
    """
    try:
        if settings.REDIS_URL:
            _follow(job)
        else:
            _run_here(job)
    except KeyboardInterrupt:
        connection.close()  # It may have been interrupted in mid-query.
        with suppress(UserError):
            cancel_job(job)
            print(f"Cancelled. `termloom jobs --retry {job.pk}` resumes the job.", file=sys.stderr)
        raise
    if job.state == Job.State.CANCELLED:
        raise UserError(f"Job {job.pk} was cancelled. `termloom jobs --retry {job.pk}` resumes it.")
    if job.state == Job.State.FAILED:
        raise UserError(job.error)
    if sequel := job.sequel:
        run_to_end(sequel)


def _run_here(job: Job) -> None:
    # A job that holds our lock may belong to a command that was killed. Nobody else would finish it.
    ours = Q(job=job) | Q(job__lock=job.lock) if job.lock else Q(job=job)
    runner = Runner(settings.THREADS, _PAUSE)

    def work() -> None:
        try:
            runner.work(Step.objects.filter(ours))
        except (OperationalError, InterfaceError):
            raise
        except Exception:
            if Job.objects.filter(pk=job.pk, state=Job.State.FAILED).exists():
                raise
            logger.exception("A step failed, which does not stop this job.")

    _show_progress(job, work)
    runner.finish()


def _follow(job: Job) -> None:
    if not heartbeats.is_alive(Heartbeat.Role.WORKER):
        print("No worker has been seen lately. The job waits for one: run `termloom worker`.", file=sys.stderr)
    _show_progress(job, lambda: time.sleep(_PAUSE))


def _show_progress(job: Job, work: Callable[[], None]) -> None:
    console = Console(stderr=True)
    columns = TextColumn("{task.description}", markup=False), BarColumn(), MofNCompleteColumn(), TimeElapsedColumn()
    shown: set[str] = set()
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as progress:
        bar = progress.add_task(str(job.title))
        answered = time.monotonic()
        while True:
            try:
                job.refresh_from_db()
                if not job.is_active:
                    return
                activity = str(job.activity())
                if console.is_terminal:
                    done, known = job.progress()
                    progress.update(bar, description=activity, completed=done, total=known)
                elif (first_word := activity.partition(" ")[0]) not in shown:  # A log gets a line per kind of work.
                    shown.add(first_word)
                    print(activity, file=sys.stderr)
                work()
                answered = time.monotonic()
            except (OperationalError, InterfaceError):
                # PostgreSQL may be restarting. SQLite has no server to wait for.
                if connection.vendor == "sqlite" or time.monotonic() - answered > _DATABASE_PATIENCE:
                    raise
                connection.close()
                time.sleep(1)
