"""What Termloom knows about languages. Dictionaries load on first use."""

from collections.abc import Collection, Sequence
from importlib import import_module
from typing import Any

from extraction.languages.codes import base_language, language_from_name, normalise_code, same_language
from extraction.languages.folding import compact_key, fold_han, japanese_key, search_key
from extraction.languages.sentences import split_clauses, split_sentences
from extraction.languages.signs import sign_lists
from extraction.tokens import TermSpans, Tokens

MINED_LANGUAGES = ("ja", "zh", "en", "de", "fr", "es")
TOKENISER_VERSION = 1
KEY_VERSION = 1

__all__ = [
    "KEY_VERSION",
    "MINED_LANGUAGES",
    "TOKENISER_VERSION",
    "base_language",
    "dictionary_form",
    "find_terms",
    "fold_han",
    "identity_key",
    "language_from_name",
    "normalise_code",
    "same_language",
    "search_key",
    "sign_lists",
    "split_clauses",
    "split_sentences",
    "tokenise",
]


def _module(language: str) -> Any:
    return import_module("extraction.languages." + {"ja": "japanese", "zh": "chinese"}[base_language(language)])


def identity_key(text: str, language: str) -> str:
    return japanese_key(text) if base_language(language) == "ja" else compact_key(text)


def tokenise(texts: Sequence[str], language: str) -> Tokens:
    return _module(language).tokenise(texts)


def find_terms(texts: Sequence[str], tokens: Tokens, language: str, known: Collection[str] = ()) -> TermSpans:
    from extraction.languages.spans import is_unspaced_term, name_spans

    m = _module(language)
    return name_spans(
        texts, tokens, m.term_spans(tokens), lambda t: f if is_unspaced_term(f := m.dictionary_form(t)) else "", m.key
    )


def dictionary_form(text: str, language: str) -> str:
    return _module(language).dictionary_form(text)
