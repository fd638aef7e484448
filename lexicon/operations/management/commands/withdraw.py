from typing import Any

from django.core.management.base import CommandParser

from lexicon import commands
from lexicon.access.lexicons import lexicon_named
from lexicon.corpora.lookup import corpus_named, document_numbered
from lexicon.errors import UserError
from lexicon.inbox.reports import Report
from lexicon.jobs.terminal import run_to_end
from lexicon.operations.withdrawal import start_withdrawal


class Command(commands.Command):
    help = "Take documents out of a corpus, and their evidence out of its terms. Decisions and entries stay."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "numbers", nargs="*", metavar="NUMBER", help="a publication number, a file's name or path, or id:12"
        )
        parser.add_argument("--corpus", required=True)
        parser.add_argument("--lexicon", default="default")
        parser.add_argument("--job", type=int, help="also every document that this ingestion job added")

    def handle(self, *args: Any, **options: Any) -> None:
        corpus = corpus_named(lexicon_named(options["lexicon"]), options["corpus"])
        documents = [document_numbered(corpus, number) for number in options["numbers"]]
        if options["job"] is not None:
            if not (batch := corpus.documents.ready().filter(job=options["job"])):
                raise UserError(f"The corpus {corpus.name} has no documents from job {options['job']}.")
            documents += batch
        job = start_withdrawal(corpus, list(dict.fromkeys(documents)), actor=None)
        run_to_end(job)
        self.stdout.write(f"Corpus {corpus.name}: {Report(job).summary}.")
