from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from lexicon import commands
from lexicon.access.lexicons import lexicon_named
from lexicon.corpora.lookup import corpus_named
from lexicon.errors import UserError
from lexicon.formats.tables.writing import check_table_path
from lexicon.mining.export import print_phrases, write_phrases


class Command(commands.Command):
    help = "Export a corpus's phrase table: P(target | source) for the phrases inside its terms."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--corpus", required=True)
        parser.add_argument("--lexicon", default="default")
        parser.add_argument("-o", "--output", type=Path, help="a .tsv, .csv or .xlsx file")

    def handle(self, *args: Any, corpus: str, lexicon: str, output: Path | None, **options: Any) -> None:
        chosen = corpus_named(lexicon_named(lexicon), corpus)
        if not chosen.runs.published().exists():
            raise UserError(f"The corpus {chosen.name} has not been mined yet. Run `termloom mine` first.")
        if output:
            check_table_path(output)
            write_phrases(chosen, output)
        else:
            print_phrases(chosen, self.stdout)
