import os

import pytest

from benchmarks import installation
from benchmarks.installation import ROOT, wait_for

__all__ = ["ROOT", "Installation", "missing", "wait_for"]


def missing(reason):
    """Skip for want of a program. CI installs them all, so there it is a failure."""
    if os.environ.get("CI"):
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)


class Installation(installation.Installation):
    def __exit__(self, *error):
        super().__exit__(*error)
        for process in self.processes:  # pytest shows this when the test has failed.
            print(f"--- {process.name}\n{process.log.read_text()[-4000:]}")

    def deliver_twice(self):
        """From now on, the processes started here send every message two times."""
        self.env["DJANGO_SETTINGS_MODULE"] = "tests.doubled_messages"
