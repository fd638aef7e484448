from django import forms
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render

from lexicon.access.models import Lexicon, Role
from lexicon.access.permissions import MemberRequest, requires
from lexicon.review.dossier import dossier_of
from lexicon.review.flags import flags_on
from lexicon.review.pairs import candidate_at, examples_of
from lexicon.review.queue.filters import ListFilter
from lexicon.review.queue.listing import Listing
from lexicon.review.queue.standing import standings
from lexicon.review.trends import trends_of
from lexicon.termbase.entries.reading import get_entry
from lexicon.termbase.models import Concept
from lexicon.web.components import paginate


@requires(Role.VIEWER)
def candidates(request: MemberRequest, lexicon: Lexicon, pk: int | None = None) -> HttpResponse:
    """Of one corpus, or of all."""
    corpus = None if pk is None else get_object_or_404(lexicon.corpora, pk=pk)
    filters = ListFilter(request.GET.dict() | ({"corpus": pk} if corpus else {}), lexicon, request.user)
    if corpus:
        filters.fields["corpus"].widget, filters.initial["corpus"] = forms.HiddenInput(), pk
    page = paginate(request, Listing(filters))
    shown = list(page)
    rows = zip(shown, standings(lexicon, shown), examples_of(shown, 1), strict=True)
    return render(request, "review/candidates.html", {"corpus": corpus, "filters": filters, "page": page, "rows": rows})


@requires(Role.VIEWER)
def candidate(request: MemberRequest, lexicon: Lexicon, address: str) -> HttpResponse:
    if not (found := candidate_at(lexicon, address)):
        raise Http404
    return render(request, "review/candidate.html", {"candidate": found, "dossier": dossier_of(lexicon, found)})


@requires(Role.VIEWER)
def evidence(request: MemberRequest, lexicon: Lexicon, pk: int) -> HttpResponse:
    get_object_or_404(Concept, lexicon=lexicon, pk=pk)
    entry = get_entry(lexicon, pk)
    context = {"trends": trends_of(lexicon, entry), "flags": flags_on(lexicon, entry)} if entry else {}
    return render(request, "review/evidence.html", context)
