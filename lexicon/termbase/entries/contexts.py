"""Sentences that entries cite, and how they are stored."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True, slots=True)
class Context:
    """A copy of a sentence that uses the term. `corpus` is the id of the corpus that it was taken from, if any."""

    text: str
    document: str = ""
    corpus: int | None = None


def parse_contexts(stored: list[dict[str, Any]]) -> tuple[Context, ...]:
    return tuple(Context(**context) for context in stored)


def stored_contexts(contexts: Iterable[Context]) -> list[dict[str, Any]]:
    return [{"text": context.text, "document": context.document, "corpus": context.corpus} for context in contexts]
