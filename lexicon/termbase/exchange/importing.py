"""Carrying out an import: one changeset, whether it is written at once or by a job."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import asdict, replace
from pathlib import PurePosixPath
from typing import Any

from django.contrib.auth.models import User

from lexicon.access.models import Lexicon
from lexicon.errors import UserError
from lexicon.formats.glossaries.records import at_place
from lexicon.jobs.models import Job
from lexicon.jobs.registry import job_step
from lexicon.jobs.steps import RunningStep, start_job
from lexicon.messages import listed, message
from lexicon.termbase.exchange import uploads
from lexicon.termbase.exchange.planning import ImportOptions, plan_import
from lexicon.termbase.exchange.plans import ImportPlan, Status
from lexicon.termbase.history.changesets import ChangesetWriter, Kind, Stale, locked
from lexicon.termbase.large_changes import job_lock
from lexicon.termbase.models import Changeset

_LINES_IN_REPORT = 1000


def apply_import(lexicon: Lexicon, plan: ImportPlan, *, actor: User | None, reason: str = "") -> Changeset | None:
    """None if there is nothing to change. Call it outside any transaction."""
    return _write(lexicon, plan, actor, reason, nullcontext)


def start_import(
    lexicon: Lexicon, upload: str, encoding: str, options: ImportOptions, *, actor: User | None, reason: str = ""
) -> Job:
    """Import a file that `uploads.keep` has stored, on a worker."""
    name = uploads.kept(lexicon, upload).name
    task = import_step.task(upload, encoding, asdict(options), reason)
    return start_job(
        lexicon,
        kind="import",
        title=message("Import %(name)s", name=name[:200]),
        actor=actor,
        stages=[[task]],
        lock=job_lock(lexicon),
    )


@job_step("termbase.import")
def import_step(step: RunningStep, upload: str, encoding: str, options: dict[str, Any], reason: str) -> None:
    lexicon = step.job.lexicon
    chosen = replace(
        ImportOptions(**options), columns=tuple(options["columns"]), sheets=tuple(options.get("sheets", ()))
    )
    plan = plan_import(lexicon, uploads.kept(lexicon, upload, encoding), chosen)
    lines = {
        name: [at_place(item.place, item.reason) for item in plan.items if item.status == status][:_LINES_IN_REPORT]
        for name, status in (("conflicts", Status.CONFLICTING), ("failures", Status.UNREADABLE))
    }
    removals = [
        at_place(item.place, listed(one.description for one in item.removals))
        for item in plan.removing[:_LINES_IN_REPORT]
    ]
    step.report(**plan.counts, **lines, removals=removals, warnings=plan.warnings[:_LINES_IN_REPORT])
    _write(lexicon, plan, step.job.actor, reason, step.commit)
    uploads.discard(lexicon, upload)


def _write(
    lexicon: Lexicon,
    plan: ImportPlan,
    actor: User | None,
    reason: str,
    commit: Callable[[], AbstractContextManager[None]],
) -> Changeset | None:
    origin = PurePosixPath(plan.name).name
    with ChangesetWriter(
        lexicon, Kind.IMPORT, actor=actor, reason=reason, origin=origin, details=plan.summary()
    ) as writer:
        try:
            writer.save(plan.writes)
        except Stale:
            raise UserError(
                message("An entry was changed during the import. Nothing was written: import again.")
            ) from None
        with commit(), locked(lexicon):
            # Two imports of one file, each planned before the other was written, would add every entry twice.
            if plan.writes and lexicon.changesets.filter(kind=Kind.IMPORT, number__gt=plan.as_of).exists():
                raise UserError(message("Another import finished during this one. Nothing was written: import again."))
            return writer.publish()
