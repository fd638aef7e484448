"""Measures the sentence aligner: accuracy, moved passages, amended claims, members that are no translation, speed."""

import argparse
import csv
import gzip
import math
import random
import resource
import sys
import time
from bisect import bisect
from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate, pairwise
from pathlib import Path

from extraction.sentence_alignment import DocumentAlignment, align_documents, learn_translations
from lexicon.batching import batches
from lexicon.corpora.alignment.paragraphs import split_paragraphs

DATA = Path(__file__).resolve().parents[2] / "shared/data"
TARGETS = {"python-ja-zh": 0.975, "textberg-de-fr": 0.91}
TARGET_SECONDS = 20

Section = tuple[list[str], list[str]]
Beads = set[tuple[int, tuple[int, ...], tuple[int, ...]]]  # Document, source sentences, target sentences.


def gold_set(name: str) -> tuple[list[Section], Beads]:
    folder = DATA / "sentences" / name
    names = sorted(path.name for path in (folder / "source").iterdir())

    def lines(side: str, document: str) -> list[str]:
        return (folder / side / document).read_text(encoding="utf-8").splitlines()

    def numbers(cell: str) -> tuple[int, ...]:
        return tuple(sorted(int(number) - 1 for number in cell.split(",")))

    with (folder / "gold.tsv").open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if row["source_lines"] and row["target_lines"]]
    gold = {(names.index(row["document"]), numbers(row["source_lines"]), numbers(row["target_lines"])) for row in rows}
    return [(lines("source", document), lines("target", document)) for document in names], gold


def parallel_documents(name: str) -> list[Section]:
    """The first two languages of a corpus of terms, by document."""
    documents: dict[str, Section] = defaultdict(lambda: ([], []))
    with gzip.open(DATA / "terms" / f"{name}.tsv.gz", "rt", encoding="utf-8", newline="\n") as file:
        for line in list(file)[1:]:
            document, source, target = line.rstrip("\n").split("\t")[:3]
            documents[document][0].append(source)
            documents[document][1].append(target)
    return list(documents.values())


def together(sections: list[Section]) -> list[DocumentAlignment]:
    return align_documents([[section] for section in sections])


def alone(sections: list[Section]) -> list[DocumentAlignment]:
    return [align_documents([[section]])[0] for section in sections]


def beads_of(alignments: list[DocumentAlignment], *, good: bool = False) -> Beads:
    return {
        (document, tuple(bead.source), tuple(bead.target))
        for document, alignment in enumerate(alignments)
        for bead in alignment.sections[0]
        if bead.is_good or not good
    }


def f1(found: Beads, gold: Beads) -> float:
    return 2 * len(found & gold) / (len(found) + len(gold))


def with_passages_moved(sections: list[Section], gold: Beads, passages: int) -> tuple[list[Section], Beads]:
    """Each target is cut between beads, and its pieces are shuffled."""
    chance = random.Random(0)
    moved, places = [], []
    for document, (source, target) in enumerate(sections):
        starts = sorted({targets[0] for number, _, targets in gold if number == document} - {0})
        pieces = [range(*ends) for ends in pairwise([0, *sorted(chance.sample(starts, passages - 1)), len(target)])]
        order = [line for piece in chance.sample(pieces, passages) for line in piece]
        moved.append((source, [target[line] for line in order]))
        places.append({line: place for place, line in enumerate(order)})
    return moved, {(n, sources, tuple(sorted(places[n][line] for line in targets))) for n, sources, targets in gold}


def with_claims_amended(claim_sets: list[Section]) -> tuple[list[Section], Beads]:
    """In the target, claim 1 takes in the body of a later claim, another claim goes, and a foreign one is added."""
    chance = random.Random(0)
    amended: list[Section] = []
    gold: Beads = set()
    for document, (source, target) in enumerate(claim_sets):
        absorbed, cancelled = chance.sample(range(1, len(source)), 2)
        kept = [(n, target[n]) for n in range(1, len(source)) if n not in (absorbed, cancelled)]
        kept.insert(chance.randint(0, len(kept)), (-1, chance.choice(claim_sets[document - 1][1])))
        first = f"{target[0].rstrip('.')}, {target[absorbed].partition(',')[2] or target[absorbed]}"
        amended.append((source, [first, *(text for _, text in kept)]))
        gold |= {(document, (n,), (place,)) for place, (n, _) in enumerate(kept, 1) if n >= 0}
    return amended, gold


def mismatched(sections: list[Section]) -> list[Section]:
    return [(sections[n][0], sections[n - 1][1]) for n in range(len(sections))]


def long_document(size: int) -> tuple[list[Section], Beads]:
    """Real pairs in their order. Of the target's sentences 3% are dropped, and 5% are merged with the one before."""
    pairs = dict.fromkeys(pair for section in parallel_documents("python") for pair in zip(*section, strict=True))
    chance = random.Random(0)
    sources: list[str] = []
    groups: list[tuple[list[int], str]] = []
    for source, target in pairs:
        luck = chance.random()
        if luck < 0.05 and groups and groups[-1][0][-1] == len(sources) - 1:
            groups[-1] = [*groups[-1][0], len(sources)], groups[-1][1] + target
        elif luck < 0.97:
            groups.append(([len(sources)], target))
        sources.append(source)
        if len(groups) == size:
            break
    return [(sources, [text for _, text in groups])], {(0, tuple(ns), (n,)) for n, (ns, _) in enumerate(groups)}


def accuracy() -> bool:
    met = True
    for name, target in TARGETS.items():
        sections, gold = gold_set(name)
        score = f1(beads_of(together(sections)), gold)
        moved, moved_gold = with_passages_moved(sections, gold, 5)
        print(
            f"{name}: F1 {score:.3f} (target {target}); each document alone {f1(beads_of(alone(sections)), gold):.3f}; "
            f"five passages shuffled {f1(beads_of(together(moved)), moved_gold):.3f}"
        )
        met &= score >= target
    return met


def amendments() -> None:
    amended, gold = with_claims_amended([claims for claims in parallel_documents("claims") if len(claims[0]) >= 8])
    good = beads_of(together(amended), good=True)
    first_claims = sum(0 in targets for _, _, targets in good)
    print(
        f"{len(amended)} amended claim sets: {len(good & gold) / len(gold):.3f} of the untouched claims are good "
        f"pairs; so are {first_claims} amended first claims, and {len(good - gold) - first_claims} other wrong pairs"
    )


def non_translations() -> None:
    claims = parallel_documents("claims")
    known = learn_translations(pair for section in claims[1::2] for pair in zip(*section, strict=True))
    sets = {name: gold_set(name)[0] for name in TARGETS} | {"claims-en-de": claims}
    results = {
        f"{name}, {align.__name__}": (align(sections), align(mismatched(sections)))
        for name, sections in sets.items()
        for align in (together, alone)
    }
    true, false = (align_documents([[one] for one in both], known) for both in (claims[::2], mismatched(claims[::2])))
    results["claims-en-de, after learning from the other half"] = true, false
    for name, (true, false) in results.items():
        print(
            f"{name}: accepted {sum(one.is_translation for one in true)} of {len(true)} translations, and "
            f"{sum(one.is_translation for one in false)} mismatches with {len(beads_of(false, good=True))} good pairs"
        )


def speed(size: int) -> bool:
    sections, gold = long_document(size)
    together([(sections[0][0][:100], sections[0][1][:100])])  # Loads the compiled kernels.
    seconds = []
    for name, (texts, beads) in {
        "in order": (sections, gold),
        "ten passages shuffled": with_passages_moved(sections, gold, 10),
    }.items():
        wall, cpu = time.perf_counter(), time.process_time()
        found = beads_of(together(texts))
        seconds.append(time.perf_counter() - wall)
        print(
            f"{size:,} sentences, {name}: {seconds[-1]:.1f} s (CPU {time.process_time() - cpu:.1f} s; "
            f"target {TARGET_SECONDS} s for 5,000), F1 {f1(found, beads):.3f}"
        )
    print(f"Peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:,.0f} MB")
    return max(seconds) < TARGET_SECONDS * size / 5000


def paragraphs() -> None:
    """Four gold beads in a row make a segment. A cut is wrong if its two sides fall in different beads."""
    for name, languages in ("python-ja-zh", ("ja", "zh")), ("textberg-de-fr", ("de", "fr")):
        sections, gold = gold_set(name)
        beads = [
            [" ".join(sections[document][side][line].strip() for line in lines[side]) for side in (0, 1)]
            for document, *lines in sorted(gold)
        ]
        cuts = wrong = found = 0
        for segment in batches(beads, 4):
            source, target = map("\n".join, zip(*segment, strict=True))
            ends = _ends(segment)
            for cut in _ends(split_paragraphs(source, target, languages))[:-1]:
                places = {bisect([end[side] for end in ends], cut[side]) for side in (0, 1)}
                halfway = any((end[0] == cut[0]) != (end[1] == cut[1]) for end in ends)
                cuts, wrong, found = cuts + 1, wrong + (len(places) > 1 or halfway), found + (cut in ends)
        share = found / (len(beads) - math.ceil(len(beads) / 4))
        print(f"Paragraphs of {name}: {cuts} cuts, {wrong} wrong; {share:.1%} of the gold cuts are made")


def _ends(pairs: Sequence[Sequence[str]]) -> list[tuple[int, int]]:
    """In characters other than white space."""
    sources, targets = (accumulate([len("".join(pair[side].split())) for pair in pairs]) for side in (0, 1))
    return list(zip(sources, targets, strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sentences", type=int, default=5000, help="in each of the long documents")
    size = parser.parse_args().sentences
    if not DATA.is_dir():
        print("Skipped: the evaluation data is not at ../shared.")
        return
    met = accuracy()
    paragraphs()
    amendments()
    non_translations()
    sys.exit(0 if speed(size) and met else 1)


if __name__ == "__main__":
    main()
