import json
import socket
import sys
from argparse import ArgumentParser
from typing import Any

from lexicon import commands
from lexicon.operations.health import PARTS, health_report


class Command(commands.Command):
    help = "Report on the database, the broker, the storage, the workers and beat. The status is 1 if any is down."
    uses_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--only", choices=PARTS, help="judge one part; a worker or beat must be on this host")

    def handle(self, *args: Any, only: str | None, **options: Any) -> None:
        report = health_report([only], socket.gethostname()) if only else health_report(PARTS)
        self.stdout.write(json.dumps(report, indent=2))
        if not report["ok"]:
            sys.exit(1)
