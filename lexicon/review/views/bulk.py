"""One decision, or one assignment, for all that a filter leaves in the queue."""

import hashlib
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from lexicon.access.models import Lexicon, Role
from lexicon.access.permissions import MemberRequest, requires
from lexicon.mining.models import Candidate
from lexicon.review.assignments import assign
from lexicon.review.decide import decide
from lexicon.review.forms import BulkForm
from lexicon.review.queue.filters import QueueFilter
from lexicon.review.queue.order import waiting
from lexicon.termbase.decisions.recording import Outcome
from lexicon.termbase.views.common import errors_on

_SHOWN = 200


@requires(Role.REVIEWER)
def bulk(request: MemberRequest, lexicon: Lexicon) -> HttpResponse:
    filters = QueueFilter(request.GET, lexicon, request.user)
    form = BulkForm(request.POST or None, lexicon, filters.subject_field)
    context: dict[str, Any] = {"filters": filters, "form": form, "shown": _SHOWN}
    if not form.is_valid():
        return render(request, "review/bulk.html", context)
    chosen = form.cleaned_data
    found = list(waiting(filters)[: chosen["limit"] + 1])
    candidates = found[: chosen["limit"]]
    # What is carried out must be what was previewed, whatever colleagues and runs have done since.
    seal = hashlib.sha256(repr([chosen, [candidate.address for candidate in candidates]]).encode()).hexdigest()
    with errors_on(form):
        if request.POST.get("confirm") == seal:
            return _carry_out(request, candidates, chosen)
        if "confirm" in request.POST:
            messages.warning(request, "The pairs or your choices have changed since the preview. Here is a new one.")
        if chosen["action"] == "assign":
            context |= {"pairs": candidates}
        else:
            preview = _decide(request, candidates, chosen, dry_run=True)
            context |= {
                "pairs": preview.decided,
                "skipped": [(candidates[n], why) for n, why in preview.skipped.items()],
            }
        context |= {"seal": seal, "more": len(found) > len(candidates), "action": chosen["action"]}
    return render(request, "review/bulk.html", context)


def _carry_out(request: MemberRequest, candidates: list[Candidate], chosen: dict[str, Any]) -> HttpResponse:
    if chosen["action"] == "assign":
        count, member = assign(request.lexicon, candidates, chosen["member"]), chosen["member"]
        messages.success(request, f"Terms assigned to {member.user if member else 'nobody'}: {count:,}.")
    else:
        result = _decide(request, candidates, chosen, dry_run=False)
        messages.success(request, f"Pairs {chosen['action']}: {len(result.decided):,}. Left: {len(result.skipped):,}.")
        if result.changeset:
            return redirect(result.changeset)
    return redirect(reverse("review:queue", args=[request.lexicon.slug], query=request.GET))


def _decide(request: MemberRequest, candidates: list[Candidate], chosen: dict[str, Any], dry_run: bool) -> Outcome:
    options = {"field": chosen["subject_field"], "relation": chosen["relation"], "reason": chosen["reason"]}
    return decide(
        request.lexicon, candidates, chosen["action"], actor=request.user, in_bulk=True, dry_run=dry_run, **options
    )
