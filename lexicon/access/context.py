from functools import partial
from typing import Any

from django.http import HttpRequest

from lexicon.access.lexicons import lexicons_of
from lexicon.access.models import Role
from lexicon.access.navigation import sidebar


def navigation(request: HttpRequest) -> dict[str, Any]:
    """What the frame of every page needs. The costly parts are callables, which a fragment never calls."""
    context: dict[str, Any] = {"my_lexicons": lambda: lexicons_of(request.user)}
    if lexicon := getattr(request, "lexicon", None):
        role: Role = request.role  # type: ignore[attr-defined]
        context |= {
            "lexicon": lexicon,
            "my_role": role.label,
            "can_review": role >= Role.REVIEWER,
            "can_curate": role >= Role.CURATOR,
            "sidebar": partial(sidebar, lexicon, role, request.path),
        }
    return context
