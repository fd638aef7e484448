from threading import Thread
from typing import Any

from django.conf import settings
from django.core.management.base import CommandParser

from extraction.arrays.hashing import hash_strings
from lexicon import commands
from lexicon.access.lexicons import lexicon_named
from lexicon.corpora.lookup import create_corpus
from lexicon.corpora.models import Corpus
from lexicon.errors import UserError
from lexicon.formats.files.discovery import find_inputs
from lexicon.inbox.ingestion import start_ingestion
from lexicon.inbox.models import Inbox
from lexicon.inbox.reports import Report
from lexicon.inbox.watching import watch
from lexicon.jobs.terminal import run_to_end
from lexicon.mining.export import print_summary
from lexicon.site.demo import leave_review_history
from lexicon.topics.clusters import current_clusters
from lexicon.topics.pipeline import start_clustering

_LEXICON = "demo"
_CORPUS = "sample"


class Command(commands.Command):
    help = "Mine the invented sample patents into the lexicon `demo`, and print the best term pairs."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--first-batch-only", action="store_true", help="leave the second batch for you to ingest")

    def execute(self, *args: Any, **options: Any) -> str | None:
        # On a first run, making the tables would leave every core but one idle.
        Thread(target=hash_strings, args=[["compiles the kernels"]], daemon=True).start()
        return super().execute(*args, **options)

    def handle(self, *args: Any, **options: Any) -> None:
        lexicon = lexicon_named(_LEXICON, create=True)
        corpus = lexicon.corpora.filter(name=_CORPUS).first() or create_corpus(lexicon, _CORPUS, "ja", "zh")
        self._ingest(corpus, "first-batch", "First batch")
        if not current_clusters(lexicon).exists():
            run_to_end(start_clustering(corpus, actor=None))
        leave_review_history(lexicon)
        if not options["first_batch_only"]:
            self._ingest(corpus, "second-batch", "Later batch")
        inbox = Inbox.objects.filter(corpus=corpus).first() or watch(corpus, _CORPUS, cron="0 2 * * *")
        self.stdout.write("")
        print_summary(corpus, self.stdout)
        self.stdout.write(
            "\nThe patents are invented. `termloom serve` (or `make serve`) shows them in the lexicon demo."
        )
        if options["first_batch_only"]:
            self.stdout.write(f"For a later ingestion, copy {settings.SAMPLES_DIR / 'second-batch'} into {inbox.path}.")

    def _ingest(self, corpus: Corpus, folder: str, caption: str) -> None:
        job = start_ingestion(corpus, find_inputs([settings.SAMPLES_DIR / folder]), actor=None)
        run_to_end(job)
        report = Report(job)
        if report.failures:
            raise UserError(f"The sample cannot be read: {report.failures[0]}")
        self.stdout.write(f"{caption}: {report.summary}.")
