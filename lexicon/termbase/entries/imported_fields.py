"""The fields that an import kept, as a person reads them: a name and a value each."""

from collections.abc import Iterator
from typing import Any

# These only group what the formats keep.
_GROUPS = ("fields", "languages")
_PARTS = {"tag", "text", "attributes", "runs", "details"}


def imported_fields(extras: dict[str, Any]) -> list[tuple[str, str]]:
    """The outer keys name families of formats, which is of no use to a reader."""
    fields: list[tuple[str, str]] = []
    for family, kept in sorted(extras.items()):
        fields += _flattened(kept, "" if isinstance(kept, dict) else family)
    return fields


def _flattened(value: Any, name: str) -> Iterator[tuple[str, str]]:
    if _is_xml_field(value):
        yield f"{name} {_name_of(value)}".strip(), _text_of(value)
    elif isinstance(value, dict):
        for key, inner in sorted(value.items()):
            is_group = key in _GROUPS and not isinstance(inner, str)
            yield from _flattened(inner, name if is_group else f"{name} {key}".strip())
    elif isinstance(value, list):
        for inner in value:
            yield from _flattened(inner, name)
    else:
        yield name, str(value)


def _is_xml_field(value: Any) -> bool:
    has_parts = isinstance(value, dict) and {"tag", "text"} <= value.keys() <= _PARTS
    return has_parts and isinstance(value.get("attributes", {}), dict)


def _name_of(field: dict[str, Any]) -> str:
    return str(field.get("attributes", {}).get("type") or field["tag"])


def _text_of(field: dict[str, Any]) -> str:
    details = [f"{name}: {text}" for name, text in _flattened(field.get("details", []), "")]
    if (target := field.get("attributes", {}).get("target")) and target != field["text"]:
        details.append(str(target))
    return f"{field['text']} ({'; '.join(details)})".strip() if details else str(field["text"])
