"""The page of one entry: what it says, how it came to say so, and what the corpora say."""

from dataclasses import replace

from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render

from lexicon.access.models import Lexicon, Role
from lexicon.access.permissions import MemberRequest, requires
from lexicon.termbase.approval.proposals import may_approve
from lexicon.termbase.entries.curation import is_settled
from lexicon.termbase.entries.reading import entries_sharing_terms, get_entries
from lexicon.termbase.history.comparison import merged_into, revisions_of, timeline
from lexicon.termbase.models import Concept, Decision
from lexicon.termbase.views.common import asked_moment, errors_as_messages

_CHANGES_PER_PAGE = 20
_MOST_LISTED = 10


@requires(Role.VIEWER)
def entry(request: MemberRequest, lexicon: Lexicon, pk: int) -> HttpResponse:
    concept = get_object_or_404(Concept, lexicon=lexicon, pk=pk)
    if not (current := get_entries(lexicon, [pk], removed=True).get(pk)):
        raise Http404
    as_of = None
    with errors_as_messages(request):
        as_of = asked_moment(request, lexicon)
    shown = current if as_of is None else get_entries(lexicon, [pk], as_of=as_of, removed=True).get(pk)
    page = Paginator(revisions_of(lexicon, pk), _CHANGES_PER_PAGE).get_page(request.GET.get("page"))
    decisions = Decision.history.as_of(lexicon, as_of).filter(concept=pk).order_by("-pk")
    context = {
        "concept": concept,
        "current": current,
        "entry": shown,
        "as_of": as_of,
        "page": page,
        "timeline": timeline(lexicon, pk, offset=page.start_index() - 1, limit=_CHANGES_PER_PAGE),
        "merged_into": None if current.terms else merged_into(lexicon, pk),
        "settled": is_settled(lexicon, current),
        "restorable": shown and shown.terms and replace(shown, amendments=current.amendments) != current,
        "unsaved_reason": request.session.pop("unsaved_reason", ""),
        "related": entries_sharing_terms(lexicon, current, _MOST_LISTED) if as_of is None else [],
        "decisions": decisions[:_MOST_LISTED],
        "may_approve": may_approve(lexicon, current, request.user),
    }
    return render(request, "site/entry.html", context)
