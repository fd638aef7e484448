"""Termhood: how likely a terminologist is to take a noun phrase for a term, from 0 to 1."""

import re
from collections.abc import Sequence
from functools import cache

import numpy as np

from extraction.languages import base_language, identity_key
from extraction.languages.folding import compact_key
from extraction.languages.general_words import BOILERPLATE, GENERAL
from extraction.languages.registry import UNSPACED
from extraction.termhood.features import Table, own_features
from extraction.termhood.model import shipped
from extraction.termhood.preferences import Preferences, corrections
from extraction.termhood.wording import Wording, shape, wordings

# The labelled texts are not patents, so the model cannot know that these rank last. They score from this to twice it.
_BOILERPLATE, _GENERAL = 0.004, 0.01
_FEW_DOCUMENTS = 20
_ONE_CHARACTER = -1.0  # In log odds. Alone, a Han character is more often what is left of a word than a word.
_COMPOUND = 0.5  # Japanese and Chinese join words to name a thing, and use particles to describe one.
# A patent names each part by one compound throughout, where other texts repeat phrases by chance.
_RECURRING_COMPOUND, _RECURRING = 1.0, 4
_FURTHER_WORD = 0.5  # Their words are short, so the model takes リチウム|イオン|二|次|電池 for a description.
_COPIED = 0.1


def termhoods(
    forms: Sequence[str],
    language: str,
    frequencies: Sequence[int],
    documents: Sequence[int],
    corpus_documents: int,
    preferences: Preferences | None = None,
) -> list[float]:
    """Each from its wording and its own counts alone, so that no other term changes it."""
    terms = wordings(forms, base_language(language))
    odds = shipped("own").log_odds(own_features(terms, frequencies)) + corrections(preferences or {}, terms)
    return scores_from(odds, forms, terms, language, frequencies, documents, corpus_documents)


def scores_from(
    log_odds: Table,
    forms: Sequence[str],
    terms: Sequence[Wording],
    language: str,
    frequencies: Sequence[int],
    documents: Sequence[int],
    corpus_documents: int,
) -> list[float]:
    """A model's log odds as termhood, with what the labelled texts cannot show."""
    # Being in every document says little when there are only a few.
    spread = np.minimum(documents, corpus_documents) / (corpus_documents + _FEW_DOCUMENTS)
    is_compound = np.array([len(term.words) > 1 and not (term.is_name or term.is_code) for term in terms])
    recurrence = np.log(np.clip(frequencies, 1, _RECURRING)) / np.log(_RECURRING)
    log_odds = log_odds + _RECURRING_COMPOUND * is_compound * recurrence
    if base_language(language) in UNSPACED:
        log_odds += _COMPOUND * is_compound + _ONE_CHARACTER * np.array([len(form) == 1 for form in forms])
        log_odds += _FURTHER_WORD * recurrence * is_compound * np.clip([len(term.words) - 2 for term in terms], 0, 3)
    scores = (1 - 0.5 * spread**2) / (1 + np.exp(-log_odds))
    ceilings = np.array([_last_rank(form, base_language(language)) for form in forms])
    rounded: list[float] = np.where(ceilings, ceilings * (1 + scores), scores).round(6).tolist()
    return rounded


def of_pair(source_termhood: float, source: str, target: str, languages: tuple[str, str]) -> float:
    """A name or a piece of code that the translator only copied needs no entry. A cognate (sensor, Sensor) does."""
    if compact_key(source) != compact_key(target):
        return source_termhood
    sides = zip((source, target), map(base_language, languages), strict=True)
    return round(source_termhood * _COPIED, 6) if any(any(shape(*side)) for side in sides) else source_termhood


def is_general(form: str, language: str) -> bool:
    """Whether it is the boilerplate of patents, or a word that any technical text has."""
    return bool(_last_rank(form, base_language(language)))


def _last_rank(form: str, language: str) -> float:
    key = identity_key(form, language)
    if language in BOILERPLATE and re.search(BOILERPLATE[language], key):
        return _BOILERPLATE
    return _GENERAL if key in _general_keys(language) else 0.0


@cache
def _general_keys(language: str) -> frozenset[str]:
    return frozenset(identity_key(word, language) for word in GENERAL.get(language, "").split())
