from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from lexicon.access.lexicons import lexicons_of
from lexicon.access.models import Role
from lexicon.corpora.models import Corpus
from lexicon.site.counts import count_entries


@login_required
def home(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    lexicons = list(lexicons_of(request.user))
    roles = dict(request.user.memberships.values_list("lexicon", "role"))
    entries = count_entries(lexicons)
    corpora = Corpus.objects.filter(lexicon__in=lexicons).order_by("name")
    rows = [
        {
            "lexicon": lexicon,
            "role": Role.CURATOR if request.user.is_superuser else Role(roles[lexicon.pk]),
            "entries": entries.get(lexicon.pk, 0),
            "corpora": [corpus for corpus in corpora if corpus.lexicon_id == lexicon.pk],
        }
        for lexicon in lexicons
    ]
    return render(request, "site/home.html", {"rows": rows})
