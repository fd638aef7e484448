"""Sentences that entries cite, where each came from, and how they are stored."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from difflib import SequenceMatcher
from functools import lru_cache
from typing import Any

from lexicon.formats.patents.numbers import publication_key

_LONGEST_NUMBER = 100
_COMPARED_CHARACTERS = 1000


@dataclass(frozen=True, slots=True)
class Context:
    """A copy of a sentence that uses the term.

    `origin` is the id of the document that it was mined from, which outlives the document. A typed or imported context
    has none, and is traced by its `document` number: in its own lexicon, and in `copied_from`, where it was typed.
    """

    text: str
    document: str = ""
    _: KW_ONLY
    origin: int | None = None
    copied_from: int | None = None

    @property
    def is_traced(self) -> bool:
        return self.origin is not None or self.copied_from is not None

    def untraced(self) -> "Context":
        """As a file or the API shows it."""
        return Context(self.text, self.document)

    def edited(self, text: str, document: str) -> "Context":
        """It keeps its origin, unless both the sentence and the number are others now."""
        new = Context(text, document)
        return replace(self, text=text, document=document) if new.is_version_of(self) else new

    def is_version_of(self, old: "Context") -> bool:
        if (key := number_key(self.document)) and key == number_key(old.document):
            return True
        ours, theirs = self.text[:_COMPARED_CHARACTERS], old.text[:_COMPARED_CHARACTERS]
        shared = SequenceMatcher(None, ours, theirs, autojunk=False).find_longest_match().size
        return 2 * shared > min(len(ours), len(theirs))


def with_origins(contexts: Sequence[Context], before: Sequence[Context]) -> tuple[Context, ...]:
    """Files and the API carry no origins, so a context that comes back from them takes that of the one it replaces."""
    replaced = [old for old in before if old.is_traced and old not in contexts]

    def traced(context: Context) -> Context:
        if context.is_traced or context in before:
            return context
        versions = (old for old in replaced if context.is_version_of(old))
        old = min(versions, key=lambda old: old.text != context.text, default=context)
        return replace(old, text=context.text, document=context.document)

    return tuple(map(traced, contexts))


@lru_cache(maxsize=100_000)
def number_key(number: str) -> str:
    """Equal for the ways in which people write one document number: JP 2016-900101 A, 特開2016-900101."""
    plain = publication_key(number) if len(number) <= _LONGEST_NUMBER else unicodedata.normalize("NFKC", number)
    return "".join(filter(str.isalnum, plain)).casefold()


def citation_keys(number: str) -> set[str]:
    """The keys by which people may cite a document. `a/case-7_ja.docx` is also `case-7_ja.docx` and `case-7`."""
    name = number.rpartition("/")[2]
    stem = re.sub(r"\.[A-Za-z]\w{1,8}$", "", name)
    spellings = {number, name, stem, re.sub(r"[ ._-][a-z]{2}$", "", stem)} if stem != name else {number}
    return set(map(number_key, spellings)) - {""}


def parse_contexts(stored: list[dict[str, Any]]) -> tuple[Context, ...]:
    return tuple(Context(**context) for context in stored)


def stored_contexts(contexts: Iterable[Context]) -> list[dict[str, Any]]:
    return [
        {"text": one.text, "document": one.document, "origin": one.origin, "copied_from": one.copied_from}
        for one in contexts
    ]


def is_stored_context(value: object) -> bool:
    return isinstance(value, dict) and value.keys() >= {"text", "document", "origin"}
