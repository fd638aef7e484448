"""Mines generated corpora on a PostgreSQL of its own, with default settings, and then adds small batches.

CPU time and memory include the servers. The data goes to the temporary folder, which TMPDIR can move.
"""

import argparse
import statistics
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import pairwise
from pathlib import Path
from typing import Any

from benchmarks.support.generated_corpus import BATCH_PAIRS, CorpusFiles, describe, generate, read_planted
from benchmarks.support.installation import Installation
from benchmarks.support.metering import Cost, print_costs, print_target, record_termloom, stage_costs
from benchmarks.support.object_store import ObjectStore
from extraction.languages import fold_han, identity_key
from lexicon.operations.servers import Postgres, Redis, Service

_OPTIONS = "--source", "ja", "--target", "zh", "--corpus", "generated"
_BANDS = {"once": 1, "2 to 4 times": 2, "5 to 19 times": 5, "20 times or more": 20}
_CANDIDATES = "FROM mining_candidate WHERE retired_in_id IS NULL"


class Site:
    """A new installation. With no workers, the command runs the steps itself, on every core.

    Workers have one thread and a home each, and keep their files in a bucket.
    """

    def __init__(self, stack: ExitStack, workers: int) -> None:
        # Apart, since under root the postgres account must be able to reach its folder.
        folder, cluster = (
            Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="termloom-scale-"))) for _ in range(2)
        )
        postgres = stack.enter_context(Postgres(cluster))
        self.services: list[Service] = [postgres]
        self.storage = folder / "storage"
        settings = {
            "DATABASE_URL": postgres.create_database("scale"),
        }
        if workers:
            redis = stack.enter_context(Redis(folder / "redis"))
            store = stack.enter_context(ObjectStore(folder / "store"))
            self.services += [redis, store]
            settings |= {"REDIS_URL": redis.url, "STORAGE_URL": store.url(), "THREADS": "1"}
        else:
            settings |= {"STORAGE_ROOT": str(self.storage)}
        self.termloom = Installation(folder / "home", **settings)
        self.termloom("jobs", check=True)  # Makes the tables.
        for number in range(workers):
            host = stack.enter_context(Installation(folder / f"worker-{number}", **settings))
            host.env |= {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
            self.services.append(host.worker(concurrency=1))

    def extract(self, title: str, path: Path) -> Cost:
        recording = record_termloom(self.termloom, "extract", path, *_OPTIONS, services=self.services)
        print_costs(title, {**stage_costs(self.termloom, recording), "Total": recording.total})
        return recording.total

    def print_size(self) -> None:
        [(database, log)] = self.termloom.sql(
            "SELECT pg_database_size(current_database()), (SELECT sum(size)::bigint FROM pg_ls_waldir())"
        )
        files = sum(path.stat().st_size for path in self.storage.rglob("*") if path.is_file())
        tables = self.termloom.sql(
            "SELECT relname, pg_total_relation_size(relid) FROM pg_stat_user_tables ORDER BY 2 DESC LIMIT 6"
        )
        print(f"\nOn disk: {_mb(database)} of database, {_mb(files)} of files, and {_mb(log)} of write-ahead log")
        print(*(f"  {name:<30}{_mb(size):>12}" for name, size in tables), sep="\n", flush=True)

    def print_findings(self, files: CorpusFiles) -> None:
        [(terms, pairs, validated)] = self.termloom.sql(
            f"SELECT count(*) FILTER (WHERE rank = 1), count(*), count(*) FILTER (WHERE validated) {_CANDIDATES}"
        )
        print(f"\nStored: {terms:,} distinct terms, {pairs:,} candidate pairs, {validated:,} validated")
        rows = self.termloom.sql(
            f"SELECT source_key, target_key, rank = 1, validated {_CANDIDATES} AND (rank = 1 OR validated)"
        )
        print(f"{'Planted pairs':<34}{'number':>10}{'ranked first':>21}{'validated':>21}")
        for name, tally in count_found(files, rows).items():
            found = (f"{tally[key]:>13,}{tally[key] / tally['planted']:>8.1%}" for key in ("first", "validated"))
            print(f"  {name:<32}{tally['planted']:>10,}{''.join(found)}", flush=True)

    def results(self) -> list[Any]:
        columns = "source, target, score, validated, rank, frequency, source_frequency, share, termhood, md5(features)"
        return sorted(self.termloom.sql(f"SELECT {columns} {_CANDIDATES}"))


@contextmanager
def new_site(workers: int = 0) -> Iterator[Site]:
    with ExitStack() as stack:
        yield Site(stack, workers)


def _mb(size: int) -> str:
    return f"{size / 1e6:,.0f} MB"


def count_found(files: CorpusFiles, candidates: Sequence[tuple[str, str, bool, bool]]) -> dict[str, Counter[str]]:
    """Candidates are two keys, whether the pair ranks first, and whether it is validated."""
    verdicts = {(source, target): (first, validated) for source, target, first, validated in candidates}
    tallies: dict[str, Counter[str]] = defaultdict(Counter)
    for ja, zh, frequency in read_planted(files):
        if frequency:
            first, validated = verdicts.get((identity_key(ja, "ja"), identity_key(zh, "zh")), (False, False))
            band = [name for name, least in _BANDS.items() if frequency >= least][-1]
            unlike = ["no character in common"] * set(fold_han(ja)).isdisjoint(fold_han(zh))
            for name in "all", band, *unlike:
                tallies[name].update(planted=1, first=first, validated=validated)
    return {name: tallies[name] for name in ("all", *_BANDS, "no character in common") if name in tallies}


def _corpus(size: int) -> CorpusFiles:
    files = generate(size)
    print(f"\n== {size:,} generated pairs: {describe(files)}", flush=True)
    return files


def warm_up() -> None:
    with tempfile.TemporaryDirectory(prefix="termloom-scale-") as home:
        Installation(Path(home))("compile", check=True)


def measure_size(size: int) -> float:
    """Returns the mean CPU time of a batch."""
    files = _corpus(size)
    with new_site() as site:
        whole = site.extract("All the pairs", files.pairs)
        print_target("A worker's peak memory", whole.worker / 1e9, 2, " GB")
        site.print_size()
        site.print_findings(files)
        return statistics.mean(site.extract(f"{BATCH_PAIRS:,} more pairs", batch).cpu for batch in files.batches)


def compare_workers(size: int) -> bool:
    """Whether one worker and two give the same result."""
    files, walls, results = _corpus(size), [], []
    for workers, title in (1, "One Celery worker"), (2, "Two Celery workers"):
        with new_site(workers) as site:
            walls.append(site.extract(title, files.pairs).wall)
            results.append(site.results())
    print_target("Two workers against one", walls[0] / walls[1], 1.6, " times as fast", at_least=True)
    same = bool(results[0]) and results[0] == results[1]
    differing = len(set(results[0]) ^ set(results[1]))
    print(f"Results: {'the same' if same else 'NOT THE SAME'} ({len(results[0]):,} candidates, {differing:,} differ)")
    return same


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pairs", type=int, nargs="*", default=[36_000, 360_000], help="the sizes, smallest first")
    parser.add_argument("--workers", type=int, metavar="PAIRS", help="then compare two workers with one, at this size")
    options = parser.parse_args()
    if min([*options.pairs, options.workers or 100]) < 100:
        parser.error("a size must be 100 or more")
    warm_up()
    for (small, before), (large, after) in pairwise([(size, measure_size(size)) for size in options.pairs]):
        print_target(f"A batch into {large:,} pairs against {small:,}, CPU", after / before, 2, " times")
    if options.workers and not compare_workers(options.workers):
        sys.exit(1)


if __name__ == "__main__":
    main()
