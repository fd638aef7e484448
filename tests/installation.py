import hashlib
import os
import shutil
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


def copy_migrated_database(path):
    """An empty SQLite database. Migrating takes seconds, so the result is kept for as long as it would be the same."""
    sources = [ROOT / "requirements.txt", *sorted(ROOT.glob("lexicon/*/migrations/*.py"))]
    digest = hashlib.sha256(b"".join(map(Path.read_bytes, sources))).hexdigest()
    kept = ROOT / ".pytest_cache" / f"{digest}.sqlite3"
    if not kept.exists():
        kept.parent.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=kept.parent) as home:
            Installation(Path(home))("jobs", check=True)
            Path(home, "termloom.sqlite3").replace(kept)
    path.parent.mkdir(mode=0o700, exist_ok=True)
    shutil.copy(kept, path)
