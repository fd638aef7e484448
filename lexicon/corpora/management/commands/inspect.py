import json
import sys
from typing import Any

from django.core.management.base import CommandParser

from lexicon import commands
from lexicon.errors import UserError
from lexicon.formats.files.discovery import find_inputs
from lexicon.formats.files.inputs import UnreadableFile
from lexicon.formats.inspection import Description, inspect_files
from lexicon.formats.side_files import notes_on_pictures


class Command(commands.Command):
    help = "Say what would be read from files, folders or archives, and store nothing."
    uses_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("paths", nargs="+", metavar="PATH")
        parser.add_argument("--source", help="count only the pairs from this language, such as ja")
        parser.add_argument("--target", help="count only the pairs into this language, such as zh")
        parser.add_argument("--encoding", help="the encoding of the files, if it is detected wrongly")
        parser.add_argument("--json", action="store_true", help="print a line of JSON for each patent or file")

    def handle(self, *args: Any, **options: Any) -> None:
        source, target = options["source"], options["target"]
        if bool(source) != bool(target):
            raise UserError("Give both --source and --target, or neither")
        failed = False
        pictures: list[str] = []
        files = find_inputs(options["paths"], options["encoding"], pictures)
        for found in inspect_files(files, (source, target) if source else None):
            if isinstance(found, UnreadableFile):
                self.stderr.write(str(found))
                failed = True
            else:
                self.stdout.write(json.dumps(found, ensure_ascii=False) if options["json"] else _summary(found))
        for note in notes_on_pictures(pictures):
            self.stderr.write(f"Note: {note}")
        if failed:
            sys.exit(2)


def _summary(found: Description) -> str:
    match found["kind"]:
        case "patent":
            facts = [
                f"{found['number']} {found['titles'].get(found['language'], '')}".strip(),
                *(f"{count} claims in {language}" for language, count in found["claims"].items()),
                *(f"{count} paragraphs in {language}" for language, count in found["description_paragraphs"].items()),
            ]
        case "parallel text":
            facts = [f"{found['pairs']:,} pairs", f"{found['skipped']:,} skipped", ", ".join(found["languages"])]
        case "family table":
            facts = [f"{found['publications']:,} publications in {found['families']:,} families"]
        case "glossary":
            facts = [f"a glossary ({found['format']}) of {found['entries']:,} entries"]
            facts += [f"{count:,} terms in {language}" for language, count in found["terms"].items()]
        case "left out":
            facts = [f"left out ({found['reason']})"]
        case _:
            facts = [f"paired with {found['translation']}"]
            facts += [f"{sum(counts.values())} paragraphs in {code}" for code, counts in found["paragraphs"].items()]
    if "glossary" in found:
        facts.append(f"as a glossary, {found['glossary']['entries']:,} entries")
    return f"{found['file']}: {'; '.join([*facts, *found.get('warnings', [])])}"
