"""Text as XML 1.0 can hold it. Exports are written as strings, which is several times faster than building trees."""

import re

from lexicon.messages import Text, message

DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'

_ILLEGAL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_ATTRIBUTE = str.maketrans({'"': "&quot;", "\t": "&#9;", "\n": "&#10;"})


def escape(text: str) -> str:
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace("\r", "&#13;")


def element(tag: str, content: str, attributes: dict[str, str] | None = None) -> str:
    """`content` is markup already."""
    written = "".join(f' {name}="{escape(value).translate(_ATTRIBUTE)}"' for name, value in (attributes or {}).items())
    return f"<{tag}{written}>{content}</{tag}>"


def encoded(markup: str, place: Text, warnings: list[Text]) -> bytes:
    """Characters that XML forbids are replaced, with one warning for the place."""
    if found := _ILLEGAL.findall(markup):
        codes = ", ".join(dict.fromkeys(f"U+{ord(character):04X}" for character in found))
        warnings.append(message("%(place)s: XML cannot hold %(codes)s, which was replaced", place=place, codes=codes))
        markup = _ILLEGAL.sub(lambda match: " " if match[0].isspace() else "\ufffd", markup)
    return markup.encode()
