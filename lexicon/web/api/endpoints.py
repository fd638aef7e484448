"""What every route of the API shares: who is asking, access control, input and pages."""

from collections.abc import Callable
from functools import cache
from typing import Any

from django.contrib.auth.models import User
from django.db.models import QuerySet
from drf_spectacular.utils import inline_serializer
from rest_framework import exceptions, serializers
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param
from rest_framework.views import APIView

from lexicon.access.lexicons import membership
from lexicon.access.models import Lexicon, Role
from lexicon.access.tokens import Token

Shape = serializers.Serializer[Any]
LARGEST_NUMBER = 2**31 - 1
_LARGEST_ID = 2**63 - 1


class LexiconView(APIView):
    """A route under `lexicons/{lexicon}/`. Any member may GET; the other methods need `role_to_write`."""

    role_to_write = Role.CURATOR
    # False where a POST only carries a file to look at.
    stores = True

    lexicon: Lexicon
    role: Role
    actor: User

    def check_permissions(self, request: Request) -> None:
        super().check_permissions(request)
        assert isinstance(request.user, User)
        lexicon, role = membership(request.user, self.kwargs["lexicon"])
        if request.method not in SAFE_METHODS:
            if role < self.role_to_write:
                raise exceptions.PermissionDenied(f"This needs the {self.role_to_write.word} role.")
            if self.stores and isinstance(request.auth, Token) and request.auth.read_only:
                raise exceptions.PermissionDenied("This token is read-only.")
        if any(isinstance(value, int) and value > _LARGEST_ID for value in self.kwargs.values()):
            raise exceptions.NotFound
        self.lexicon, self.role, self.actor = lexicon, role, request.user


class Paging(Shape):
    limit = serializers.IntegerField(min_value=1, max_value=1000, default=100)
    offset = serializers.IntegerField(min_value=0, max_value=LARGEST_NUMBER, default=0)


def text_field(longest: int = 2000, **options: Any) -> serializers.CharField:
    """Text that may be left out, and is then empty."""
    return serializers.CharField(max_length=longest, allow_blank=True, default="", **options)


def validated(shape: type[Shape], data: Any) -> dict[str, Any]:
    given = shape(data=data)
    given.is_valid(raise_exception=True)
    return dict(given.validated_data)


@cache
def page_of(shape: type[Shape]) -> Shape:
    """For the schema: what `page` returns."""
    fields: dict[str, serializers.Field[Any, Any, Any, Any]] = {
        "count": serializers.IntegerField(),
        "next": serializers.CharField(allow_null=True, help_text="The address of the next page."),
        "results": shape(many=True),
    }
    return inline_serializer(f"{shape.__name__.removesuffix('Serializer')}Page", fields)


def page(request: Request, shape: type[Shape], items: list[Any], count: int, **pinned: int) -> Response:
    """`pinned` goes into the address of the next page, so that all pages show one moment."""
    paging = validated(Paging, request.query_params)
    following = paging["offset"] + paging["limit"]
    address = request.build_absolute_uri()
    for name, value in {**pinned, "offset": following}.items():
        address = replace_query_param(address, name, value)
    results = shape(items, many=True).data
    return Response({"count": count, "next": address if following < count else None, "results": results})


def page_from(
    request: Request, shape: type[Shape], rows: QuerySet[Any], load: Callable[[list[Any]], list[Any]] = list
) -> Response:
    return page(request, shape, load(list(rows[window(request)])), rows.count())


def window(request: Request) -> slice:
    paging = validated(Paging, request.query_params)
    return slice(paging["offset"], paging["offset"] + paging["limit"])
