import sys
from argparse import ArgumentParser
from typing import Any

from lexicon import commands
from lexicon.formats.inputs import Input
from lexicon.formats.table_writing import check_table_path, write_table
from lexicon.termbase.check.checking import check_file
from lexicon.termbase.check.findings import COLUMNS
from lexicon.termbase.exchange.arguments import add_text_arguments, chosen_lexicons, collect_garbage_seldom, one_line
from lexicon.termbase.exchange.uploads import only_file

_SHOWN = 200


class Command(commands.Command):
    help = "Check a translation's terms and reference signs. The exit status is 1 if there are findings."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="XLIFF, TMX or a table; or the source document")
        parser.add_argument("translation", metavar="TRANSLATION", nargs="?", help="the translated document")
        add_text_arguments(parser)
        parser.add_argument("-o", "--output", help="write the findings to this .tsv, .csv or .xlsx file")

    def handle(self, *_: Any, **options: Any) -> None:
        collect_garbage_seldom()
        if options["output"]:
            check_table_path(options["output"])
        lexicons = chosen_lexicons(options)
        paths = filter(None, (options["file"], options["translation"]))
        file, *others = (only_file(Input.from_path(path, options["encoding"])) for path in paths)
        report = check_file(
            lexicons,
            file,
            options["source"],
            options["target"],
            translation=others[0] if others else None,
            release=options["release"],
            field=options["field"],
        )
        for warning in report.warnings:
            self.stderr.write(one_line(f"Warning: {warning}"))
        if options["output"]:
            write_table(options["output"], COLUMNS, report.rows())
        else:
            for finding in report.findings[:_SHOWN]:
                about = one_line(f"{finding.source}: {finding.message}".removeprefix(": "))
                self.stdout.write(f"row {finding.pair.row:<5} {finding.kind.value:<17} {about}")
            if len(report.findings) > _SHOWN:
                self.stdout.write(f"and {len(report.findings) - _SHOWN:,} more, which -o would write to a table")
        found = ", ".join(f"{count:,} {kind.value}" for kind, count in report.counts.items()) or "none"
        self.stdout.write(
            f"Segments checked: {report.segments:,}. Terms of the lexicon in them: {report.terms:,}. Findings: {found}."
        )
        if report.findings:
            sys.exit(1)
