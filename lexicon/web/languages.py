"""The language and the time zone in which a page or a mail is written."""

import re
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

from django.conf import settings
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone, translation
from django.utils.cache import patch_vary_headers

from lexicon.access.preferences import Preferences, preferences_of

# The API's root is a page for people.
_FOR_PROGRAMS = re.compile(r"/api/v1/.|/health/")


def in_english() -> AbstractContextManager[None]:
    """For what a page makes for programs, such as an export."""
    return translation.override(settings.LANGUAGE_CODE)


@contextmanager
def as_read_by(user: User) -> Iterator[None]:
    """For a mail, which no browser asks for."""
    chosen = preferences_of(user)
    language = chosen.language or chosen.browser_language or settings.LANGUAGE_CODE
    with translation.override(language), timezone.override(chosen.zone):
        yield


def reader_language(get_response: Callable[[HttpRequest], HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    """A person's own choice, else the one made on the sign-in page, else the browser's."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if _FOR_PROGRAMS.match(request.path):
            return get_response(request)
        chosen = preferences_of(request.user) if isinstance(request.user, User) else Preferences()
        language = chosen.language or translation.get_language_from_request(request)
        with translation.override(language), timezone.override(chosen.zone):
            response = get_response(request)
        response.headers.setdefault("Content-Language", language)
        patch_vary_headers(response, ["Accept-Language"])
        return response

    return middleware
