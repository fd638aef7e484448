"""Columns that hold messages as codes and values, for each reader to see in their own language."""

import json
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from django.db import models

from lexicon.messages import Message, Text, from_stored, to_stored

# A control character, which begins a message and is dropped from the start of plain text.
MARK = "\x1e"

if TYPE_CHECKING:
    _TextField = models.TextField[Text, Text]
else:
    _TextField = models.TextField


class MessageField(_TextField):
    """A message or a plain string. It is a text column, so the sentences of earlier versions are read as they are."""

    def from_db_value(self, value: str | None, *_: object) -> Any:
        if value and value.startswith(MARK):
            with suppress(ValueError):
                return from_stored(json.loads(value[1:]))
        return value

    def to_python(self, value: Any) -> Any:
        return value if isinstance(value, Message) else super().to_python(value)

    def get_prep_value(self, value: Any) -> Any:
        if isinstance(value, Message | dict):  # A backup has it as a dictionary.
            return MARK + json.dumps(to_stored(value), ensure_ascii=False, sort_keys=True)
        return value if value is None else str(value).lstrip(MARK)


class _Encoder(json.JSONEncoder):
    def default(self, value: Any) -> Any:
        return value.stored() if isinstance(value, Message) else super().default(value)


class MessagesJSONField(models.JSONField):
    """JSON with messages anywhere in it."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs | {"encoder": _Encoder})

    def deconstruct(self) -> Any:
        name, path, args, kwargs = super().deconstruct()
        return name, path, args, {key: value for key, value in kwargs.items() if key != "encoder"}

    def from_db_value(self, value: Any, expression: Any, connection: Any) -> Any:
        return from_stored(super().from_db_value(value, expression, connection))
