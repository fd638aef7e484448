import sys
from argparse import ArgumentParser
from contextlib import suppress
from typing import Any

from lexicon import commands
from lexicon.access.lexicons import lexicon_named
from lexicon.errors import UserError
from lexicon.formats.files.discovery import find_inputs
from lexicon.formats.files.inputs import Input
from lexicon.termbase.exchange.arguments import collect_garbage_seldom, one_line
from lexicon.termbase.exchange.importing import apply_import
from lexicon.termbase.exchange.planning import ImportOptions, ImportPlan, Item, OnConflict, Status, plan_import

_SHOWN = 20


class Command(commands.Command):
    help = (
        "Import a glossary: TBX, MultiTerm XML, OmegaT, XLSX, CSV or TSV. Each file is one change, and can be undone."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("paths", nargs="+", metavar="FILE")
        parser.add_argument("--lexicon", default="default", help="it is created if it is new (default: default)")
        parser.add_argument("--dry-run", action="store_true", help="show what would happen, and change nothing")
        parser.add_argument("--source", default="", help="the language of the first column, if the file names none")
        parser.add_argument("--target", default="", help="the language of the second column, likewise")
        parser.add_argument("--columns", default="", help="what a table's columns hold, such as ja,zh,ignore,note")
        parser.add_argument("--header-row", type=int, metavar="N", help="the row of a table's header; 0 if it has none")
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
        collect_garbage_seldom()
        chosen = ImportOptions(
            source=options["source"],
            target=options["target"],
            columns=tuple(name.strip() for name in options["columns"].split(",")) if options["columns"] else (),
            header_row=options["header_row"],
            proposed=options["proposed"],
            conflicts=options["conflicts"],
        )
        files = list(find_inputs(options["paths"], options["encoding"]))
        faults = 0
        for file in files:
            try:
                faults += self._import(file, chosen, options)
            except UserError as error:
                if len(files) == 1:
                    raise
                self.stderr.write(str(error))
                faults += 1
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
        return plan.counts["unreadable"]

    def _describe(self, plan: ImportPlan, everything: bool) -> None:
        self.stdout.write(one_line(f"{plan.name}: read as {plan.read_as}"))
        if plan.layout:
            names = zip(plan.layout.header, plan.layout.names, strict=True)
            columns = (name if header in ("", name) else f"{header} ({name})" for header, name in names)
            self.stdout.write(one_line(f"Columns: {', '.join(columns)}"))
        terms = ", ".join(f"{count:,} in {language}" for language, count in plan.languages.items())
        self.stdout.write(f"Terms: {terms}" + (f"; {plan.empty_terms:,} empty, skipped" if plan.empty_terms else ""))
        self.stdout.write(f"Entries: {', '.join(f'{count:,} {status}' for status, count in plan.counts.items())}")
        for warning in plan.warnings[:_SHOWN]:
            self.stderr.write(one_line(f"{plan.name}: {warning}"))
        for status in (*([Status.NEW] if everything else []), Status.CHANGED, Status.CONFLICTING, Status.UNREADABLE):
            items = [item for item in plan.items if item.status == status]
            out = self.stderr if status == Status.UNREADABLE else self.stdout
            shown = items if everything and status != Status.NEW else items[:_SHOWN]
            for item in shown:
                out.write(one_line(f"  {status}, {item.place}: {_about(item)}"))
            if len(items) > len(shown):
                out.write(f"  and {len(items) - len(shown):,} more {status}")


def _about(item: Item) -> str:
    if not item.incoming:
        return item.reason
    had = f" (the lexicon has {item.existing.title})" if item.existing and item.existing.terms else ""
    return " · ".join(term.text for term in item.incoming.terms[:6]) + had + (item.reason and f": {item.reason}")
