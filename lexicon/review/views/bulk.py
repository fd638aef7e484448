"""One decision, or one assignment, for all that a filter leaves in the queue."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from lexicon.access.models import Lexicon, Member, Role
from lexicon.access.permissions import MemberRequest, requires
from lexicon.mining.models import Candidate
from lexicon.review.assignments import assign, assignees, term_of
from lexicon.review.decide import decide
from lexicon.review.forms import BulkForm
from lexicon.review.queue.filters import QueueFilter
from lexicon.review.queue.order import waiting
from lexicon.termbase.decisions.effects import Pair
from lexicon.termbase.decisions.recording import Outcome
from lexicon.termbase.history.changesets import actor_name
from lexicon.termbase.models import Decision
from lexicon.termbase.views.common import WAITS, errors_on

_SHOWN = 200


@dataclass(frozen=True)
class _Preview:
    pairs: Sequence[Candidate | Pair]
    skipped: Sequence[tuple[Candidate, str]] = ()
    earlier: Sequence[Decision] = ()  # Verdicts on these pairs for other subject fields.
    taken: Sequence[tuple[Candidate, Member]] = ()  # Terms that someone would lose.

    @property
    def state(self) -> list[object]:
        return [
            [candidate.address for candidate, _ in self.skipped],
            [decision.pk for decision in self.earlier],
            [(candidate.address, holder.pk) for candidate, holder in self.taken],
        ]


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
    with errors_on(form):
        preview = _preview(request, candidates, chosen)
        # What is carried out must be what was previewed, whatever colleagues and runs have done since.
        addresses = [candidate.address for candidate in candidates]
        seal = hashlib.sha256(repr([chosen, addresses, preview.state]).encode()).hexdigest()
        if request.POST.get("confirm") == seal:
            return _carry_out(request, candidates, chosen, preview)
        if "confirm" in request.POST:
            messages.warning(request, "The pairs or your choices have changed since the preview. Here is a new one.")
        context |= {"preview": preview, "seal": seal, "more": len(found) > len(candidates), "action": chosen["action"]}
    return render(request, "review/bulk.html", context)


def _preview(request: MemberRequest, candidates: list[Candidate], chosen: dict[str, Any]) -> _Preview:
    if chosen["action"] == "assign":
        holders = assignees(request.lexicon, candidates)
        terms = {term_of(candidate): candidate for candidate in candidates}
        taken = [
            (one, holders[term]) for term, one in terms.items() if holders.get(term) not in (None, chosen["member"])
        ]
        return _Preview(candidates, taken=taken)
    outcome = _decide(request, candidates, chosen, dry_run=True)
    skipped = [(candidates[number], why) for number, why in outcome.skipped.items()]
    return _Preview(outcome.decided, skipped, outcome.earlier)


def _carry_out(
    request: MemberRequest, candidates: list[Candidate], chosen: dict[str, Any], preview: _Preview
) -> HttpResponse:
    if chosen["action"] == "assign":
        member, seen = chosen["member"], {term_of(candidate): holder.pk for candidate, holder in preview.taken}
        count = assign(request.lexicon, candidates, member, seen)
        messages.success(request, f"Terms assigned to {actor_name(member.user) if member else 'nobody'}: {count:,}.")
    else:
        result = _decide(request, candidates, chosen, seen=[decision.pk for decision in preview.earlier])
        messages.success(request, f"Pairs {chosen['action']}: {len(result.decided):,}. Left: {len(result.skipped):,}.")
        if result.changeset:
            if result.changeset.waiting:
                messages.info(request, WAITS)
            return redirect(result.changeset)
    return redirect(reverse("review:queue", args=[request.lexicon.slug], query=request.GET))


def _decide(request: MemberRequest, candidates: list[Candidate], chosen: dict[str, Any], **options: Any) -> Outcome:
    options |= {"field": chosen["subject_field"], "relation": chosen["relation"], "reason": chosen["reason"]}
    return decide(request.lexicon, candidates, chosen["action"], actor=request.user, in_bulk=True, **options)
