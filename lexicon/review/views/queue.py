"""The review screen. Every key sends one step, and gets the next screen back."""

from dataclasses import dataclass, field
from typing import Any

from django.core.exceptions import BadRequest
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from lexicon.access.models import Lexicon, Role
from lexicon.access.permissions import MemberRequest, requires
from lexicon.errors import UserError
from lexicon.mining.models import Candidate
from lexicon.review.assignments import add_comment, assign, reviewers_of
from lexicon.review.decide import decide
from lexicon.review.dossier import dossier_of
from lexicon.review.forms import REASONS, StepForm, TrailItem, read_place, write_place, write_trail
from lexicon.review.pairs import candidate_at
from lexicon.review.queue.filters import QueueFilter
from lexicon.review.queue.order import Place, colleagues_present, next_candidate, note_presence, waiting
from lexicon.termbase.decisions.effects import RivalFound
from lexicon.termbase.history.undo import may_undo, undo
from lexicon.termbase.models import Verdict

_MOST_COUNTED = 10_000
_VERDICTS = {"accept": Verdict.ACCEPTED, "reject": Verdict.REJECTED, "correct": Verdict.CORRECTED}
_DONE = {"accept": "Accepted", "reject": "Rejected", "correct": "Corrected to"}


@dataclass
class _Screen:
    """With no candidate, it shows the first that waits from `place` on."""

    candidate: Candidate | None = None
    place: Place | None = None
    trail: list[TrailItem] = field(default_factory=list)
    context: dict[str, Any] = field(default_factory=dict)


@requires(Role.REVIEWER)
def queue(request: MemberRequest, lexicon: Lexicon) -> HttpResponse:
    screen = _Screen(candidate_at(lexicon, request.GET.get("pair", "")))
    return _render(request, "review/queue.html", screen)


@requires(Role.REVIEWER)
def queue_size(request: MemberRequest, lexicon: Lexicon) -> HttpResponse:
    count = waiting(QueueFilter(request.GET, lexicon, request.user)).order_by()[:_MOST_COUNTED].count()
    if count < _MOST_COUNTED:
        return HttpResponse(f"{count:,} waiting")
    # A decision would not change this, so it takes the place of the badge that asks again after each.
    return HttpResponse(f'<span class="badge">{count:,}+ waiting</span>', headers={"HX-Reswap": "outerHTML"})


@requires(Role.REVIEWER)
@require_POST
def queue_step(request: MemberRequest, lexicon: Lexicon) -> HttpResponse:
    form = StepForm(request.POST)
    if not form.is_valid():
        raise BadRequest("That is not a step of the review screen.")
    sent = form.cleaned_data
    screen = _Screen(candidate_at(lexicon, sent["pair"]), read_place(sent["place"]), sent["trail"])
    try:
        _take_step(request, screen, sent)
    except RivalFound as error:
        screen.context |= {"sent": sent, "rival_entries": error.entries}
    except UserError as error:
        screen.context |= {"sent": sent, "error": str(error)}
    response = _render(request, "review/review_screen.html", screen)
    if "done" in screen.context:
        response.headers["HX-Trigger"] = "decided"
    return response


def _take_step(request: MemberRequest, screen: _Screen, sent: dict[str, Any]) -> None:
    lexicon, action, candidate = request.lexicon, sent["action"], screen.candidate
    if action == "undo":
        _undo(request, screen)
    elif action == "restart":
        screen.candidate = screen.place = None
    elif action == "skip":
        screen.trail += [TrailItem(0, candidate.address, write_place(screen.place))] if candidate else []
        screen.candidate, screen.place = None, screen.place and screen.place.just_after()
    elif candidate is None:
        raise UserError("A new run no longer proposes that pair, so nothing was done. This is the next one.")
    elif action in _DONE:
        names = {"reject": ["reason"], "correct": ["source", "target"]}.get(action, [])
        options = {name: sent[name] for name in ["field", "relation", "concept", *names]}
        outcome = decide(lexicon, [candidate], _VERDICTS[action], actor=request.user, **options)
        assert outcome.changeset and outcome.changeset.number
        screen.context |= {"done": _DONE[action], "done_pair": outcome.decided[0], "changeset": outcome.changeset}
        screen.trail.append(TrailItem(outcome.changeset.number, candidate.address, write_place(screen.place)))
        screen.candidate = None
    else:
        screen.context["sent"] = {"field": sent["field"]}
        if action == "show":
            screen.candidate = candidate_at(lexicon, sent["rival"]) or candidate
        elif action == "comment":
            add_comment(candidate, sent["comment"], actor=request.user)
        else:
            assign(lexicon, [candidate], sent["member"] and get_object_or_404(lexicon.members, pk=sent["member"]))


def _undo(request: MemberRequest, screen: _Screen) -> None:
    if not screen.trail:
        raise UserError("There is nothing to undo here. Earlier decisions are on the Decisions page.")
    lexicon, step = request.lexicon, screen.trail.pop()
    screen.candidate, screen.place = candidate_at(lexicon, step.address), read_place(step.place)
    if not step.changeset:
        return
    changeset = get_object_or_404(lexicon.changesets, number=step.changeset)
    if not may_undo(changeset, request.user, request.role):
        raise UserError("You can only undo your own decisions.")
    undone = undo(lexicon, changeset, actor=request.user).changeset
    if not undone:
        raise UserError("Someone has changed that entry or that verdict since, so it stays as they left it.")
    screen.context |= {"done": "Undone", "done_pair": screen.candidate, "changeset": undone}


def _render(request: MemberRequest, template: str, screen: _Screen) -> HttpResponse:
    lexicon, filters = request.lexicon, QueueFilter(request.GET, request.lexicon, request.user)
    colleagues = colleagues_present(lexicon, request.user)
    taken = {presence.term_hash for presence in colleagues}
    if screen.candidate is None and (found := next_candidate(filters, screen.place, taken)):
        screen.candidate, screen.place = found, Place(found.usefulness, found.pk)
        # What was typed for a pair that has gone is not about this one.
        screen.context.pop("sent", None)
    context = {"filters": filters, "place": write_place(screen.place), "trail": write_trail(screen.trail)}
    if screen.candidate:
        note_presence(lexicon, request.user, screen.candidate)
        dossier = dossier_of(lexicon, screen.candidate)
        names = lexicon.subject_fields.values_list("name", flat=True)
        context |= {
            "dossier": dossier,
            "candidate": screen.candidate,
            "onlookers": [one for one in colleagues if one.term_hash == screen.candidate.term_hash],
            "subject_fields": sorted(names, key=lambda name: name != dossier.suggested_field),
            "chosen_field": screen.context.get("sent", {}).get("field", filters.subject_field),
            "members": reviewers_of(lexicon),
            "reasons": REASONS,
        }
    return render(request, template, context | screen.context)
