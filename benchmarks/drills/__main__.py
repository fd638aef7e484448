import argparse
import signal
import sys
import tempfile
from pathlib import Path
from statistics import median

from benchmarks import drills
from benchmarks.drills.faults import FAULTS, UNDISTURBED, Work, run_drill
from benchmarks.drills.inputs import write_glossary, write_memory
from benchmarks.drills.reviewers import review_during_mining
from benchmarks.support.installation import ROOT
from lexicon.errors import UserError

_RUNNING = (
    "SELECT 1 FROM jobs_step s JOIN jobs_job j ON j.id = s.job_id "
    "WHERE j.state = 'running' AND s.state = 'running' AND s.name LIKE '{}'"
)
_HALF_IMPORTED = (
    "SELECT 1 FROM termbase_changeset c "
    "WHERE c.number IS NULL AND EXISTS (SELECT 1 FROM termbase_revision r WHERE r.changeset_id = c.id)"
)


def main() -> None:
    parser = argparse.ArgumentParser(description=drills.__doc__)
    parser.add_argument("words", nargs="*", help="run only the rows that have all of these words")
    parser.add_argument("--pairs", type=int, default=6000, help="sentence pairs to ingest, beside the sample patents")
    parser.add_argument("--entries", type=int, default=20_000, help="entries to import")
    options = parser.parse_args()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that the servers are stopped too.
    with tempfile.TemporaryDirectory() as folder:
        memory = str(write_memory(Path(folder, "memory.tsv"), options.pairs))
        later = str(write_memory(Path(folder, "later.tsv"), options.pairs, seed=2))
        glossary = str(write_glossary(Path(folder, "glossary.tsv"), options.entries))
        files = [str(ROOT / "samples/first-batch"), memory]
        extract = ["extract", *files, "--source", "ja", "--target", "zh", "--corpus", "drill"]
        moments = [_RUNNING.format("%corpora.%"), _RUNNING.format("mining.propose")]
        works = [
            Work("ingestion", files, extract, moments),
            Work("import", [glossary], ["import_terms", glossary], [_HALF_IMPORTED]),
        ]
        print("| During | Mode | Fault | Resumed | Result |\n|---|---|---|---|---|", flush=True)
        sound = [_drill(work, options.words) for work in works]
        print("\n| Twenty reviewers on | Decisions | Lost | Errors | Median wait | Longest |\n" + "|---" * 6 + "|")
        for database in ("SQLite", "PostgreSQL"):
            if all(word in f"reviewers {database}" for word in options.words):
                sound.append(_review(database, memory, later))
    sys.exit(0 if all(sound) else 1)


def _drill(work: Work, words: list[str]) -> bool:
    faults = [fault for fault in FAULTS if all(word in f"{work.name} {fault.mode} {fault.name}" for word in words)]
    expected = run_drill(work, UNDISTURBED)[1] if faults else {}
    sound = True
    for fault in faults:
        try:
            remedy, outcome = run_drill(work, fault)
            differing = [name for name in expected if outcome[name] != expected[name]]
            result = f"DIFFERS in {', '.join(differing)}" if differing else "same as undisturbed"
            sound &= not differing
        except UserError as error:
            remedy, result, sound = "", f"NOT RUN: {error}", False
        except (AssertionError, TimeoutError) as error:
            remedy, result, sound = "", f"FAILED: {str(error).strip().splitlines()[-1]}", False
        print(f"| {work.name} | {fault.mode} | {fault.name} | {remedy} | {result} |", flush=True)
    return sound


def _review(database: str, first_batch: str, second_batch: str) -> bool:
    tally = review_during_mining(first_batch, second_batch, team=database == "PostgreSQL")
    counts = f"{tally.confirmed.total()} | {tally.lost} | {len(tally.errors)}"
    print(f"| {database} | {counts} | {median(tally.seconds):.1f} s | {max(tally.seconds):.1f} s |", flush=True)
    for error in sorted(set(tally.errors)):
        print(error, file=sys.stderr)
    return not tally.lost and not tally.errors


if __name__ == "__main__":
    main()
