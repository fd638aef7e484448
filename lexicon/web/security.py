"""The content security policy and the rate limit."""

import json
import time
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.utils.translation import gettext as _
from redis import RedisError

from lexicon.access.tokens import token_in
from lexicon.storage import StorageError

_POLICY = "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; frame-ancestors 'none'"
# The admin's theme is built on Alpine, which evaluates its attributes and sets styles inline.
_ADMIN_POLICY = f"{_POLICY}; script-src 'self' 'unsafe-eval'; style-src 'self' 'unsafe-inline'"

_Handler = Callable[[HttpRequest], HttpResponseBase]


def content_security_policy(get_response: _Handler) -> _Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        policy = _ADMIN_POLICY if request.path.startswith("/admin/") else _POLICY
        response.headers.setdefault("Content-Security-Policy", policy)
        return response

    return middleware


class RequestLimit:
    """Count each minute's requests by user, or by address for those not signed in."""

    def __init__(self, get_response: _Handler) -> None:
        self._get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        minute, second = divmod(int(time.time()), 60)
        # The health route must answer when the database, which holds the sessions, does not.
        if request.path != "/health/" and _count(request, minute) > settings.REQUESTS_PER_MINUTE:
            message = _("More than %(limit)s requests in a minute. Try again in %(seconds)s s.") % {
                "limit": settings.REQUESTS_PER_MINUTE,
                "seconds": 60 - second,
            }
            refusal: dict[str, Any] = {"status": 429, "headers": {"Retry-After": 60 - second}}
            if request.path.startswith("/api/"):
                return JsonResponse({"code": "throttled", "detail": message}, **refusal)
            return HttpResponse(message, content_type="text/plain; charset=utf-8", **refusal)
        return self._get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        """No password is tried while the attempts cannot be counted."""
        if isinstance(error, StorageError):
            return HttpResponse(str(error), content_type="text/plain; charset=utf-8", status=503)
        if not isinstance(error, RedisError):
            return None
        message = _("Redis, which counts attempts to sign in, does not answer. Try again shortly.")
        return HttpResponse(message, content_type="text/plain; charset=utf-8", status=503)


def _count(request: HttpRequest, minute: int) -> int:
    token = token_in(request)
    key = f"requests:{minute}:{token.user_id if token else request.user.pk or request.META.get('REMOTE_ADDR')}"
    try:
        return 1 if cache.add(key, 1, timeout=120) else cache.incr(key)
    except (RedisError, ValueError):  # Reviewers work on while Redis restarts.
        return 0


class CacheSerializer:
    """Keeps cached values in Redis as JSON."""

    def dumps(self, value: Any) -> str:
        return json.dumps(value)

    def loads(self, data: bytes) -> Any:
        return json.loads(data)
