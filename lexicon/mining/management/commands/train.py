import json
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from lexicon import commands
from lexicon.access.lexicons import lexicon_named
from lexicon.corpora.lookup import language_pair
from lexicon.errors import UserError
from lexicon.formats.tables.writing import check_output_path
from lexicon.jobs.terminal import run_to_end
from lexicon.mining.export import print_table
from lexicon.mining.models import Method
from lexicon.mining.validators.training import retrain, switch_validator
from lexicon.schema import ensure_migrated


class Command(commands.Command):
    help = "Train a validator on parallel texts with gold lists or, with no texts, on a lexicon's decisions."
    uses_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        gold = parser.add_argument_group("on gold lists")
        gold.add_argument("texts", nargs="*", type=Path, help="NAME.tsv.gz, each with its NAME.terms.tsv beside it")
        gold.add_argument("--source", help="such as ja")
        gold.add_argument("--target", help="such as zh")
        gold.add_argument("--method", choices=Method.values, default=Method.WIDE.value)
        gold.add_argument(
            "--recall", type=float, help="the share of gold terms to validate; default: .88, or .68 for paper"
        )
        gold.add_argument("--encoding", help="default: detected")
        gold.add_argument("-o", "--output", type=Path, help="the JSON file to write")
        decisions = parser.add_argument_group("on decisions")
        decisions.add_argument("--lexicon", default="default")
        decisions.add_argument("--precision", type=float, default=0.95, help="the precision wanted; default: .95")
        decisions.add_argument("--use", action="store_true", help="switch to the new validator and rescore")

    def handle(self, *args: Any, **options: Any) -> None:
        if options["texts"]:
            self._train_on_gold(**options)
        elif options["output"] or options["source"] or options["target"]:
            raise UserError("--source, --target and -o are for training on gold lists: name the texts too.")
        else:
            self._train_on_decisions(**options)

    def _train_on_gold(
        self,
        texts: list[Path],
        method: str,
        recall: float | None,
        output: Path | None,
        encoding: str | None,
        **options: Any,
    ) -> None:
        from extraction.validation.gold import TUNING_RECALL, quality, train_on, with_recall
        from extraction.validation.svm import TooFewLabels
        from lexicon.mining.validators.gold_files import (
            align_file,
            beside,
            check_files,
            examples_of,
            read_gold,
            read_loose,
        )

        if not (options["source"] and options["target"] and output):
            raise UserError("Training on gold lists needs --source, --target and -o.")
        if recall is not None and not 0 < recall <= 1:
            raise UserError("--recall is a share, above 0 and at most 1.")
        languages, sets, examples = language_pair(options["source"], options["target"]), [], []
        check_output_path(output)
        for path in texts:
            check_files(path, beside(path, "terms"), *languages, encoding)
        for path in texts:
            self.progress(f"Aligning {path.name}")
            text = align_file(path, *languages, encoding)
            gold, loose = read_gold(beside(path, "terms"), *languages, encoding), read_loose(path, *languages, encoding)
            labelled, taught = examples_of(text, method, gold, loose)
            sets.append(labelled)
            examples += taught
        self.progress("Training")
        try:
            validator = with_recall(train_on(method, examples), sets, recall or TUNING_RECALL[method])
        except TooFewLabels as error:
            raise UserError(f"The gold lists are too small: {error}.") from error
        output.write_text(json.dumps(validator.to_json()) + "\n", encoding="utf-8")
        self.stdout.write(f"Wrote {output}, with threshold {validator.threshold:.3f}. On its own training data:")
        rows = [
            (path.name, *(f"{x:.3f}" for x in quality(one, validator))) for path, one in zip(texts, sets, strict=True)
        ]
        print_table(self.stdout, ["text", "top1", "precision", "recall"], rows)

    def _train_on_decisions(self, lexicon: str, precision: float, use: bool, **options: Any) -> None:
        ensure_migrated()
        chosen = lexicon_named(lexicon)
        run_to_end(job := retrain(chosen, actor=None, precision=precision))
        validator = chosen.validators.get(pk=job.report["validator"])
        comparison, columns = validator.comparison, ["threshold", "precision", "recall", "f"]
        self.stdout.write(f"Trained on {comparison['trained_on']} decisions. On {comparison['held_out']} held out:")
        rows = [(name, *(f"{comparison[name][column]:.3f}" for column in columns)) for name in ("old", "new")]
        print_table(self.stdout, ["validator", *columns], rows)
        for rescoring in switch_validator(chosen, validator, actor=None) if use else []:
            run_to_end(rescoring)
        self.stdout.write("It is now in use." if use else "It is not in use: switch to it on the Validators page.")
