"""A whole installation in processes of its own, driven from outside as an administrator would."""

import json
import os
import subprocess
import sys
import textwrap
import time
from pathlib import Path

import pytest
import requests

from lexicon.servers import Service, free_port

ROOT = Path(__file__).resolve().parent.parent


def missing(reason):
    """Skip for want of a program. CI installs them all, so there it is a failure."""
    if os.environ.get("CI"):
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)


def wait_for(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.1)
    return result


class Installation:
    """Keyword arguments are settings without their TERMLOOM_ prefix."""

    def __init__(self, home, **settings):
        self.home = home
        self.env = {name: value for name, value in os.environ.items() if not name.startswith("TERMLOOM_")}
        self.env |= {"DJANGO_SETTINGS_MODULE": "lexicon.settings", "PYTHONPATH": str(ROOT)}
        self.env |= {f"TERMLOOM_{name}": str(value) for name, value in {"HOME": home, **settings}.items()}
        self.program = [sys.executable, str(ROOT / "manage.py")]
        self._services = []

    def __enter__(self):
        return self

    def __exit__(self, *_error):
        for service in self._services:
            service.kill()
            print(f"--- {service.name}\n{service.log.read_text()[-4000:]}")

    def __call__(self, *arguments, env=None, check=False, **options):
        """Run a command to its end, and return the CompletedProcess, with text output."""
        command = [*self.program, *map(str, arguments)]
        done = subprocess.run(command, env=self.env | (env or {}), capture_output=True, text=True, **options)
        assert not (check and done.returncode), done.stderr
        return done

    def python(self, code):
        """Run code in the installation, and return the JSON it prints last, if any."""
        prelude = "import json; from lexicon.schema import ensure_migrated; ensure_migrated()\n"
        output = self("shell", "--no-imports", "-c", prelude + textwrap.dedent(code), check=True).stdout.strip()
        return json.loads(output.splitlines()[-1]) if output else None

    def sql(self, query, *parameters):
        """Rows, read without starting a process: for polling."""
        if url := self.env.get("TERMLOOM_DATABASE_URL"):
            import psycopg

            with psycopg.connect(url) as session:
                return session.execute(query, parameters or None).fetchall()
        import sqlite3
        from contextlib import closing

        with closing(sqlite3.connect(self.home / "termloom.sqlite3", timeout=60)) as session:
            return session.execute(query.replace("%s", "?"), parameters).fetchall()

    def start(self, *arguments):
        """Start a command in the background. `.kill()` is kill -9 of it and its children; `.log` has its output."""
        self.home.mkdir(parents=True, exist_ok=True)
        log = self.home / f"{arguments[0]}-{len(self._services)}.log"
        service = Service(arguments[0], [*self.program, *map(str, arguments)], log, env=self.env)
        self._services.append(service)
        service.start()
        return service

    def worker(self, concurrency=1):
        """A prefork worker, once it takes messages."""
        worker = self.start("worker", "--concurrency", concurrency)
        worker.wait_until(lambda: "ready" in worker.log.read_text())
        return worker

    def beat(self):
        return self.start("beat")

    def serve(self, port=None):
        """The site, once it answers at `.url`."""
        port = port or free_port()
        site = self.start("serve", "--port", port)
        site.url = f"http://127.0.0.1:{port}"
        site.wait_until(lambda: _answers(f"{site.url}/health/"))
        return site

    def deliver_twice(self):
        """From now on, the processes started here send every message two times."""
        self.env["DJANGO_SETTINGS_MODULE"] = "tests.doubled_messages"

    def running_steps(self):
        """The function of each step that is running, with the pid of the process that runs it."""
        rows = self.sql("SELECT function, worker FROM jobs_step WHERE state = 'running'")
        return [(function, int(worker.rpartition(":")[2])) for function, worker in rows]

    def wait_for_jobs(self, seconds=120):
        """Wait until there are jobs and all have ended, and return their states and errors."""

        def ended():
            jobs = self.sql("SELECT state, error FROM jobs_job ORDER BY id")
            return all(state not in ("queued", "running") for state, _ in jobs) and jobs

        return wait_for(ended, seconds)


def _answers(url):
    try:
        requests.get(url, timeout=30)
    except requests.ConnectionError:
        return False
    return True
