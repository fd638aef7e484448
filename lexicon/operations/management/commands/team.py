import os
import shlex
import signal
import sys
from argparse import ArgumentParser
from contextlib import ExitStack, suppress
from typing import Any

from django.conf import settings
from django.core.files import locks

from lexicon import commands
from lexicon.configuration import make_private
from lexicon.errors import UserError
from lexicon.operations.servers import Postgres, Redis, Service, postgres_folder
from lexicon.operations.supervision import keep_running, stop_leftover, supervised


class Command(commands.Command):
    help = (
        "Start PostgreSQL, Redis, a Celery worker, beat and the site from the system's packages, on loopback. "
        "The data is kept in the folder `team` under TERMLOOM_HOME. A part that dies is started again. "
        "Ctrl-C stops them all."
    )
    uses_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000, help="the site's port (default: %(default)s)")

    def handle(self, *args: Any, port: int, **options: Any) -> None:
        home = settings.HOME_DIR / "team"
        home.mkdir(mode=0o700, exist_ok=True)
        make_private(home)
        for stop in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            signal.signal(stop, signal.default_int_handler)
        with suppress(KeyboardInterrupt), ExitStack() as running:
            if not locks.lock(running.enter_context((home / "running").open("w")), locks.LOCK_EX | locks.LOCK_NB):
                raise UserError(f"`termloom team` is already running on {home}.")
            redis, postgres = Redis(home / "redis"), Postgres(postgres_folder(home))
            # All of them first: an old worker must not meet a new database, nor an old site keep the port.
            for name in ("serve", "beat", "worker"):
                stop_leftover(Service(name, []), home)
            services = [running.enter_context(supervised(server, home)) for server in (postgres, redis)]
            variables = {
                "TERMLOOM_HOME": str(home),
                "TERMLOOM_DATABASE_URL": postgres.create_database("termloom"),
                "TERMLOOM_REDIS_URL": redis.url,
            }
            script = home / "environment"
            script.touch(mode=0o600)
            script.write_text("".join(f"export {name}={shlex.quote(value)}\n" for name, value in variables.items()))
            print(f"PostgreSQL and Redis are up. To use them in another terminal: . {script}", flush=True)
            for arguments in (["worker"], ["beat"], ["serve", "--port", str(port)]):
                command = [sys.executable, "-P", "-m", "lexicon", *arguments]
                part = Service(arguments[0], command, env=os.environ | variables)
                services.append(running.enter_context(supervised(part, home)))
            keep_running(services, home)
        print("All stopped.")
