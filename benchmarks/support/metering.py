"""Measures a command from outside, together with the servers that work for it, and stage by stage."""

import os
import resource
import subprocess
import time
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

import numpy as np
import psutil
from numpy.typing import NDArray

from benchmarks.support.installation import Installation
from lexicon.operations.servers import Service

CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "termloom-benchmarks")
_SECONDS_BETWEEN_SAMPLES = 0.1


@dataclass(frozen=True)
class Cost:
    cpu: float = 0
    wall: float = 0
    memory: float = 0  # The peak, in bytes. Pages that processes share count once for each.
    worker: float = 0  # The peak of the largest Python process.

    def __add__(self, other: "Cost") -> "Cost":
        return Cost(
            self.cpu + other.cpu, self.wall + other.wall, max(self.memory, other.memory), max(self.worker, other.worker)
        )


@dataclass(frozen=True)
class Recording:
    """Samples of the clock, the CPU time used so far, and the resident memory."""

    times: NDArray[np.float64]
    cpu: NDArray[np.float64]
    memory: NDArray[np.float64]
    worker: NDArray[np.float64]

    @property
    def total(self) -> Cost:
        return self.between(self.times[0], self.times[-1])

    def between(self, start: float, end: float) -> Cost:
        before, after = np.interp([start, end], self.times, self.cpu)
        moments = [start, end, *self.times[(self.times > start) & (self.times < end)]]
        peaks = (np.interp(moments, self.times, values).max() for values in (self.memory, self.worker))
        return Cost(after - before, end - start, *peaks)


def record(command: Sequence[object], env: Mapping[str, str], services: Iterable[Service] = ()) -> Recording:
    """Run the command to its end. Its progress and errors show on stderr."""
    servers = [service.process.pid for service in services if service.process]
    samples = [(time.time(), _usage(servers)[0], 0.0, 0.0)]
    ended_before = _cpu_of_ended_children()
    with subprocess.Popen(list(map(str, command)), env=env, stdout=subprocess.DEVNULL) as process:
        while process.returncode is None:
            samples.append((time.time(), *_usage([process.pid, *servers])))
            with suppress(subprocess.TimeoutExpired):
                process.wait(_SECONDS_BETWEEN_SAMPLES)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, process.args)
    samples.append((time.time(), _usage(servers)[0] + _cpu_of_ended_children() - ended_before, *samples[-1][2:]))
    times, cpu, memory, worker = np.array(samples).T
    # A process that ends during a sample is missed by it, and is in its parent's figure by the next.
    return Recording(times, np.maximum.accumulate(cpu), memory, worker)


def record_termloom(termloom: Installation, *arguments: object, services: Iterable[Service] = ()) -> Recording:
    return record([*termloom.program, *arguments], termloom.env, services)


def _cpu_of_ended_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _usage(pids: Iterable[int]) -> tuple[float, float, float]:
    """The CPU time and resident memory of these processes and their descendants, and that of the largest Python."""
    cpu = memory = worker = 0.0
    counted = set(pids)
    # All were started from here. One search serves them all, which matters as the meter shares the cores with them.
    for process in psutil.Process().children(recursive=True):  # A parent comes before its children.
        with suppress(psutil.NoSuchProcess), process.oneshot():
            if process.pid in counted or process.ppid() in counted:
                counted.add(process.pid)
                used = process.cpu_times()
                cpu += used.user + used.system + used.children_user + used.children_system
                memory += (size := process.memory_info().rss)
                worker = max(worker, size * process.name().startswith("python"))
    return cpu, memory, worker


def stage_costs(termloom: Installation, recording: Recording) -> dict[str, Cost]:
    """By step name, in the order of first use. Stages never overlap, so each has the machine to itself."""
    stages = defaultdict(list)
    query = "SELECT job_id, stage, name, started, finished FROM jobs_step WHERE state = 'done' ORDER BY started"
    for job, stage, name, started, finished in termloom.sql(query):
        if _seconds(started) >= recording.times[0]:
            stages[job, stage].append((name, _seconds(started), _seconds(finished)))
    costs: dict[str, Cost] = defaultdict(Cost)
    outside, reached = Cost(), recording.times[0]
    for steps in stages.values():
        names, starts, ends = zip(*steps, strict=True)
        start = max(reached, min(starts))
        outside += recording.between(reached, start)
        reached = max(start, *ends)
        costs[" + ".join(sorted(set(names)))] += recording.between(start, reached)
    return {**costs, "start-up, hand-overs and output": outside + recording.between(reached, recording.times[-1])}


def _seconds(moment: datetime | str) -> float:
    # SQLite gives text, in UTC.
    return (datetime.fromisoformat(moment).replace(tzinfo=UTC) if isinstance(moment, str) else moment).timestamp()


def print_costs(title: str, costs: Mapping[str, Cost], t: float | None = None) -> None:
    lines = [
        f"\n{title:<52}{'CPU s':>9}{'wall s':>9}{'peak MB':>9}{'worker':>9}"
        + (f"{'CPU/T':>8}{'wall/T':>8}" if t else "")
    ]
    for name, cost in costs.items():
        beside = f"{cost.cpu / t:>8.2f}{cost.wall / t:>8.2f}" if t else ""
        lines.append(
            f"  {name:<50}{cost.cpu:>9.1f}{cost.wall:>9.1f}{cost.memory / 1e6:>9,.0f}{cost.worker / 1e6:>9,.0f}{beside}"
        )
    print(*lines, sep="\n", flush=True)


def print_target(name: str, value: float, target: float, unit: str = "", *, at_least: bool = False) -> None:
    verdict = "met" if (value >= target if at_least else value <= target) else "MISSED"
    print(f"{name}: {value:.2f}{unit} (target {'≥' if at_least else '≤'} {target:g}{unit}: {verdict})", flush=True)
