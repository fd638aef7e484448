"""Scores `termloom terms` on ACTER, each domain by models fitted on the other two. `--ship` fits them on all three."""

import argparse
import csv
import json
import re
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from itertools import product
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from extraction.termhood.features import OWN
from extraction.termhood.model import SHIPPED, Model, mean_log_odds
from extraction.termhood.term_list import Described, TermList, rank

SHARED = Path(__file__).resolve().parents[3] / "shared"
DATA = SHARED / "data" / "termhood"
DOMAINS, LANGUAGES = ("corp", "equi", "wind"), ("en", "fr")
MEASURES = ("ap", "p200", "best_f", "found")


@dataclass(frozen=True)
class LabelledSet:
    domain: str
    labels: Path
    terms: Described
    is_term: NDArray[np.bool_]  # A name is no term.


def read_set(domain: str, language: str) -> LabelledSet:
    term_list = TermList(language)
    with zipfile.ZipFile(DATA / f"{domain}-{language}.zip") as texts:
        for name in texts.namelist():
            term_list.add_document(texts.read(name).decode().splitlines())
    labels = DATA / f"{domain}-{language}.labels.tsv"
    with labels.open(encoding="utf-8", newline="") as stream:
        gold = {_loose(row["term"]) for row in csv.DictReader(stream, delimiter="\t") if row["label"] != "Named_Entity"}
    terms = term_list.described()
    return LabelledSet(domain, labels, terms, np.array([_loose(form) in gold for form in terms.forms]))


def _loose(term: str) -> str:
    """The labels are in lower case, and inflected as in the text."""
    return re.sub(r"[sx]?(?:[\s-]+|$)", " ", term.casefold().replace("’", "'")).strip()


def fit(sets: Iterable[LabelledSet]) -> dict[str, Model]:
    features, labels = map(np.concatenate, zip(*((one.terms.features, one.is_term) for one in sets), strict=True))
    return {"corpus": Model.fit(features, labels), "own": Model.fit(features[:, : len(OWN)], labels)}


def score(one: LabelledSet, models: Collection[Model]) -> list[float]:
    ranked = rank(one.terms, mean_log_odds(models, one.terms.features))
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder, "terms.tsv")
        with output.open("w", encoding="utf-8", newline="") as stream:
            csv.writer(stream, delimiter="\t").writerows([["source"], *([term.form] for term in ranked)])
        command = [sys.executable, str(SHARED / "score"), "termhood", str(one.labels), str(output)]
        scores = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    return [scores[measure] for measure in MEASURES]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ship", action="store_true", help="replace the shipped models")
    ship = parser.parse_args().ship
    if not DATA.is_dir():
        sys.exit(f"The evaluation data is not at {DATA}.")
    sets = [read_set(domain, language) for domain, language in product(DOMAINS, LANGUAGES)]
    models = {domain: fit(one for one in sets if one.domain != domain) for domain in DOMAINS}
    rows = {
        one.labels.name.partition(".")[0]: [
            *score(one, models[one.domain].values()),
            score(one, [models[one.domain]["own"]])[0],
        ]
        for one in sets
    }
    rows["mean"] = np.mean(list(rows.values()), axis=0).tolist()
    print(f"{'set':<8}", *(f"{name:>7}" for name in (*MEASURES, "own ap")))
    for name, row in rows.items():
        print(f"{name:<8}", *(f"{value:>7.3f}" for value in row))
    if ship:
        for name, model in fit(sets).items():
            (SHIPPED / f"{name}.json").write_text(model.to_json(), encoding="utf-8")


if __name__ == "__main__":
    main()
