from argparse import ArgumentParser
from typing import Any

from lexicon import commands
from lexicon.errors import UserError
from lexicon.formats.glossaries import FORMATS, format_of
from lexicon.termbase.exchange.arguments import add_lexicon_arguments, chosen_lexicons, collect_garbage_seldom, one_line
from lexicon.termbase.exchange.exporting import STATES, Selection, export_entries
from lexicon.termbase.exchange.outputs import output_file


class Command(commands.Command):
    help = "Export the approved entries of a lexicon, as they are now or as they were."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "-o", "--output", required=True, help=".tbx, .xml (MultiTerm), .txt (OmegaT), .xlsx, .csv or .tsv"
        )
        parser.add_argument("--format", choices=FORMATS, help="in place of the one that the extension names")
        add_lexicon_arguments(parser)
        parser.add_argument("--languages", default="", help="only these, the source first, such as ja,zh")
        parser.add_argument("--source", help="with --target, another way to give two languages")
        parser.add_argument("--target")
        parser.add_argument("--field", action="append", default=[], help="only this subject field; it may be repeated")
        parser.add_argument("--state", choices=STATES, default="approved")
        parser.add_argument("--as-of", default="", metavar="TIME", help="the entries as they were, such as 2026-03-31")
        parser.add_argument("--changed-since", default="", metavar="TIME", help="only entries added or changed since")

    def handle(self, *_: Any, **options: Any) -> None:
        collect_garbage_seldom()
        format = options["format"] or format_of(options["output"])
        if bool(options["source"]) != bool(options["target"]):
            raise UserError("Give --source and --target together, or one language with --languages.")
        lexicons = chosen_lexicons(options)
        languages = [options["source"], options["target"], *map(str.strip, options["languages"].split(","))]
        selection = Selection(
            languages=tuple(filter(None, languages)),
            fields=tuple(options["field"]),
            state=options["state"],
            release=options["release"],
            as_of=options["as_of"],
            changed_since=options["changed_since"],
        )
        with output_file(options["output"]) as stream:
            exported = export_entries(stream, lexicons, format, selection)
        for warning in exported.warnings:
            self.stderr.write(one_line(f"Warning: {warning}"))
        self.stdout.write(f"Wrote {exported.entries:,} entries to {options['output']} as {FORMATS[format].label}.")
