"""Every refusal of the API has one shape."""

from collections.abc import Iterator
from typing import Any

from django.conf import settings
from django.core.exceptions import SuspiciousOperation, TooManyFilesSent
from django.http import Http404, HttpRequest, JsonResponse
from django.views.decorators.csrf import csrf_exempt
from rest_framework import exceptions, views
from rest_framework.response import Response

from lexicon.errors import UserError
from lexicon.storage import StorageError
from lexicon.termbase.decisions.effects import RivalFound
from lexicon.termbase.decisions.precedence import AlreadyDecided
from lexicon.termbase.history.changesets import Stale


def answer(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, RivalFound):
        entries = [entry.id for entry in error.entries]
        return Response({"code": "rival", "detail": str(error), "entries": entries}, status=409)
    if isinstance(error, AlreadyDecided):
        decisions = [decision.pk for decision in error.decisions]
        return Response({"code": "stale", "detail": str(error), "decisions": decisions}, status=409)
    if isinstance(error, Stale):
        return Response({"code": "stale", "detail": str(error)}, status=409)
    if isinstance(error, StorageError):
        return Response({"code": "unavailable", "detail": str(error)}, status=503)
    if isinstance(error, TooManyFilesSent):
        most = settings.DATA_UPLOAD_MAX_NUMBER_FILES
        error = UserError(f"One request takes at most {most:,} files, so none was stored. Put them in a ZIP archive.")
    # Django raises the second for a request with too many fields.
    if isinstance(error, UserError | SuspiciousOperation):
        return Response({"code": "invalid", "detail": str(error)}, status=400)
    if isinstance(error, exceptions.ValidationError):
        return Response({"code": "invalid", "detail": " ".join(_faults(error.detail))}, status=400)
    # Its own message would tell a missing row from a lexicon that one may not see.
    response = views.exception_handler(exceptions.NotFound() if isinstance(error, Http404) else error, context)
    if response is not None:
        response.data = {"code": response.data["detail"].code, "detail": response.data["detail"]}
    return response


@csrf_exempt
def no_route(request: HttpRequest) -> JsonResponse:
    return JsonResponse({"code": "not_found", "detail": "Not found."}, status=404)


def _faults(detail: Any, path: str = "") -> Iterator[str]:
    """`terms.1.text: This field is required.`"""
    if isinstance(detail, str):
        yield f"{path}: {detail}" if path else detail
        return
    for key, inner in detail.items() if isinstance(detail, dict) else enumerate(detail):
        unnamed = key == "non_field_errors" or (isinstance(key, int) and isinstance(inner, str))
        yield from _faults(inner, path if unnamed else f"{path}.{key}".lstrip("."))
