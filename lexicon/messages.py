"""Text for people that is translated when it is read, so that it can be stored, or made where Django is not loaded."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Message:
    """A code and its values. The code is the message's id in the catalogues; `str()` gives the reader's language."""

    code: str
    values: Mapping[str, Any] = field(default_factory=dict, hash=False)
    plural: str = ""

    def __str__(self) -> str:
        return _translate(self) % self.values

    def stored(self) -> dict[str, Any]:
        values = {name: value.stored() if isinstance(value, Message) else value for name, value in self.values.items()}
        return {"code": self.code, "values": values} | ({"plural": self.plural} if self.plural else {})


# A plain string is shown as it is: a user's own words, or a sentence that version 0.1.0 stored.
Text = Message | str


def message(code: str, /, **values: Any) -> Message:
    """`message("%(name)s is empty.", name=name)`. A value is a string, a number or another message."""
    return Message(code, values)


def counted(singular: str, plural: str, count: int, /, **values: Any) -> Message:
    """`counted("%(count)s row", "%(count)s rows", 3)`."""
    return Message(singular, {"count": count, **values}, plural)


def from_stored(stored: Any) -> Any:
    if not (isinstance(stored, dict) and "code" in stored and "values" in stored):
        return stored
    values = {name: from_stored(value) for name, value in stored["values"].items()}
    return Message(stored["code"], values, stored.get("plural", ""))


def _in_english(text: Message) -> str:
    return text.plural if text.plural and text.values["count"] != 1 else text.code


_translate: Callable[[Message], str] = _in_english


def translate_with(translator: Callable[[Message], str]) -> None:
    global _translate
    _translate = translator
