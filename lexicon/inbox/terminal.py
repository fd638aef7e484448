"""What the `ingest` and `extract` commands share."""

import hashlib
import re
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from extraction.languages import same_language
from lexicon.access.lexicons import lexicon_named
from lexicon.corpora.lookup import change_corpus, create_corpus, language_code, language_pair
from lexicon.corpora.models import Corpus
from lexicon.errors import UserError
from lexicon.formats.files.discovery import find_inputs
from lexicon.formats.files.inputs import Input, UnreadableFile
from lexicon.inbox.ingestion import start_ingestion
from lexicon.inbox.preflight import evident_languages, faults_if_all_are_bad
from lexicon.inbox.reports import Report
from lexicon.jobs.terminal import run_to_end
from lexicon.messages import Text

_NOTES_SHOWN = 20


def add_input_arguments(parser: CommandParser) -> None:
    parser.add_argument("paths", nargs="+", metavar="PATH", help="files, folders, archives or packages")
    parser.add_argument("--source", help="the source language, such as ja (default: the corpus's)")
    parser.add_argument("--target", help="the target language, such as zh (default: the corpus's)")
    parser.add_argument("--corpus", help="the corpus to add to (default: one named after the input and the languages)")
    parser.add_argument("--lexicon", default="default", help="made if it is new (default: default)")
    parser.add_argument("--encoding", help="of text files and tables, if it is not recognised")
    parser.add_argument("--unpublished", action="store_true", help="keep the corpus's sentences out of every export")


def _existing_corpus(options: dict[str, Any]) -> Corpus | None:
    try:
        return lexicon_named(options["lexicon"]).corpora.filter(name=options["corpus"] or "").first()
    except UserError:  # The lexicon is yet to be made.
        return None


def _languages(corpus: Corpus | None, files: list[Input], options: dict[str, Any]) -> tuple[str, str]:
    source, target = (options[side] and language_code(options[side]) for side in ("source", "target"))
    if corpus:
        held = corpus.source_language, corpus.target_language
        if any(given and not same_language(given, code) for given, code in zip((source, target), held, strict=True)):
            raise UserError(f"The corpus {corpus} is {held[0]} to {held[1]}. Name another corpus for other languages.")
        return held
    if source and target:
        return language_pair(source, target)
    if not (source or target) and (evident := evident_languages(files)):
        print(f"Reading {evident[0]} as the source and {evident[1]} as the target.", file=sys.stderr)
        return language_pair(*evident)
    raise UserError("A new corpus needs its languages: give --source and --target, such as ja and zh.")


def _corpus_for(files: list[Input], options: dict[str, Any]) -> tuple[Corpus, bool]:
    """The corpus that the options name, and whether it had to be made."""
    corpus = _existing_corpus(options)
    source, target = _languages(corpus, files, options)
    if faults := faults_if_all_are_bad(files, source, target):
        _print_failures(map(str, faults))
        sys.exit(2)
    if corpus is None:
        lexicon = lexicon_named(options["lexicon"], create=True)
        name = options["corpus"] or _name_from(options["paths"], files, source, target)
        if (corpus := lexicon.corpora.filter(name=name).first()) is None:
            return create_corpus(lexicon, name, source, target, unpublished=options["unpublished"]), True
    if options["unpublished"]:
        change_corpus(corpus, name=corpus.name, unpublished=True)
    return corpus, False


def _name_from(paths: list[str], files: list[Input], source: str, target: str) -> str:
    """The content is part of the name, so that two files that happen to be called the same never mix."""
    content = hashlib.sha256()
    for file in files:
        with suppress(UnreadableFile):  # The job reports it.
            content.update(f"{file.checksum()}{file.encoding}".encode())
    stem = re.sub(r"\W+", "-", Path(paths[0]).resolve().name.partition(".")[0]).strip("-")[:60] or "input"
    return f"{stem}-{source}-{target}-{content.hexdigest()[:8]}"


def ingest_files(options: dict[str, Any], *, mine: bool, method: str | None = None) -> tuple[Corpus, Report]:
    """Run the job to its end and name the unreadable files on stderr. Exits with status 2 if nothing could be read."""
    pictures: list[str] = []
    files = list(find_inputs(options["paths"], options["encoding"], pictures))
    corpus, is_new = _corpus_for(files, options)
    report = Report(start_ingestion(corpus, files, actor=None, mine=mine, method=method, pictures=pictures))
    run_to_end(report.job)
    _print_remarks(report)
    if report.failures and not any(map(report.job.report.get, ("documents", "already_present", "family_table_rows"))):
        if is_new and not corpus.originals.exists():
            corpus.delete()
        sys.exit(2)
    return corpus, report


def _print_remarks(report: Report) -> None:
    for note in report.notes[:_NOTES_SHOWN]:
        print(f"Note: {note}", file=sys.stderr)
    if (more := len(report.notes) - _NOTES_SHOWN) > 0:
        print(f"Note: {more} more notes are in the report of job {report.job.pk}, on the site", file=sys.stderr)
    _print_failures(report.failures)


def _print_failures(failures: Iterable[Text]) -> None:
    for failure in failures:
        print(f"termloom: {failure}", file=sys.stderr)
