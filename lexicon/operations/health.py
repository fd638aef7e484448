"""Whether the installation's parts are up. It is open to all, so it names no hosts and gives no causes."""

from collections.abc import Sequence
from typing import Any

from django.conf import settings
from django.db import Error
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from lexicon.jobs.dispatch import queue_length
from lexicon.jobs.models import Heartbeat
from lexicon.jobs.workers import heartbeats
from lexicon.storage import storage

PARTS = ("database", "broker", "storage", "worker", "beat")


@never_cache
@require_safe
def health(request: HttpRequest) -> HttpResponse:
    parts = request.GET.getlist("only") or PARTS
    if not set(parts) <= set(PARTS):
        return HttpResponseBadRequest(f"only must be one of {', '.join(PARTS)}.", content_type="text/plain")
    report = health_report(parts)
    return JsonResponse(report, status=200 if report["ok"] else 503)


def health_report(parts: Sequence[str], host: str | None = None) -> dict[str, Any]:
    checks = {part: _check(part, host) for part in PARTS if part in parts}
    mode = "team" if settings.REDIS_URL else "embedded"
    return {"ok": all(check["ok"] for check in checks.values()), "mode": mode, **checks}


def _check(part: str, host: str | None) -> dict[str, Any]:
    if part == "storage":
        return {"ok": storage.is_available()}
    if part == "broker":
        if not settings.REDIS_URL:
            return {"ok": True, "used": False}
        waiting = queue_length()
        return {"ok": waiting is not None, "used": True, "waiting": waiting}
    try:
        if part == "database":
            Heartbeat.objects.exists()
            return {"ok": True}
        role = Heartbeat.Role(part)
        seen = heartbeats.last_seen(role, host)
        return {"ok": heartbeats.is_alive(role, host), "last_heartbeat": seen and seen.isoformat(timespec="seconds")}
    except Error:
        return {"ok": False}
