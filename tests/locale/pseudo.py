"""A language in which every translated letter is one that nobody types, so that plain English stands out."""

import io
import re
import string
import zipfile
from json import loads

from django.utils.translation import trans_real

from tests.site.browsing import tree_of

_LETTERS = "".join(map(chr, range(0x1D400, 0x1D434)))  # 𝐀 to 𝐳
_TO_PSEUDO = str.maketrans(string.ascii_uppercase + string.ascii_lowercase, _LETTERS)
_KEPT = re.compile(r"(%\(\w+\)[a-z]|%[sd]|\{\w*\}|<[^<>]+>|&#?\w+;)")
# JSON may have escaped the letter.
_PSEUDO = re.compile(f"[{_LETTERS}]|\\\\ud835")

_ATTRIBUTES = ["title", "alt", "placeholder", "aria-label", "aria-description", "label", "hx-confirm", "data-confirm"]
# Text in a stated language is a user's, and code is code.
_NOT_OURS = ["script", "style", "code", "kbd", "pre", "textarea"]
_WORD = re.compile(r"[A-Za-z][a-z]+")
# Names that are the same in every language: files, addresses, checksums, encodings, products and language codes.
_NAMES = re.compile(
    r"[\w/.@-]+\.[a-z]\w+|https?://\S+|[A-Za-z_]+/[\w/+-]+|[0-9a-f]{32,}|\([a-z]{2}\)|utf-8"
    r"|\b(?:Termloom|MultiTerm|memoQ|Trados|Excel|Phrase|ja|zh|en|de|fr|es|ko|Hans|Hant)\b",
    re.ASCII,
)


class PseudoLanguage(trans_real.DjangoTranslation):
    """Stands in for Japanese, and remembers each message that it is asked for."""

    def __init__(self):
        super().__init__("ja")
        self.asked = set()

    def gettext(self, code):
        self.asked.add(code)
        return _pseudo(code.rpartition("\x04")[2])

    def ngettext(self, singular, plural, count):
        self.asked.add((singular, 0))
        return _pseudo((singular if count == 1 else plural).rpartition("\x04")[2])

    def missing_in(self, language):
        """What was asked for, and is neither in our catalogue nor in a library's."""
        known = trans_real.DjangoTranslation(language)._catalog
        return {code for code in self.asked if not known.get(code) and _WORD.search(str(code))}


def _pseudo(text):
    return "".join(part if at % 2 else part.translate(_TO_PSEUDO) for at, part in enumerate(_KEPT.split(text)))


def is_translated(content):
    if isinstance(content, bytes) and zipfile.is_zipfile(io.BytesIO(content)):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            return any(is_translated(archive.read(name)) for name in archive.namelist())
    texts = (
        [content.decode(code, "ignore") for code in ("utf-8", "utf-16")] if isinstance(content, bytes) else [content]
    )
    return any(_PSEUDO.search(text) for text in texts)


def untranslated(response, typed=()):
    """Each text or attribute of the page with an English word in it, other than the words that users `typed`."""
    for text in _texts(tree_of(response), ours=True):
        rest = _NAMES.sub(" ", text.strip())
        for word in typed:
            rest = rest.replace(word, " ")
        if _WORD.search(rest):
            yield " ".join(text.split())


def _texts(element, ours):
    if not isinstance(element.tag, str):  # A comment.
        return
    # An input's `lang` is that of its value, and not of its placeholder.
    yield from filter(None, map(element.get, _ATTRIBUTES) if ours else ())
    yield from (value for name, value in element.items() if name.startswith("data-") and _is_sentence(value))
    if element.get("type") in ("submit", "button"):
        yield element.get("value", "") if element.tag == "input" else ""
    if chart := element.get("data-chart"):
        chart = loads(chart)
        yield from [*chart["labels"], *(name for name, _ in chart["series"])]
    foreign = (element.get("lang") and element.tag != "html") or element.get("translate") == "no"
    foreign = foreign or element.get("name") == "timezone"  # The admin lists time zones by their ids.
    # The admin draws an icon from its name.
    ours = ours and not (foreign or element.tag in _NOT_OURS or "material-symbols" in element.get("class", ""))
    yield from filter(None, [element.text, *(child.tail for child in element)] if ours else ())
    for child in element:
        yield from _texts(child, ours)


def _is_sentence(value):
    return bool(re.match(r"[A-Z][a-z]+( [a-z]+|$)", value))
