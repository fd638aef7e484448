from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render

from lexicon.access.guards import MemberRequest, requires
from lexicon.access.models import Lexicon, Role
from lexicon.access.presentation import paginate
from lexicon.mining.flags import open_flags
from lexicon.mining.review.dossier import dossier_of
from lexicon.mining.review.filters import ListFilter
from lexicon.mining.review.pairs import candidate_at, examples_of
from lexicon.mining.review.standing import standings
from lexicon.mining.review.trends import trends_of
from lexicon.termbase.models import Concept
from lexicon.termbase.reading import get_entry


@requires(Role.VIEWER)
def candidates(request: MemberRequest, lexicon: Lexicon, pk: int) -> HttpResponse:
    corpus = get_object_or_404(lexicon.corpora, pk=pk)
    query = request.GET.copy()
    query["corpus"] = str(pk)
    filters = ListFilter(query, lexicon, request.user)
    page = paginate(request, filters.candidates())
    shown = list(page)
    rows = zip(shown, standings(lexicon, shown), examples_of(shown, 1), strict=True)
    return render(request, "mining/candidates.html", {"corpus": corpus, "filters": filters, "page": page, "rows": rows})


@requires(Role.VIEWER)
def candidate(request: MemberRequest, lexicon: Lexicon, address: str) -> HttpResponse:
    if not (found := candidate_at(lexicon, address)):
        raise Http404
    return render(request, "mining/candidate.html", {"candidate": found, "dossier": dossier_of(lexicon, found)})


@requires(Role.VIEWER)
def evidence(request: MemberRequest, lexicon: Lexicon, pk: int) -> HttpResponse:
    get_object_or_404(Concept, lexicon=lexicon, pk=pk)
    entry = get_entry(lexicon, pk)
    context = {"trends": trends_of(lexicon, entry) if entry else [], "flags": open_flags(lexicon).filter(concept=pk)}
    return render(request, "mining/evidence.html", context)
