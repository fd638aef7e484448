"""The faults, and what an administrator does about each."""

import os
import shutil
import signal
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

from benchmarks.drills.installation import DISK_BYTES, Ground, ground
from benchmarks.support.installation import wait_for
from lexicon.errors import UserError

_PATIENCE = 900


@dataclass(frozen=True)
class Work:
    name: str
    files: list[str]
    command: list[str]
    # Queries that give a row when it is time for the fault, which is injected once at each.
    moments: list[str]


@dataclass(frozen=True)
class Fault:
    mode: str  # team, serve or command
    name: str
    strike: Callable[[Ground], str]  # Returns what had to be done, if anything.


def run_drill(work: Work, fault: Fault) -> tuple[str, Any]:
    """How the work was resumed, and its outcome."""
    with ground(team=fault.mode == "team", small_disk=fault.strike is _fill_disk) as place:
        termloom, remedies = place.termloom, []
        if fault.mode == "team":
            place.services |= {"worker": termloom.worker(), "second worker": termloom.worker()}
        if fault.mode == "command":
            place.services["command"] = termloom.start(*work.command)
        else:
            place.services["site"] = termloom.serve()
            place.call(f"begin_{work.name}", *work.files)
        for moment in work.moments if fault.strike is not _nothing else []:
            wait_for(partial(_has_come, place, moment), _PATIENCE)
            remedies.append(fault.strike(place))
        if command := place.services.get("command"):
            wait_for(lambda: not command.is_running, _PATIENCE)
        wait_for(lambda: not place.is_busy(), _PATIENCE)
        if errors := termloom.sql(
            "SELECT error FROM jobs_job WHERE state = 'failed' AND id = (SELECT max(id) FROM jobs_job)"
        ):
            raise AssertionError(errors[0][0])
        remedy = "; ".join(dict.fromkeys(filter(None, remedies))) or "by itself"
        return remedy, place.call(f"{work.name}_outcome", str(place.scratch))


def _has_come(place: Ground, moment: str) -> bool:
    if place.termloom.sql(moment):
        return True
    command = place.services.get("command")
    if not (command.is_running if command else place.is_busy()):
        errors = place.termloom.sql("SELECT error FROM jobs_job")
        raise AssertionError(f"The work ended before the fault could strike. {errors}")
    return False


def _nothing(place: Ground) -> str:
    return ""


def _kill_running_step(place: Ground) -> str:
    _, pid = wait_for(place.termloom.running_steps)[0]
    os.kill(pid, signal.SIGKILL)
    return ""


def _kill_busy_worker(place: Ground) -> str:
    """The whole worker. It stays dead until the other has taken its step over."""
    _, pid = wait_for(place.termloom.running_steps)[0]
    group = os.getpgid(pid)
    worker = next(one for one in place.services.values() if one.process and one.process.pid == group)
    worker.kill()
    wait_for(lambda: pid not in [running for _, running in place.termloom.running_steps()])
    worker.start()
    return ""


def _kill_and_restart(name: str, remedy: str = "") -> Callable[[Ground], str]:
    def strike(place: Ground) -> str:
        service = place.services[name]
        if name == "PostgreSQL":
            assert service.process
            service.process.send_signal(signal.SIGQUIT)  # No checkpoint, so it must recover as after a crash.
            service.process.wait()
        service.kill()
        time.sleep(2)
        service.start()
        return remedy

    return strike


def _fill_disk(place: Ground) -> str:
    before, deadline = _complaints(place), time.monotonic() + 120
    # Shrinking the disk to what it holds is instant. It is done again and again, as the work may free some space.
    while not (hurt := _complaints(place) > before) and time.monotonic() < deadline:
        place.resize_disk(shutil.disk_usage(place.disk).used)
        time.sleep(0.1)
    time.sleep(3)
    if hurt and (command := place.services.get("command")):
        wait_for(lambda: not command.is_running, _PATIENCE)
    place.resize_disk(DISK_BYTES)
    if not hurt:
        raise TimeoutError("The work never noticed that the disk was full.")
    remedies = ["free space"]
    for name, service in place.services.items():
        with suppress(UserError):  # PostgreSQL may recover by itself, or give up.
            service.wait_until(service.is_ready)
        if not service.is_running:
            service.start()
            remedies.append("the same command again" if name == "command" else f"start {name}")
    if "command" not in place.services:
        time.sleep(3)
        for (job,) in place.termloom.sql("SELECT id FROM jobs_job WHERE state = 'failed'"):
            place.termloom.start("jobs", "--retry", job)
            wait_for(lambda: not place.termloom.sql("SELECT 1 FROM jobs_job WHERE state = 'failed'"))
            remedies.append("`jobs --retry`")
    return ", then ".join(remedies)


def _complaints(place: Ground) -> int:
    logs = "".join(log.read_text(errors="replace") for log in place.scratch.glob("*.log"))
    return sum(logs.count(text) for text in ("No space left", "disk is full", "disk I/O error"))


UNDISTURBED = Fault("command", "none", _nothing)
FAULTS = [
    Fault("team", "kill -9 a worker's child", _kill_running_step),
    Fault("team", "kill -9 a whole worker", _kill_busy_worker),
    Fault("team", "kill -9 the site", _kill_and_restart("site")),
    Fault("team", "restart Redis empty", _kill_and_restart("Redis")),
    Fault("team", "crash and restart PostgreSQL", _kill_and_restart("PostgreSQL")),
    Fault("team", "fill the disk", _fill_disk),
    Fault("serve", "kill -9 the worker", _kill_running_step),
    Fault("serve", "kill -9 the site", _kill_and_restart("site", "`serve` again")),
    Fault("serve", "fill the disk", _fill_disk),
    Fault("command", "kill -9 the command", _kill_and_restart("command", "the same command again")),
    Fault("command", "fill the disk", _fill_disk),
]
