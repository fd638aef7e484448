"""Twenty reviewers decide through the real site while a new batch is ingested and mined."""

import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

import requests

from benchmarks.drills.installation import ground
from benchmarks.support.installation import wait_for

REVIEWERS = 20
_THINKING_SECONDS = 2
_PATIENCE = 1800
_MINING = "SELECT 1 FROM jobs_step WHERE name LIKE '%mining%' AND state = 'running'"


@dataclass
class Tally:
    confirmed: Counter[int] = field(default_factory=Counter)
    seconds: list[float] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    lost: int = 0


def review_during_mining(first_batch: str, second_batch: str, *, team: bool) -> Tally:
    tally, mined = Tally(), threading.Event()
    with ground(team=team) as place, ThreadPoolExecutor(REVIEWERS) as pool:
        termloom = place.termloom
        if team:
            termloom.worker(2)
        url = termloom.serve().url
        place.call("begin_ingestion", first_batch)
        termloom.wait_for_jobs(_PATIENCE)
        seats = place.call("seat_reviewers", REVIEWERS)
        place.call("begin_ingestion", second_batch)
        wait_for(lambda: termloom.sql(_MINING), _PATIENCE)
        reviewing = [pool.submit(_review, url, tally, mined, *seat) for seat in seats]
        try:
            tally.errors += [error or state for state, error in termloom.wait_for_jobs(_PATIENCE) if state != "done"]
        finally:
            mined.set()
        for future in reviewing:
            future.result()
        stored = termloom.sql(
            "SELECT d.actor_id FROM termbase_decision d JOIN termbase_changeset c ON c.id = d.changeset_id "
            "WHERE c.number IS NOT NULL AND d.replaced_by_id IS NULL"
        )
        tally.lost = (tally.confirmed - Counter(actor for (actor,) in stored)).total()
    return tally


def _review(url: str, tally: Tally, mined: threading.Event, user: int, session: str, pairs: list[str]) -> None:
    browser = requests.Session()
    browser.cookies["sessionid"] = session
    browser.get(f"{url}/l/default/queue/", timeout=300).raise_for_status()
    for number, pair in enumerate(pairs):
        verdict = {"action": "accept", "relation": "concept"} if number % 3 else {"action": "reject", "reason": "Drill"}
        form = {"pair": pair, "csrfmiddlewaretoken": browser.cookies["csrftoken"], **verdict}
        began = time.monotonic()
        answer = browser.post(f"{url}/l/default/queue/step/", form, timeout=300)
        tally.seconds.append(time.monotonic() - began)
        if answer.headers.get("HX-Trigger") == "decided":
            tally.confirmed[user] += 1
        else:
            shown = answer.text.partition('role="alert">')[2].partition("<")[0]
            tally.errors.append(f"{answer.status_code} {shown}")
        if mined.wait(_THINKING_SECONDS):
            return
