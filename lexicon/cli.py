"""The `termloom` command. Its overview is printed without loading Django."""

import difflib
import gc
import io
import os
import sys
from typing import NoReturn

from lexicon.errors import UserError
from lexicon.startup import set_up

COMMANDS = {
    "Start here": {"demo": "Mine the sample patents and print the best term pairs", "serve": "Start the site"},
    "Mine terms": {
        "extract": "Mine term pairs from patents or parallel text (ingest, then mine)",
        "ingest": "Read files into a corpus",
        "mine": "Mine the term pairs of a corpus",
        "withdraw": "Take documents, and their evidence, out of a corpus",
        "inspect": "Show what would be read from files, and store nothing",
        "terms": "List the terms of one language",
        "cluster": "Group documents by topic, across languages",
    },
    "Use the lexicon": {
        "import_terms": "Import a glossary or termbase",
        "export_terms": "Export the lexicon, now or as it was",
        "release": "Give the lexicon's present state a name",
        "check_terms": "Check a translation against the lexicon",
        "glossary": "Make the glossary for a patent that is to be translated",
        "export_sentences": "Export a corpus's aligned sentences as TMX",
    },
    "Look inside": {
        "align": "Align the sentences of two documents",
        "align_words": "Align the words of sentence pairs",
        "export_phrases": "Export the phrase table of a corpus",
        "train": "Train a validator",
        "evaluate": "Measure a validator by cross-validation",
    },
    "Run an installation": {
        "jobs": "List, resume, retry or cancel jobs",
        "worker": "Run the steps of jobs",
        "beat": "Run the schedules of a team installation",
        "team": "Start PostgreSQL, Redis, a worker, beat and the site on this machine",
        "account": "Print a link that sets an account's password",
        "health": "Check the database, the broker, the storage, the workers and beat",
        "purge": "Erase a confidential document's text everywhere, history included",
        "backup": "Write the whole installation to one archive",
        "restore": "Fill an empty installation from an archive",
        "notifications": "Pause digests and webhooks, or resume them after a restore",
        "compile": "Compile the mining code now, and not at its first use",
        "recompute_keys": "Recompute the keys by which terms are matched",
    },
}
_DJANGO_COMMANDS_WITH_DATA = ("changepassword", "createsuperuser", "dumpdata", "runserver", "shell")


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # Cron and containers often run in an ASCII locale.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    arguments = sys.argv[1:]
    if arguments in ([], ["-h"], ["--help"], ["help"]):
        print(_overview())
        return
    if arguments in (["--version"], ["version"]):
        from importlib.metadata import version

        print("termloom", version("termloom"))
        return
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "lexicon.settings")
    try:
        _run(arguments)
    except UserError as error:
        print("termloom:", " ".join(str(error).splitlines()), file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        _leave_now(130)
    except BrokenPipeError:  # as in `termloom terms ... | head`
        _leave_now(141)
    gc.freeze()  # On its way out, Python would look for cycles in all that is loaded.


def _overview() -> str:
    lines = ["Termloom mines bilingual terms from patents and keeps a reviewed lexicon.", ""]
    lines += ["Usage: termloom COMMAND [options]", ""]
    width = max(len(name) for commands in COMMANDS.values() for name in commands)
    for group, commands in COMMANDS.items():
        lines += [f"{group}:", *(f"  {name:<{width}}  {summary}" for name, summary in commands.items()), ""]
    lines.append("`termloom COMMAND --help` describes one. `termloom help --commands` lists Django's as well.")
    return "\n".join(lines)


def _run(arguments: list[str]) -> None:
    from django.core.management import execute_from_command_line, get_commands

    set_up()
    name = arguments[0]
    if name != "help" and name not in get_commands():
        close = difflib.get_close_matches(name, [known for group in COMMANDS.values() for known in group], n=1)
        hint = f"Did you mean {close[0]}?" if close else "`termloom --help` lists them."
        raise UserError(f"There is no command {name!r}. {hint}")
    if name in _DJANGO_COMMANDS_WITH_DATA:
        from lexicon.schema import ensure_migrated

        ensure_migrated()
    execute_from_command_line(["termloom", *arguments])


def _leave_now(status: int) -> NoReturn:
    # An ordinary exit would wait for threads that are deep in a kernel. What they had not committed is discarded.
    sys.stderr.flush()
    os._exit(status)
