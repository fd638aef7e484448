"""Measures clustering: `quality` on labelled topics and on `patents`, the paper's parameter `grid`, and `scale`."""

import argparse
import gzip
import io
import json
import os
import random
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from functools import cache
from itertools import product
from pathlib import Path
from typing import NamedTuple

import django
import numpy as np
from django.core.management import call_command

from clustering.direct import direct
from clustering.documents import Document
from clustering.measures import cross_f, f_measure
from clustering.methods import cluster
from clustering.options import DEFAULT_MODEL, Options
from clustering.paper.star import star
from clustering.paper.word_pairs import pair_vectors
from clustering.placement import Centres
from clustering.vectors import groups_of, unit_rows
from lexicon.formats.files.discovery import find_inputs
from lexicon.topics.clustering.words import plain_words

DATA = Path(__file__).resolve().parents[2] / "shared/data/clusters"
PAIRS = ("en-es", "es-fr", "en-fr")
SETS = {"wikinews": PAIRS, "debian": PAIRS, "sib200-jazh": ("ja-zh",)}
OTHER_LANGUAGES = (("debian", "de-en"), ("debian", "en-ja"), ("debian", "de-en-es-fr-ja"), ("wikinews", "en-ja"))
TARGETS = {
    "direct": {"wikinews": (0.26, 0.0), "debian": (0.41, 0.0)},
    "star": {"wikinews": (0.19, 0.0), "debian": (0.28, 0.0)},
    "graph": {"wikinews": (0.49, 0.33), "debian": (0.66, 0.51), "sib200-jazh": (0.55, 0.39)},
    "embeddings": {"wikinews": (0.66, 0.51), "debian": (0.70, 0.56), "sib200-jazh": (0.63, 0.50)},
}
MINED = {
    "With ja-en pairs": [(name, "ja", "en") for name in ("engineering", "sysadmin", "python", "web")],
    "And the IPC's en-zh pairs": [("ipc", "en", "zh")],
}
COST_OF_CHOOSING = 0.07
TARGET_SECONDS, TARGET_MEGABYTES = 300, 4096
ALPHAS, BETAS, SIGMAS = (1, 0.9, 0.8, 0.7, 0.6), (1, 0.9, 0.8), (0.1, 0.2, 0.3, 0.4, 0.5, 0.6)


class Labelled(NamedTuple):
    documents: list[Document]
    topics: list[str]


class Result(NamedTuple):
    f: float
    cross_f: float
    clusters: float

    def __str__(self) -> str:
        return f"F {self.f:.3f}, cross_f {self.cross_f:.3f}, {self.clusters:.0f} clusters"


@cache
def labelled(name: str, languages: str) -> Labelled:
    with gzip.open(DATA / f"{name}.jsonl.gz", "rt", encoding="utf-8") as file:
        records = [record for record in map(json.loads, file) if record["lang"] in languages.split("-")]
    documents = [Document(record["lang"], plain_words(record["text"]), record["text"]) for record in records]
    return Labelled(documents, [record["label"] for record in records])


def judged(clusters: Sequence[Collection[int]], data: Labelled) -> Result:
    languages = [document.language for document in data.documents]
    return Result(f_measure(clusters, data.topics), cross_f(clusters, data.topics, languages), len(clusters))


def clustered(data: Labelled, method: str, *, true_k: bool, seed: int = 0) -> list[list[int]]:
    count = len(set(data.topics)) if true_k else None
    options = (
        Options("graph", count, DEFAULT_MODEL, seed=seed)
        if method == "embeddings"
        else Options(method, count, seed=seed)
    )
    return [[member.document for member in members] for members in cluster(data.documents, options).clusters]


def mean_result(name: str, pairs: Sequence[str], method: str, *, true_k: bool = True, seed: int = 0) -> Result:
    sets = [labelled(name, languages) for languages in pairs]
    results = [judged(clustered(data, method, true_k=true_k, seed=seed), data) for data in sets]
    return Result(*map(statistics.mean, zip(*results, strict=True)))


def placed(data: Labelled) -> Result:
    """Four fifths are clustered, and the rest are placed afterwards."""
    old = [n for n in range(len(data.topics)) if n % 5]
    first = Labelled([data.documents[n] for n in old], [data.topics[n] for n in old])
    clusters = clustered(first, "graph", true_k=True)
    new = Labelled(data.documents[::5], data.topics[::5])
    labels = Centres(first.documents, clusters).cosines(new.documents).argmax(axis=1)
    return judged([group.tolist() for group in groups_of(labels)], new)


def quality(methods: Sequence[str], seed: int) -> bool:
    met = True
    for method in methods:
        for name, (least_f, least_cross_f) in TARGETS[method].items():
            result = mean_result(name, SETS[name], method, seed=seed)
            print(f"{method}, {name}: {result} (targets {least_f}, {least_cross_f or 'none'})", flush=True)
            met &= result.f >= least_f and result.cross_f >= least_cross_f
            if method == "graph":
                chosen = mean_result(name, SETS[name], method, true_k=False, seed=seed)
                later = statistics.mean(placed(labelled(name, pair)).f for pair in SETS[name])
                print(f"  choosing the number: {chosen}\n  documents placed later: F {later:.3f}")
                met &= result.f - chosen.f <= COST_OF_CHOOSING
        if method in ("graph", "embeddings"):
            for name, languages in OTHER_LANGUAGES:
                print(f"{method}, {name} in {languages}: {mean_result(name, [languages], method, seed=seed)}")
    return met


def patents(home: Path) -> None:
    """Japanese and English patents against their IPC sections, without and with the pairs of other corpora."""
    os.environ.update(TERMLOOM_HOME=str(home), DJANGO_SETTINGS_MODULE="lexicon.settings")
    django.setup()
    from lexicon.access.lexicons import lexicon_named
    from lexicon.topics.clustering.analysis import as_documents
    from lexicon.topics.clustering.files import read_texts

    folder = DATA.parent / "patents"
    listed = map(json.loads, (folder / "expected.jsonl").read_text(encoding="utf-8").splitlines())
    sections = {}
    for one in (one for one in listed if one.get("first_ipc")):
        for text in read_texts(find_inputs([folder / one["file"]]), ["ja", "en"])[0]:
            sections[text] = one["first_ipc"].strip()[0]
    texts = [text for text in sections if text.text]
    topics = [sections[text] for text in texts]
    print(Counter(text.language for text in texts), Counter(topics))

    def measure(title: str, documents: list[Document]) -> None:
        data = Labelled(documents, topics)
        for true_k in True, False:
            results = [judged(clustered(data, "graph", true_k=true_k, seed=seed), data) for seed in range(5)]
            print(f"{title}: {Result(*map(statistics.mean, zip(*results, strict=True)))}", flush=True)

    plain = [Document(text.language, plain_words(text.text), family=text.family) for text in texts]
    print(f"One cluster: {judged([range(len(texts))], Labelled(plain, topics))}")
    measure("With boilerplate", plain)
    measure("Without it", as_documents(texts, None))
    for title, corpora in MINED.items():
        for name, source, target in corpora:
            path = DATA.parent / "terms" / f"{name}.tsv.gz"
            call_command("extract", path, source=source, target=target, corpus=name, stdout=io.StringIO())
        measure(title, as_documents(texts, lexicon_named("default")))


def grid() -> None:
    for name, languages in product(("wikinews", "debian"), PAIRS):
        data = labelled(name, languages)
        scores: dict[str, dict[str, float]] = {"direct": {}, "star": {}}
        for alpha, beta in product(ALPHAS, BETAS):
            weights, _ = pair_vectors(data.documents, alpha, beta)
            usable = np.flatnonzero(weights.sum(axis=1))
            vectors, setting = unit_rows(weights[usable]), f"alpha {alpha}, beta {beta}"
            runs = [("direct", setting, groups_of(direct(vectors, len(set(data.topics)))))]
            runs += [("star", f"{setting}, sigma {sigma}", star(vectors, sigma)) for sigma in SIGMAS]
            for method, key, groups in runs:
                scores[method][key] = f_measure([usable[group].tolist() for group in groups], data.topics)
        for method, found in scores.items():
            best, values = max(found, key=found.__getitem__), list(found.values())
            print(
                f"{name} {languages}, {method}: best F {found[best]:.3f} ({best}); "
                f"mean {statistics.mean(values):.3f}, deviation {statistics.stdev(values):.3f}",
                flush=True,
            )


def write_collection(path: Path, size: int) -> list[str]:
    """A document is two real ones of one topic and language, and three words that few others have."""
    real = defaultdict(list)
    data = labelled("debian", "de-en-es-fr-ja")
    for document, topic in zip(data.documents, data.topics, strict=True):
        real[document.language, topic].append(document.text)
    chance = random.Random(0)
    kinds = chance.choices(list(real), [len(texts) for texts in real.values()], k=size)
    with path.open("w", encoding="utf-8") as file:
        for number, (language, topic) in enumerate(kinds):
            rare = ["".join(chance.choices("abcdefghijklmnopqrstuvwxyz", k=8)) for _ in range(3)]
            text = " ".join([*chance.choices(real[language, topic], k=2), *rare])
            print(json.dumps({"id": number, "lang": language, "text": text}, ensure_ascii=False), file=file)
    return [topic for _, topic in kinds]


def scale(size: int) -> bool:
    """The whole command with its defaults: reading, choosing the number, labels and writing."""
    with tempfile.TemporaryDirectory() as folder:
        source, output = Path(folder, "documents.jsonl"), Path(folder, "clusters.tsv")
        topics = write_collection(source, size)
        command = [
            sys.executable,
            str(Path(__file__).parents[1] / "manage.py"),
            "cluster",
            str(source),
            "-o",
            str(output),
        ]
        started = time.perf_counter()
        subprocess.run(command, check=True, env=os.environ | {"TERMLOOM_HOME": folder, "TERMLOOM_DATABASE_URL": ""})
        seconds, usage = time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN)
        clusters = defaultdict(list)
        for line in output.read_text(encoding="utf-8").splitlines()[1:]:
            document, number = line.split("\t")[:2]
            clusters[number].append(int(document))
        megabytes, text_size = usage.ru_maxrss / 1024, source.stat().st_size / 1e6
    print(
        f"{size:,} documents ({text_size:.0f} MB): {seconds:.0f} s (CPU {usage.ru_utime + usage.ru_stime:.0f} s), "
        f"{megabytes:,.0f} MB, F {f_measure(list(clusters.values()), topics):.3f}; "
        f"targets {TARGET_SECONDS} s and {TARGET_MEGABYTES:,} MB for 100,000"
    )
    return seconds < TARGET_SECONDS and megabytes < TARGET_MEGABYTES


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=["quality", "patents", "grid", "scale"])
    parser.add_argument("--embeddings", action="store_true", help="quality with the encoder, which needs the extra")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--documents", type=int, default=100_000, help="for scale")
    given = parser.parse_args()
    if not DATA.is_dir():
        print("Skipped: the evaluation data is not at ../shared.")
    elif given.part == "patents":
        with tempfile.TemporaryDirectory() as folder:
            patents(Path(folder))
    elif given.part == "grid":
        grid()
    elif given.part == "scale":
        sys.exit(not scale(given.documents))
    else:
        sys.exit(not quality(["embeddings"] if given.embeddings else ["direct", "star", "graph"], given.seed))


if __name__ == "__main__":
    main()
