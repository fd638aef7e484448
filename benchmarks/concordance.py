"""Times ingestion and the concordance on generated patent-length pairs, beside a LIKE scan of the same table.

It uses the database that TERMLOOM_DATABASE_URL names, or else SQLite in a temporary folder.
"""

import argparse
import gzip
import os
import random
import statistics
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

TERMS = Path(__file__).resolve().parents[2] / "shared/data/terms"
PLANTED = 5
QUERIES = {
    "common, 1 character": "数",
    "common, 2 characters": "関数",
    "rare, 1 character": "鰯",
    "rare, 2 characters": "鰯網",
    "absent, 1 character": "鱚",
    "absent, 2 common characters": "数皿",
    "rare Latin word": "sardine",
}


def write_corpus(path: Path, size: int) -> None:
    """Each pair is two real ones joined. A few get the rare words."""
    real = []
    for name in ("python", "web", "engineering", "sysadmin"):
        with gzip.open(TERMS / f"{name}.tsv.gz", "rt", encoding="utf-8", newline="\n") as file:
            real += [line.rstrip("\n").split("\t")[1:3] for line in list(file)[1:]]
    chance = random.Random(0)
    planted = set(chance.sample(range(size), PLANTED))
    with path.open("w", encoding="utf-8") as file:
        file.write("ja\tzh\n")
        for row in range(size):
            first, second = chance.choices(real, k=2)
            file.write(f"{first[0]}{'鰯網 sardine ' * (row in planted)}{second[0]}\t{first[1]}{second[1]}\n")


def milliseconds(call: Callable[[], object], repeats: int) -> float:
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    return 1000 * statistics.median(times)


def measure(path: Path) -> None:
    from django.db.models import Q, Sum
    from django.db.models.functions import Length

    from lexicon.access.lexicons import lexicon_named
    from lexicon.corpora.concordance.search import find
    from lexicon.corpora.lookup import create_corpus
    from lexicon.corpora.models import IndexBucket
    from lexicon.formats.files.inputs import Input
    from lexicon.inbox.ingestion import start_ingestion
    from lexicon.jobs.terminal import run_to_end
    from lexicon.schema import ensure_migrated

    ensure_migrated()
    corpus = create_corpus(lexicon_named("benchmark", create=True), f"concordance-{time.time_ns()}", "ja", "zh")
    start = time.process_time()
    job = start_ingestion(corpus, [Input.from_path(path)], actor=None, mine=False)
    run_to_end(job)
    print(f"{job.report['pairs']:,} pairs ingested and indexed in {time.process_time() - start:.0f} s of our CPU")
    size = IndexBucket.objects.filter(segment__corpus=corpus).aggregate(size=Sum(Length("postings")))["size"]
    print(f"The index is {size / path.stat().st_size:.0%} of the size of the text\n")

    def scan(text: str) -> object:
        return list(corpus.pairs.filter(Q(source__contains=text) | Q(target__contains=text)).values_list("pk")[:50])

    print(f"{'query':<30}{'hits':>6}{'ms':>8}{'LIKE ms':>10}{'ratio':>8}")
    for label, text in QUERIES.items():
        ours, theirs = milliseconds(partial(find, [corpus], text), 5), milliseconds(partial(scan, text), 3)
        print(f"{label:<30}{len(find([corpus], text).hits):>6}{ours:>8.0f}{theirs:>10.0f}{ours / theirs:>8.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pairs", type=int, default=500_000)
    size = parser.parse_args().pairs
    if not TERMS.is_dir():
        parser.exit(0, "Skipped: the evaluation data is not at ../shared.\n")
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(TERMLOOM_HOME=folder, DJANGO_SETTINGS_MODULE="lexicon.settings")
        os.environ.pop("TERMLOOM_REDIS_URL", None)
        import django

        django.setup()
        write_corpus(Path(folder, "pairs.tsv"), size)
        measure(Path(folder, "pairs.tsv"))


if __name__ == "__main__":
    main()
