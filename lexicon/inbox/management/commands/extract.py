import sys
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from extraction.languages import MINED_LANGUAGES
from lexicon import commands
from lexicon.corpora.lookup import language_code
from lexicon.corpora.pairs import counted_pairs
from lexicon.errors import UserError
from lexicon.formats.tables.writing import check_table_path
from lexicon.inbox.ingestion import unmined_languages
from lexicon.inbox.terminal import add_input_arguments, ingest_files
from lexicon.mining.models import Method


class Command(commands.Command):
    help = "Mine scored term pairs from patents, documents or parallel text: `ingest`, then `mine`."

    def add_arguments(self, parser: CommandParser) -> None:
        add_input_arguments(parser)
        parser.add_argument("--method", choices=Method.values, help="default: the corpus's last one, or else wide")
        parser.add_argument("-o", "--output", type=Path, help="write every pair to a .tsv, .csv or .xlsx file")

    def handle(self, *args: Any, **options: Any) -> None:
        from lexicon.mining.export import print_summary, write_candidates

        _require_mined(*(language_code(options[side]) for side in ("source", "target") if options[side]))
        if options["output"]:
            check_table_path(options["output"])
        corpus, report = ingest_files(options, mine=True, method=options["method"])
        _require_mined(corpus.source_language, corpus.target_language)
        print(f"Corpus {corpus.name}: {report.summary}.", file=sys.stderr)
        if not counted_pairs(corpus).exists():
            raise UserError(
                f"There is nothing to mine: no {corpus.source_language} text has its {corpus.target_language} "
                "translation here. Add the other members of the families, or a table that links them."
            )
        if options["output"]:
            write_candidates(corpus, options["output"])
        else:
            print_summary(corpus, self.stdout)
        if report.failures:
            sys.exit(2)


def _require_mined(*codes: str) -> None:
    if others := unmined_languages(*codes):
        raise UserError(f"Terms cannot be mined in {others[0]}. They can in {', '.join(sorted(MINED_LANGUAGES))}.")
