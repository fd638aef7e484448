"""The embedded runner's child processes, which let steps that hold the GIL use every core."""

import os
import signal

import psutil

from tests.installation import wait_for

BUSY_JOB = """
    from tests.jobs.counting import start, task
    start([task("linger", name=f"{n:04}", until=%r) for n in range(400)])
"""


def test_steps_move_to_a_child_that_is_replaced_when_killed_and_ends_with_its_parent(termloom, tmp_path):
    termloom.python(BUSY_JOB % str(tmp_path / "enough"))
    worker = termloom.worker(concurrency=2)
    parent = worker.process.pid

    def child(but=None):
        return next((pid for _, pid in termloom.running_steps() if pid not in (parent, but)), None)

    first = wait_for(child)
    assert psutil.Process(first).ppid() == parent
    os.kill(first, signal.SIGKILL)
    second = psutil.Process(wait_for(lambda: child(but=first)))
    (tmp_path / "enough").touch()
    assert termloom.wait_for_jobs() == [("done", "")]
    assert termloom.sql("SELECT count(*), count(DISTINCT substr(name, 1, 4)) FROM auth_group") == [(400, 400)]
    worker.process.kill()
    wait_for(lambda: not second.is_running() or second.status() == psutil.STATUS_ZOMBIE, 10)
