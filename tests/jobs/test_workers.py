"""Real processes: prefork workers and beat on PostgreSQL and Redis, and the embedded worker."""

import json
import os
import pickle
import signal
import textwrap
from base64 import b64encode

import pytest
import redis
import requests

from tests.installation import wait_for
from tests.jobs.counting import MARKS, marks

IMPORTS = "from tests.jobs.counting import *; from lexicon.jobs.terminal import run_to_end; "
SCHEDULE = """
    from datetime import timedelta
    from lexicon.jobs.scheduling.schedules import set_schedule
    from tests.jobs.counting import scheduled_mark
    set_schedule("often", scheduled_mark.task("tick"), every=timedelta(seconds=1))
"""


@pytest.fixture
def gate(tmp_path):
    return tmp_path / "gate"


def gated_job(gate):
    return f"start([task('wait_at_gate', gate='{gate}')], [task('mark', name='after')] * 3)"


def arrivals(gate):
    """The pids of the processes that have reached the gate."""
    return [int(path.name.split(".")[1]) for path in gate.parent.glob("gate.*")]


def assert_counted_once(installation):
    assert installation.wait_for_jobs() == [("done", "")]
    assert marks(installation.sql(MARKS)) == ["gated", "after", "after", "after"]


def test_a_step_that_outlasts_the_visibility_timeout_gives_one_result(team, redis_url, gate):
    team.env["TERMLOOM_VISIBILITY_TIMEOUT"] = "1"
    team.deliver_twice()
    team.python(IMPORTS + gated_job(gate))
    team.worker()
    wait_for(lambda: arrivals(gate))
    broker = redis.Redis.from_url(redis_url)
    wait_for(lambda: broker.zcount("unacked_index", 0, broker.time()[0] - 2))
    held = set(broker.hkeys("unacked"))
    # A worker that starts takes back every message older than the timeout, unless another looked a moment ago.
    broker.delete("unacked_mutex")
    team.worker()
    wait_for(lambda: not held & set(broker.hkeys("unacked")) and not broker.llen("termloom"))
    gate.touch()
    assert_counted_once(team)
    assert len(arrivals(gate)) == 1


def test_a_worker_outlives_a_killed_child_an_emptied_redis_and_a_pickle(team, redis_server, gate):
    team.python(IMPORTS + gated_job(gate))
    redis_server.kill()
    redis_server.start()
    worker = team.worker()
    (child,) = wait_for(lambda: arrivals(gate))
    os.kill(child, signal.SIGKILL)
    wait_for(lambda: len(arrivals(gate)) == 2)
    redis_server.kill()
    gate.touch()
    wait_for(lambda: "Redis cannot be reached" in worker.log.read_text())
    wait_for(lambda: "Couldn't ack" in worker.log.read_text())
    redis_server.start()
    assert_counted_once(team)

    route = {"exchange": "", "routing_key": "termloom"}
    message = {
        "body": b64encode(pickle.dumps(([1], {}, {}))).decode(),
        "content-type": "application/x-python-serialize",
        "content-encoding": "binary",
        "headers": {"task": "termloom.run_step", "id": "1"},
        "properties": {"body_encoding": "base64", "delivery_tag": "1", "delivery_info": route},
    }
    redis.Redis.from_url(redis_server.url).lpush("termloom", json.dumps(message))
    wait_for(lambda: "Refusing to deserialize untrusted content" in worker.log.read_text(), seconds=30)


def test_beat_runs_a_schedule_and_health_follows_the_parts(team, redis_server):
    url = team.serve().url + "/health/"
    before = requests.get(url)
    assert (before.status_code, before.json()["worker"]) == (503, {"ok": False, "last_heartbeat": None})
    team.beat()
    team.worker()
    team.python(SCHEDULE)
    wait_for(lambda: len(team.sql(MARKS)) >= 2)
    assert requests.get(url).status_code == 200
    redis_server.kill()
    after = requests.get(url).json()
    assert (after["ok"], after["database"]["ok"], after["broker"]["ok"]) == (False, True, False)


def test_serve_runs_steps_and_schedules_and_replaces_a_killed_worker(termloom, gate):
    termloom.python(IMPORTS + gated_job(gate))
    site = termloom.serve()
    (first,) = wait_for(lambda: arrivals(gate))
    os.kill(first, signal.SIGKILL)
    wait_for(lambda: len(arrivals(gate)) == 2)
    gate.touch()
    assert_counted_once(termloom)
    termloom.python(SCHEDULE)
    wait_for(lambda: marks(termloom.sql(MARKS)).count("tick") >= 2)
    wait_for(lambda: requests.get(site.url + "/health/").status_code == 200)


def test_a_killed_command_is_finished_by_resume(termloom, gate):
    assert termloom("jobs").stdout == "There are no jobs yet.\n"
    command = termloom.start("shell", "-c", f"{IMPORTS}run_to_end({gated_job(gate)})")
    wait_for(lambda: arrivals(gate))
    command.kill()
    gate.touch()
    assert "done" in termloom("jobs", "--resume", check=True).stdout
    assert_counted_once(termloom)


def test_a_redis_that_hangs_holds_up_neither_a_new_job_nor_the_site(team, redis_server):
    start_twice = f"""
        {IMPORTS}import os, signal
        start([task("mark", name="before")])
        os.kill({redis_server.process.pid}, signal.SIGSTOP)
        start([task("mark", name="during")])
    """
    url = team.serve().url
    visitor = requests.Session()
    form = {"csrfmiddlewaretoken": visitor.get(f"{url}/accounts/login/").cookies["csrftoken"]}
    command = team.start("shell", "-c", textwrap.dedent(start_twice))
    wait_for(lambda: not command.is_running, seconds=60)
    assert "Redis cannot be reached" in command.log.read_text()
    refused = visitor.post(f"{url}/accounts/login/", form | {"login": "aiko", "password": "any"})
    assert (refused.status_code, "Redis" in refused.text) == (503, True)
    redis_server.process.send_signal(signal.SIGCONT)
    team.worker()
    assert team.wait_for_jobs() == [("done", "")] * 2


def test_a_run_that_falls_due_while_redis_is_down_is_made_up(team, redis_server):
    team.python(SCHEDULE)
    beat = team.beat()
    runs = "SELECT total_run_count FROM django_celery_beat_periodictask WHERE name = 'often'"
    wait_for(lambda: team.sql(runs) != [(0,)])
    redis_server.kill()
    wait_for(lambda: "Schedules wait for Redis" in beat.log.read_text(), seconds=30)
    recorded = team.sql(runs)
    wait_for(lambda: beat.log.read_text().count("Schedules wait for Redis") > 2)
    assert team.sql(runs) == recorded
    redis_server.start()
    wait_for(lambda: redis.Redis.from_url(redis_server.url).llen("termloom"))
