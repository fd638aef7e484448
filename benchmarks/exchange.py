"""How long the commands take to import a large generated termbase, and to check a translation against it.

python -m benchmarks.exchange [--entries 100000] [--segments 10000] [--format tbx] [--database postgresql]
python -m benchmarks.exchange --shared-source 1000
"""

import argparse
import csv
import os
import random
import resource
import tempfile
import time
from contextlib import ExitStack
from itertools import islice
from pathlib import Path

from benchmarks.support.installation import Installation
from benchmarks.termbase import generated_entries
from lexicon.formats.glossaries import FORMATS, write_glossary
from lexicon.formats.glossaries.records import GlossaryEntry
from lexicon.formats.tables.writing import write_table
from lexicon.operations.servers import Postgres
from lexicon.startup import set_up

_SOURCE = "前記{0}{4}は、{1}{5}と{2}との間に設けられ、所定の温度において{3}を保持するように構成されている。"
_TARGET = "所述{0}{4}设置在{1}{5}与{2}之间，并且被构成为在规定的温度下保持{3}。"
_FAULTY_EVERY = 20


def _entries(count: int) -> list[GlossaryEntry]:
    from lexicon.termbase.exchange.conversion import to_file

    # The generator repeats its commonest compounds, and a termbase does not.
    distinct = {entry.terms[0].text: entry for entry in generated_entries(count * 5 // 4, seed=1)}
    return [to_file(entry) for entry in islice(distinct.values(), count)]


def _segments(entries: list[GlossaryEntry], count: int) -> list[tuple[str, str]]:
    """Each has four terms and two signs. In every twentieth, one term is mistranslated."""
    chance = random.Random(2)
    segments = []
    for row in range(1, count + 1):
        chosen = chance.sample(entries, 4)
        sources, targets = ([entry.terms[side].text for entry in chosen] for side in (0, 1))
        if row % _FAULTY_EVERY == 0:
            targets[3] = "其他部件"
        signs = chance.sample(range(1, 200), 2)
        segments.append((_SOURCE.format(*sources, *signs), _TARGET.format(*targets, *signs)))
    return segments


def _timed(termloom: Installation, label: str, *arguments: object, status: int = 0) -> None:
    before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    done = termloom(*arguments)
    wall, after = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
    if done.returncode != status:
        raise SystemExit(done.stderr or done.stdout)
    processor = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    print(f"{label:<14}{wall:>7.1f} s wall{processor:>7.1f} s CPU  {done.stdout.splitlines()[-1]}", flush=True)


def _shared_source(count: int) -> None:
    """The CPU time of planning an import whose rows all have one source term, and one of ten times the rows."""
    from lexicon.access.lexicons import lexicon_named
    from lexicon.formats.files.inputs import Input
    from lexicon.schema import ensure_migrated
    from lexicon.termbase.exchange.importing import apply_import
    from lexicon.termbase.exchange.planning import ImportOptions, plan_import

    def table(row: str, size: int) -> Input:
        rows = "".join(f"部材,{row.format(n=n)}\n" for n in range(size))
        return Input.from_bytes("terms.csv", f"ja,zh,definition,No.\n軸,轴,,\n{rows}".encode())

    ensure_migrated()
    # The rows that the lexicon has, those of the file, and their number. An entry holds at most 500 terms.
    shapes = {
        "one entry, too large to store": ("构件,,", "部件{n},,{n}", count),
        "one entry, as many other synonyms stored": ("构件{n},,", "部件{n},,", 45),
        "an entry a row, as many stored": ("构件{n},sense {n},", "部件{n},sense {n},", count),
        "an entry a row, merged into one stored": ("构件,,", "部件{n},sense {n},", count),
    }
    for number, (name, (stored, given, rows)) in enumerate(shapes.items()):
        sizes = [rows, 10 * rows]
        lexicons = [lexicon_named(f"shape-{number}-{size}", create=True) for size in sizes]
        for lexicon, size in zip(lexicons, sizes, strict=True):
            apply_import(lexicon, plan_import(lexicon, table(stored, size)), actor=None)
        best = [float("inf")] * 2
        for _ in range(5):
            for at, (lexicon, size) in enumerate(zip(lexicons, sizes, strict=True)):
                file, start = table(given, size), time.process_time()
                plan_import(lexicon, file, ImportOptions(conflicts="merge"))
                best[at] = min(best[at], time.process_time() - start)
        times = "".join(f"{size:>8,} rows{seconds:>7.3f} s" for size, seconds in zip(sizes, best, strict=True))
        print(f"{name:<42}{times}{best[1] / best[0]:>6.1f} times", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entries", type=int, default=100_000)
    parser.add_argument("--segments", type=int, default=10_000)
    parser.add_argument(
        "--format", choices=[name for name in FORMATS if name not in ("deepl", "markdown")], default="tbx"
    )
    parser.add_argument("--database", choices=["sqlite", "postgresql"], default="sqlite")
    parser.add_argument("--shared-source", type=int, metavar="ROWS", help="time rows that share their source term")
    options = parser.parse_args()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        os.environ.update(TERMLOOM_HOME=str(folder / "home"), DJANGO_SETTINGS_MODULE="lexicon.settings")
        set_up()
        if options.shared_source:
            _shared_source(options.shared_source)
            return
        settings = {}
        if options.database == "postgresql":
            settings["DATABASE_URL"] = stack.enter_context(Postgres(folder)).url("postgres")
        termloom = Installation(folder / "home", **settings)
        entries = _entries(options.entries)
        terms, text, findings = (
            folder / f"terms{FORMATS[options.format].suffix}",
            folder / "text.tsv",
            folder / "found.tsv",
        )
        with terms.open("wb") as stream:
            write_glossary(stream, options.format, entries, ("ja", "zh"))
        write_table(text, ("ja", "zh"), _segments(entries, options.segments))
        print(f"{len(entries):,} entries as {FORMATS[options.format].label}, on {options.database}, start-up included")
        # Random characters are no Japanese.
        _timed(termloom, "import", "import_terms", terms, "--no-check")
        _timed(termloom, "check", "check_terms", text, "--source=ja", "--target=zh", "-o", findings, status=1)
        _timed(termloom, "import again", "import_terms", terms, "--no-check")
        _timed(termloom, "export", "export_terms", "--format", options.format, "--languages=ja,zh", "-o", terms)
        with findings.open(newline="") as table:
            rows = {int(finding["row"]) for finding in csv.DictReader(table, delimiter="\t")}
        planted = set(range(_FAULTY_EVERY, options.segments + 1, _FAULTY_EVERY))
        print(f"Planted faults found: {len(rows & planted)} of {len(planted)}. Other rows: {len(rows - planted)}.")
        print(f"Peak memory of a command: {resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1024:,} MB")


if __name__ == "__main__":
    main()
