import signal
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.utils import timezone

from lexicon import commands
from lexicon.operations.backup.archive import describe
from lexicon.operations.backup.writing import write_backup


class Command(commands.Command):
    help = "Write the database and the stored files to one consistent archive. The site can stay in use."

    def add_arguments(self, parser: ArgumentParser) -> None:
        target = parser.add_mutually_exclusive_group()
        target.add_argument("archive", nargs="?", type=Path, help="default: termloom-DATE-TIME.zip in this folder")
        target.add_argument("-o", "--output", type=Path, metavar="ARCHIVE", help="the same, as other commands spell it")

    def handle(self, *args: Any, archive: Path | None, output: Path | None, **options: Any) -> None:
        # Terminated, it still removes its half-written archive, which no purge would find.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        path = archive or output or Path(f"termloom-{timezone.localtime():%Y%m%d-%H%M%S}.zip")
        self.stdout.write(f"Wrote {describe(write_backup(path))} to {path}.")
