"""The first page."""

from collections import defaultdict

from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from lexicon.corpora.models import Corpus
from lexicon.site.counts import count_entries
from lexicon.site.waiting import waiting_for


@login_required
def home(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    waiting = waiting_for(request.user)
    lexicons = [one.lexicon for one in waiting]
    entries, corpora = count_entries(lexicons), defaultdict(list)
    for corpus in Corpus.objects.filter(lexicon__in=lexicons).order_by("name"):
        corpora[corpus.lexicon_id].append(corpus)
    rows = [
        {
            "lexicon": one.lexicon,
            "role": one.role,
            "entries": entries.get(one.lexicon.pk, 0),
            "corpora": corpora[one.lexicon.pk],
        }
        for one in waiting
    ]
    return render(request, "site/home.html", {"rows": rows, "waiting": [one for one in waiting if one.items]})
