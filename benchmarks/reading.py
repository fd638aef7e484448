"""Times ingestion without mining: a large memory, small batches into it, and a sentence that a memory repeats.

Each is a job in this process, on one thread. With --postgresql the server's CPU time is included.
"""

import argparse
import os
import resource
import tempfile
import time
from collections import Counter
from contextlib import ExitStack
from itertools import islice
from pathlib import Path

import psutil

from benchmarks.support.generated_corpus import generate
from benchmarks.support.metering import print_target
from lexicon.operations.servers import Postgres

_BATCH = 1000
_ROUNDS = 3


def _cpu() -> float:
    from django.db import connection

    if connection.vendor != "postgresql":
        return time.process_time()
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_backend_pid()")
        server = psutil.Process(cursor.fetchone()[0]).cpu_times()
    return time.process_time() + float(server.user + server.system)


def ingest(corpus_name: str, file: Path | str) -> Counter[str]:
    """CPU seconds by step. A string is the file's text."""
    from lexicon.access.lexicons import lexicon_named
    from lexicon.corpora.lookup import create_corpus
    from lexicon.formats.files.inputs import Input
    from lexicon.inbox.ingestion import start_ingestion
    from lexicon.jobs.models import Step
    from lexicon.jobs.running import run_step

    lexicon = lexicon_named("benchmark", create=True)
    corpus = lexicon.corpora.filter(name=corpus_name).first() or create_corpus(lexicon, corpus_name, "ja", "zh")
    given = Input.from_path(file) if isinstance(file, Path) else Input.from_bytes("memory.tsv", file.encode())
    job = start_ingestion(corpus, [given], actor=None, mine=False)
    costs: Counter[str] = Counter()
    while step := Step.objects.due().filter(job=job).first():
        start = _cpu()
        run_step(step.pk)
        costs[step.name] += _cpu() - start  # type: ignore[assignment]
    job.refresh_from_db()
    if not job.report.get("pairs"):
        raise RuntimeError(f"Nothing was ingested: {job.error or job.report}")
    return costs


def measure_batches(size: int) -> None:
    """The smaller corpus comes first, since the two share their tables."""
    with generate(_ROUNDS * _BATCH, seed=1).pairs.open(encoding="utf-8") as lines:
        header = next(lines)
        batches = [header + "".join(islice(lines, _BATCH)) for _ in range(_ROUNDS)]
    seconds = []
    for pairs in size // 10, size:
        costs = ingest(str(pairs), generate(pairs).pairs)
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        print(f"\n{pairs:,} pairs: {costs.total():.1f} s of CPU, and a peak of {peak:.0f} MB so far")
        print(*(f"  {name:<30}{cost:>8.2f}" for name, cost in costs.most_common(5)), sep="\n")
        seconds.append(min(ingest(str(pairs), batch).total() for batch in batches))
        print(f"Then {_BATCH:,} more: {seconds[-1]:.2f} s", flush=True)
    print_target("The batch, into ten times the pairs", seconds[1] / seconds[0], 2, " times")


def measure_repeats(most: int) -> None:
    """The second export has one pair more, so that it is no mere copy."""
    seconds = []
    for repeats in most // 10, most:
        rounds = []
        for number in range(_ROUNDS):
            name = f"{repeats}-{number}"
            text = "ja\tzh\n" + f"図{name}は断面図である。\t图{name}是剖视图。\n" * repeats
            ingest(name, text)
            rounds.append(ingest(name, text + "電極を形成する。\t形成电极。\n").total())
        seconds.append(min(rounds))
        print(f"{repeats:,} repeats, read again: {seconds[-1]:.2f} s of CPU", flush=True)
    print_target("Ten times the repeats", seconds[1] / seconds[0], 11, " times")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pairs", type=int, default=360_000, help="0 leaves that part out")
    parser.add_argument("--repeats", type=int, default=100_000, help="0 leaves that part out")
    parser.add_argument("--postgresql", action="store_true", help="start a server, instead of using SQLite")
    options = parser.parse_args()
    with ExitStack() as stack:
        home, cluster = (stack.enter_context(tempfile.TemporaryDirectory()) for _ in range(2))
        for name in [name for name in os.environ if name.startswith("TERMLOOM_")]:
            del os.environ[name]
        os.environ.update(TERMLOOM_HOME=home, DJANGO_SETTINGS_MODULE="lexicon.settings")
        if options.postgresql:
            os.environ["TERMLOOM_DATABASE_URL"] = stack.enter_context(Postgres(Path(cluster))).create_database(
                "reading"
            )
        import django

        django.setup()
        from lexicon.schema import ensure_migrated

        ensure_migrated()
        if options.pairs:
            measure_batches(options.pairs)
        if options.repeats:
            measure_repeats(options.repeats)


if __name__ == "__main__":
    main()
