"""The review screen. Every key sends one step, and gets the next screen back."""

from django.core.exceptions import BadRequest
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from lexicon.access.models import Lexicon, Role
from lexicon.access.permissions import MemberRequest, requires
from lexicon.messages import grouped
from lexicon.mining.models import Candidate
from lexicon.review.assignments import reviewers_of
from lexicon.review.dossier import dossier_of
from lexicon.review.forms import StepForm, read_place, write_place, write_trail
from lexicon.review.pairs import candidate_at
from lexicon.review.queue.filters import QueueFilter
from lexicon.review.queue.listing import kept_queue_size
from lexicon.review.queue.order import Place, colleagues_present, count_waiting, next_candidate, note_presence
from lexicon.review.screen import Screen, keep_comment, take_step
from lexicon.termbase.labels import REJECTION_REASONS

_MOST_COUNTED = 10_000


@requires(Role.REVIEWER)
def queue(request: MemberRequest, lexicon: Lexicon) -> HttpResponse:
    screen = Screen(candidate_at(lexicon, request.GET.get("pair", "")))
    if request.GET.get("pair") and not screen.candidate:
        screen.context["error"] = _("A new run no longer proposes the pair that you asked for.")
    return _render(request, "review/queue.html", screen)


@requires(Role.REVIEWER)
def queue_size(request: MemberRequest, lexicon: Lexicon) -> HttpResponse:
    filters = QueueFilter(request.GET, lexicon, request.user)
    if (count := kept_queue_size(filters)) is None:
        count = count_waiting(filters, _MOST_COUNTED)
        if count == _MOST_COUNTED:
            # A decision would not change this, so it takes the place of the badge that asks again after each.
            badge = format_html(
                '<span class="badge">{}</span>', _("%(count)s waiting") % {"count": f"{grouped(count)}+"}
            )
            return HttpResponse(badge, headers={"HX-Reswap": "outerHTML"})
    return HttpResponse(_("%(count)s waiting") % {"count": grouped(count)})


@requires(Role.REVIEWER)
@require_POST
def queue_step(request: MemberRequest, lexicon: Lexicon) -> HttpResponse:
    form = StepForm(request.POST)
    if not form.is_valid():
        raise BadRequest("That is not a step of the review screen.")
    sent = form.cleaned_data
    shown = candidate_at(lexicon, sent["pair"])
    screen = Screen(shown, read_place(sent["place"]), sent["trail"], sent["comment"])
    take_step(request, screen, sent)
    response = _render(request, "review/review_screen.html", screen, shown)
    if "done" in screen.context:
        response.headers["HX-Trigger"] = "decided"
    return response


def _render(request: MemberRequest, template: str, screen: Screen, before: Candidate | None = None) -> HttpResponse:
    lexicon, filters = request.lexicon, QueueFilter(request.GET, request.lexicon, request.user)
    colleagues = colleagues_present(lexicon, request.user)
    taken = {presence.term_hash for presence in colleagues}
    if screen.candidate is None and (found := next_candidate(filters, screen.place, taken)):
        screen.candidate, screen.place = found, Place(found.usefulness, found.pk)
        # What was typed for a pair that has gone is not about this one.
        screen.context.pop("sent", None)
    keep_comment(request, screen, before)
    context = {"filters": filters, "place": write_place(screen.place), "trail": write_trail(screen.trail)}
    if screen.candidate:
        note_presence(lexicon, request.user, screen.candidate)
        dossier = dossier_of(lexicon, screen.candidate)
        names = lexicon.subject_fields.values_list("name", flat=True)
        context |= {
            "dossier": dossier,
            "candidate": screen.candidate,
            "comment": screen.comment,
            "seen": sorted({*screen.seen, *(decision.pk for decision in dossier.standing.decisions)}),
            "onlookers": [one for one in colleagues if one.term_hash == screen.candidate.term_hash],
            "subject_fields": sorted(names, key=lambda name: name != dossier.suggested_field),
            "chosen_field": screen.context.get("sent", {}).get("field", filters.subject_field),
            "members": reviewers_of(lexicon),
            "reasons": REJECTION_REASONS.items(),
        }
    return render(request, template, context | screen.context)
