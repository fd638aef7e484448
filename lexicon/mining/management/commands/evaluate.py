from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from lexicon import commands
from lexicon.corpora.lookup import language_pair
from lexicon.errors import UserError
from lexicon.formats.tables.writing import check_output_path, check_table_path, write_table
from lexicon.mining.export import print_table
from lexicon.mining.models import Method

_COLUMNS = ["threshold", "term_frequency", "pair_frequency", "candidates", "precision", "recall", "f"]


class Command(commands.Command):
    help = "Cross-validate the SVM on a gold list: ten folds by source term; eight train, one tunes, one tests."
    uses_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("text", type=Path, help="parallel text, such as NAME.tsv.gz")
        parser.add_argument("--gold", type=Path, help="a table of right pairs; default: NAME.terms.tsv beside the text")
        parser.add_argument("--source", required=True, help="such as ja")
        parser.add_argument("--target", required=True, help="such as zh")
        parser.add_argument("--method", choices=Method.values, default=Method.WIDE.value)
        parser.add_argument("--encoding", help="default: detected")
        parser.add_argument("--plot", type=Path, help="a .png, .svg or .pdf file for the precision-recall plot")
        parser.add_argument("-o", "--output", type=Path, help="a table of all figures, by term and pair frequency")

    def handle(
        self, *args: Any, text: Path, method: str, plot: Path | None, output: Path | None, **options: Any
    ) -> None:
        from extraction.validation.cross_validation import BEST_F, BEST_PRECISION, cross_validate
        from extraction.validation.gold import label
        from extraction.validation.svm import TooFewLabels
        from lexicon.mining.validators.gold_files import align_file, beside, check_files, read_gold

        languages = language_pair(options["source"], options["target"])
        if output:
            check_table_path(output)
        if plot and plot.suffix.lower() not in (".png", ".svg", ".pdf"):
            raise UserError(f"{plot}: a plot is written as .png, .svg or .pdf.")
        if plot:
            check_output_path(plot)
        gold, encoding = options["gold"] or beside(text, "terms"), options["encoding"]
        check_files(text, gold, *languages, encoding)
        self.progress(f"Aligning {text.name}")
        labelled = label(align_file(text, *languages, encoding), method, read_gold(gold, *languages, encoding))
        self.progress(f"Cross-validating on {len(labelled.right):,} candidates")
        try:
            result = cross_validate(method, labelled)
        except TooFewLabels as error:
            raise UserError(f"The gold list is too small: {error}.") from error

        right = result.labelled.right
        overall: list[tuple[Any, ...]] = [
            (rule, "all", "all", len(right), *(round(x, 3) for x in result.mean_rates(rule)))
            for rule in result.accepted
        ]
        bands: list[tuple[Any, ...]] = [
            (rule, *cell, *(round(x, 3) for x in rates))
            for rule in (BEST_PRECISION, BEST_F)
            for *cell, rates in result.by_band(rule)
        ]
        self.stdout.write(
            f"{len(right):,} candidates of {len(set(result.labelled.terms)):,} terms; {right.sum():,} are right."
        )
        for rows in overall, [row for row in bands if row[2] == "all"]:
            self.stdout.write("")
            print_table(self.stdout, _COLUMNS[:2] + _COLUMNS[3:], [row[:2] + row[3:] for row in rows])
        if output:
            write_table(output, _COLUMNS, [*overall, *bands])
        if plot:
            result.plot(plot)
