"""What Celery delivers: the id of a step, or the name of a schedule."""

from lexicon.celery import app
from lexicon.jobs import running
from lexicon.jobs.dispatch import STEP_TASK
from lexicon.jobs.scheduling import schedules


@app.task(name=STEP_TASK)
def deliver_step(step_id: int) -> None:
    running.run_step(step_id)


@app.task(name=schedules.SCHEDULE_TASK)
def deliver_schedule(name: str, **_copy_of_row: object) -> None:
    schedules.run_schedule(name)
