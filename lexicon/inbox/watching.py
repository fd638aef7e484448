"""Looking at an inbox only finds files and starts a job. The job's steps take them in and file them away."""

import re
import stat
from datetime import timedelta

from django.conf import settings
from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone

from lexicon.batching import batches
from lexicon.configuration import make_private
from lexicon.corpora.ingestion.originals import erase_unused, receive
from lexicon.corpora.models import Corpus
from lexicon.database import exclusive
from lexicon.errors import UserError
from lexicon.formats.files.discovery import is_picture, is_wanted
from lexicon.formats.files.inputs import system_cause
from lexicon.formats.side_files import notes_on_pictures
from lexicon.inbox import folder
from lexicon.inbox.ingestion import INGESTION, open_report, reading_stages, require_staying, start_change
from lexicon.inbox.models import Inbox, TakenFile
from lexicon.inbox.reports import Report
from lexicon.jobs.models import Job
from lexicon.jobs.registry import job_step, scheduled
from lexicon.jobs.scheduling.schedules import remove_schedule, set_schedule
from lexicon.jobs.steps import RunningStep
from lexicon.messages import Text, counted, message

_FOLDER_NAME = re.compile(r"\w[\w -]{0,59}(?<! )")


def watch(corpus: Corpus, name: str, *, every: timedelta | None = None, cron: str = "") -> Inbox:
    """Give the corpus a folder, or change it. With no schedule, it is read only when somebody asks."""
    require_staying(corpus)
    if not _FOLDER_NAME.fullmatch(name):
        raise UserError(message("A folder's name is up to 60 letters, digits, spaces, hyphens and underscores."))
    path = f"{corpus.lexicon.slug}/{name}"
    if Inbox.objects.filter(folder__iexact=path).exclude(corpus=corpus).exists():
        raise UserError(message("Another corpus already watches the folder %(name)s.", name=name))
    with transaction.atomic():
        fields = {"folder": path, "every": every and int(every.total_seconds()), "cron": cron, "problem": ""}
        inbox, _ = Inbox.objects.update_or_create(corpus=corpus, defaults=fields)
        if every or cron:
            set_schedule(inbox.schedule_name, look.task(corpus.pk), every=every, cron=cron)
        else:
            remove_schedule(inbox.schedule_name)
        folder.require_inside_root(inbox.path)
        try:
            inbox.path.mkdir(parents=True, exist_ok=True)
            # The root may be another account's, and open to all. If it is shared with a group alone, so is this.
            if settings.INBOX_ROOT.stat().st_mode & (stat.S_ISGID | stat.S_IRWXO) != stat.S_ISGID:
                make_private(inbox.path.parent)
        except OSError as error:
            raise UserError(
                message("The folder %(path)s cannot be made: %(cause)s.", path=inbox.path, cause=system_cause(error))
            ) from error
    return inbox


@transaction.atomic
def stop_watching(inbox: Inbox) -> None:
    """The folder and its files stay."""
    remove_schedule(inbox.schedule_name)
    inbox.delete()


@scheduled("inbox.look")
def look(corpus_id: int) -> None:
    if inbox := Inbox.objects.filter(corpus=corpus_id).first():
        take_files(inbox, actor=None)
    else:
        remove_schedule(Inbox(corpus_id=corpus_id).schedule_name)


def take_files(inbox: Inbox, *, actor: User | None, again: bool = False) -> Job | None:
    """Start a job for the settled files, if there are any. With `again`, also for those of a job that has stopped."""
    with exclusive(f"inbox-look:{inbox.pk}", wait=True):
        if again:
            inbox.taken_files.exclude(job__state__in=[Job.State.QUEUED, Job.State.RUNNING]).delete()
        # Read before the folder, or a file that a job files away in between would look new.
        taken = set(inbox.taken_files.values_list("key", "size", "modified"))
        inbox.checked, inbox.problem = timezone.now(), ""
        try:
            new = [one for one in folder.arrivals(inbox.path) if one.is_settled and _identity(one) not in taken]
        except (OSError, UserError) as error:
            new, inbox.problem = [], _described(error)
        Inbox.objects.filter(pk=inbox.pk).update(checked=inbox.checked, problem=inbox.problem)
        if not new:
            return None
        with transaction.atomic():
            job = start_change(
                inbox.corpus,
                kind=INGESTION,
                title=counted(
                    "Ingest %(count)s file from the inbox of %(corpus)s",
                    "Ingest %(count)s files from the inbox of %(corpus)s",
                    len(new),
                    corpus=inbox.corpus.name,
                ),
                actor=actor,
                work=[[collect.task(inbox.corpus_id)]],
                mine=True,
            )
            rows = (TakenFile(inbox=inbox, job=job, key=one.key, size=one.size, modified=one.modified) for one in new)
            TakenFile.objects.bulk_create(rows, batch_size=500)
        return job


@job_step("inbox.collect")
def collect(step: RunningStep, corpus_id: int) -> None:
    inbox = Inbox.objects.filter(corpus=corpus_id).first()
    if inbox is None:
        raise UserError(message("The corpus no longer has an inbox."))
    arrivals = _untouched(inbox, step.job)
    step.report(notes=notes_on_pictures([one.name for one in arrivals if is_picture(one.path)]))
    before = [one for one in arrivals if is_wanted(one.path)]
    original_ids, unreadable = receive(inbox.corpus, (folder.as_input(inbox.path, one) for one in before))
    # A copy that had only stalled may have gone on meanwhile. Then the file waits for the next look.
    still = {one.name for one in _untouched(inbox, step.job)}
    names = dict(
        row
        for batch in batches(original_ids)
        for row in inbox.corpus.originals.filter(pk__in=batch).values_list("pk", "name")
    )
    erase_unused(pk for pk in original_ids if names[pk] not in still)
    open_report.function(step, [[error.name, error.text] for error in unreadable if error.name in still])
    step.then(
        *reading_stages(inbox.corpus, [pk for pk in original_ids if names[pk] in still]), [file_away.task(corpus_id)]
    )


@job_step("inbox.file_away")
def file_away(step: RunningStep, corpus_id: int) -> None:
    inbox = Inbox.objects.filter(corpus=corpus_id).first()
    if inbox is None:
        return
    reasons = Report(step.job).reasons_by_file
    run_name = f"{timezone.localtime(step.job.created):%Y-%m-%d}-job-{step.job.pk}"
    stuck = set()
    for arrival in _untouched(inbox, step.job):
        try:
            folder.file_away(inbox.path, arrival, run_name, reasons.get(arrival.name, []))
        except (OSError, UserError) as error:
            stuck.add(arrival.key)
            step.report(
                notes=[
                    message(
                        "%(name)s stays in the inbox, and is not read again: %(cause)s",
                        name=arrival.name,
                        cause=_described(error),
                    )
                ]
            )
    with step.commit():
        rows = inbox.taken_files.filter(job=step.job).values_list("pk", "key")
        for batch in batches(pk for pk, key in rows if key not in stuck):
            TakenFile.objects.filter(pk__in=batch).delete()


def _untouched(inbox: Inbox, job: Job) -> list[folder.Arrival]:
    """The job's files that are still as it found them."""
    taken = set(inbox.taken_files.filter(job=job).values_list("key", "size", "modified"))
    try:
        return [one for one in folder.arrivals(inbox.path) if _identity(one) in taken]
    except OSError as error:
        raise UserError(message("The inbox cannot be read: %(cause)s", cause=_described(error))) from error


def _identity(arrival: folder.Arrival) -> tuple[str, int, int]:
    return arrival.key, arrival.size, arrival.modified


def _described(error: OSError | UserError) -> Text:
    if isinstance(error, UserError):
        return error.text
    return message("%(name)s: %(cause)s", name=folder.shown(error.filename), cause=system_cause(error))
