from typing import Any

from django.core.management.base import CommandParser

from lexicon import commands
from lexicon.access.lexicons import lexicon_named
from lexicon.corpora.lookup import described
from lexicon.jobs.terminal import run_to_end
from lexicon.operations.purge.preview import Preview
from lexicon.operations.purge.steps import start_purge
from lexicon.operations.purge.targets import Target


class Command(commands.Command):
    help = (
        "Erase a confidential document's text from a lexicon's corpora, files, entries and history, for good. "
        "If it is interrupted, or names a place that it could not reach, run it again."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "numbers", nargs="+", metavar="NUMBER", help="a publication number, a file's name or path, or id:12"
        )
        parser.add_argument("--lexicon", default="default")
        parser.add_argument("--reason", required=True, help="for the record that the purge leaves")
        parser.add_argument("--family", action="store_true", help="also the other members of its family")
        parser.add_argument(
            "--dry-run", action="store_true", help="list each document, quotation and file that would go"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        lexicon = lexicon_named(options["lexicon"])
        target = Target.named(lexicon, options["numbers"], family=options["family"])
        for document in target.documents:
            self.stdout.write(described(document))
        for number in target.cited_numbers:
            self.stdout.write(f"No corpus holds {number}, so only contexts that cite this number can be found.")
        if options["dry_run"]:
            self._show(Preview.of(target))
            return
        purge, job = start_purge(target, actor=None, reason=options["reason"])
        run_to_end(job)
        purge.refresh_from_db()
        for sharer in lexicon.jobs.get(pk=purge.job_id or job.pk).report.get("notes", []):
            self.stdout.write(f"Note: {sharer}")
        self.stdout.write(
            "Purged. Documents: {documents}, files: {files}, quotations: {quotations}.".format(**purge.erased)
        )

    def _show(self, preview: Preview) -> None:
        for place, excerpt in preview.erased:
            self.stdout.write(f"Erases: {place}: {' '.join(excerpt.split())}".removesuffix(": "))
        for place in preview.out_of_reach:
            self.stdout.write(f"Cannot reach: {place}")
        for sharer in preview.sharers:
            self.stdout.write(f"Stays: {sharer}")
