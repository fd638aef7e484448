"""The two kinds of worker: Celery's, for a team, and the embedded one that `serve` keeps beside the site."""

import logging
import os
import threading
import time
from typing import Any

from celery import bootsteps
from django.db import Error, connections

from lexicon.celery import app
from lexicon.jobs.models import Heartbeat, Step
from lexicon.jobs.scheduling.scheduler import EmbeddedScheduler
from lexicon.jobs.workers import heartbeats
from lexicon.jobs.workers.embedded import Runner
from lexicon.jobs.workers.sweeping import sweep

logger = logging.getLogger(__name__)

_SWEEP_SECONDS = 3


def run_celery_worker(concurrency: int) -> None:
    app.steps["consumer"].add(_Sweeper)
    quiet = ["--without-gossip", "--without-mingle", "--without-heartbeat"]
    app.start(["--quiet", "worker", "--pool=prefork", f"--concurrency={concurrency}", *quiet])


class _Sweeper(bootsteps.StartStopStep):
    """Runs in the worker's main process, so it never waits behind a long queue, and needs no beat."""

    requires = ("celery.worker.consumer.tasks:Tasks",)
    _timer: Any = None

    def start(self, parent: Any) -> None:
        _sweep_and_report()
        self._timer = parent.timer.call_repeatedly(_SWEEP_SECONDS, _sweep_and_report)
        print("The worker is ready.", flush=True)

    def stop(self, parent: Any) -> None:
        if self._timer:
            self._timer.cancel()


def _sweep_and_report() -> None:
    try:
        heartbeats.record(Heartbeat.Role.WORKER)
        sweep()
    except Error as error:
        logger.warning("The sweeper will try again: %s", error)
    finally:
        connections.close_all()  # A child that is forked later must not inherit one.


def run_embedded_worker(threads: int, parent: int | None) -> None:
    """Run steps and schedules for ever, or for as long as the process `parent` lives."""
    threading.Thread(target=_keep_schedules, args=[parent], daemon=True).start()
    runner = Runner(threads, pause=0.5)
    if parent is None:
        print("The worker is ready.", flush=True)
    while True:
        try:
            runner.work(Step.objects.all())
        except Error as error:
            logger.warning("Steps wait for the database: %s", error)
            connections.close_all()
            time.sleep(2)
        except Exception:
            logger.exception("A step failed.")
            time.sleep(0.5)


def _keep_schedules(parent: int | None) -> None:
    scheduler, next_heartbeat = None, 0.0
    while parent is None or os.getppid() == parent:
        pause = 1.0
        try:
            if time.monotonic() > next_heartbeat:
                heartbeats.record(Heartbeat.Role.WORKER)
                next_heartbeat = time.monotonic() + heartbeats.INTERVAL.total_seconds()
            scheduler = scheduler or EmbeddedScheduler(app, max_interval=pause)
            pause = scheduler.tick()
        except Exception:
            logger.exception("Schedules will be tried again.")
            connections.close_all()
        time.sleep(max(pause, 0))
    os._exit(0)  # As in a crash, what was not committed is done again by the next worker.
