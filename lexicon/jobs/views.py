from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.db.models import Case, Count, Max, Min, Q, When
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from lexicon.access.models import Lexicon, Role
from lexicon.access.permissions import MemberRequest, requires
from lexicon.errors import UserError
from lexicon.jobs.labels import REPORT_CAPTIONS
from lexicon.jobs.models import SEQUEL, Heartbeat, Job, Step
from lexicon.jobs.steps import cancel_job, retry_job
from lexicon.jobs.workers import heartbeats
from lexicon.messages import Text
from lexicon.web.components import paginate

_DONE = Q(state=Step.State.DONE)


@requires(Role.VIEWER)
def jobs(request: MemberRequest, lexicon: Lexicon) -> HttpResponse:
    state = request.GET.get("state", "")
    found = lexicon.jobs.all()
    page = paginate(request, found.filter(state=state) if state in Job.State.values else found, 50)
    active = [job.pk for job in page if job.is_active]
    steps = Step.objects.filter(job__in=active).order_by().values("job")
    progress = {row["job"]: row for row in steps.annotate(done=Count("pk", filter=_DONE), known=Count("pk"))}
    context = {
        "page": page,
        "rows": [(job, progress.get(job.pk)) for job in page],
        "state": state,
        "states": Job.State.choices,
        "active": bool(active),
        "no_worker": bool(active) and not heartbeats.is_alive(Heartbeat.Role.WORKER),
    }
    return render(request, "jobs/jobs.html", context)


@requires(Role.VIEWER)
def job(request: MemberRequest, lexicon: Lexicon, pk: int) -> HttpResponse:
    job = get_object_or_404(lexicon.jobs, pk=pk)
    stages = _stages(job)
    # The names of failed files are there for the inbox; `failures` has them too, with their reasons.
    report = {name: value for name, value in job.report.items() if name not in ("failed_files", SEQUEL)}
    context = {
        "job": job,
        "stages": stages,
        "done": sum(stage["done"] for stage in stages),
        "known": sum(stage["known"] for stage in stages),
        "figures": {_caption(name): value for name, value in report.items() if isinstance(value, int | float)},
        "notes": {_caption(name): lines for name, value in report.items() if (lines := _lines(value))},
        "no_worker": job.is_active and not heartbeats.is_alive(Heartbeat.Role.WORKER),
    }
    return render(request, "jobs/job.html", context)


@requires(Role.CURATOR)
@require_POST
def cancel(request: MemberRequest, lexicon: Lexicon, pk: int) -> HttpResponse:
    return _act(request, get_object_or_404(lexicon.jobs, pk=pk), cancel_job)


@requires(Role.CURATOR)
@require_POST
def retry(request: MemberRequest, lexicon: Lexicon, pk: int) -> HttpResponse:
    return _act(request, get_object_or_404(lexicon.jobs, pk=pk), retry_job)


def _act(request: MemberRequest, job: Job, action: Callable[[Job], None]) -> HttpResponse:
    try:
        action(job)
    except UserError as error:
        messages.error(request, str(error))
    return redirect(job)


def _stages(job: Job) -> list[dict[str, Any]]:
    """A row for each kind of work, which steps of several names may share."""
    names: dict[Text, list[str]] = {}
    for row in job.steps.values("name", "label").annotate(first=Min("stage")).order_by("first", "name"):
        names.setdefault(Step(name=row["name"], label=row["label"]).title, []).append(row["name"])
    titles = list(names)
    kind = Case(*(When(name__in=names[title], then=at) for at, title in enumerate(titles)), default=0)
    rows = job.steps.values(kind=kind).annotate(
        known=Count("pk"),
        done=Count("pk", filter=_DONE),
        failed=Count("pk", filter=Q(state=Step.State.FAILED)),
        repeated=Count("pk", filter=Q(attempts__gt=1)),
        began=Min("started"),
        ended=Max("finished"),
    )
    return [{**row, "label": titles[row["kind"]]} for row in rows.order_by("kind")] if titles else []


def _caption(name: str) -> Text:
    return REPORT_CAPTIONS.get(name) or name.replace("_", " ").capitalize()


def _lines(value: Any) -> list[str]:
    """What is not a number in a report, as a line for each item."""
    if not value or isinstance(value, int | float):
        return []
    return [_line(item) for item in (value if isinstance(value, list) else [value])]


def _line(item: Any) -> str:
    parts = item.values() if isinstance(item, dict) else item if isinstance(item, list) else [item]
    return ": ".join(map(str, parts))
