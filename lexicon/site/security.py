import json
from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponseBase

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


class CacheSerializer:
    """Keeps cached values in Redis as JSON."""

    def dumps(self, value: Any) -> str:
        return json.dumps(value)

    def loads(self, data: bytes) -> Any:
        return json.loads(data)
