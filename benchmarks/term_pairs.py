"""Measures mined term pairs and word links against gold, through the commands that a user runs."""

import argparse
import csv
import gzip
import json
import tempfile
from collections import Counter
from pathlib import Path

from benchmarks.support.gold_corpora import (
    CLAIMS,
    FAMILY,
    FRENCH_CLAIMS,
    IPC,
    JAPANESE_CHINESE,
    LANGUAGES,
    LECTURES,
    SHARED,
    WITH_GOLD,
    family_paragraphs,
    gold_of,
    require_data,
    score,
    text_of,
    trained_validator,
)
from benchmarks.support.installation import Installation
from benchmarks.support.moses import compare_with_moses
from benchmarks.support.pair_labels import checksum, read_labels
from extraction.methods import PAPER, WIDE
from lexicon.formats.tables.writing import write_table

# The least top1, precision and recall, by corpus and whether it is read backwards.
TARGETS = {
    ("python", False): (0.930, 0.964, 0.868),
    ("web", False): (0.933, 0.956, 0.868),
    ("engineering", False): (0.923, 0.959, 0.822),
    ("sysadmin", False): (0.930, 0.966, 0.865),
    **{(name, True): (0.82, 0.82, 0.70) for name in JAPANESE_CHINESE},
    (CLAIMS, False): (0.951, 0.976, 0.791),
    (CLAIMS, True): (0.88, 0.89, 0.80),
    (IPC, False): (0.70, 0.85, 0.50),
    (FAMILY, False): (0.85, 0.92, 0.65),
    (FAMILY, True): (0.85, 0.92, 0.72),
}
PAPER_TARGETS = 0.78, 0.93, 0.60
SAMPLED = [(name, False) for name in (FAMILY, IPC, CLAIMS, FRENCH_CLAIMS, "engineering", LECTURES)]
SAMPLED += [(CLAIMS, True), ("engineering", True)]
SAMPLE_SIZE = 200
ERROR_RATE_TARGETS = {"kftt-ja-en": 50.0, "hansards-en-fr": 12.5}
BATCHES = 10
BATCH_LOSS = 0.02


def ingest(termloom: Installation, corpus: str, path: Path, languages: tuple[str, str]) -> None:
    termloom("ingest", path, "--corpus", corpus, "--source", languages[0], "--target", languages[1], check=True)


def mined(termloom: Installation, corpus: str, *options: object) -> Path:
    output = termloom.home / f"{corpus}.tsv"
    termloom("mine", "--corpus", corpus, *options, "-o", output, check=True)
    return output


def mined_unseen(termloom: Installation, name: str, backwards: bool, method: str = WIDE) -> Path:
    """The term list, by a validator that has seen the corpus in neither direction."""
    source, target = reversed(LANGUAGES[name]) if backwards else LANGUAGES[name]
    corpus, path = f"{name}-{source}-{target}", text_of(name)
    termloom.home.mkdir(exist_ok=True)
    if name == FAMILY:
        write_table(path := termloom.home / "family.tsv", list(LANGUAGES[name]), family_paragraphs())
    if not (termloom.home / f"{corpus}.tsv").exists():
        ingest(termloom, corpus, path, (source, target))
    validator = termloom.home / "validator.json"
    validator.write_text(json.dumps(trained_validator(method, name).to_json()))
    return mined(termloom, corpus, "--validator", validator)


def report(name: str, backwards: bool, method: str, output: Path, least: tuple[float, ...]) -> None:
    figures = score("terms", gold_of(name), output, *["reversed"] * backwards)
    short = [f"{figure} < {value}" for figure, value in zip(figures, least, strict=False) if figures[figure] < value]
    row = "  ".join(f"{figure} {value:.3f}" for figure, value in figures.items())
    print(f"{output.stem:20} {method:6} {row}  {'SHORT: ' + ', '.join(short) if short else ''}", flush=True)


def held_out(termloom: Installation) -> None:
    for (name, backwards), least in TARGETS.items():
        report(name, backwards, WIDE, mined_unseen(termloom, name, backwards), least)


def paper(termloom: Installation) -> None:
    for name in WITH_GOLD:
        least = PAPER_TARGETS if name in JAPANESE_CHINESE else ()
        report(name, False, PAPER, mined_unseen(termloom, name, False, PAPER), least)


def draw_sample(output: Path) -> list[tuple[str, str]]:
    """The pairs with the lowest checksums, so that a small change to the list leaves most of the sample as it was."""
    with output.open(encoding="utf-8-sig", newline="") as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if row["status"] == "validated"]
    return sorted(((row["source"], row["target"]) for row in rows), key=lambda pair: checksum("\t".join(pair)))[
        :SAMPLE_SIZE
    ]


def samples(termloom: Installation) -> None:
    """Random validated pairs against the stored labels. Pairs that have none yet are printed, to be judged."""
    for name, backwards in SAMPLED:
        output, labels = mined_unseen(termloom, name, backwards), read_labels(name, "sample")
        found = {}
        for source, target in draw_sample(output):
            key = (checksum(target), checksum(source)) if backwards else (checksum(source), checksum(target))
            found[source, target] = labels.get(key)
        counts = Counter(found.values())
        print(f"{output.stem:20} {counts[False]} wrong or malformed, {counts[True]} right, {counts[None]} unlabelled")
        for pair in (pair for pair, right in found.items() if right is None):
            print("", *pair, sep="\t")


def batches(termloom: Installation) -> None:
    with gzip.open(text_of("python"), "rb") as file:
        header, *lines = file
    ingest(termloom, "whole", text_of("python"), LANGUAGES["python"])
    for number in range(BATCHES):
        path = termloom.home / f"batch-{number}.tsv"
        path.write_bytes(
            b"".join([header, *lines[number * len(lines) // BATCHES : (number + 1) * len(lines) // BATCHES]])
        )
        ingest(termloom, "batches", path, LANGUAGES["python"])
        termloom("mine", "--corpus", "batches", check=True)
    for method in "wide", "paper":
        whole, parts = (
            score("terms", gold_of("python"), mined(termloom, corpus, "--method", method))["top1"]
            for corpus in ("whole", "batches")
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
    parts = {part.__name__: part for part in (moses, words, held_out, samples, paper, batches)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=list(parts), action="append")
    chosen = parser.parse_args().only or list(parts)
    require_data()
    for name in chosen:
        with tempfile.TemporaryDirectory() as folder:
            parts[name](Installation(Path(folder, "home")))


if __name__ == "__main__":
    main()
