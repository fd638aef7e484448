"""The terms of documents in one language, counted and ranked."""

from collections import Counter
from collections.abc import Collection, Iterable
from itertools import islice
from typing import NamedTuple

import numpy as np

from extraction.languages import find_terms, identity_key, tokenise
from extraction.termhood.scoring import termhood

_TEXTS_AT_ONCE = 2000


class ListedTerm(NamedTuple):
    form: str  # The commonest of its spellings.
    frequency: int
    score: float
    documents: int


class TermList:
    def __init__(self, language: str, known: Collection[str] = ()) -> None:
        self.language = language
        self.documents = 0
        self._known = frozenset(known)
        self._occurrences: Counter[tuple[str, str]] = Counter()
        self._documents_by_key: Counter[str] = Counter()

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
        self._documents_by_key.update({key for key, _ in found})

    def ranked(self, stop_terms: Iterable[str] = ()) -> list[ListedTerm]:
        """Best first. A stop term is left out in all its spellings, but the compounds that contain it are not."""
        stopped = {identity_key(term, self.language) for term in stop_terms}
        forms: dict[str, str] = {}
        frequencies: Counter[str] = Counter()
        for (key, form), count in sorted(self._occurrences.items(), key=lambda item: (-item[1], item[0])):
            if key not in stopped:
                forms.setdefault(key, form)
                frequencies[key] += count
        terms = []
        for key, form in forms.items():
            frequency, documents = frequencies[key], self._documents_by_key[key]
            score = termhood(form, self.language, frequency, documents, self.documents)
            terms.append(ListedTerm(form, frequency, round(score, 4), documents))
        return sorted(terms, key=lambda term: (-term.score, -term.frequency, term.form))
