"""Showing a new secret on the page after a redirect, so that reloading that page makes no second one.

It travels in a cookie, because sessions are in the database, which must hold only the secret's hash.
"""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

_COOKIE = "new_secret"
_SECONDS = 60


def redirect_with_secret(request: HttpRequest, secret: str) -> HttpResponse:
    """Back to the same page."""
    response = redirect(request.path)
    options: dict[str, Any] = {"secure": request.is_secure(), "httponly": True, "samesite": "Strict"}
    response.set_signed_cookie(_COOKIE, secret, _salt(request), max_age=_SECONDS, path=request.path, **options)
    return response


def render_with_secret(request: HttpRequest, template: str, context: dict[str, Any]) -> HttpResponse:
    """The template gets `secret`, which is empty but for the first time."""
    secret = request.get_signed_cookie(_COOKIE, "", _salt(request), max_age=_SECONDS)
    response = render(request, template, context | {"secret": secret})
    if _COOKIE in request.COOKIES:
        response.delete_cookie(_COOKIE, path=request.path)
    return response


def _salt(request: HttpRequest) -> str:
    return f"{request.user.pk} {request.path}"
