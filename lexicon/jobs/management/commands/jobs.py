from argparse import ArgumentParser
from typing import Any

from django.utils import timezone

from lexicon import commands
from lexicon.errors import UserError
from lexicon.jobs.models import Job
from lexicon.jobs.steps import cancel_job, retry_job
from lexicon.jobs.terminal import run_to_end
from lexicon.jobs.workers.sweeping import tidy

_LISTED = 20


class Command(commands.Command):
    help = "List the latest jobs, or resume, retry or cancel one. Steps that are done are never repeated."

    def add_arguments(self, parser: ArgumentParser) -> None:
        action = parser.add_mutually_exclusive_group()
        action.add_argument("--resume", action="store_true", help="finish every job that was interrupted or is waiting")
        action.add_argument("--retry", type=int, metavar="JOB", help="finish a failed or cancelled job")
        action.add_argument("--cancel", type=int, metavar="JOB", help="stop a job")

    def handle(self, *args: Any, resume: bool, retry: int | None, cancel: int | None, **options: Any) -> None:
        if resume:
            while job := Job.objects.filter(state__in=[Job.State.QUEUED, Job.State.RUNNING]).last():
                self._finish(job)
            tidy.function()
            self.stdout.write("No job is left unfinished.")
        elif retry is not None:
            retry_job(job := _job(retry))
            self._finish(job)
        elif cancel is not None:
            cancel_job(job := _job(cancel))
            self._show(job)
        elif jobs := list(Job.objects.select_related("lexicon")[:_LISTED]):
            for job in reversed(jobs):
                self._show(job)
        else:
            self.stdout.write("There are no jobs yet.")

    def _finish(self, job: Job) -> None:
        run_to_end(job)
        self._show(job)

    def _show(self, job: Job) -> None:
        steps = "{}/{}".format(*job.progress())
        text = " ".join(f"{job.lexicon}: {job.title}{f' ({job.error})' if job.error else ''}".split())
        self.stdout.write(f"{job.pk:>5}  {timezone.localtime(job.created):%F %R}  {job.state:<9} {steps:>9}  {text}")


def _job(number: int) -> Job:
    job = Job.objects.filter(pk=number).first()
    if job is None:
        raise UserError(f"There is no job {number}. `termloom jobs` lists them.")
    return job
