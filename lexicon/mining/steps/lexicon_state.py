"""What a run takes from the lexicon. It is fixed when the run starts, and the next run compares its own with it."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Self

import numpy as np

from extraction.arrays.hashing import Hashes, hash_strings
from extraction.candidates.features import Approved, approved_parts_of
from extraction.candidates.terms import TermCounts
from extraction.languages import base_language, identity_key, search_key
from extraction.termhood.preferences import Preferences, corrections, learn_preferences
from extraction.termhood.wording import wordings
from lexicon.access.models import Lexicon
from lexicon.corpora.models import Corpus
from lexicon.termbase.entries.approved_terms import approved_pairs, known_terms
from lexicon.termbase.models import Decision, Verdict

_ABOUT_THE_TERM = ("Not a term", "Too general")
_LATEST = 4000  # Of each verdict.


@dataclass(frozen=True)
class LexiconState:
    known: list[str]
    approved_sources: list[str]  # Search keys, pair by pair.
    approved_targets: list[str]
    stopped: list[str]  # Identity keys.
    # Termhood learned from decisions: the source language, then each trait with its weight. Or nothing.
    taught: list[str] = field(default_factory=list)

    @classmethod
    def read(cls, corpus: Corpus, changeset: int) -> Self:
        lexicon, language = corpus.lexicon, corpus.source_language
        pairs = approved_pairs(lexicon, language, corpus.target_language, as_of=changeset)
        weights = termhood_preferences(lexicon, language, changeset)
        return cls(
            known_terms(lexicon, language, as_of=changeset),
            [search_key(source) for source, _ in pairs],
            [search_key(target) for _, target in pairs],
            sorted({identity_key(term, language) for term in lexicon.stop_terms()}),
            [base_language(language), *(f"{trait} {weight}" for trait, weight in weights.items())] if weights else [],
        )

    def approved(self) -> Approved:
        translations = defaultdict(list)
        for source, target in zip(self.approved_sources, self.approved_targets, strict=True):
            translations[source].append(target)
        return dict(translations)

    def preferences(self) -> Preferences:
        return {trait: float(weight) for trait, weight in map(str.split, self.taught[1:])}

    def terms_affected_since(self, before: "LexiconState", terms: TermCounts) -> Hashes:
        """Those that joined or left the stop list, or whose approved parts or termhood have changed."""
        stopped = set(self.stopped) ^ set(before.stopped)
        then, now = before.approved(), self.approved()
        changed = {source for source in then.keys() | now.keys() if then.get(source) != now.get(source)}
        moved = np.zeros(len(terms.forms), np.bool_)
        if self.taught != before.taught:
            worded = wordings(terms.forms, (self.taught or before.taught)[0])
            moved = corrections(self.preferences(), worded) != corrections(before.preferences(), worded)
        keys = [
            key
            for form, key, has_moved in zip(terms.forms, terms.keys, moved.tolist(), strict=True)
            if has_moved or key in stopped or (changed and approved_parts_of(search_key(form), changed))
        ]
        return hash_strings(keys)


def termhood_preferences(lexicon: Lexicon, language: str, as_of: int | None = None) -> dict[str, float]:
    """A term that has an accepted translation is a term, whatever was said of its others."""
    base = base_language(language)
    decisions = Decision.history.as_of(lexicon, as_of).filter(source_language__regex=rf"^{base}(-|$)").order_by("-pk")
    refusals = decisions.filter(verdict=Verdict.REJECTED, reason__in=_ABOUT_THE_TERM)
    if not (rejected := dict(refusals.values_list("source_key", "source")[:_LATEST])):
        return {}
    accepted = dict(decisions.filter(verdict=Verdict.ACCEPTED).values_list("source_key", "source")[:_LATEST])
    return learn_preferences(accepted.values(), [rejected[key] for key in rejected.keys() - accepted.keys()], base)
