"""Text for people that is translated when it is read, so that it can be stored, or made where Django is not loaded."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

# The one value of a message that joins others. Its code is then the pattern that joins two.
_PARTS = "*"


@dataclass(frozen=True)
class Message:
    """A code and its values. The code is the message's id in the catalogues; `str()` gives the reader's language."""

    code: str
    values: Mapping[str, Any] = field(default_factory=dict)
    plural: str = ""
    context: str = ""

    def __str__(self) -> str:
        return _written(self, _translate)

    def __hash__(self) -> int:
        return hash((self.code, frozenset(self.values.items())))

    def stored(self) -> dict[str, Any]:
        optional = {"plural": self.plural, "context": self.context}
        values = {name: to_stored(value) for name, value in self.values.items()}
        return {"code": self.code, "values": values} | {name: value for name, value in optional.items() if value}

    def rewritten(self, rewrite: Callable[[str], str]) -> "Message":
        """The same message with each string among its values rewritten, at any depth."""
        return replace(self, values={name: _rewritten(value, rewrite) for name, value in self.values.items()})

    def strings(self) -> list[str]:
        """The strings among its values, at any depth: all that it can hold of a user's words."""
        found: list[str] = []

        def note(string: str) -> str:
            found.append(string)
            return string

        self.rewritten(note)
        return found


# A plain string is shown as it is: a user's own words, or a sentence that version 0.1.0 stored.
Text = Message | str


def message(code: str, /, **values: Any) -> Message:
    """`message("%(name)s is empty.", name=name)`. A value that is not a number or a message becomes a string."""
    return Message(code, _storable(values))


def counted(singular: str, plural: str, count: int, /, **values: Any) -> Message:
    """`counted("%(count)s row", "%(count)s rows", 3)`. The count is written with its digits grouped."""
    return Message(singular, {"count": int(count), **_storable(values)}, plural)


def in_context(context: str, code: str, /, **values: Any) -> Message:
    """A message whose English has another meaning elsewhere."""
    return Message(code, _storable(values), context=context)


def grouped(number: float) -> str:
    """12,345, as all three languages write a quantity. An id, a year or a line number needs none."""
    return f"{number:,}"


def listed(parts: Iterable[Text]) -> Message:
    """a, b, c"""
    return _joined(message("%(first)s, %(next)s"), parts)


def clauses(parts: Iterable[Text]) -> Message:
    """a; b; c"""
    return _joined(message("%(first)s; %(next)s"), parts)


def sentences(parts: Iterable[Text]) -> Message:
    """Japanese and Chinese put no space between two sentences."""
    return _joined(message("%(first)s %(next)s"), parts)


def all_of(parts: Iterable[Text]) -> Text:
    """a, b and c"""
    *others, last = list(parts) or [""]
    return message("%(others)s and %(last)s", others=listed(others), last=last) if others else last


def one_of(parts: Iterable[Text]) -> Text:
    """a, b or c"""
    *others, last = list(parts) or [""]
    return message("%(others)s or %(last)s", others=listed(others), last=last) if others else last


def english(text: Text) -> str:
    """For an export or a log, whoever is reading the site."""
    return _written(text, in_english)


def to_stored(value: Any) -> Any:
    """JSON for a message, or for lists and dictionaries with messages in them."""
    if isinstance(value, Message):
        return value.stored()
    if isinstance(value, dict):
        return {name: to_stored(item) for name, item in value.items()}
    return [to_stored(item) for item in value] if isinstance(value, list | tuple) else value


def from_stored(stored: Any) -> Any:
    if isinstance(stored, list):
        return [from_stored(item) for item in stored]
    if not isinstance(stored, dict):
        return stored
    if not (isinstance(stored.get("code"), str) and isinstance(stored.get("values"), dict)):
        return {name: from_stored(item) for name, item in stored.items()}
    values = {
        name: tuple(from_stored(value)) if name == _PARTS else from_stored(value)
        for name, value in stored["values"].items()
    }
    return Message(stored["code"], values, stored.get("plural", ""), stored.get("context", ""))


def in_english(text: Message) -> str:
    """The message's pattern, before its values are put in."""
    return text.plural if text.plural and text.values["count"] != 1 else text.code


_translate: Callable[[Message], str] = in_english


def translate_with(translator: Callable[[Message], str]) -> None:
    global _translate
    _translate = translator


def _storable(values: dict[str, Any]) -> dict[str, Any]:
    return {name: value if type(value) in (Message, int, float) else str(value) for name, value in values.items()}


def _joined(pattern: Message, parts: Iterable[Text]) -> Message:
    return replace(pattern, values={_PARTS: tuple(part if isinstance(part, Message) else str(part) for part in parts)})


def _written(text: Any, pattern_of: Callable[[Message], str]) -> str:
    if not isinstance(text, Message):
        return str(text)
    pattern = pattern_of(text)
    if _PARTS in text.values:
        return (pattern % {"first": "", "next": ""}).join(_written(part, pattern_of) for part in text.values[_PARTS])
    values = {name: _written(one, pattern_of) if isinstance(one, Message) else one for name, one in text.values.items()}
    return pattern % (values | {"count": grouped(text.values["count"])} if text.plural else values)


def _rewritten(value: Any, rewrite: Callable[[str], str]) -> Any:
    if isinstance(value, Message):
        return value.rewritten(rewrite)
    if isinstance(value, tuple):
        return tuple(_rewritten(part, rewrite) for part in value)
    return rewrite(value) if isinstance(value, str) else value
