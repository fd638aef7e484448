import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from typing import Any

from django.db.models import Q

from lexicon import commands
from lexicon.access.models import Lexicon
from lexicon.formats.files.inputs import UnreadableFile
from lexicon.formats.tables.writing import check_table_path, write_table
from lexicon.messages import Text
from lexicon.termbase.exchange.arguments import add_text_arguments, chosen_lexicons, one_line
from lexicon.termbase.exchange.conversion import language_pair
from lexicon.translation.check.checking import check_file
from lexicon.translation.check.file_pairs import find_translated
from lexicon.translation.check.findings import COLUMNS, Kind, Report

_SHOWN = 200


class Command(commands.Command):
    help = "Check a translation's numbers, scope, terms and signs. The exit status is 1 if there are findings."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "paths",
            nargs="+",
            metavar="PATH",
            help="XLIFF, TMX or a table; a document and then its translation; or folders and archives of these",
        )
        add_text_arguments(parser)
        parser.add_argument(
            "--skip",
            action="append",
            default=[],
            choices=Kind.values,
            metavar="KIND",
            help=f"leave out this kind of finding; it may be repeated ({', '.join(Kind.values)})",
        )
        parser.add_argument("-o", "--output", help="write the findings to this .tsv, .csv or .xlsx file")

    def handle(self, *_: Any, **options: Any) -> None:
        if options["output"]:
            check_table_path(options["output"])
        lexicons = self._lexicons(options)
        source, target = language_pair(options["source"], options["target"])
        notes: list[Text] = []
        batch = find_translated(options["paths"], source, target, options["encoding"], notes)
        for note in notes:
            self.stderr.write(f"Note: {note}")
        scope = {"release": options["release"], "field": options["field"], "skip": options["skip"]}
        reports: list[tuple[str, Report]] = []
        for translated in batch:
            try:
                if isinstance(translated, UnreadableFile):
                    raise translated
                file, translation = translated
                report = check_file(lexicons, file, source, target, translation=translation, **scope)
            except UnreadableFile as error:
                if len(batch) == 1:
                    raise
                self.stderr.write(str(error))
                continue
            reports.append((file.name, report))
            self._show(report, f"{file.name}: " if len(batch) > 1 else "", with_findings=not options["output"])
        if options["output"] and reports:
            write_table(options["output"], (*COLUMNS, "file"), _rows(reports))
        if len(reports) < len(batch):
            sys.exit(2)
        if any(report.findings for _, report in reports):
            sys.exit(1)

    def _lexicons(self, options: dict[str, Any]) -> list[Lexicon]:
        needs_one = options["lexicon"] or options["release"] or options["field"]
        if needs_one or Lexicon.objects.filter(Q(name="default") | Q(slug="default")).exists():
            return chosen_lexicons(options)
        self.stderr.write("Warning: no terms are checked, as there is no default lexicon. Name one with --lexicon.")
        return []

    def _show(self, report: Report, prefix: str, with_findings: bool) -> None:
        for warning in report.warnings:
            self.stderr.write(one_line(f"{prefix}Warning: {warning}"))
        if with_findings:
            for finding in report.findings[:_SHOWN]:
                said = str(finding.message)
                is_named = said.startswith(finding.source) and not finding.expected
                about = said if is_named else f"{finding.source}: {said}".removeprefix(": ")
                self.stdout.write(one_line(f"{prefix}row {finding.pair.row:<5} {finding.kind.value:<17} {about}"))
            if len(report.findings) > _SHOWN:
                self.stdout.write(f"and {len(report.findings) - _SHOWN:,} more, which -o would write to a table")
        found = ", ".join(f"{count:,} {kind.value}" for kind, count in report.counts.items()) or "none"
        checked = f"Segments checked: {report.segments:,}. Terms of the lexicon in them: {report.terms:,}."
        dismissed = f" Dismissed: {len(report.dismissed):,}." if report.dismissed else ""
        skipped = f" Switched off: {', '.join(report.skipped)}." if report.skipped else ""
        self.stdout.write(one_line(f"{prefix}{checked} Findings: {found}.{dismissed}{skipped}"))


def _rows(reports: list[tuple[str, Report]]) -> Iterator[tuple[int | str, ...]]:
    return ((*row, name) for name, report in reports for row in report.rows())
