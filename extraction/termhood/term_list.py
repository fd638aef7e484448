"""The terms of documents in one language, counted and ranked."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from itertools import islice
from typing import NamedTuple

import numpy as np

from extraction.languages import base_language, find_terms, identity_key, tokenise
from extraction.termhood.features import Table, corpus_features
from extraction.termhood.model import mean_log_odds, shipped
from extraction.termhood.nested_terms import shared_heads
from extraction.termhood.preferences import Preferences, corrections
from extraction.termhood.scoring import scores_from
from extraction.termhood.wording import Wording, wordings

_TEXTS_AT_ONCE = 2000


class ListedTerm(NamedTuple):
    form: str  # The commonest of its spellings.
    frequency: int  # Outside longer terms, unless it occurs only as their head.
    score: float
    documents: int


class Described(NamedTuple):
    """All the terms of some documents, column by column."""

    language: str
    corpus_documents: int
    keys: list[str]
    forms: list[str]
    frequencies: list[int]
    documents: list[int]
    wordings: list[Wording]
    features: Table


class TermList:
    def __init__(self, language: str, known: Collection[str] = ()) -> None:
        self.language = language
        self.documents = 0
        self._known = frozenset(known)
        self._occurrences: Counter[tuple[str, str]] = Counter()
        self._documents_by_key: defaultdict[str, list[int]] = defaultdict(list)

    def add_document(self, texts: Iterable[str]) -> None:
        """If reading the texts fails part of the way, nothing of the document is counted."""
        found: Counter[tuple[str, str]] = Counter()
        remaining = iter(texts)
        has_text = False
        while chunk := list(islice(remaining, _TEXTS_AT_ONCE)):
            has_text = True
            spans = find_terms(chunk, tokenise(chunk, self.language), self.language, self._known)
            counts = np.bincount(spans.form_ids, minlength=len(spans.forms)).tolist()
            found.update(dict(zip(zip(spans.keys, spans.forms, strict=True), counts, strict=True)))
        self.documents += has_text
        self._occurrences.update(found)
        for key in {key for key, _ in found}:
            self._documents_by_key[key].append(self.documents)

    def ranked(self, stop_terms: Iterable[str] = (), preferences: Preferences | None = None) -> list[ListedTerm]:
        """Best first. A stop term is left out in all its spellings, but the compounds that contain it are not."""
        terms = self.described()
        odds = mean_log_odds([shipped("own"), shipped("corpus")], terms.features)
        odds += corrections(preferences or {}, terms.wordings)
        return rank(terms, odds, {identity_key(term, self.language) for term in stop_terms})

    def described(self) -> Described:
        language = base_language(self.language)
        commonest: dict[str, str] = {}
        counts: Counter[str] = Counter()
        for (key, form), count in sorted(self._occurrences.items(), key=lambda item: (-item[1], item[0])):
            commonest.setdefault(key, form)
            counts[key] += count
        keys, forms = list(commonest), list(commonest.values())
        frequencies, documents = [counts[key] for key in keys], [len(self._documents_by_key[key]) for key in keys]
        worded, whole = wordings(forms, language), len(keys)
        for form, longer in shared_heads(forms, worded, language).items():
            if (key := identity_key(form, language)) not in commonest:
                commonest[key] = form
                keys.append(key)
                forms.append(form)
                frequencies.append(sum(frequencies[place] for place in longer))
                documents.append(len({number for place in longer for number in self._documents_by_key[keys[place]]}))
        worded += wordings(forms[whole:], language)
        features = corpus_features(worded, [counts[key] for key in keys])
        return Described(language, self.documents, keys, forms, frequencies, documents, worded, features)


def rank(terms: Described, log_odds: Table, stopped: Collection[str] = ()) -> list[ListedTerm]:
    scores = scores_from(
        log_odds,
        terms.forms,
        terms.wordings,
        terms.language,
        terms.frequencies,
        terms.documents,
        terms.corpus_documents,
    )
    rows = zip(terms.keys, terms.forms, terms.frequencies, scores, terms.documents, strict=True)
    listed = [
        ListedTerm(form, frequency, round(score, 4), documents)
        for key, form, frequency, score, documents in rows
        if key not in stopped
    ]
    return sorted(listed, key=lambda term: (-term.score, -term.frequency, term.form))
