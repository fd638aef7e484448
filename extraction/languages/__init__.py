"""What Termloom knows about languages. numpy, the tokenisers and their dictionaries load on first use."""

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING

from extraction.languages.codes import base_language, language_from_name, normalise_code, same_language
from extraction.languages.folding import fold_han, japanese_key, search_key, symbol_key
from extraction.languages.reference_signs import sign_lists
from extraction.languages.registry import MINED_LANGUAGES, UNSPACED, UnsupportedLanguage, language_module
from extraction.languages.sentences import split_clauses, split_sentences

if TYPE_CHECKING:
    from extraction.tokens import TermSpans, Tokens

# Stored chunks and keys are only comparable within a version. Raise it with any change to their content or packing.
TOKENISER_VERSION = 2
KEY_VERSION = 2


def identity_key(text: str, language: str) -> str:
    """Equal for two spellings or inflections of one term. Languages that are not mined fold width, case and spaces."""
    base = base_language(language)
    if base == "ja":
        return japanese_key(text)
    return language_module(base).key(text) if base in MINED_LANGUAGES and base not in UNSPACED else symbol_key(text)


def dictionary_form(text: str, language: str) -> str:
    """A span of text as a glossary would show it: `beweglichen Rahmens` is `beweglicher Rahmen`."""
    base = base_language(language)
    return language_module(base).dictionary_form(text) if base in MINED_LANGUAGES else " ".join(text.split())


def tokenise(texts: Sequence[str], language: str) -> "Tokens":
    """A text's tokens and flags depend on that text alone. Give many at once: the work is done in bulk."""
    return language_module(base_language(language)).tokenise(texts)


def find_terms(texts: Sequence[str], tokens: "Tokens", language: str, known: Collection[str] = ()) -> "TermSpans":
    """Whole compounds, which never overlap. A known term is never cut, though it may be part of a longer compound."""
    from extraction.languages.spans import find_spans

    return find_spans(texts, tokens, base_language(language), known)


def mining_tokens(texts: Sequence[str], language: str, known: Collection[str] = ()) -> tuple["Tokens", "TermSpans"]:
    """Tokens and terms, with the compounds of spaced languages cut into parts. Only the terms depend on `known`."""
    from extraction.languages.word_parts import in_parts

    tokens = tokenise(texts, language)
    return in_parts(texts, tokens, find_terms(texts, tokens, language, known), base_language(language))
