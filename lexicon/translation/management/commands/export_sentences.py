from argparse import ArgumentParser
from typing import Any

from lexicon import commands
from lexicon.access.lexicons import lexicon_named
from lexicon.corpora.lookup import corpus_named
from lexicon.errors import UserError
from lexicon.termbase.exchange.outputs import output_file
from lexicon.translation.memory_export import export_sentences


class Command(commands.Command):
    help = "Export the aligned sentences of a corpus as a TMX translation memory."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--corpus", required=True)
        parser.add_argument("--lexicon", default="default")
        parser.add_argument("-o", "--output", required=True, help="a .tmx file")

    def handle(self, *_: Any, **options: Any) -> None:
        if not options["output"].lower().endswith(".tmx"):
            raise UserError(f"{options['output']}: a translation memory's name has to end in .tmx")
        corpus = corpus_named(lexicon_named(options["lexicon"]), options["corpus"])
        with output_file(options["output"]) as stream:
            exported = export_sentences(stream, corpus)
        for warning in exported.warnings:
            self.stderr.write(f"Warning: {warning}")
        self.stdout.write(f"Wrote {exported.entries:,} sentence pairs to {options['output']}.")
