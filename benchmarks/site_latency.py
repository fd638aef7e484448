"""How long the site takes to answer on PostgreSQL with a large lexicon.

    python -m benchmarks.site_latency [--size 0.1] [--keep FOLDER]

Size 1 is 500,000 entries and 2 million candidates. It starts its own PostgreSQL, and times whole HTTP requests to
`termloom serve` on loopback, one at a time.
"""

import argparse
import os
import random
import re
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from html import unescape
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlencode, urljoin

import django

from benchmarks.support.installation import Installation
from lexicon.operations.servers import Postgres, free_port

_ENTRIES, _CANDIDATES = 500_000, 2_000_000
_TARGET_MS = 150
_TARGET_RATIO = 3
_CSRF = "a" * 32


class Browser:
    """Sends what the pages send, and remembers the hidden fields of the review screen as they do."""

    def __init__(self, port: int, session: str) -> None:
        self._connection = HTTPConnection("127.0.0.1", port)
        self._headers = {
            "Cookie": f"sessionid={session}; csrftoken={_CSRF}",
            "X-CSRFToken": _CSRF,
            "Content-Type": "application/x-www-form-urlencoded",
        }
        self._state: dict[str, str] = {}

    def ask(self, path: str, form: dict[str, str] | None = None, expect: str = "") -> None:
        self._connection.request(
            "POST" if form else "GET", urljoin("/l/large/", path), urlencode(form or {}), self._headers
        )
        response = self._connection.getresponse()
        page = response.read().decode()
        if response.status != 200 or expect not in page:
            raise RuntimeError(f"{path} answered {response.status} without {expect!r}")
        hidden = re.findall(r'name="(pair|place|trail|seen|assignee)" value="([^"]*)"', page)
        self._state |= {name: unescape(value) for name, value in hidden}

    def step(self, action: str, expect: str, **fields: str) -> None:
        self.ask("queue/step/", {**self._state, "action": action, **fields}, expect)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--size", type=float, default=1.0, help="the share of the full size")
    parser.add_argument("--requests", type=int, default=200, help="of each kind")
    parser.add_argument("--keep", type=Path, help="keep the database in this folder, and use it again if it is there")
    options = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as home,
        tempfile.TemporaryDirectory() as scratch,
        Postgres(options.keep or Path(scratch)) as postgres,
    ):
        os.environ.pop("TERMLOOM_REDIS_URL", None)
        os.environ.update(TERMLOOM_HOME=home, TERMLOOM_DATABASE_URL=postgres.create_database("latency"))
        os.environ["DJANGO_SETTINGS_MODULE"] = "lexicon.settings"
        django.setup()
        _prepare(options.size)
        with Installation(Path(home), DATABASE_URL=os.environ["TERMLOOM_DATABASE_URL"]) as termloom:
            termloom.serve(port := free_port())
            met = _measure(port, options.requests)
    sys.exit(0 if met else 1)


def _prepare(size: float) -> None:
    from django.db import connection

    from benchmarks.support.large_lexicon import fill, invent_terms
    from lexicon.access.lexicons import lexicon_named
    from lexicon.review.queue.counts import catch_up
    from lexicon.schema import ensure_migrated

    ensure_migrated()
    lexicon, generator, started = lexicon_named("large", create=True), random.Random(0), time.perf_counter()
    if lexicon.corpora.exists():
        return
    fill(lexicon, invent_terms(int(_CANDIDATES * size) // 2, generator), int(_ENTRIES * size), generator)
    with connection.cursor() as cursor:
        cursor.execute("VACUUM ANALYZE")  # As autovacuum would within minutes.
    loaded, cpu = time.perf_counter(), time.process_time()
    catch_up(lexicon)  # As an upgrade does, or a run that scores every term.
    seconds, cpu = time.perf_counter() - loaded, time.process_time() - cpu
    print(f"Loaded in {loaded - started:.0f} s, and counted afresh in {seconds:.0f} s ({cpu:.0f} s of Python's CPU).")


def _measure(port: int, requests: int) -> bool:
    from django.contrib.auth.models import User
    from django.test import Client

    from lexicon.access.lexicons import lexicon_named
    from lexicon.mining.models import Candidate
    from lexicon.termbase.entries.reading import entry_revisions
    from lexicon.termbase.models import Decision, Term

    lexicon, generator, client = lexicon_named("large"), random.Random(1), Client()
    client.force_login(User.objects.get(username="reviewer"))
    browser = Browser(port, str(client.session.session_key))
    entries = list(entry_revisions(lexicon).values_list("concept_id", flat=True))
    texts = list(Term.objects.filter(concept__in=generator.sample(entries, 500)).values_list("text", flat=True))
    print(f"{len(entries):,} entries, {Candidate.objects.count():,} candidates, {Decision.objects.count():,} decisions")

    def search(path: str) -> None:
        """Whole terms, and their first one, two or three characters."""
        text = generator.choice(texts)[: generator.choice([1, 2, 3, None])]
        browser.ask(f"{path}?{urlencode({'q': text})}", expect=text)

    def decide() -> None:
        if generator.random() < 0.7:
            browser.step("accept", ">Accepted<", relation="synonym")
        else:
            browser.step("reject", ">Rejected<", reason="Not a term")

    def queue(query: str = "") -> Callable[[], None]:
        return lambda: browser.ask(f"queue/?{query}", expect='class="pair"')

    def entry(part: str, expect: str) -> Callable[[], None]:
        return lambda: browser.ask(f"entries/{generator.choice(entries)}/{part}", expect=expect)

    print(f"{'Request':48}{'median':>9}{'p95':>9}{'most':>9}   (ms)")
    queue()()
    times = _time({"Next candidate": lambda: browser.step("skip", 'class="pair"')}, requests)
    queue()()
    times += _time({"Decision, with the next candidate": decide}, requests)
    times += _time({"Search": lambda: search("entries/"), "Entry page": entry("", 'class="term"')}, requests)
    slowest = max(map(_p95, times))
    print(f"These four have a target: p95 under {_TARGET_MS} ms. {'Met' if slowest < _TARGET_MS else 'NOT MET'}.")
    corpus = lexicon.corpora.get().pk

    def page(path: str, expect: str) -> Callable[[], None]:
        return lambda: browser.ask(path, expect=expect)

    counting = {
        "Next candidate": lambda: browser.step("skip", 'class="pair"'),
        "Queue's count": page("queue/size/", "waiting"),
        "Dashboard, with all its counts": page("", "Backlog"),
        "A corpus's candidates": page(f"corpora/{corpus}/candidates/", "<mark>"),
        "The same, on the last page": page(f"corpora/{corpus}/candidates/?page={_CANDIDATES}", "<mark>"),
        "Validated candidates that wait": page("corpora/candidates/?status=validated&review=waiting", "<mark>"),
        "First page": page("/", "Pairs assigned to you"),
    }
    queue()()
    baseline, *medians = (statistics.median(times) for times in _time(counting, max(2, requests // 5)))
    ratios = [median / baseline for median in medians]
    met = max(ratios) <= _TARGET_RATIO
    print(f"Against the next candidate: {', '.join(f'{ratio:.2f}' for ratio in ratios)}.", end=" ")
    print(f"The target is {_TARGET_RATIO} at most. {'Met' if met else 'NOT MET'}.")
    others = {
        "Search of all lexicons": lambda: search("/search/"),
        "Entry's evidence panel": entry("evidence/", "Share by run"),
        "Queue, opened afresh": queue(),
        "Queue, by IPC": queue("ipc=H01L"),
        "Queue, disagreeing with the lexicon": queue("disagrees=on"),
        "Queue's count, by score": page("queue/size/?min_score=0.9", "waiting"),
        "Queue's count, by IPC": page("queue/size/?ipc=H01L", "waiting"),
        "Candidates, by score": page("corpora/candidates/?order=score", "<mark>"),
    }
    _time(others, max(2, requests // 20))
    return met and slowest < _TARGET_MS


def _time(requests: dict[str, Callable[[], None]], count: int) -> list[list[float]]:
    """They take turns, so that whatever else the machine does slows them alike."""
    times: dict[str, list[float]] = {name: [] for name in requests}
    for _ in range(count + 1):
        for name, request in requests.items():
            started = time.perf_counter()
            request()
            times[name].append(1000 * (time.perf_counter() - started))
    for name, taken in times.items():
        del taken[0]  # The first of a kind compiles its templates.
        print(f"{name:48}{statistics.median(taken):9.0f}{_p95(taken):9.0f}{max(taken):9.0f}", flush=True)
    return list(times.values())


def _p95(times: list[float]) -> float:
    return statistics.quantiles(times, n=20, method="inclusive")[-1]


if __name__ == "__main__":
    main()
