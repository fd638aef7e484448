"""The permission check of every page of a lexicon."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.models import User
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseBase

from lexicon.access.lexicons import membership
from lexicon.access.models import Lexicon, Role
from lexicon.messages import message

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
            request.lexicon, request.role = membership(request.user, lexicon)
            require_role(request, role)
            return view(request, request.lexicon, **arguments)

        return guarded

    return decorate


def require_role(request: MemberRequest, role: Role) -> None:
    """For the part of a view, usually its POST, that needs more than the view itself."""
    if request.role < role:
        raise PermissionDenied(str(message("This needs the %(role)s role.", role=role.word)))
