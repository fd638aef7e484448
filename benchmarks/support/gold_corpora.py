"""The corpora with gold term lists, and validators that have not seen the one that they are tried on."""

import json
import subprocess
import sys
from collections.abc import Collection
from dataclasses import replace
from functools import cache
from pathlib import Path

from benchmarks.support.installation import ROOT
from benchmarks.support.pair_labels import labelled_examples
from extraction.methods import PAPER, AlignedText
from extraction.validation.gold import TUNING_RECALL, Examples, Labelled, label, swapped, train_on, with_recall
from extraction.validation.model import Validator
from lexicon.mining.validators.gold_files import align_file, align_pairs, beside, examples_of, read_gold, read_loose

SHARED = ROOT.parent / "shared"
JAPANESE_CHINESE = ("python", "web", "engineering", "sysadmin")
CLAIMS, FRENCH_CLAIMS, IPC, FAMILY, LECTURES = "claims", "claims-fr", "ipc", "family", "lectures"
WITH_GOLD = (*JAPANESE_CHINESE, CLAIMS, IPC, FAMILY)
LANGUAGES = {
    **dict.fromkeys((*JAPANESE_CHINESE, LECTURES), ("ja", "zh")),
    **{CLAIMS: ("en", "de"), FRENCH_CLAIMS: ("en", "fr"), IPC: ("zh", "en"), FAMILY: ("zh", "en")},
}
THRESHOLD = 0.72  # Of the default method, for every pair of languages.


def require_data() -> None:
    if not (SHARED / "data").is_dir():
        sys.exit("Skipped: the evaluation data is not at ../shared.")


def text_of(name: str) -> Path:
    return SHARED / "data" / "terms" / f"{name.removesuffix('-fr')}.tsv.gz"


def gold_of(name: str) -> Path:
    return SHARED / "data" / "family" / "positioning.terms.tsv" if name == FAMILY else beside(text_of(name), "terms")


def family_paragraphs() -> list[tuple[str, str]]:
    paths = (SHARED / "data" / "family" / f"positioning_{language}.txt" for language in LANGUAGES[FAMILY])
    chinese, english = (map(str.strip, path.read_text(encoding="utf-8").splitlines()) for path in paths)
    return list(zip(chinese, english, strict=True))


@cache
def aligned(name: str) -> AlignedText:
    if name == FAMILY:
        return align_pairs(family_paragraphs(), *LANGUAGES[name])
    return align_file(text_of(name), *LANGUAGES[name])


@cache
def for_training(name: str, method: str) -> tuple[Labelled, list[Examples]]:
    loose = read_loose(text_of(name), *LANGUAGES[name])
    return examples_of(aligned(name), method, read_gold(gold_of(name), *LANGUAGES[name]), loose)


@cache
def for_testing(name: str, method: str, backwards: bool = False) -> Labelled:
    """With an empty lexicon, as on a first run."""
    text, gold = aligned(name), read_gold(gold_of(name), *LANGUAGES[name])
    return label(text.reversed(), method, swapped(gold)) if backwards else label(text, method, gold)


@cache
def _from_labels(name: str) -> list[Examples]:
    return labelled_examples(name, aligned(name))


@cache
def trained_validator(method: str, held_out: str | None = None, without: Collection[str] = ()) -> Validator:
    """On both directions of every corpus, but for all that comes from the text of the one held out."""
    names = [name for name in LANGUAGES if held_out is None or text_of(name) != text_of(held_out)]
    examples = [part for name in names if name in WITH_GOLD for part in for_training(name, method)[1]]
    if method == PAPER:
        sets = [for_training(name, method)[0] for name in names if name in JAPANESE_CHINESE]
        return with_recall(train_on(method, examples), sets, TUNING_RECALL[method])
    examples += [part for name in names for part in _from_labels(name)]
    return replace(train_on(method, examples, without), threshold=THRESHOLD)


def score(kind: str, gold: Path, output: Path, *options: str) -> dict[str, float]:
    command: list[str | Path] = [sys.executable, SHARED / "score", kind, gold, output, *options]
    figures: dict[str, float] = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    return figures
