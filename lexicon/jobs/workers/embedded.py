"""Runs due steps on threads of this process, for installations that have no Celery workers."""

import time
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait

from django.db import connection, connections

from lexicon.jobs.dispatch import dispatch
from lexicon.jobs.models import StepQuerySet
from lexicon.jobs.running import run_step


class Runner:
    def __init__(self, threads: int, pause: float) -> None:
        self._threads = threads
        self._pause = pause
        self._pool = ThreadPoolExecutor(threads, thread_name_prefix="step")
        self._running: dict[Future[bool], int] = {}
        self._taken_elsewhere: set[int] = set()

    def work(self, steps: StepQuerySet) -> None:
        """Start those of `steps` that are due, then return when one ends or after a pause. Raises what a step did."""
        dispatch()
        due = steps.due().exclude(pk__in=[*self._running.values(), *self._taken_elsewhere])
        step_ids = list(due.values_list("pk", flat=True)[: self._threads - len(self._running)])
        # Other threads could not see the rows of an open transaction.
        if step_ids and (self._threads == 1 or connection.in_atomic_block):
            if not run_step(step_ids[0]):
                self._taken_elsewhere.add(step_ids[0])
            return
        self._running |= {self._pool.submit(_run_on_thread, step_id): step_id for step_id in step_ids}
        if not self._running:
            time.sleep(self._pause)
        ended = wait(self._running, self._pause, FIRST_COMPLETED).done
        if not ended:
            self._taken_elsewhere.clear()
        for future in ended:
            step_id = self._running.pop(future)
            if not future.result():
                self._taken_elsewhere.add(step_id)

    def finish(self) -> None:
        """Wait for the steps in hand, which may still be tidying up after their commit."""
        self._pool.shutdown()
        for future in self._running:
            future.result()


def _run_on_thread(step_id: int) -> bool:
    try:
        return run_step(step_id)
    finally:
        connections.close_all()
