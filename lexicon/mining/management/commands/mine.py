from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from lexicon import commands
from lexicon.access.lexicons import lexicon_named
from lexicon.corpora.lookup import corpus_named
from lexicon.formats.tables.writing import check_table_path
from lexicon.jobs.terminal import run_to_end
from lexicon.mining.export import print_summary, write_candidates
from lexicon.mining.models import Method
from lexicon.mining.runs import start_mining
from lexicon.mining.validators.selection import store_validator_file


class Command(commands.Command):
    help = "Mine the term pairs of a corpus. Only what has changed since the last run is worked on."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--corpus", required=True)
        parser.add_argument("--lexicon", default="default")
        parser.add_argument("--method", choices=Method.values, help="default: the corpus's last method, or wide")
        parser.add_argument("--rebuild", action="store_true", help="tokenise and align everything again")
        parser.add_argument("--validator", type=Path, help="a file written by `termloom train`, for this run")
        parser.add_argument("-o", "--output", type=Path, help="a .tsv, .csv or .xlsx file for all candidates")

    def handle(self, *args: Any, output: Path | None, **options: Any) -> None:
        corpus = corpus_named(lexicon_named(options["lexicon"]), options["corpus"])
        if output:
            check_table_path(output)
        method, path = options["method"], options["validator"]
        validator_id = store_validator_file(corpus.lexicon, path, method).pk if path else None
        run_to_end(
            start_mining(corpus, actor=None, method=method, rebuild=options["rebuild"], validator_id=validator_id)
        )
        if output:
            write_candidates(corpus, output)
        else:
            print_summary(corpus, self.stdout)
