"""The corpora with gold term lists, and validators that have not seen the one that they are tried on."""

import json
import subprocess
import sys
from collections.abc import Collection
from functools import cache
from pathlib import Path

from benchmarks.support.installation import ROOT
from extraction.methods import AlignedText
from extraction.validation.gold import TUNING_RECALL, Labelled, label, train_on
from extraction.validation.model import Validator
from lexicon.mining.validators.gold_files import align_file, beside, labelled_corpus, labelled_excerpts, read_gold

SHARED = ROOT.parent / "shared"
JAPANESE_CHINESE = ("python", "web", "engineering", "sysadmin")
CLAIMS = "claims"


def require_data() -> None:
    if not (SHARED / "data").is_dir():
        sys.exit("Skipped: the evaluation data is not at ../shared.")


def text_of(name: str) -> Path:
    return SHARED / "data" / "terms" / f"{name}.tsv.gz"


def languages_of(name: str) -> tuple[str, str]:
    return ("en", "de") if name == CLAIMS else ("ja", "zh")


@cache
def aligned(name: str) -> AlignedText:
    return align_file(text_of(name), *languages_of(name))


@cache
def for_training(name: str, method: str) -> Labelled:
    return labelled_corpus(aligned(name), text_of(name), method)


@cache
def for_testing(name: str, method: str) -> Labelled:
    """With an empty lexicon, as on a first run."""
    return label(aligned(name), method, read_gold(beside(text_of(name), "terms"), *languages_of(name)))


@cache
def excerpts_of(name: str, method: str) -> list[Labelled]:
    return labelled_excerpts(aligned(name), text_of(name), method)


def held_out_validator(name: str, method: str, without: Collection[str] = ()) -> Validator:
    sets = [for_training(other, method) for other in JAPANESE_CHINESE if other != name]
    excerpts = [one for other in JAPANESE_CHINESE if other != name for one in excerpts_of(other, method)]
    return train_on(method, sets, TUNING_RECALL[method], excerpts, without)


def score(kind: str, gold: Path, output: Path) -> dict[str, float]:
    done = subprocess.run([sys.executable, SHARED / "score", kind, gold, output], capture_output=True, check=True)
    figures: dict[str, float] = json.loads(done.stdout)
    return figures
