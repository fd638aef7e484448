"""Files dropped in an inbox become terms, on real PostgreSQL and Redis, with beat and two prefork workers."""

import os
import shutil
import signal

import psycopg
import pytest

from tests.corpora.ingesting import SAMPLES
from tests.installation import Installation, copy_migrated_database, wait_for

WATCH = """
    from datetime import timedelta
    from lexicon.access.lexicons import lexicon_named
    from lexicon.corpora.lookup import create_corpus
    from lexicon.inbox.watching import watch
    corpus = create_corpus(lexicon_named("default", create=True), "weekly", "ja", "zh")
    watch(corpus, "weekly", every=timedelta(seconds=1))
"""
CANDIDATES = "SELECT source, target, frequency, validated, score FROM mining_candidate WHERE retired_in_id IS NULL"
PAIRS = "SELECT source, target, standing FROM corpora_sentencepair"


def results(installation):
    candidates = [(*row[:3], bool(row[3]), round(row[4], 4)) for row in installation.sql(CANDIDATES)]
    return sorted(candidates), sorted(installation.sql(PAIRS))


@pytest.fixture(scope="module")
def undisturbed(tmp_path_factory):
    """What the embedded command makes of the same files."""
    with Installation(tmp_path_factory.mktemp("embedded")) as embedded:
        copy_migrated_database(embedded.home / "termloom.sqlite3")
        embedded("extract", SAMPLES / "first-batch", "--source", "ja", "--target", "zh", check=True)
        return results(embedded)


def start_and_drop(team):
    team.env["TERMLOOM_INBOX_SETTLE_SECONDS"] = "1"
    team.python(WATCH)
    workers = [team.worker(), team.worker()]
    team.beat()
    week = shutil.copytree(SAMPLES / "first-batch", team.home / "week")
    (week / "bad.xml").write_text("<jp-official-gazette>")
    week.rename(team.home / "inbox/default/weekly/week")
    return workers


def assert_all_is_mined_once(team, undisturbed):
    assert team.wait_for_jobs(300) == [("done", "")]
    candidates, pairs = results(team)
    assert ("酸化物半導体層", "氧化物半导体层") in {row[:2] for row in candidates if row[3]}
    assert pairs == undisturbed[1]
    assert candidates == undisturbed[0]
    [(report,)] = team.sql("SELECT report FROM jobs_job")
    assert (report["documents"], report["families"], report["failed_files"]) == (22, 11, ["week/bad.xml"])
    inbox = team.home / "inbox/default/weekly"
    assert [len(list(inbox.glob(f"{place}/*/week/*.xml"))) for place in ("done", "set-aside")] == [22, 1]


def test_files_dropped_in_the_inbox_become_terms_though_messages_come_twice_and_a_worker_is_killed(team, undisturbed):
    team.deliver_twice()
    # The lock holds the aligning step still in the middle of its writing, so that the kill cannot come too late.
    with psycopg.connect(team.env["TERMLOOM_DATABASE_URL"]) as holder:
        holder.execute("LOCK TABLE corpora_sentencepair IN SHARE MODE")
        start_and_drop(team)
        waiting = "SELECT 1 FROM pg_locks WHERE NOT granted AND relation = 'corpora_sentencepair'::regclass"
        wait_for(lambda: team.sql(waiting), 300)
        [(name, pid)] = wait_for(lambda: len(steps := team.running_steps()) == 1 and steps)
        assert name == "corpora.align"
        os.killpg(os.getpgid(pid), signal.SIGKILL)
    assert_all_is_mined_once(team, undisturbed)
    assert team.sql("SELECT MAX(attempts) FROM jobs_step WHERE name = %s", name) == [(2,)]
