import sys
from collections.abc import Iterable, Iterator
from typing import Any

from django.core.management.base import CommandParser
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from extraction.languages import MINED_LANGUAGES, base_language, language_from_name
from extraction.termhood.preferences import Preferences
from extraction.termhood.term_list import ListedTerm, TermList
from lexicon import commands
from lexicon.access.lexicons import lexicon_named
from lexicon.errors import UserError
from lexicon.formats.files.discovery import find_inputs
from lexicon.formats.files.inputs import Input, UnreadableFile
from lexicon.formats.kinds import Kind, kind_of
from lexicon.formats.patents.reading import read_patents
from lexicon.formats.tables.writing import check_table_path, write_table
from lexicon.formats.texts import files_to_read, read_texts, sections_in, shortened
from lexicon.messages import Message
from lexicon.schema import ensure_migrated
from lexicon.termbase.entries.approved_terms import known_terms

_ROWS_IN_SUMMARY = 30


class Command(commands.Command):
    help = "List the terms of one language, best first. Nothing is stored."
    uses_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("paths", nargs="+", metavar="PATH", help="patents, DOCX, PDF, text or parallel text")
        parser.add_argument("--source", required=True, help=f"the language: {', '.join(MINED_LANGUAGES)}")
        parser.add_argument("--lexicon", help="use this lexicon's terms, stop list and decisions")
        parser.add_argument("--encoding", help="of text files and tables (default: detected)")
        parser.add_argument("-o", "--output", metavar="FILE", help="write every term to a .tsv, .csv or .xlsx file")

    def handle(self, *args: Any, **options: Any) -> None:
        language = language_from_name(options["source"])
        if language is None or base_language(language) not in MINED_LANGUAGES:
            raise UserError(f"Terms cannot be found in {options['source']!r}. Use {', '.join(MINED_LANGUAGES)}.")
        if options["output"]:
            check_table_path(options["output"])
        known, stop_terms, preferences = _lexicon_terms(options["lexicon"], language)

        term_list = TermList(language, known)
        failures = 0
        self.progress(f"Finding terms in {language}")
        files, notes = files_to_read(find_inputs(options["paths"], options["encoding"]), language)
        for file in files:
            for error in _count_file(file, term_list, notes):
                self.stderr.write(str(error))
                failures += 1
        for note in shortened(notes):
            self.stderr.write(f"Note: {note}")
        if not term_list.documents:
            if failures:
                sys.exit(2)
            raise UserError(f"The input has no text in {language}. `termloom inspect` shows what it has.")

        terms = term_list.ranked(stop_terms, preferences)
        if options["output"]:
            write_table(options["output"], ("source", "frequency", "score", "documents"), terms)
        else:
            self._print_best(terms)
        ending = f"written to {options['output']}" if options["output"] else "-o FILE writes them all"
        self.stdout.write(f"Terms: {len(terms):,} ({ending}). Documents: {term_list.documents:,}.")
        if failures:
            sys.exit(2)

    def _print_best(self, terms: list[ListedTerm]) -> None:
        table = Table("Term", *(Column(name, justify="right") for name in ("Frequency", "Score")), box=None)
        for term in terms[:_ROWS_IN_SUMMARY]:
            table.add_row(Text(term.form), f"{term.frequency:,}", f"{term.score:.2f}")
        console = Console()
        with console.capture() as capture:
            console.print(table)
        self.stdout.write(capture.get())


def _lexicon_terms(name: str | None, language: str) -> tuple[list[str], list[str], Preferences]:
    """The known terms, the stop list, and the termhood learned from decisions."""
    if name is None:
        return [], [], {}
    from lexicon.mining.steps.lexicon_state import termhood_preferences  # It loads the compiled kernels.

    ensure_migrated()
    lexicon = lexicon_named(name)
    return known_terms(lexicon, language), lexicon.stop_terms(), termhood_preferences(lexicon, language)


def _count_file(file: Input, term_list: TermList, notes: list[Message | str]) -> Iterator[UnreadableFile]:
    try:
        for document in _documents(file, term_list.language, notes):
            if isinstance(document, UnreadableFile):
                yield document
            else:
                term_list.add_document(document)
    except UnreadableFile as error:
        yield error


def _documents(file: Input, language: str, notes: list[Message | str]) -> Iterator[Iterable[str] | UnreadableFile]:
    """A file is one document, but each publication in an office's weekly file is its own."""
    if kind_of(file) != Kind.PATENTS:
        yield read_texts(file, language, notes)
        return
    for patent in read_patents(file):
        if isinstance(patent, UnreadableFile):
            yield patent
        else:
            yield [paragraph for section in sections_in(patent, language, notes) for paragraph in section.paragraphs]
