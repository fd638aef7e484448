"""The check that stands before every page of a lexicon."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.models import User
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase

from lexicon.access.lexicons import role_of
from lexicon.access.models import Lexicon, Role

__all__ = ["MemberRequest", "require_role", "requires", "role_of"]

_View = Callable[..., HttpResponseBase]


class MemberRequest(HttpRequest):
    """The type of a request that has passed `requires`."""

    user: User
    lexicon: Lexicon
    role: Role


def requires(role: Role) -> Callable[[_View], _View]:
    """Turn the route's `lexicon` slug into the Lexicon, for members with at least this role."""

    def decorate(view: _View) -> _View:
        @wraps(view)
        def guarded(request: MemberRequest, lexicon: str, **arguments: Any) -> HttpResponseBase:
            if not request.user.is_authenticated:
                if "HX-Request" in request.headers:
                    # htmx would follow a redirect, and put the sign-in page in the place of a fragment.
                    return HttpResponse(status=401, headers={"HX-Refresh": "true"})
                return redirect_to_login(request.get_full_path())
            found = Lexicon.objects.filter(slug=lexicon).first()
            held = role_of(request.user, found) if found else None
            # An outsider must not learn that the lexicon exists.
            if found is None or held is None:
                raise Http404
            request.lexicon, request.role = found, held
            require_role(request, role)
            return view(request, found, **arguments)

        return guarded

    return decorate


def require_role(request: MemberRequest, role: Role) -> None:
    """For the part of a view, usually its POST, that needs more than the view itself."""
    if request.role < role:
        raise PermissionDenied(f"This needs the {role.label.lower()} role.")
