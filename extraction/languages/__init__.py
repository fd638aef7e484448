"""What Termloom knows about languages. Dictionaries load on first use."""

from extraction.languages.codes import base_language, language_from_name, normalise_code, same_language
from extraction.languages.folding import compact_key, fold_han, japanese_key, search_key
from extraction.languages.sentences import split_clauses, split_sentences

MINED_LANGUAGES = ("ja", "zh", "en", "de", "fr", "es")
TOKENISER_VERSION = 1
KEY_VERSION = 1

__all__ = [
    "base_language",
    "fold_han",
    "language_from_name",
    "normalise_code",
    "same_language",
    "search_key",
    "split_clauses",
    "split_sentences",
]


def identity_key(text: str, language: str) -> str:
    return japanese_key(text) if base_language(language) == "ja" else compact_key(text)
