"""A whole installation in processes of its own, driven from outside as an administrator would."""

import json
import os
import sqlite3
import subprocess
import sys
import textwrap
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Any, Self, TypeVar

import psycopg
import requests

from lexicon.operations.servers import Service, free_port

ROOT = Path(__file__).resolve().parents[2]

_Result = TypeVar("_Result")


def wait_for(condition: Callable[[], _Result], seconds: float = 120) -> _Result:
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {seconds} s in vain.")
        time.sleep(0.1)
    return result


class Process(Service):
    log: Path
    url = ""


class Installation:
    """Keyword arguments are settings without their TERMLOOM_ prefix."""

    def __init__(self, home: Path, **settings: object) -> None:
        self.home = home
        self.logs = home
        self.env = {name: value for name, value in os.environ.items() if not name.startswith(("TERMLOOM_", "DJANGO_"))}
        self.env |= {"PYTHONPATH": str(ROOT)}
        self.env |= {f"TERMLOOM_{name}": str(value) for name, value in {"HOME": home, **settings}.items()}
        self.program = [sys.executable, str(ROOT / "manage.py")]
        self.processes: list[Process] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        for process in self.processes:
            process.kill()

    def __call__(
        self, *arguments: object, env: dict[str, str] | None = None, check: bool = False, **options: Any
    ) -> subprocess.CompletedProcess[str]:
        """Run a command to its end."""
        command = [*self.program, *map(str, arguments)]
        done = subprocess.run(command, env=self.env | (env or {}), capture_output=True, text=True, **options)
        if check and done.returncode:
            raise AssertionError(done.stderr)
        return done

    def python(self, code: str) -> Any:
        """Run code in the installation, and return the JSON it prints last, if any."""
        output = self("shell", "--no-imports", "-c", "import json\n" + textwrap.dedent(code), check=True).stdout.strip()
        return json.loads(output.splitlines()[-1]) if output else None

    def sql(self, query: str, *parameters: object) -> list[Any]:
        """Rows, read without starting a process: for polling."""
        if url := self.env.get("TERMLOOM_DATABASE_URL"):
            with psycopg.connect(url) as session:
                return session.execute(query, parameters or None).fetchall()
        with closing(sqlite3.connect(self.home / "termloom.sqlite3", timeout=60)) as database:
            return database.execute(query.replace("%s", "?"), parameters).fetchall()

    def start(self, command: str, *arguments: object) -> Process:
        """Start a command in the background. `.kill()` is kill -9 of it and its children; `.log` has its output."""
        self.logs.mkdir(parents=True, exist_ok=True)
        log = self.logs / f"{command}-{len(self.processes)}.log"
        process = Process(command, [*self.program, command, *map(str, arguments)], log, env=self.env)
        self.processes.append(process)
        process.start()
        return process

    def worker(self, concurrency: int = 1) -> Process:
        """A worker (prefork, in team mode), once it takes steps."""
        worker = self.start("worker", "--concurrency", concurrency)
        worker.wait_until(lambda: "The worker is ready" in worker.log.read_text())
        return worker

    def beat(self) -> Process:
        return self.start("beat")

    def serve(self, port: int | None = None) -> Process:
        """The site, once it answers at `.url`."""
        port = port or free_port()
        site = self.start("serve", "--port", port)
        site.url = f"http://127.0.0.1:{port}"
        site.wait_until(lambda: _answers(f"{site.url}/health/"))
        return site

    def running_steps(self) -> list[tuple[str, int]]:
        """The name of each step that is running, with the pid of the process that runs it."""
        rows = self.sql("SELECT name, worker FROM jobs_step WHERE state = 'running'")
        return [(name, int(worker.rpartition(":")[2])) for name, worker in rows]

    def wait_for_jobs(self, seconds: float = 120) -> list[tuple[str, str]]:
        """Wait until there are jobs and all have ended, and return their states and errors."""

        def ended() -> list[tuple[str, str]]:
            jobs = self.sql("SELECT state, error FROM jobs_job ORDER BY id")
            return jobs if all(state not in ("queued", "running") for state, _ in jobs) else []

        return wait_for(ended, seconds)


def _answers(url: str) -> bool:
    try:
        requests.get(url, timeout=30)
    except requests.ConnectionError:
        return False
    return True
