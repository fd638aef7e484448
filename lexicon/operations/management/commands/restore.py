from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from lexicon import commands
from lexicon.operations.backup.archive import describe
from lexicon.operations.backup.restoring import restore_backup


class Command(commands.Command):
    help = "Fill an empty installation, on either database, from an archive that `backup` wrote."
    uses_database = False  # A database that is not ours, or not empty, must be refused before it is migrated.

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("archive", type=Path)

    def handle(self, *args: Any, archive: Path, **options: Any) -> None:
        manifest = restore_backup(archive)
        self.stdout.write(f"Restored {describe(manifest)}, as of {manifest['made']}.")
        if "notifications_webhook" in manifest["tables"]:
            self.stdout.write("Digests and webhooks are paused. Unless this is a copy: termloom notifications resume")
