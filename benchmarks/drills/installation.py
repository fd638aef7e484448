"""An installation to be broken, with its servers, in a folder that can be given a small disk of its own."""

import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from benchmarks.support.installation import Installation
from lexicon.errors import UserError
from lexicon.operations.servers import Postgres, Redis, Service

DISK_BYTES = 2**31


@dataclass
class Ground:
    termloom: Installation
    disk: Path
    scratch: Path
    services: dict[str, Service] = field(default_factory=dict)

    def call(self, function: str, *arguments: object) -> Any:
        """Call a function of `scripts` in the installation."""
        call = f"scripts.{function}(*{list(arguments)!r})"
        return self.termloom.python(f"from benchmarks.drills import scripts; print(json.dumps({call}))")

    def resize_disk(self, size: int) -> None:
        """Does nothing if the disk holds more than that by now."""
        subprocess.run(["mount", "-o", f"remount,size={size}", self.disk], capture_output=True)

    def is_busy(self) -> bool:
        return bool(self.termloom.sql("SELECT 1 FROM jobs_job WHERE state IN ('queued', 'running')"))


@contextmanager
def ground(*, team: bool, small_disk: bool = False) -> Iterator[Ground]:
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="termloom-drill-")))
        scratch.chmod(0o755)  # Under root, PostgreSQL runs as another user.
        (disk := scratch / "disk").mkdir()
        if small_disk:
            stack.enter_context(_small_disk(disk))
        services: dict[str, Service] = {}
        urls = {}
        if team:
            postgres, redis = Postgres(disk / "postgresql"), Redis(scratch / "redis")
            postgres.log = scratch / "postgresql.log"
            services = {"PostgreSQL": stack.enter_context(postgres), "Redis": stack.enter_context(redis)}
            urls = {"DATABASE_URL": postgres.create_database("drill"), "REDIS_URL": redis.url}
        termloom = stack.enter_context(Installation(disk / "home", **urls))
        termloom.logs = scratch
        termloom("jobs", check=True)
        yield Ground(termloom, disk, scratch, services)


@contextmanager
def _small_disk(folder: Path) -> Iterator[None]:
    mount = ["mount", "-t", "tmpfs", "-o", f"size={DISK_BYTES}", "tmpfs", str(folder)]
    if subprocess.run(mount, capture_output=True).returncode:
        raise UserError("needs root on Linux, to mount a small disk")
    try:
        yield
    finally:
        subprocess.run(["umount", "--lazy", folder], check=True)
