"""What the team has decided, said and been given to do."""

from django import forms
from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from lexicon.access.models import Lexicon, Role
from lexicon.access.permissions import MemberRequest, requires
from lexicon.mining.models import Candidate
from lexicon.review.assignments import release, reviewers_of
from lexicon.review.models import Comment
from lexicon.review.queue.standing import standings
from lexicon.termbase.decisions.recording import reopen, verdicts_in_force
from lexicon.termbase.history.changesets import actor_name
from lexicon.termbase.models import Decision, Verdict
from lexicon.termbase.views.common import errors_as_messages, numbers
from lexicon.web.components import paginate


class _DecisionFilter(forms.Form):
    q = forms.CharField(label=_("Term"), max_length=200, required=False)
    verdict = forms.ChoiceField(label=_("Verdict"), choices=[("", _("Any")), *Verdict.choices], required=False)
    mine = forms.BooleanField(label=_("Only mine"), required=False)


@requires(Role.VIEWER)
def decisions(request: MemberRequest, lexicon: Lexicon) -> HttpResponse:
    form = _DecisionFilter(request.GET)
    rows = verdicts_in_force(lexicon)
    if not form.is_valid():
        rows = rows.none()
    if text := form.cleaned_data.get("q"):
        rows = rows.filter(Q(source__icontains=text) | Q(target__icontains=text))
    if verdict := form.cleaned_data.get("verdict"):
        rows = rows.filter(verdict=verdict)
    if form.cleaned_data.get("mine"):
        rows = rows.filter(actor=request.user)
    page = paginate(request, rows)
    listed = list(zip(page, standings(lexicon, list(page)), strict=True))
    return render(request, "review/decisions.html", {"form": form, "page": page, "rows": listed})


@requires(Role.REVIEWER)
@require_POST
def reopen_decision(request: MemberRequest, lexicon: Lexicon, pk: int) -> HttpResponse:
    decision = get_object_or_404(Decision.history, lexicon=lexicon, pk=pk)
    with errors_as_messages(request):
        reopen(lexicon, decision, actor=request.user)
        messages.success(
            request, _("The verdict on %(pair)s is taken back. No entry has changed.") % {"pair": decision}
        )
    return redirect(reverse("review:decisions", args=[lexicon.slug], query=request.GET))


@requires(Role.VIEWER)
def comments(request: MemberRequest, lexicon: Lexicon) -> HttpResponse:
    page = paginate(request, Comment.objects.filter(lexicon=lexicon).order_by("-pk"))
    candidates = Candidate.objects.current().filter(lexicon=lexicon, source_key__in={one.source_key for one in page})
    pairs = {(candidate.source_key, candidate.target): candidate for candidate in candidates}
    rows = [(comment, pairs.get((comment.source_key, comment.target))) for comment in page]
    return render(request, "review/comments.html", {"page": page, "rows": rows})


@requires(Role.REVIEWER)
def assignments(request: MemberRequest, lexicon: Lexicon) -> HttpResponse:
    members = reviewers_of(lexicon).annotate(assigned=Count("assignments"))
    return render(request, "review/assignments.html", {"members": members})


@requires(Role.CURATOR)
@require_POST
def release_assignments(request: MemberRequest, lexicon: Lexicon, pk: int) -> HttpResponse:
    member = get_object_or_404(lexicon.members, pk=pk)
    with errors_as_messages(request):
        release(member, next(iter(numbers(request.POST.getlist("seen"))), None))
        messages.success(request, _("The terms of %(name)s are everyone's again.") % {"name": actor_name(member.user)})
    return redirect("review:assignments", lexicon.slug)
