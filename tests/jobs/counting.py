"""Steps for the tests of jobs. Their work is a row in auth_group, so work done twice or half shows."""

import os
import time
import uuid
from pathlib import Path

from django.contrib.auth.models import Group

from lexicon.access.lexicons import lexicon_named
from lexicon.errors import UserError
from lexicon.jobs.labels import STEP_LABELS
from lexicon.jobs.models import Job
from lexicon.jobs.registry import REGISTRY, job_step, registered, scheduled
from lexicon.jobs.steps import cancel_job, start_job

MARKS = "SELECT name FROM auth_group ORDER BY id"


def task(function, **arguments):
    return registered(f"tests.{function}").task(**arguments)


def start(*stages, lexicon=None, lock=""):
    lexicon = lexicon or lexicon_named("default", create=True)
    return start_job(lexicon, kind="test", title="Counting", actor=None, stages=list(stages), lock=lock)


def marks(rows=None):
    rows = Group.objects.order_by("pk").values_list("name") if rows is None else rows
    return [name.split()[0] for (name,) in rows]


def leave_mark(name):
    Group.objects.create(name=f"{name} {uuid.uuid4()}")


scheduled_mark = scheduled("tests.leave_mark")(leave_mark)


@job_step("tests.mark")
def mark(step, name):
    with step.commit():
        leave_mark(name)
        step.report(marks=1, names=[name])


@job_step("tests.fan_out")
def fan_out(step):
    with step.commit():
        step.then([task("mark", name="inner")] * 2, [], [task("mark", name="joined")])


@job_step("tests.refuse_unless")
def refuse_unless(step, path):
    with step.commit():
        leave_mark("tried")
        if not Path(path).exists():
            raise UserError("The file is missing.")


@job_step("tests.crash")
def crash(step):
    raise KeyError("bug")


@job_step("tests.cancel_meanwhile")
def cancel_meanwhile(step):
    if not step.job.retries:
        cancel_job(Job.objects.get(pk=step.job.pk))
    mark.function(step, "late")


@job_step("tests.wait_at_gate")
def wait_at_gate(step, gate):
    """Says that it has begun, with its work written and not yet committed, then waits for the gate to open."""
    with step.commit():
        leave_mark("gated")
        Path(f"{gate}.{os.getpid()}.{uuid.uuid4()}").touch()
        while not Path(gate).exists():
            time.sleep(0.05)
        step.report(marks=1)


@job_step("tests.linger")
def linger(step, name, until):
    if not Path(until).exists():
        time.sleep(0.3)
    mark.function(step, name)


_STEPS = [name for name, one in REGISTRY.items() if one.is_step and name.startswith("tests.")]
STEP_LABELS.update({name: f"Doing {name.removeprefix('tests.')}" for name in _STEPS})
