from argparse import SUPPRESS, ArgumentParser
from typing import Any

from django.conf import settings

from lexicon import commands
from lexicon.errors import UserError


class Command(commands.Command):
    help = (
        "Run the steps of jobs. In team mode this is a Celery worker; start any number, on any hosts. "
        "Embedded, it also runs the schedules, and `serve` starts one by itself."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--concurrency", type=int, default=settings.THREADS, help="steps to run at once")
        parser.add_argument("--parent", type=int, help=SUPPRESS)

    def handle(self, *args: Any, concurrency: int, parent: int | None, **options: Any) -> None:
        from lexicon.jobs.workers.processes import run_celery_worker, run_embedded_worker

        if concurrency < 1:
            raise UserError("--concurrency must be 1 or more.")
        if settings.REDIS_URL:
            run_celery_worker(concurrency)
        else:
            run_embedded_worker(concurrency, parent)
