"""The languages that can be mined, and what each one's module provides."""

from collections.abc import Sequence
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Protocol, cast

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from extraction.tokens import Tokens

MINED_LANGUAGES = ("ja", "zh", "en", "de", "fr", "es")
UNSPACED = ("ja", "zh")


class UnsupportedLanguage(ValueError):
    pass


class LanguageModule(Protocol):
    def tokenise(self, texts: Sequence[str]) -> "Tokens":
        """The tokens that can be part of a term have the NOUN flag."""

    def breaks(self, tokens: "Tokens") -> "NDArray[np.bool_]":
        """The tokens that begin a new term even straight after a noun."""

    def recased(self, text: str) -> str:
        """The text, of the same length, with any title in capitals in ordinary letters."""

    def dictionary_form(self, text: str) -> str: ...

    def is_term(self, form: str) -> bool: ...

    def key(self, text: str) -> str: ...


@cache
def language_module(language: str) -> LanguageModule:
    if language not in MINED_LANGUAGES:
        raise UnsupportedLanguage(f"Terms cannot be found in '{language}'. Use one of: {', '.join(MINED_LANGUAGES)}.")
    return cast(LanguageModule, import_module(f"extraction.languages.{language}.tagger"))
