from argparse import ArgumentParser
from typing import Any

from lexicon import commands


class Command(commands.Command):
    help = "Start the site. An embedded installation also runs its jobs and schedules from here."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="the address to listen on (default: %(default)s)")
        parser.add_argument("--port", type=int, default=8000, help="default: %(default)s")
        parser.add_argument("--threads", type=int, default=8, help="requests served at once (default: %(default)s)")

    def handle(self, *args: Any, host: str, port: int, threads: int, **options: Any) -> None:
        from lexicon.site.serving import serve

        serve(host, port, threads)
