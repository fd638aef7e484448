"""Keeping the parts of `termloom team` running, and stopping those that a killed `team` left behind."""

import os
import signal
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, NoReturn

from django.core.files import locks

from lexicon.errors import UserError
from lexicon.operations.servers import Service

# A part that fails by itself this often within a minute, as the site does on a port that is taken, will go on failing.
_MOST_FAILURES = 3
_PATIENCE = 15


def keep_running(services: Sequence[Service], folder: Path) -> NoReturn:
    failures: dict[str, list[float]] = {service.name: [] for service in services}
    while True:
        time.sleep(0.5)
        for service in services:
            if service.is_running:
                continue
            recent = failures[service.name] = [one for one in failures[service.name] if time.monotonic() - one < 60]
            if not service.was_killed:
                recent.append(time.monotonic())
            if len(recent) >= _MOST_FAILURES:
                raise UserError(f"{service.name} keeps stopping, so the rest were stopped too.")
            print(f"{service.name} has stopped, and is started again.", flush=True)
            service.kill()  # Its children may have outlived it.
            stop_leftover(service, folder)
            with suppress(UserError):  # The next round counts it.
                service.start()


@contextmanager
def supervised(service: Service, folder: Path) -> Iterator[Service]:
    stop_leftover(service, folder)
    with service:
        yield service


def stop_leftover(service: Service, folder: Path) -> None:
    """The process holds a lock on the file with its id, so a free lock means that the id is stale or another's."""
    service.pid_file = folder / f"{service.name.lower()}.pid"
    with service.pid_file.open("a+") as file:
        file.seek(0)
        written = file.read().strip()
        for stop in (service.stop_signal, signal.SIGKILL):
            if _is_free(file, 0) or not written.isdecimal():
                return
            with suppress(ProcessLookupError):
                (os.killpg if stop == signal.SIGKILL else os.kill)(int(written), stop)
            if _is_free(file, _PATIENCE):
                return
    raise UserError(f"{service.name} of an earlier `termloom team` (process {written}) does not stop.")


def _is_free(file: IO[str], seconds: float) -> bool:
    deadline = time.monotonic() + seconds
    while not (had := locks.lock(file, locks.LOCK_EX | locks.LOCK_NB)) and time.monotonic() < deadline:
        time.sleep(0.1)
    return had
