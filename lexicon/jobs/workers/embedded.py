"""Runs due steps where there are no Celery workers: on threads, and once there is enough work, in child processes."""

import time
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait

from django.conf import settings
from django.db import connection, connections

from lexicon.jobs.dispatch import dispatch
from lexicon.jobs.models import StepQuerySet
from lexicon.jobs.running import run_step
from lexicon.jobs.workers.children import Child

_WATCH_SECONDS = 1
_IDLE_SECONDS = 60  # After which a child gives its memory back.


class Runner:
    """One step at a time runs in this process, and the others too while no child is free."""

    def __init__(self, threads: int, pause: float) -> None:
        self._threads = threads
        self._pause = pause
        self._pool = ThreadPoolExecutor(2 * threads, thread_name_prefix="step")
        self._running: dict[Future[bool], tuple[int, Child | None]] = {}
        self._taken_elsewhere: set[int] = set()
        self._children: dict[Child, Future[bool]] = {}
        self._shared_seconds = 0.0  # For how long several steps have had to share this process.

    def work(self, steps: StepQuerySet) -> None:
        """Start those of `steps` that are due, then return when one ends or after a pause. Raises what a step did."""
        dispatch()
        due = steps.due().exclude(pk__in=[*(step_id for step_id, _ in self._running.values()), *self._taken_elsewhere])
        step_ids = list(due.values_list("pk", flat=True)[: self._threads - len(self._running)])
        # Other threads could not see the rows of an open transaction.
        if step_ids and (self._threads == 1 or connection.in_atomic_block):
            if not run_step(step_ids[0]):
                self._taken_elsewhere.add(step_ids[0])
            return
        for step_id in step_ids:
            child = self._free_child()
            self._running[self._pool.submit(child.run if child else _run_on_thread, step_id)] = step_id, child
        if not self._running:
            time.sleep(self._pause)
        began = time.monotonic()
        # Looking for steps costs as much as a small one does. Only sharing this process needs a close watch.
        shared = sum(child is None for _, child in self._running.values()) > 1
        ended = wait(self._running, self._pause if shared else max(self._pause, _WATCH_SECONDS), FIRST_COMPLETED).done
        self._tend_children(time.monotonic() - began)
        if not ended:
            self._taken_elsewhere.clear()
        for future in ended:
            step_id, _ = self._running.pop(future)
            if not future.result():
                self._taken_elsewhere.add(step_id)

    def finish(self) -> None:
        """Wait for the steps in hand, which may still be tidying up after their commit."""
        wait(self._running)
        for child in self._children:
            child.stop()
        self._pool.shutdown()
        for future in self._running:
            future.result()

    def _free_child(self) -> Child | None:
        busy = [child for _, child in self._running.values()]
        ready = (child for child, start in self._children.items() if start.done() and child.is_alive)
        return next((child for child in ready if child not in busy), None) if None in busy else None

    def _tend_children(self, seconds: float) -> None:
        busy = [child for _, child in self._running.values()]
        for child in [child for child in self._children if child not in busy]:
            if not child.is_alive or time.monotonic() - child.last_used > _IDLE_SECONDS:
                child.stop()
                del self._children[child]
                self._shared_seconds = 0
        if busy.count(None) > 1 and settings.CHILDREN_AFTER_SECONDS is not None:
            self._shared_seconds += seconds
            while self._shared_seconds >= settings.CHILDREN_AFTER_SECONDS and len(self._children) < len(busy) - 1:
                child = Child()
                self._children[child] = self._pool.submit(child.wait_until_ready)


def _run_on_thread(step_id: int) -> bool:
    try:
        return run_step(step_id)
    finally:
        connections.close_all()
