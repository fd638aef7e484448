"""Names a mistake in the files of `train` and `evaluate` before minutes go into aligning."""

from pathlib import Path

from lexicon.errors import UserError
from lexicon.formats.inputs import find_inputs
from lexicon.formats.parallel import ParallelText
from lexicon.mining.gold_files import read_gold


def check_files(text: Path, gold: Path, source: str, target: str) -> None:
    for file in find_inputs([text]):
        next(iter(ParallelText(file, source, target)))
    if not gold.exists():
        raise UserError(f"{text} needs its gold list, a table of right term pairs, but there is no {gold}.")
    if not read_gold(gold, source, target):
        raise UserError(f"{gold}: no row has a term in both {source} and {target}.")
