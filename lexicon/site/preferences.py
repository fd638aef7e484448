"""Where a person chooses a language and a time zone."""

from functools import cache
from zoneinfo import available_timezones

from babel import Locale
from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import get_language, get_language_from_request, gettext, gettext_lazy, override, to_locale
from django.views.decorators.http import require_POST
from django.views.i18n import set_language

from lexicon.access.preferences import Preferences, preferences_of
from lexicon.messages import message

_REGIONS = ("Africa", "America", "Antarctica", "Asia", "Atlantic", "Australia", "Europe", "Indian", "Pacific", "UTC")


class PreferencesForm(forms.ModelForm[Preferences]):
    language = forms.ChoiceField(
        label=gettext_lazy("Language"),
        choices=[("", gettext_lazy("As in the browser")), *settings.LANGUAGES],
        required=False,
        help_text=gettext_lazy("Exports, commands and the API stay in English."),
    )
    time_zone = forms.ChoiceField(label=gettext_lazy("Time zone"), choices=lambda: _zones(), required=False)

    class Meta:
        model = Preferences
        fields = ["language", "time_zone"]


@login_required
def preferences(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    form = PreferencesForm(request.POST or None, instance=preferences_of(request.user))
    if not form.is_valid():
        return render(request, "site/preferences.html", {"form": form})
    # What was chosen on the sign-in page would otherwise stand in for the browser.
    request.COOKIES.pop(settings.LANGUAGE_COOKIE_NAME, None)
    chosen = {**form.cleaned_data, "browser_language": get_language_from_request(request)}
    Preferences.objects.update_or_create(user=request.user, defaults=chosen)
    with override(chosen["language"] or chosen["browser_language"]):
        messages.success(request, gettext("The settings are saved."))
    response = redirect(request.path)
    response.delete_cookie(settings.LANGUAGE_COOKIE_NAME)
    return response


@require_POST
def choose_language(request: HttpRequest) -> HttpResponse:
    """Before signing in, the choice is kept in a cookie."""
    if isinstance(request.user, User) and (language := request.POST.get("language")) in dict(settings.LANGUAGES):
        Preferences.objects.update_or_create(user=request.user, defaults={"language": language})
    return set_language(request)


def _zones() -> list[tuple[str, str]]:
    default = message("As on the server (%(zone)s)", zone=settings.TIME_ZONE)
    return [("", str(default)), *_named_zones(get_language())]


@cache
def _named_zones(language: str) -> list[tuple[str, str]]:
    """Asia/Tokyo (東京)"""
    known = {} if language == settings.LANGUAGE_CODE else Locale.parse(to_locale(language)).time_zones
    zones = sorted(zone for zone in available_timezones() if zone.partition("/")[0] in _REGIONS)
    return [(zone, f"{zone} ({city})" if (city := known.get(zone, {}).get("city")) else zone) for zone in zones]
