"""PostgreSQL and Redis from the system's packages, on loopback, for `termloom team`, the tests and the drills."""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any, Self

import psycopg
import redis
from django.core.files import locks
from psycopg.sql import SQL, Identifier

from lexicon.errors import UserError


class NotInstalledError(UserError):
    pass


def free_port() -> int:
    """A port that stays free while a server starts up to bind it.

    Closing our end of a connection first leaves the port in TIME_WAIT, for a minute on Linux. The system gives it to
    nobody who asks for any port, and a server that names it can listen on it, since servers set SO_REUSEADDR.
    """
    with socket.create_server(("127.0.0.1", 0)) as listener, socket.create_connection(listener.getsockname()):
        listener.accept()[0].close()
        return int(listener.getsockname()[1])


class Service:
    """A child process in a group of its own, so that it stops when it is told to and takes its children along."""

    stop_signal = signal.SIGTERM

    def __init__(self, name: str, command: Sequence[str | Path], log: Path | None = None, **options: Any) -> None:
        self.name = name
        self.command = command
        self.log = log
        self.options = options
        self.process: subprocess.Popen[bytes] | None = None
        # It gets the process's id, and stays locked for as long as the process lives.
        self.pid_file: Path | None = None

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_error: object) -> None:
        self.stop()

    @property
    def is_running(self) -> bool:
        return self.process is not None and self.process.poll() is None

    @property
    def was_killed(self) -> bool:
        return self.process is not None and (self.process.poll() or 0) < 0

    def start(self) -> None:
        with ExitStack() as files:
            log = files.enter_context(self.log.open("ab")) if self.log else None
            inherited = [files.enter_context(self.pid_file.open("w"))] if self.pid_file else []
            for file in inherited:
                locks.lock(file, locks.LOCK_EX)
            self.process = subprocess.Popen(
                self.command,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
                pass_fds=[file.fileno() for file in inherited],
                **self.options,
            )
            for file in inherited:
                file.write(str(self.process.pid))
        try:
            self.wait_until(self.is_ready)
        except BaseException:
            self.stop()
            raise

    def is_ready(self) -> bool:
        return True

    def wait_until(self, condition: Callable[[], bool], seconds: float = 120) -> None:
        deadline = time.monotonic() + seconds
        while not condition():
            if not self.is_running or time.monotonic() > deadline:
                lines = self.log.read_text(errors="replace").splitlines() if self.log else []
                raise UserError(f"{self.name} did not start. {' '.join(self.last_words(lines))}")
            time.sleep(0.05)

    def last_words(self, lines: list[str]) -> list[str]:
        """The lines of its log that say why it did not start."""
        return lines[-3:]

    def stop(self, patience: float = 10) -> None:
        if self.process:
            self.process.send_signal(self.stop_signal)
            with suppress(subprocess.TimeoutExpired):
                self.process.wait(patience)
            self.kill()

    def kill(self) -> None:
        if self.process:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
            self.process = None


class Postgres(Service):
    """A cluster kept in `folder`, made on first use with a random password."""

    stop_signal = signal.SIGINT  # SIGTERM would wait for every client to leave.

    def __init__(self, folder: Path, *, durable: bool = True) -> None:
        self.programs = _postgres_programs()
        self._folder = folder
        self._port = free_port()
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        command: list[str | Path] = [self.programs / "postgres", "-D", folder / "data", "-p", str(self._port)]
        command += ["-h", "127.0.0.1", "-k", "", *([] if durable else ["-F"])]
        # PostgreSQL refuses to run as root.
        account = {"user": "postgres", "group": "postgres", "extra_groups": []} if os.geteuid() == 0 else {}
        super().__init__("PostgreSQL", command, folder / "log", cwd=folder, **account)
        if not (folder / "data" / "PG_VERSION").exists():
            self._initialise(durable)

    def url(self, database: str = "postgres") -> str:
        password = (self._folder / "password").read_text()
        return f"postgresql://termloom:{password}@127.0.0.1:{self._port}/{database}"

    def create_database(self, name: str, template: str = "template1") -> str:
        """Create it unless it exists, and return its URL."""
        with psycopg.connect(self.url(), autocommit=True) as session, suppress(psycopg.errors.DuplicateDatabase):
            session.execute(SQL("CREATE DATABASE {} TEMPLATE {}").format(Identifier(name), Identifier(template)))
        return self.url(name)

    def is_ready(self) -> bool:
        try:
            psycopg.connect(self.url(), connect_timeout=5).close()
        except psycopg.OperationalError:
            return False
        return True

    def _initialise(self, durable: bool) -> None:
        password = self._folder / "password"
        password.write_text(secrets.token_hex(24))
        if "user" in self.options:
            for path in (self._folder, password):
                shutil.chown(path, "postgres", "postgres")
        command: list[str | Path] = [self.programs / "initdb", "-D", self._folder / "data", "-U", "termloom"]
        command += ["--pwfile", password, "--auth", "scram-sha-256", "--encoding", "UTF8", "--lc-collate", "C"]
        # Trigram indexes see CJK characters only where the character type is Unicode.
        command += ["--locale", "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8"]
        done = subprocess.run(command + ([] if durable else ["-N"]), capture_output=True, text=True, **self.options)
        if done.returncode:
            raise UserError(f"PostgreSQL could not be set up in {self._folder}: {done.stderr.strip()}")


class Redis(Service):
    """A server that saves nothing: the database decides what is done."""

    def __init__(self, folder: Path) -> None:
        program = shutil.which("redis-server") or shutil.which("valkey-server")
        if not program:
            raise NotInstalledError("Redis is not installed (apt install redis-server, or brew install redis).")
        port, password = free_port(), secrets.token_hex(24)
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        (folder / "redis.conf").write_text(f'bind 127.0.0.1\nport {port}\nrequirepass {password}\nsave ""\n')
        self.url = f"redis://:{password}@127.0.0.1:{port}/0"
        super().__init__("Redis", [program, folder / "redis.conf"], folder / "log", cwd=folder)

    def is_ready(self) -> bool:
        with suppress(redis.ConnectionError), redis.Redis.from_url(self.url, retry=None) as client:
            return bool(client.ping())
        return False


def _postgres_programs() -> Path:
    if on_path := shutil.which("initdb"):
        return Path(on_path).resolve().parent
    # Debian and Ubuntu keep the server's programs off the PATH.
    versions = Path("/usr/lib/postgresql").glob("*/bin/initdb")
    if newest := max(versions, key=lambda path: float(path.parts[-3]), default=None):
        return newest.parent
    raise NotInstalledError("PostgreSQL is not installed (apt install postgresql, or brew install postgresql).")


def postgres_folder(home: Path) -> Path:
    """Where a lasting cluster is kept. Under root it runs as `postgres`, which cannot enter root's folders."""
    if os.geteuid() != 0:
        return home / "postgresql"
    link = home / "postgresql"
    if not link.is_symlink():
        link.symlink_to(tempfile.mkdtemp(prefix="termloom-", dir="/var/lib/postgresql"))
    return link.resolve()
