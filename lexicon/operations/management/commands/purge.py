from typing import Any

from django.core.management.base import CommandParser

from lexicon import commands
from lexicon.access.lexicons import lexicon_named
from lexicon.jobs.terminal import run_to_end
from lexicon.operations.purge.steps import documents_to_purge, start_purge


class Command(commands.Command):
    help = "Erase a confidential document's text from a lexicon's corpora, files, entries and history, for good."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("number", metavar="NUMBER", help="the publication number, or the file's name")
        parser.add_argument("--lexicon", default="default")
        parser.add_argument("--reason", required=True, help="for the record that the purge leaves")
        parser.add_argument("--family", action="store_true", help="also the other members of its family")
        parser.add_argument("--dry-run", action="store_true", help="list the documents that would go")

    def handle(self, *args: Any, **options: Any) -> None:
        lexicon, number = lexicon_named(options["lexicon"]), options["number"]
        documents = documents_to_purge(lexicon, number, family=options["family"])
        for document in documents:
            self.stdout.write(f"{document} in {document.corpus}")
        if not documents:
            self.stdout.write(f"No corpus holds {number}, so only contexts that cite this number can be found.")
        if options["dry_run"]:
            return
        jobs = start_purge(lexicon, number, actor=None, reason=options["reason"], family=options["family"])
        for job in jobs:
            run_to_end(job)
        files, quotations = (sum(job.report[name] for job in jobs) for name in ("files_erased", "quotations_erased"))
        self.stdout.write(f"Purged. Documents: {len(documents)}, files: {files}, quotations: {quotations}.")
