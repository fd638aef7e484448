"""Times `make demo` in a fresh clone of what is committed, and of release 0.1.0. It needs the package index.

Both find their downloads in pip's cache, which is filled first, so the network decides nothing.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.support.installation import ROOT
from benchmarks.support.metering import Cost, print_costs, print_target, record

_RELEASE = "e7df4c9"
_LEFT_OUT = ("TERMLOOM_", "DJANGO_", "NUMBA_", "PYTHON", "VIRTUAL_ENV")


def first_run(commit: str) -> Cost:
    with tempfile.TemporaryDirectory(prefix="termloom-first-") as folder:
        clone = Path(folder, "clone")
        subprocess.run(["git", "clone", "--quiet", ROOT, clone], check=True)
        subprocess.run(["git", "-C", clone, "checkout", "--quiet", commit], check=True)
        env = {name: value for name, value in os.environ.items() if not name.startswith(_LEFT_OUT)}
        download = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--dest", f"{folder}/wheels"]
        subprocess.run([*download, "--requirement", clone / "requirements.txt"], env=env, check=True)
        return record(["make", "-C", clone, "demo"], env | {"TERMLOOM_HOME": f"{folder}/home"}).total


def main() -> None:
    costs = {commit: first_run(commit) for commit in (_RELEASE, "HEAD")}
    print_costs("make demo", costs)
    print_target("Against the release", costs["HEAD"].wall / costs[_RELEASE].wall, 0.5, " times")


if __name__ == "__main__":
    main()
