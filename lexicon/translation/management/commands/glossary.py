import sys
from argparse import ArgumentParser
from typing import Any

from lexicon import commands
from lexicon.errors import UserError
from lexicon.formats.files.discovery import find_inputs
from lexicon.formats.files.inputs import Input, UnreadableFile
from lexicon.formats.glossaries import FORMATS, format_of
from lexicon.formats.texts import files_to_read, read_texts
from lexicon.termbase.exchange.arguments import add_text_arguments, chosen_lexicons, one_line
from lexicon.termbase.exchange.conversion import language_pair
from lexicon.termbase.exchange.outputs import export_file
from lexicon.translation.glossary.job_glossary import JobGlossary, job_glossary

_SHOWN = 20


class Command(commands.Command):
    help = "Make the glossary for a patent: its approved terms, mined suggestions, and terms with no translation yet."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("paths", nargs="+", metavar="FILE", help="patents, DOCX, PDF, text, XLIFF or packages")
        add_text_arguments(parser)
        parser.add_argument("-o", "--output", help=".tbx, .xml (MultiTerm), .txt (OmegaT), .md, .xlsx, .csv or .tsv")
        parser.add_argument("--format", choices=FORMATS, help="in place of the one that the extension names")

    def handle(self, *_: Any, **options: Any) -> None:
        format = options["output"] and (options["format"] or format_of(options["output"]))
        lexicons = chosen_lexicons(options)
        source, target = language_pair(options["source"], options["target"])
        files, notes = files_to_read(find_inputs(options["paths"], options["encoding"]), source)
        for note in notes:
            self.stderr.write(one_line(f"Note: {note}"))
        if not files:
            raise UserError("None of the files has a job's text.")
        readable = files if len(files) == 1 else [file for file in files if self._has_text(file, source)]
        glossary = job_glossary(lexicons, readable, source, target, release=options["release"], field=options["field"])
        for note in glossary.notes:
            self.stderr.write(one_line(f"Note: {note}"))
        if format:
            with export_file(options["output"], format, tell=self.stdout.write) as stream:
                for warning in glossary.write(stream, format):
                    self.stderr.write(one_line(f"Warning: {warning}"))
        else:
            self._show(glossary)
        self.stdout.write(f"Terms: {', '.join(f'{count:,} {kind}' for kind, count in glossary.counts.items())}.")
        if len(readable) < len(files):
            sys.exit(2)

    def _has_text(self, file: Input, language: str) -> bool:
        try:
            if not sum(map(len, read_texts(file, language))):
                file.refuse(f"it has no text in {language}")
        except UnreadableFile as error:
            self.stderr.write(str(error))
            return False
        return True

    def _show(self, glossary: JobGlossary) -> None:
        for kind, count in glossary.counts.items():
            for line in [line for line in glossary.lines if line.kind == kind][:_SHOWN]:
                source, target = (
                    ", ".join(
                        term.text + ("" if term.allowed else f" ({term.usage})") for term in line.entry.terms_in(code)
                    )
                    for code in (glossary.source, glossary.target)
                )
                terms = f"{source}{target and ' → '}{target}"
                self.stdout.write(one_line(f"{kind:<13}{line.use.count:>5}  {terms}  {line.marks}".rstrip()))
            if count > _SHOWN:
                self.stdout.write(f"and {count - _SHOWN:,} more {kind}, which -o would write to a file")
