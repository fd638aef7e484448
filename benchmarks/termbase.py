"""How quick search, the entry page and a decision are in a large lexicon of generated entries.

python -m benchmarks.termbase [--entries 500000] [--database sqlite] [--keep FOLDER]
"""

import argparse
import os
import random
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import replace
from itertools import accumulate
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar
from uuid import uuid4

import django

from lexicon.operations.servers import Postgres

if TYPE_CHECKING:
    from lexicon.access.models import Lexicon
    from lexicon.termbase.entries.entry import Entry

_BATCH = 100_000
_SAMPLES = 100
_COMMONEST = [
    ("膜", "膜", "film"),
    ("基板", "基板", "substrate"),
    ("装置", "装置", "device"),
    ("センサ", "传感器", "sensor"),
]
_Item = TypeVar("_Item")


def generated_entries(count: int, seed: int) -> Iterator["Entry"]:
    """Compounds of 20,000 words with Zipf's frequencies. A fifth have an English term, and a tenth a context."""
    from lexicon.termbase.entries.contexts import Context
    from lexicon.termbase.entries.entry import Entry, EntryTerm

    stock = random.Random(0)
    han, kana = [chr(0x4E00 + 7 * n) for n in range(2500)], "ンルストラリクイタシドレコフロマカアプテバメ"
    han_weights = list(accumulate(1 / rank for rank in range(20, len(han) + 20)))
    syllables = [start + vowel + end for start in "bcdflmnprstv" for vowel in "aeiou" for end in ("", "n", "r", "l")]
    words = list(_COMMONEST)
    for _ in range(20_000):
        chinese = "".join(stock.choices(han, cum_weights=han_weights, k=2))
        japanese = chinese if stock.random() < 0.6 else "".join(stock.choices(kana, k=stock.randint(3, 6)))
        words.append((japanese, chinese, "".join(stock.choices(syllables, k=3))))
    weights = list(accumulate(1 / rank for rank in range(10, len(words) + 10)))
    chance = random.Random(seed)
    for number in range(count):
        ja, zh, en = zip(*chance.choices(words, cum_weights=weights, k=chance.randint(2, 4)), strict=True)
        cited = (Context(f"前記{''.join(ja)}は、所定の位置に形成される。", f"JP{number}A"),) if number % 10 == 0 else ()
        terms = [EntryTerm("ja", "".join(ja), "preferred", contexts=cited), EntryTerm("zh", "".join(zh), "preferred")]
        if number % 5 == 0:
            terms.append(EntryTerm("en", " ".join(en), "preferred"))
        yield Entry(tuple(terms), f"Field {number % 12}")


def _processor_seconds() -> Callable[[], float]:
    """A clock of the processor time of this process and of its PostgreSQL backend, which other load hardly moves."""
    from django.db import connection

    if connection.vendor != "postgresql":
        return time.process_time
    connection.ensure_connection()
    backend = Path(f"/proc/{connection.connection.info.backend_pid}/schedstat")
    return lambda: time.process_time() + (int(backend.read_text().split()[0]) / 1e9 if backend.exists() else 0)


def _measure(label: str, action: Callable[[_Item], object], items: Sequence[_Item]) -> None:
    processor = _processor_seconds()
    if len(items) > 1:
        action(items[0])
        items = items[1:]
    walls, costs = [], []
    for item in items:
        began, spent = time.perf_counter(), processor()
        action(item)
        walls.append(1000 * (time.perf_counter() - began))
        costs.append(1000 * (processor() - spent))
    figures = [statistics.median(walls), *(sorted(times)[int(0.95 * len(times))] for times in (walls, costs))]
    print(f"{label:<44}" + "".join(f"{figure:>12,.0f}" for figure in figures), flush=True)


def _fill(lexicon: "Lexicon", count: int) -> None:
    from django.db import connection

    from lexicon.termbase.entries.curation import write_entries
    from lexicon.termbase.entries.reading import entry_revisions

    for done in range(entry_revisions(lexicon).count(), count, _BATCH):
        entries = list(generated_entries(min(_BATCH, count - done), seed=done))
        _measure(f"Write {len(entries):,} entries", lambda some: write_entries(lexicon, some, actor=None), [entries])
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("VACUUM ANALYZE")  # Autovacuum would, within a minute.


def _run(count: int) -> None:
    from django.contrib.auth.models import User
    from django.db import connection
    from django.test import Client

    from lexicon.access.lexicons import lexicon_named
    from lexicon.schema import ensure_migrated
    from lexicon.termbase.decisions.effects import Pair
    from lexicon.termbase.decisions.recording import decide
    from lexicon.termbase.entries.curation import edit_entry
    from lexicon.termbase.entries.reading import get_entries
    from lexicon.termbase.models import Concept, Decision

    ensure_migrated()
    lexicon = lexicon_named("large", create=True)
    print(f"{f'{count:,} entries on {connection.vendor}, in ms':<44}{'median':>12}{'p95':>12}{'p95 of CPU':>12}")
    _fill(lexicon, count)
    user = User.objects.get_or_create(username="curator", is_superuser=True)[0]
    client = Client(headers={"host": "localhost"})
    client.force_login(user)

    def visit(path: str, **query: str) -> None:
        assert client.get(f"/l/large/{path}", query).status_code == 200

    chance = random.Random(1)
    ids = chance.sample(list(Concept.objects.values_list("pk", flat=True)), 5 * _SAMPLES)
    entries = list(get_entries(lexicon, ids).values())
    japanese = [entry.terms[0].text for entry in entries[:_SAMPLES]]
    searches = {
        "one character": [chance.choice(text) for text in japanese],
        "two characters": [text[(at := chance.randrange(len(text) - 1)) : at + 2] for text in japanese],
        "the commonest words": [word for words in _COMMONEST for word in words] * 4,
        "a whole term": japanese,
        "an English word": [term.text.split()[-1] for entry in entries for term in entry.terms_in("en")],
        "no hit": [f"{text[:2]}龘" for text in japanese],
    }
    for label, queries in searches.items():
        _measure(f"Search page: {label}", lambda query: visit("entries/", q=query), queries)
    for entry in entries[:_SAMPLES]:
        edit_entry(lexicon, replace(entry, note=uuid4().hex), actor=user)
    _measure("Entry page", lambda pk: visit(f"entries/{pk}/"), ids[:_SAMPLES])

    def accept(source: str) -> None:
        decide(lexicon, [Pair("ja", "zh", source, uuid4().hex)], "accepted", actor=user, relation="concept")

    _measure("A decision", accept, japanese)
    for path in "entries/", "history/":
        _measure(f"List page: {path[:-1]}", visit, [path] * 21)
    for path in "entries/?language=ja", "entries/?field=Field+3", "fields/", "duplicates/", "conflicts/":
        _measure(f"Once: {path}", lambda address: client.get(f"/l/large/{address}"), [path])

    def review(sources: list[str]) -> None:
        for source in sources:
            accept(source)
        connection.close()

    before, began = Decision.objects.count(), time.perf_counter()
    with ThreadPoolExecutor(20) as threads:
        list(threads.map(review, [japanese[:10]] * 20))
    kept, seconds = Decision.objects.count() - before, time.perf_counter() - began
    print(f"Twenty reviewers at once: {kept} of 200 decisions kept, in {seconds:.1f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entries", type=int, default=500_000)
    parser.add_argument("--database", choices=["postgresql", "sqlite"], default="postgresql")
    parser.add_argument("--keep", type=Path, help="keep the database in this folder, to fill it only once")
    options = parser.parse_args()
    with ExitStack() as stack:
        folder = options.keep or Path(stack.enter_context(tempfile.TemporaryDirectory()))
        for name in [name for name in os.environ if name.startswith("TERMLOOM_")]:
            del os.environ[name]
        if options.database == "postgresql":
            server = stack.enter_context(Postgres(folder))
            os.environ["TERMLOOM_DATABASE_URL"] = server.url("postgres")
        os.environ.update(TERMLOOM_HOME=str(folder / "home"), DJANGO_SETTINGS_MODULE="lexicon.settings")
        django.setup()
        _run(options.entries)


if __name__ == "__main__":
    main()
