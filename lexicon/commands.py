from pathlib import Path
from typing import Any, NoReturn

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import InterfaceError, OperationalError

from lexicon.errors import UserError
from lexicon.schema import ensure_migrated

_OUTPUT_OPTIONS = ("output", "pairs", "plot")


class Command(BaseCommand):
    """The base of Termloom's commands: it migrates on first use, and turns what a user can put right into one line."""

    uses_database = True
    # The checks import every view. The tests run them, and so does `termloom check`.
    requires_system_checks = ()
    suppressed_base_arguments = {
        "--version",
        "--verbosity",
        "--settings",
        "--pythonpath",
        "--traceback",
        "--no-color",
        "--force-color",
    }

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        parser = super().create_parser(prog_name, subcommand, **kwargs)

        def refuse(message: str) -> NoReturn:
            raise UserError(f"{message} (see `termloom {subcommand} --help`)")

        parser.error = refuse  # type: ignore[method-assign]
        return parser

    def progress(self, activity: str) -> None:
        """For slow work that is no job. Only a person is told, so that in a log a mistake stays one line."""
        if self.stderr.isatty():
            self.stderr.write(activity, style_func=str)

    def execute(self, *args: Any, **options: Any) -> str | None:
        """Raises UserError, which the `termloom` entry point prints with status 2."""
        try:
            _refuse_to_overwrite_input(options)
            if self.uses_database:
                ensure_migrated()
            return super().execute(*args, **options)
        except (BrokenPipeError, UserError):
            raise
        except UnicodeEncodeError as error:
            # Python keeps a byte of an argument that it cannot decode as a lone surrogate.
            if not "\udc80" <= (character := error.object[error.start]) <= "\udcff":
                raise
            raise UserError(
                f"An argument is not UTF-8 text: it holds the byte {ord(character) & 0xFF:#x}. "
                "Set the terminal, or save the script, to UTF-8."
            ) from error
        except (CommandError, OSError, OperationalError, InterfaceError) as error:
            if options.get("traceback"):
                raise
            raise UserError(_describe(error)) from error


def _refuse_to_overwrite_input(options: dict[str, Any]) -> None:
    written = [Path(options[name]) for name in _OUTPUT_OPTIONS if options.get(name)]
    for output in filter(Path.is_file, written):
        for name, value in options.items():
            for given in value if isinstance(value, list) else [value]:
                is_path = name not in _OUTPUT_OPTIONS and isinstance(given, str | Path)
                if is_path and Path(given).is_file() and output.samefile(given):
                    raise UserError(f"{output} is also the input, which would be lost. Give the output another name.")


def _describe(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    if isinstance(error, OperationalError | InterfaceError):
        return "The database cannot be used: " + str(error).partition("\n")[0]
    return str(error)
