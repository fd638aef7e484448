"""What the commands that put a lexicon to work have in common."""

from argparse import ArgumentParser
from typing import Any

from lexicon.access.lexicons import lexicon_named
from lexicon.access.models import Lexicon


def add_lexicon_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--lexicon", action="append", help="it may be repeated, and the first wins (default: default)")
    parser.add_argument("--release", default="", help="use the entries of this release")


def add_text_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--source", required=True, help="such as ja")
    parser.add_argument("--target", required=True, help="such as zh")
    add_lexicon_arguments(parser)
    parser.add_argument("--field", default="", help="the subject field of the text")
    parser.add_argument("--encoding", help="of a text file, such as cp932 (default: detected)")


def chosen_lexicons(options: dict[str, Any]) -> list[Lexicon]:
    return list(dict.fromkeys(map(lexicon_named, options["lexicon"] or ["default"])))


def one_line(text: str) -> str:
    """Users' text, with nothing in it that a terminal would act on."""
    return "".join(character if character.isprintable() else " " for character in text)
