import fcntl
import hashlib
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

from benchmarks.support import installation
from benchmarks.support.installation import ROOT, wait_for

__all__ = ["ROOT", "Installation", "missing", "wait_for"]


def missing(reason):
    """Skip for want of a program. CI installs them all, so there it is a failure."""
    if os.environ.get("CI"):
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)


class Installation(installation.Installation):
    def __init__(self, home, **settings):
        super().__init__(home, **settings)
        self.env["DJANGO_SETTINGS_MODULE"] = "tests.process_settings"

    def __exit__(self, *error):
        super().__exit__(*error)
        for process in self.processes:  # pytest shows this when the test has failed.
            print(f"--- {process.name}\n{process.log.read_text()[-4000:]}")

    def deliver_twice(self):
        """From now on, the processes started here send every message two times."""
        self.env["DJANGO_SETTINGS_MODULE"] = "tests.doubled_messages"


def _kept(suffix, make):
    """Migrating takes seconds, so what it makes is kept for as long as it would be the same, and is made once."""
    sources = [ROOT / "requirements.txt", *sorted(ROOT.glob("lexicon/*/migrations/*.py"))]
    digest = hashlib.sha256(b"".join(map(Path.read_bytes, sources))).hexdigest()
    kept = ROOT / ".pytest_cache" / f"{digest}.{suffix}"
    kept.parent.mkdir(exist_ok=True)
    with (kept.parent / f"{suffix}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not kept.exists():
            with tempfile.TemporaryDirectory(dir=kept.parent) as home:
                make(Path(home)).replace(kept)
    return kept


def copy_migrated_database(path):
    """An empty SQLite database."""

    def migrate(home):
        Installation(home)("jobs", check=True)
        return home / "termloom.sqlite3"

    path.parent.mkdir(mode=0o700, exist_ok=True)
    shutil.copy(_kept("sqlite3", migrate), path)


def create_migrated_database(postgres, name):
    """An empty PostgreSQL database. Returns its URL."""

    def migrate(home):
        url = postgres.create_database("to_dump")
        Installation(home, DATABASE_URL=url)("jobs", check=True)
        subprocess.run([postgres.programs / "pg_dump", "--format=custom", "--file", home / "dump", url], check=True)
        return home / "dump"

    url, dump = postgres.create_database(name), _kept(f"postgresql-{postgres.programs.parent.name}", migrate)
    subprocess.run([postgres.programs / "pg_restore", "--single-transaction", "--dbname", url, dump], check=True)
    return url
