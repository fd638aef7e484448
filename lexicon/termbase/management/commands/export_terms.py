import codecs
import csv
import io
from argparse import ArgumentParser
from itertools import islice
from typing import Any

from lexicon import commands
from lexicon.access.models import Lexicon
from lexicon.errors import UserError
from lexicon.formats.glossaries import FORMATS, format_of
from lexicon.termbase.exchange.arguments import add_lexicon_arguments, chosen_lexicons, one_line
from lexicon.termbase.exchange.exporting import STATES, Exported, Selection, export_entries
from lexicon.termbase.exchange.outputs import export_file, scratch_file

_SHOWN = 20


class Command(commands.Command):
    help = "Export the approved entries of a lexicon, as they are now or as they were."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("-o", "--output", help=".tbx, .xml (MultiTerm), .txt (OmegaT), .xlsx, .csv, .tsv or .md")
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
        format = options["output"] and (options["format"] or format_of(options["output"]))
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
        if not format and options["format"] in ("deepl", "markdown"):
            self._print(lexicons, options["format"], selection)
            return
        if not format:
            self._show(lexicons, selection)
            return
        with export_file(options["output"], format, self.stdout.write) as stream:
            exported = export_entries(stream, lexicons, format, selection)
        self._warn(exported)
        self.stdout.write(f"Wrote {_entries(exported.entries)} to {options['output']} as {FORMATS[format].label}.")

    def _warn(self, exported: Exported) -> None:
        for warning in exported.warnings:
            self.stderr.write(one_line(f"Warning: {warning}"))

    def _print(self, lexicons: list[Lexicon], format: str, selection: Selection) -> None:
        self._warn(export_entries(stream := io.BytesIO(), lexicons, format, selection))
        self.stdout.write(stream.getvalue().decode(), ending="")

    def _show(self, lexicons: list[Lexicon], selection: Selection) -> None:
        with scratch_file() as stream:
            exported = export_entries(stream, lexicons, "tsv", selection)
            stream.seek(0)
            rows = csv.DictReader(codecs.iterdecode(stream, "utf-8-sig"), delimiter="\t")
            for row in islice(rows, _SHOWN):
                cells = (f"{name}: {cell[:60]}" for name, cell in row.items() if cell and name != "termloom_id")
                self.stdout.write(one_line("  ".join(cells)))
        self.stdout.write(f"{_entries(exported.entries)} in all, which -o would write to a file.")


def _entries(count: int) -> str:
    return "1 entry" if count == 1 else f"{count:,} entries"
