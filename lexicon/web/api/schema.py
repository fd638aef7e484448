"""What the OpenAPI schema cannot learn from the views."""

from typing import Any

from drf_spectacular.extensions import OpenApiAuthenticationExtension

_REFUSALS = {
    "400": "The request or its file is not valid.",
    "401": "No valid token was given.",
    "403": "Your role is too low, or the token is read-only.",
    "404": "It does not exist, or you are no member of its lexicon.",
    "429": "Too many requests. `Retry-After` says how long to wait.",
}
_REFUSALS_OF_WRITES = {
    "409": "Someone else was first (`stale`), or the term has another translation (`rival`).",
    "415": "The body is not of the type that this route takes.",
}
_ERROR = {
    "type": "object",
    "required": ["code", "detail"],
    "properties": {
        "code": {"type": "string"},
        "detail": {"type": "string", "description": "The cause, for people."},
        "entries": {
            "type": "array",
            "items": {"type": "integer"},
            "description": "With `rival`: where the rivals are.",
        },
        "decisions": {
            "type": "array",
            "items": {"type": "integer"},
            "description": "With `stale`, on deciding a pair: the verdicts that stand in the way.",
        },
    },
}


class _TokenScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = "lexicon.web.api.requests.TokenAuthentication"
    name = "token"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer", "description": "A personal token, from the site's account menu."}


def add_refusals(result: dict[str, Any], **_: Any) -> dict[str, Any]:
    result["components"]["schemas"]["Error"] = _ERROR
    content = {"application/json": {"schema": {"$ref": "#/components/schemas/Error"}}}
    result["components"]["responses"] = {
        f"Refusal{status}": {"description": description, "content": content}
        for status, description in (_REFUSALS | _REFUSALS_OF_WRITES).items()
    }
    for operations in result["paths"].values():
        for method, operation in operations.items():
            for status in _REFUSALS if method == "get" else _REFUSALS | _REFUSALS_OF_WRITES:
                operation["responses"][status] = {"$ref": f"#/components/responses/Refusal{status}"}
    return result
