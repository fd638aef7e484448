from typing import Any

from django.core.management.base import CommandParser

from lexicon import commands
from lexicon.access.lexicons import lexicon_named
from lexicon.termbase.entries.reading import entry_revisions
from lexicon.termbase.history.releases import create_release, resolve_moment


class Command(commands.Command):
    help = "Give the lexicon's present state a name, to export it, check against it and compare with it later."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", help="such as 2026-Q1")
        parser.add_argument("--lexicon", default="default")
        parser.add_argument("--note", default="", help="what the release is for")
        parser.add_argument("--as-of", default="", metavar="TIME", help="name an earlier moment: a date, time or #12")

    def handle(self, *args: Any, **options: Any) -> None:
        lexicon = lexicon_named(options["lexicon"])
        as_of = resolve_moment(lexicon, options["as_of"])
        release = create_release(lexicon, options["name"], actor=None, note=options["note"], as_of=as_of)
        approved = entry_revisions(lexicon, release.number).filter(state="approved").count()
        entries = "1 approved entry" if approved == 1 else f"{approved:,} approved entries"
        self.stdout.write(f"Release {release} of {lexicon} holds {entries}, as of change {release.number}.")
