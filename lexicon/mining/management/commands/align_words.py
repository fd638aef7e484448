import re
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from lexicon import commands
from lexicon.formats.files.discovery import find_inputs
from lexicon.formats.files.inputs import Input, UnreadableFile
from lexicon.formats.tables.writing import check_output_path
from lexicon.termbase.exchange.outputs import output_file

_SEPARATOR = re.compile(r"(?<!\S)\|\|\|(?!\S)")
_SHOWN = 10


class Command(commands.Command):
    help = "Align the words of `source ||| target` lines, and write a line of Pharaoh links (0-0 1-2) for each."
    uses_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="a line per pair, its words separated by spaces")
        parser.add_argument("--seed", type=int, default=0, help="for the sampler (default: 0)")
        parser.add_argument("--encoding", help="default: detected")
        parser.add_argument("-o", "--output", type=Path, help="write a line of links for every line")

    def handle(self, *args: Any, file: Path, output: Path | None, **options: Any) -> None:
        from extraction.word_alignment.aligner import MAX_TOKENS
        from extraction.word_alignment.plain_text import align_words

        if output:
            check_output_path(output)
        pairs = [pair for found in find_inputs([file], options["encoding"]) for pair in _read_pairs(found, MAX_TOKENS)]
        self.progress(f"Aligning the words of {len(pairs):,} lines")
        aligned = align_words([pair[0] for pair in pairs], [pair[1] for pair in pairs], options["seed"] % 2**63)
        lines = (" ".join([f"{source}-{target}" for source, target in links]) + "\n" for links in aligned)
        if output:
            with output_file(str(output)) as stream:
                stream.writelines(map(str.encode, lines))
            return
        for _, line in zip(range(_SHOWN), lines, strict=False):
            self.stdout.write(line)
        if len(pairs) > _SHOWN:
            self.stdout.write(f"These are the first {_SHOWN} of {len(pairs):,} lines; -o writes them all.")


def _read_pairs(file: Input, max_words: int) -> list[list[str]]:
    """An empty line stays a line, so that the output matches the input line for line."""
    pairs = []
    for number, line in enumerate(file.lines(), 1):
        sides = _SEPARATOR.split(line) if line.strip() else ["", ""]
        if len(sides) != 2:
            raise UnreadableFile(file.name, f"line {number} is not `source ||| target`")
        if len(line) > max_words and max(len(side.split()) for side in sides) > max_words:
            raise UnreadableFile(file.name, f"line {number} has more than {max_words:,} words on one side")
        pairs.append(sides)
    if not any(source.strip() and target.strip() for source, target in pairs):
        raise UnreadableFile(file.name, "it has no `source ||| target` line with words on both sides")
    return pairs
