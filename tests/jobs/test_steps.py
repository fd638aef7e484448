from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from django.db import OperationalError, connections

from lexicon.database import exclusive
from lexicon.errors import UserError
from lexicon.jobs.dispatch import dispatch
from lexicon.jobs.models import Job, Step
from lexicon.jobs.registry import REGISTRY
from lexicon.jobs.running import MAX_ATTEMPTS, run_step, step_lock
from lexicon.jobs.steps import RunningStep, Superseded, cancel_job, retry_job
from lexicon.jobs.terminal import run_to_end
from tests.jobs import counting
from tests.jobs.counting import marks, start, task

pytestmark = pytest.mark.django_db


def test_stages_run_in_order_and_added_stages_come_before_the_later_ones():
    job = start([task("mark", name="first")], [task("fan_out")], [], [task("mark", name="last")])
    run_to_end(job)
    assert marks() == ["first", "inner", "inner", "joined", "last"]
    assert (job.state, job.progress()) == ("done", (6, 6))
    assert job.report == {"marks": 5, "names": marks()}


def test_a_job_with_nothing_to_do_is_done():
    assert start([]).state == "done"


def test_a_step_that_shares_its_stage_cannot_add_stages():
    with pytest.raises(RuntimeError, match="alone"):
        run_to_end(start([task("fan_out"), task("fan_out")]))


def test_a_step_runs_once_and_only_in_its_turn():
    first, second = start([task("mark", name="a")], [task("mark", name="b")]).steps.all()
    dispatch()
    assert [run_step(step.pk) for step in (second, first, first, second, second)] == [False, True, False, True, False]
    assert marks() == ["a", "b"]


def test_a_failed_step_leaves_nothing_and_a_retry_resumes_there(tmp_path):
    job = start([task("mark", name="a")], [task("refuse_unless", path=str(tmp_path / "file"))])
    with pytest.raises(UserError, match="The file is missing"):
        run_to_end(job)
    assert (job.state, marks()) == ("failed", ["a"])
    (tmp_path / "file").touch()
    retry_job(job)
    run_to_end(job)
    assert (job.state, job.error, marks()) == ("done", "", ["a", "tried"])


def test_a_bug_fails_the_job_and_keeps_its_traceback():
    with pytest.raises(KeyError):
        run_to_end(start([task("crash")]))
    assert str(Job.objects.get().error) == "“Doing crash” failed unexpectedly. The cause is in the worker's log."


def test_a_bug_in_an_earlier_job_does_not_stop_the_next():
    start([task("crash")], lock="corpus:1")
    run_to_end(start([task("mark", name="a")], lock="corpus:1"))
    assert marks() == ["a"]


def test_the_result_of_a_step_cancelled_while_it_computes_is_refused():
    job = start([task("cancel_meanwhile")])
    with pytest.raises(UserError, match=f"--retry {job.pk}"):
        run_to_end(job)
    assert marks() == []
    retry_job(job)
    run_to_end(job)
    assert marks() == ["late"]


def test_a_finished_job_can_be_neither_cancelled_nor_retried():
    run_to_end(job := start([task("mark", name="a")]))
    for action in (cancel_job, retry_job):
        with pytest.raises(UserError, match="done"):
            action(job)


def test_jobs_with_one_lock_run_one_after_another():
    jobs = [start([task("mark", name=name)] * 2, lock=lock) for name, lock in ("ax", "bx", "cy")]
    dispatch()
    assert [job.state for job in Job.objects.order_by("pk")] == ["running", "queued", "running"]
    assert str(jobs[1].activity()) == "Waiting for an earlier job"
    run_to_end(jobs[1])
    assert marks() == ["a", "a", "b", "b"]


def test_a_worker_whose_step_was_taken_over_cannot_commit():
    start([task("mark", name="a")])
    dispatch()
    Step.objects.update(state="running", attempts=1)
    stale = RunningStep(Step.objects.select_related("job").get())
    Step.objects.update(attempts=2)
    with pytest.raises(Superseded):
        counting.mark.function(stale, "stale")
    assert marks() == []


def test_a_database_error_is_tried_again_but_not_for_ever(monkeypatch):
    def deadlock(step, name):
        raise OperationalError("deadlock detected")

    monkeypatch.setitem(REGISTRY, "tests.mark", replace(counting.mark, function=deadlock))
    with pytest.raises(UserError, match=f"after {MAX_ATTEMPTS} attempts: deadlock detected"):
        run_to_end(start([task("mark", name="a")]))


@pytest.mark.django_db(transaction=True)
def test_a_step_held_by_a_live_worker_is_left_alone():
    step = start([task("mark", name="a")]).steps.get()
    with exclusive(step_lock(step.pk)), ThreadPoolExecutor(1) as elsewhere:
        assert elsewhere.submit(run_step, step.pk).result() is False
        elsewhere.submit(connections.close_all)
    assert run_step(step.pk)


@pytest.mark.django_db(transaction=True)
def test_threads_lose_no_step_and_no_part_of_the_report(settings):
    settings.THREADS = 4
    job = start([task("mark", name="a")] * 20, [task("mark", name="b")] * 5)
    run_to_end(job)
    assert marks() == ["a"] * 20 + ["b"] * 5
    assert job.report["marks"] == 25
