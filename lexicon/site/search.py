"""One search over all of a person's lexicons, in queries that do not grow with their number."""

from collections import defaultdict
from dataclasses import dataclass

from django import forms
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from lexicon.access.lexicons import lexicons_of
from lexicon.access.models import Lexicon
from lexicon.database import few_distinct
from lexicon.termbase.entries.entry import LONGEST_TERM, Entry, EntryTerm
from lexicon.termbase.models import Revision, Term
from lexicon.termbase.search import ranked_hits
from lexicon.termbase.views.common import numbers

_PER_PAGE = 50
_LAST_PAGE = 1_000_000


class _SearchForm(forms.Form):
    q = forms.CharField(max_length=LONGEST_TERM, required=False)


@dataclass(frozen=True)
class Hit:
    """The entry has only what a list shows."""

    lexicon: Lexicon
    entry: Entry


@login_required
def search(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    form, lexicons = _SearchForm(request.GET), list(lexicons_of(request.user).defer("stop_list"))
    number = min(max([*numbers(request.GET.getlist("page")), 1]), _LAST_PAGE)
    query = form.cleaned_data["q"] if form.is_valid() else ""
    terms = Term.objects.filter(lexicon__in=lexicons)
    hits: dict[int, int] = {}
    counted = True
    if query and lexicons:
        languages = few_distinct(Term.objects.all(), "language", within=("lexicon", [one.pk for one in lexicons]))
        hits, counted = ranked_hits(terms, query, languages, number * _PER_PAGE + 1)
    page = Paginator(list(hits), _PER_PAGE).get_page(number)
    context = {"form": form, "query": query, "lexicons": lexicons, "page": page, "counted": counted}
    return render(request, "site/search.html", context | {"hits": _loaded(list(page), lexicons)})


def _loaded(revisions: list[int], lexicons: list[Lexicon]) -> list[Hit]:
    terms = defaultdict(list)
    rows = Term.history.filter(revision__in=revisions).order_by("pk")
    for revision, language, text, usage, state in rows.values_list("revision", "language", "text", "usage", "state"):
        terms[revision].append(EntryTerm(language, text, usage, state=state))
    by_id = {lexicon.pk: lexicon for lexicon in lexicons}
    entries = Revision.history.filter(pk__in=revisions).values_list("pk", "lexicon", "concept", "field", "definition")
    hits = {
        pk: Hit(by_id[lexicon], Entry(tuple(terms[pk]), field, definition, id=concept))
        for pk, lexicon, concept, field, definition in entries
    }
    return [hits[pk] for pk in revisions]
