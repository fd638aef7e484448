"""The pages for people: their tokens, and the API to browse."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from lexicon.access.shown_once import redirect_with_secret, render_with_secret
from lexicon.access.tokens import Token, create_token


class _TokenForm(forms.ModelForm[Token]):
    class Meta:
        model = Token
        fields = ["name", "read_only"]


@never_cache
@login_required
def tokens(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    form = _TokenForm(request.POST or None, label_suffix="")
    if form.is_valid():
        return redirect_with_secret(request, create_token(request.user, **form.cleaned_data))
    context = {"form": form, "tokens": Token.objects.filter(user=request.user).order_by("-pk")}
    return render_with_secret(request, "site/tokens.html", context)


@login_required
@require_POST
def revoke_token(request: HttpRequest, pk: int) -> HttpResponse:
    assert isinstance(request.user, User)
    # `listed` comes from the page, where the token may have been revoked in another tab since.
    if not Token.objects.filter(user=request.user, pk=pk).delete()[0] and "listed" not in request.POST:
        raise Http404
    messages.success(request, _("That token no longer works."))
    return redirect("site:tokens")


@login_required
def browse(request: HttpRequest) -> HttpResponse:
    return render(request, "site/api.html")
