import sys
from typing import Any

from django.core.management.base import CommandParser

from lexicon import commands
from lexicon.inbox.terminal import add_input_arguments, ingest_files


class Command(commands.Command):
    help = "Read patents, documents or parallel text into a corpus, and align them. `mine` then finds the terms."

    def add_arguments(self, parser: CommandParser) -> None:
        add_input_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        corpus, report = ingest_files(options, mine=False)
        self.stdout.write(f"Corpus {corpus.name}: {report.summary}.")
        if report.failures:
            sys.exit(2)
