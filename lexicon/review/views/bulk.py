"""One decision, or one assignment, for all that a filter leaves in the queue."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from lexicon.access.models import Lexicon, Member, Role
from lexicon.access.permissions import MemberRequest, requires
from lexicon.messages import Text, grouped
from lexicon.mining.models import Candidate
from lexicon.review.assignments import assign, assignees, term_of
from lexicon.review.decide import decide
from lexicon.review.forms import BulkForm
from lexicon.review.queue.filters import QueueFilter
from lexicon.review.queue.order import waiting
from lexicon.termbase.decisions.effects import Pair
from lexicon.termbase.decisions.recording import Outcome
from lexicon.termbase.history.changesets import actor_name
from lexicon.termbase.models import Decision, Verdict
from lexicon.termbase.views.common import WAITS, errors_on

_SHOWN = 200


@dataclass(frozen=True)
class _Preview:
    pairs: Sequence[Candidate | Pair]
    skipped: Sequence[tuple[Candidate, Text]] = ()
    earlier: Sequence[Decision] = ()  # Verdicts on these pairs for other subject fields.
    taken: Sequence[tuple[Candidate, Member]] = ()  # Terms that someone would lose.

    @property
    def state(self) -> list[object]:
        return [
            [candidate.address for candidate, why in self.skipped],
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
            messages.warning(request, _("The pairs or your choices have changed since the preview. Here is a new one."))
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
        values = {"count": grouped(assign(request.lexicon, candidates, member, seen))}
        if member:
            said = _("Terms assigned to %(name)s: %(count)s.") % (values | {"name": actor_name(member.user)})
        else:
            said = _("Terms assigned to nobody: %(count)s.") % values
        messages.success(request, said)
    else:
        result = _decide(request, candidates, chosen, seen=[decision.pk for decision in preview.earlier])
        if chosen["action"] == Verdict.ACCEPTED:
            said = _("Pairs accepted: %(count)s. Left: %(left)s.")
        else:
            said = _("Pairs rejected: %(count)s. Left: %(left)s.")
        messages.success(request, said % {"count": grouped(len(result.decided)), "left": grouped(len(result.skipped))})
        if result.changeset:
            if result.changeset.waiting:
                messages.info(request, WAITS)
            return redirect(result.changeset)
    return redirect(reverse("review:queue", args=[request.lexicon.slug], query=request.GET))


def _decide(request: MemberRequest, candidates: list[Candidate], chosen: dict[str, Any], **options: Any) -> Outcome:
    options |= {"field": chosen["subject_field"], "relation": chosen["relation"], "reason": chosen["reason"]}
    return decide(request.lexicon, candidates, chosen["action"], actor=request.user, in_bulk=True, **options)
