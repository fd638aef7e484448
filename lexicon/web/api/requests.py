"""How the API takes a request in. The settings name these classes, so this module cannot import a view."""

import io
from collections.abc import Mapping
from typing import IO, Any

from django.conf import settings
from django.contrib.auth.models import User
from rest_framework import authentication, exceptions, negotiation, parsers, renderers
from rest_framework.request import Request

from lexicon.access.tokens import Token, bearer_secret, token_in


class TokenAuthentication(authentication.BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[User, Token] | None:
        if bearer_secret(request) is None:
            return None
        if not (token := token_in(request)):
            raise exceptions.AuthenticationFailed("This token is not valid, or has been revoked.")
        token.note_use()
        return token.user, token

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class BoundedJSONParser(parsers.JSONParser):
    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> Any:
        limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        if len(body := stream.read(limit + 1)) > limit:
            raise exceptions.ParseError(f"A JSON body can have at most {limit:,} bytes.")
        try:
            return super().parse(io.BytesIO(body), media_type, parser_context)
        except RecursionError:
            raise exceptions.ParseError("The JSON is nested too deeply.") from None


class AlwaysJSON(negotiation.DefaultContentNegotiation):
    """A client that asks for a TBX file still gets its errors, in JSON."""

    def select_renderer(self, *args: Any, **kwargs: Any) -> tuple[renderers.BaseRenderer, str]:
        return renderers.JSONRenderer(), "application/json"
