import sys
from argparse import ArgumentParser
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.core.management.base import OutputWrapper

from lexicon import commands
from lexicon.access.lexicons import lexicon_named
from lexicon.errors import UserError
from lexicon.formats.files.discovery import find_inputs
from lexicon.formats.files.inputs import Input
from lexicon.formats.glossaries.packages import why_no_glossary
from lexicon.formats.glossaries.records import NoEntries
from lexicon.termbase.exchange.arguments import one_line
from lexicon.termbase.exchange.importing import apply_import
from lexicon.termbase.exchange.planning import ImportOptions, plan_import
from lexicon.termbase.exchange.plans import ImportPlan, Item, OnConflict, Status

_SHOWN = 20


class Command(commands.Command):
    help = (
        "Import a glossary: XLSX, CSV, TSV, a Word table, TBX, MultiTerm XML, SDLTB or OmegaT, loose or in a folder, "
        "an archive or a package. Each file is one change, and can be undone."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("paths", nargs="+", metavar="FILE")
        parser.add_argument("--lexicon", default="default", help="it is created if it is new (default: default)")
        parser.add_argument("--dry-run", action="store_true", help="show what would happen, and change nothing")
        parser.add_argument("--source", default="", help="the language of the first column, if the file names none")
        parser.add_argument("--target", default="", help="the language of the second column, likewise")
        parser.add_argument("--columns", default="", help="what a table's columns hold, such as ja,zh,ignore,note")
        parser.add_argument("--header-row", type=int, metavar="N", help="the row of a table's header; 0 if it has none")
        parser.add_argument("--sheet", action="append", default=[], help="only this sheet; it may be repeated")
        parser.add_argument("--sheet-fields", action="store_true", help="take the sheets' names as subject fields")
        parser.add_argument("--no-split", action="store_true", help="read each cell as one term, never as synonyms")
        parser.add_argument("--no-check", action="store_true", help="take terms that look wrong for their language")
        parser.add_argument("--encoding", help="such as cp932 or gb18030 (default: detected)")
        parser.add_argument("--proposed", action="store_true", help="import the terms as proposed, not approved")
        parser.add_argument(
            "--conflicts",
            choices=OnConflict.values,
            default="skip",
            help="for entries that disagree with the lexicon: leave them out (default), add their terms to its "
            "entries, add them as separate entries, or let the file win",
        )
        parser.add_argument("--reason", default="", help="why, for the history")

    def handle(self, *_: Any, **options: Any) -> None:
        chosen = ImportOptions(
            source=options["source"],
            target=options["target"],
            columns=tuple(name.strip() for name in options["columns"].split(",")) if options["columns"] else (),
            header_row=options["header_row"],
            sheets=tuple(options["sheet"]),
            split_synonyms=not options["no_split"],
            sheet_fields=options["sheet_fields"],
            check_languages=not options["no_check"],
            proposed=options["proposed"],
            conflicts=options["conflicts"],
        )
        files = [
            (file, file.name != str(Path(path)))
            for path in options["paths"]
            for file in find_inputs([path], options["encoding"])
        ]
        faults = imported = 0
        for file, is_member in files:
            if is_member and (cause := why_no_glossary(file)):
                self.stderr.write(one_line(f"{file.name}: not read, since {cause}"))
                continue
            try:
                faults += self._import(file, chosen, options)
                imported += 1
            except UserError as error:
                if len(files) == 1:
                    raise
                self.stderr.write(str(error))
                # A package may come with an empty termbase.
                faults += not (is_member and isinstance(error, NoEntries))
        if not (imported or faults):
            raise UserError("None of these files holds a glossary.")
        if faults:
            sys.exit(2)

    def _import(self, file: Input, chosen: ImportOptions, options: dict[str, Any]) -> int:
        """Returns the number of entries that could not be read."""
        lexicon = None
        with suppress(UserError):
            lexicon = lexicon_named(options["lexicon"])
        plan = plan_import(lexicon, file, chosen)
        self._describe(plan, everything=options["dry_run"])
        if plan.counts["conflicting"] and chosen.conflicts == OnConflict.SKIP:
            self.stdout.write("Conflicting entries are left out. To take them: --conflicts merge, separate or replace.")
        if plan.splits:
            self.stdout.write("To read each cell as one term: --no-split.")
        if plan.sheet_fields and not chosen.sheet_fields:
            self.stdout.write(one_line(f"To make subject fields of {', '.join(plan.sheet_fields)}: --sheet-fields."))
        if options["dry_run"]:
            self.stdout.write("This was a dry run: nothing was changed.")
        else:
            lexicon = lexicon or lexicon_named(options["lexicon"], create=True)
            changeset = apply_import(lexicon, plan, actor=None, reason=options["reason"])
            self.stdout.write(
                f"Change {changeset.number} of {lexicon}: {changeset.added:,} added, {changeset.changed:,} changed."
                if changeset
                else f"Nothing changed in {lexicon}."
            )
            if changeset and changeset.waiting:
                self.stdout.write(f"Entries in which something waits for approval: {changeset.waiting:,}.")
        return plan.counts["unreadable"]

    def _describe(self, plan: ImportPlan, everything: bool) -> None:
        self.stdout.write(one_line(f"{plan.name}: read as {plan.read_as}"))
        for layout in plan.layouts:
            names = zip(layout.header, layout.names, strict=True)
            columns = ", ".join(name if header in ("", name) else f"{header} ({name})" for header, name in names)
            of_sheet = f" of “{layout.sheet}”" if len(plan.sheets) > 1 else ""
            self.stdout.write(one_line(f"Columns{of_sheet}: {columns}"))
        terms = ", ".join(f"{count:,} in {language}" for language, count in plan.languages.items())
        self.stdout.write(f"Terms: {terms}" + (f"; {plan.empty_terms:,} empty, skipped" if plan.empty_terms else ""))
        self.stdout.write(f"Entries: {', '.join(f'{count:,} {status}' for status, count in plan.counts.items())}")
        most = None if everything else _SHOWN
        _write(self.stderr, [f"{plan.name}: {warning}" for warning in plan.warnings], most, "warnings")
        splits = [f"  split, {one.place}: “{one.cell}” is {' · '.join(one.terms)}" for one in plan.splits]
        _write(self.stdout, splits, most, "splits")
        for status in (*([Status.NEW] if everything else []), Status.CHANGED, Status.CONFLICTING, Status.UNREADABLE):
            lines = [f"  {status}, {item.place}: {_about(item)}" for item in plan.items if item.status == status]
            out = self.stderr if status == Status.UNREADABLE else self.stdout
            _write(out, lines, _SHOWN if status == Status.NEW else most, status)
        removals = [f"  removal, {item.place}: {one}" for item in plan.removing for one in item.removals]
        _write(self.stdout, removals, None, "removals")


def _write(out: OutputWrapper, lines: list[str], most: int | None, what: str) -> None:
    for line in lines[:most]:
        out.write(one_line(line))
    if most and len(lines) > most:
        out.write(
            f"  and {len(lines) - most:,} more {what}" + ("" if what == Status.NEW else ", which --dry-run lists")
        )


def _about(item: Item) -> str:
    if not item.incoming:
        return str(item.reason)
    had = f" (the lexicon has {item.existing.title})" if item.existing and item.existing.terms else ""
    return " · ".join(term.text for term in item.incoming.terms[:6]) + had + (f": {item.reason}" if item.reason else "")
