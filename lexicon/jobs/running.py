"""Runs one step. The same code serves Celery workers and the embedded runner."""

import ctypes
import logging
import os
import socket
from contextlib import suppress

from django.core.exceptions import ObjectDoesNotExist
from django.db import Error, InterfaceError, OperationalError, connection
from django.db.models import F
from django.utils import timezone

from lexicon.database import exclusive
from lexicon.errors import UserError
from lexicon.jobs.models import Step
from lexicon.jobs.registry import registered
from lexicon.jobs.steps import RunningStep, Superseded
from lexicon.messages import message
from lexicon.storage import StorageUnavailable, storage

logger = logging.getLogger(__name__)

# A step that kills its worker, by running out of memory say, must not go on doing so for ever.
MAX_ATTEMPTS = 5

# glibc keeps what a thread frees for that thread, so without this a worker's size is the sum of its threads' peaks.
_give_back_memory = getattr(ctypes.CDLL(None), "malloc_trim", None)


def step_lock(step_id: int) -> str:
    return f"step:{step_id}"


def run_step(step_id: int) -> bool:
    """Run the step if it is due and nobody is running it, and say whether that was so. Safe to call at any time.

    A step's unexpected exception fails its job and is raised again.
    """
    with exclusive(step_lock(step_id)) as had:
        row = _claim(step_id) if had else None
        if row is None:
            return False
        with suppress(Superseded):
            _attempt(row)
    if _give_back_memory:
        _give_back_memory(ctypes.c_size_t(0))
    return True


def _claim(step_id: int) -> Step | None:
    worker = f"{socket.gethostname()}:{os.getpid()}"
    due = Step.objects.due().filter(pk=step_id)
    if not due.update(state=Step.State.RUNNING, attempts=F("attempts") + 1, worker=worker, started=timezone.now()):
        return None
    return due.select_related("job").first()


def _attempt(row: Step) -> None:
    step = RunningStep(row)
    if row.attempts > MAX_ATTEMPTS:
        cause = row.error or message("its worker died each time, perhaps for lack of memory")
        step.fail(
            message(
                "“%(step)s” was given up after %(attempts)s attempts: %(cause)s",
                step=row.title,
                attempts=MAX_ATTEMPTS,
                cause=cause,
            )
        )
        return
    try:
        registered(row.name).function(step, **row.arguments)
        if not step.committed:
            with step.commit():
                pass
    except StorageUnavailable as error:
        # The step stays due. Trying again at once would use up its attempts in a few seconds.
        logger.warning("Step %s of job %s waits for the storage: %s", row.pk, row.job_id, error)
        Step.objects.filter(pk=row.pk, state=Step.State.RUNNING).update(error=error.text)
        storage.wait_until_available()
    except UserError as error:
        step.fail(error.text)
    except (OperationalError, InterfaceError) as error:
        # A restart, a deadlock or a full disk is no fault of the step's. It stays due and is tried again.
        cause = str(error).partition("\n")[0]
        logger.warning("Step %s of job %s was interrupted: %s", row.pk, row.job_id, cause)
        with suppress(Error):
            Step.objects.filter(pk=row.pk, state=Step.State.RUNNING).update(error=cause)
        if not connection.in_atomic_block:
            connection.close()
    except ObjectDoesNotExist:
        logger.info("Step %s of job %s lacks a row.", row.pk, row.job_id, exc_info=True)
        step.fail(message("Something that this job works on, such as its corpus, has been deleted."))
    except Exception:
        with suppress(Superseded):
            step.fail(message("“%(step)s” failed unexpectedly. The cause is in the worker's log.", step=row.title))
        raise
