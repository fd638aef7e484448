"""Measures mined term pairs and word links against gold, through the commands that a user runs."""

import argparse
import gzip
import json
import tempfile
from pathlib import Path

from benchmarks.support.gold_corpora import (
    CLAIMS,
    JAPANESE_CHINESE,
    SHARED,
    held_out_validator,
    languages_of,
    require_data,
    score,
    text_of,
)
from benchmarks.support.installation import Installation
from benchmarks.support.moses import compare_with_moses
from lexicon.mining.validators.gold_files import beside

TARGETS = {
    "paper": {"top1": 0.78, "precision": 0.93, "recall": 0.60},
    "wide": {"top1": 0.93, "precision": 0.95, "recall": 0.80},
}
CLAIMS_TARGETS = {"top1": 0.93, "precision": 0.95, "recall": 0.75}
ERROR_RATE_TARGETS = {"kftt-ja-en": 50.0, "hansards-en-fr": 12.5}
BATCHES = 10
BATCH_LOSS = 0.02


def mined(termloom: Installation, name: str, corpus: str, *options: object) -> dict[str, float]:
    output = termloom.home / "terms.tsv"
    termloom("mine", "--corpus", corpus, *options, "-o", output, check=True)
    return score("terms", beside(text_of(name), "terms"), output)


def ingest(termloom: Installation, name: str, corpus: str, path: Path) -> None:
    source, target = languages_of(name)
    termloom("ingest", path, "--corpus", corpus, "--source", source, "--target", target, check=True)


def held_out(termloom: Installation) -> None:
    """Each corpus with a validator trained on the other three; the claims with one trained on all four."""
    for name in *JAPANESE_CHINESE, CLAIMS:
        ingest(termloom, name, name, text_of(name))
        for method, targets in TARGETS.items():
            validator = termloom.home / "validator.json"
            validator.write_text(json.dumps(held_out_validator(name, method).to_json()))
            figures = mined(termloom, name, name, "--validator", validator)
            if name == CLAIMS:
                targets = CLAIMS_TARGETS if method == "wide" else {}
            short = [f"{figure} < {least}" for figure, least in targets.items() if figures[figure] < least]
            row = "  ".join(f"{figure} {value:.3f}" for figure, value in figures.items())
            print(f"{name:12} {method:6} {row}  {'SHORT: ' + ', '.join(short) if short else ''}", flush=True)


def batches(termloom: Installation) -> None:
    with gzip.open(text_of("python"), "rb") as file:
        header, *lines = file
    ingest(termloom, "python", "whole", text_of("python"))
    for number in range(BATCHES):
        path = termloom.home / f"batch-{number}.tsv"
        path.write_bytes(
            b"".join([header, *lines[number * len(lines) // BATCHES : (number + 1) * len(lines) // BATCHES]])
        )
        ingest(termloom, "python", "batches", path)
        termloom("mine", "--corpus", "batches", check=True)
    for method in "wide", "paper":
        whole, parts = (
            mined(termloom, "python", corpus, "--method", method)["top1"] for corpus in ("whole", "batches")
        )
        print(
            f"python, {method}: top1 {whole:.3f} in one run, {parts:.3f} in {BATCHES} batches (target: -{BATCH_LOSS})"
        )


def words(termloom: Installation) -> None:
    for name, most in ERROR_RATE_TARGETS.items():
        termloom.home.mkdir(exist_ok=True)
        links = termloom.home / "links"
        termloom("align_words", SHARED / f"data/words/{name}.txt.gz", "-o", links, check=True)
        print(f"{name}: AER {score('words', SHARED / f'data/words/{name}.links', links)['aer']:.1f} (at most {most})")


def moses(_: Installation) -> None:
    rows, differing = compare_with_moses(SHARED / "data" / "moses")
    print(
        f"Moses's table has {rows:,} rows; {differing} differ from ours in counts or P(t|s), or are in one table only"
    )


def main() -> None:
    parts = {part.__name__: part for part in (moses, words, held_out, batches)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=list(parts), action="append")
    chosen = parser.parse_args().only or list(parts)
    require_data()
    for name in chosen:
        with tempfile.TemporaryDirectory() as folder:
            parts[name](Installation(Path(folder, "home")))


if __name__ == "__main__":
    main()
