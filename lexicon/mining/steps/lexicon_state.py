"""What a run takes from the lexicon. It is fixed when the run starts, and the next run compares its own with it."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Self

from extraction.arrays.hashing import Hashes, hash_strings
from extraction.candidates.features import Approved, approved_parts_of
from extraction.candidates.terms import TermCounts
from extraction.languages import identity_key, search_key
from lexicon.corpora.models import Corpus
from lexicon.termbase.entries.approved_terms import approved_pairs, known_terms


@dataclass(frozen=True)
class LexiconState:
    known: list[str]
    approved_sources: list[str]  # Search keys, pair by pair.
    approved_targets: list[str]
    stopped: list[str]  # Identity keys.

    @classmethod
    def read(cls, corpus: Corpus, changeset: int) -> Self:
        lexicon, language = corpus.lexicon, corpus.source_language
        pairs = approved_pairs(lexicon, language, corpus.target_language, as_of=changeset)
        return cls(
            known_terms(lexicon, language, as_of=changeset),
            [search_key(source) for source, _ in pairs],
            [search_key(target) for _, target in pairs],
            sorted({identity_key(term, language) for term in lexicon.stop_terms()}),
        )

    def approved(self) -> Approved:
        translations = defaultdict(list)
        for source, target in zip(self.approved_sources, self.approved_targets, strict=True):
            translations[source].append(target)
        return dict(translations)

    def terms_affected_since(self, before: "LexiconState", terms: TermCounts) -> Hashes:
        """Those that joined or left the stop list, or whose approved parts have changed."""
        stopped = set(self.stopped) ^ set(before.stopped)
        then, now = before.approved(), self.approved()
        changed = {source for source in then.keys() | now.keys() if then.get(source) != now.get(source)}
        keys = [
            key
            for form, key in zip(terms.forms, terms.keys, strict=True)
            if key in stopped or (changed and approved_parts_of(search_key(form), changed))
        ]
        return hash_strings(keys)
