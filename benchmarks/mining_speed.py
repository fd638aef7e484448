"""Times word alignment and the whole of `extract` beside T, the CPU time of eflomal on the same text.

eflomal is under the GPL, so it gets a virtual environment of its own. Installing it needs a C compiler.
"""

import argparse
import gzip
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Sequence
from itertools import islice, pairwise
from pathlib import Path

import numpy as np

from benchmarks.support.installation import ROOT, Installation
from benchmarks.support.metering import CACHE, Cost, print_costs, print_target, record, record_termloom, stage_costs
from extraction.languages import tokenise
from extraction.word_alignment.links import DirectedLinks, symmetrise
from extraction.word_alignment.sampler import UNLINKED

SHARED = ROOT.parent / "shared"
_EFLOMAL = "eflomal==2.0.0"
_AER_TARGETS = {"kftt-ja-en": 50.0, "hansards-en-fr": 12.5}
_WARMING_PAIRS = 300


def install_eflomal() -> Path:
    folder = CACHE / _EFLOMAL.replace("==", "-")
    if not (folder / "bin/eflomal-align").exists():
        subprocess.run([sys.executable, "-m", "venv", folder], check=True)
        subprocess.run([folder / "bin/pip", "install", "-q", "--disable-pip-version-check", _EFLOMAL], check=True)
    return folder


def run_eflomal(environment: Path, lines: Path) -> Cost:
    """One sampler, both directions. The links go to files with the suffixes .forward and .reverse."""
    sides = list(zip(*_sides(lines), strict=True))
    command = [environment / "bin/eflomal-align", "--n-samplers", 1, "--overwrite"]
    command += ["-s", _write(lines.with_suffix(".source"), sides[0])]
    command += ["-t", _write(lines.with_suffix(".target"), sides[1])]
    command += ["-f", lines.with_suffix(".forward"), "-r", lines.with_suffix(".reverse")]
    # On one thread, since a second that spins while it waits would add to T.
    return record(command, {**os.environ, "OMP_NUM_THREADS": "1"}).total


def symmetrise_eflomal(lines: Path) -> Path:
    """By the rule that Termloom applies to its own links."""
    lengths = [[0, 0], *([len(side.split()) for side in pair] for pair in _sides(lines))]
    offsets = np.ascontiguousarray(np.cumsum(lengths, axis=0).T)
    directions = [np.full(side[-1], UNLINKED, np.int16) for side in offsets]
    for side, suffix in enumerate((".reverse", ".forward")):
        for first, line in zip(offsets[side][:-1], lines.with_suffix(suffix).read_text().splitlines(), strict=True):
            for link in re.findall(r"(\d+)-(\d+)", line):
                directions[side][first + int(link[side])] = int(link[1 - side])
    links = symmetrise(DirectedLinks(*directions), offsets[0], offsets[1])
    pairs = list(zip(links.sources.tolist(), links.targets.tolist(), strict=True))
    written = (" ".join(f"{i}-{j}" for i, j in sorted(pairs[a:b])) for a, b in pairwise(links.offsets))
    return _write(lines.with_suffix(".eflomal"), written)


def _sides(lines: Path) -> list[tuple[str, str]]:
    with lines.open(encoding="utf-8") as file:
        return [(source.strip(), target.strip()) for source, _, target in (line.partition(" ||| ") for line in file)]


def _read(name: str, limit: int | None) -> list[str]:
    with gzip.open(SHARED / "data" / name, "rt", encoding="utf-8", newline="\n") as file:
        return [line.rstrip("\n") for line in islice(file, limit)]


def _write(path: Path, lines: Iterable[str]) -> Path:
    path.write_text("".join(line + "\n" for line in lines), encoding="utf-8")
    return path


def _tokenised(texts: Sequence[str], language: str) -> list[str]:
    tokens = tokenise(texts, language)
    forms = [re.sub(r"[\s|]", "_", form) for form in tokens.vocabulary]
    words = [forms[number] for number in tokens.ids.tolist()]
    return [" ".join(words[first:last]) for first, last in pairwise(tokens.offsets)]


def _score(kind: str, gold: str, output: Path) -> dict[str, float]:
    command = [sys.executable, str(SHARED / "score"), kind, str(SHARED / "data" / gold), str(output)]
    return dict(json.loads(subprocess.check_output(command)))


def measure_speed(folder: Path, eflomal: Path, limit: int | None, rounds: int) -> None:
    rows = _read("terms/python.tsv.gz", limit and limit + 1)
    _, ja, zh, *_ = zip(*(row.split("\t") for row in rows[1:]), strict=True)
    pairs = [
        f"{source} ||| {target}" for source, target in zip(_tokenised(ja, "ja"), _tokenised(zh, "zh"), strict=True)
    ]
    table, lines = _write(folder / "python.tsv", rows), _write(folder / "python.txt", pairs)
    languages = "--source", "ja", "--target", "zh"

    warming = Installation(folder / "warming")
    warming("align_words", _write(folder / "warming.txt", pairs[:_WARMING_PAIRS]), check=True)
    warming("extract", _write(folder / "warming.tsv", rows[:_WARMING_PAIRS]), *languages, check=True)

    peers, alignings, extractings = [], [], []
    for number in range(rounds):
        peers.append(run_eflomal(eflomal, lines))
        termloom = Installation(folder / f"home-{number}")
        termloom("jobs", check=True)  # Makes the database, which an installation does once.
        alignings.append(record_termloom(termloom, "align_words", lines, "-o", folder / "python.links").total)
        recording = record_termloom(termloom, "extract", table, *languages, "-o", folder / "terms.tsv")
        extractings.append((recording, termloom))
        t, cost = peers[-1].cpu, recording.total
        print(f"Round {number + 1}: T = {t:.1f} s; extract, CPU {cost.cpu / t:.2f} T, wall {cost.wall / t:.2f} T")
    # Other tenants of a shared machine only ever add time, so each program is judged by its quickest round.
    peer, aligning = (min(costs, key=lambda cost: cost.cpu) for costs in (peers, alignings))
    extracting, termloom = min(extractings, key=lambda one: one[0].total.cpu)
    print_costs("Command", {"eflomal": peer, "align_words": aligning, "extract": extracting.total}, peer.cpu)
    print_costs("Stage of extract", stage_costs(termloom, extracting), peer.cpu)
    print()
    print_target("align_words, CPU", aligning.cpu / peer.cpu, 0.5, " T")
    print_target("extract, CPU", extracting.total.cpu / peer.cpu, 0.55, " T")
    print_target("extract, wall", extracting.total.wall / peer.cpu, 0.35, " T")
    print("The terms of that run:", _score("terms", "terms/python.terms.tsv", folder / "terms.tsv"), flush=True)


def measure_error_rates(folder: Path, eflomal: Path, limit: int | None) -> None:
    termloom = Installation(folder / "home")
    termloom("jobs", check=True)  # Makes the database, which an installation does once.
    for name, target in _AER_TARGETS.items():
        lines, links = _write(folder / f"{name}.txt", _read(f"words/{name}.txt.gz", limit)), folder / f"{name}.links"
        termloom("align_words", lines, "-o", links, check=True)
        run_eflomal(eflomal, lines)
        ours, theirs = (_score("words", f"words/{name}.links", path) for path in (links, symmetrise_eflomal(lines)))
        print_target(f"AER on {name}, beside eflomal's {theirs['aer']:.2f}", ours["aer"], target)


def measure_help(folder: Path) -> None:
    termloom, times = Installation(folder / "home"), []
    for _ in range(5):
        start = time.perf_counter()
        termloom("--help", check=True)
        times.append(time.perf_counter() - start)
    print_target("termloom --help, median of five", statistics.median(times), 1, " s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--eflomal", type=Path, metavar="DIR", help="a virtual environment that already has it")
    parser.add_argument("--pairs", type=int, help="only the first of each corpus, for a trial; the targets are for all")
    parser.add_argument("--rounds", type=int, default=3, choices=range(1, 10), help="of each program, in turn")
    parser.add_argument("--no-aer", action="store_true", help="leave out the alignment error rates")
    options = parser.parse_args()
    if options.eflomal and not (options.eflomal / "bin/eflomal-align").exists():
        parser.error(f"{options.eflomal} has no bin/eflomal-align")
    if options.pairs is not None and options.pairs < 1:
        parser.error("--pairs must be 1 or more")
    if not (SHARED / "data").is_dir():
        parser.exit(0, "Skipped: the evaluation data is not at ../shared.\n")
    eflomal = options.eflomal or install_eflomal()
    with tempfile.TemporaryDirectory(prefix="termloom-speed-") as scratch:
        measure_speed(Path(scratch), eflomal, options.pairs, options.rounds)
        measure_help(Path(scratch))
        if not options.no_aer:
            measure_error_rates(Path(scratch), eflomal, options.pairs)


if __name__ == "__main__":
    main()
