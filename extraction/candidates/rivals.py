"""Each term's translations as people see them: spellings merged, ranked, and ordered for the queue."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from extraction.arrays.counts import PairCounts
from extraction.arrays.hashing import Array, hash_pairs, hash_strings
from extraction.candidates.pool import Pool
from extraction.candidates.ranking import Verdicts
from extraction.languages import base_language, dictionary_form, identity_key
from extraction.termhood.preferences import Preferences
from extraction.termhood.scoring import of_pair, termhoods


@dataclass(slots=True)
class Rival:
    """One translation of a term, and the documents that attest it."""

    source: str
    target: str
    source_key: str
    target_key: str
    term_hash: int
    target_phrase: int
    score: float
    validated: bool
    rank: int
    frequency: int
    source_frequency: int
    share: float
    termhood: float
    features: bytes
    examples: list[list[int]]
    pair_hash: int = 0
    documents: dict[int, int] = field(default_factory=dict)

    @property
    def usefulness(self) -> float:
        """Most likely to be right, a real term, and the usual translation."""
        return round(self.termhood * self.score**2 * (1 + self.share) / 2, 6)


def ranked_rivals(
    pool: Pool,
    verdicts: Verdicts,
    features: Array,
    corpus_documents: int,
    preferences: Preferences | None = None,
) -> list[Rival]:
    """`features` has a row for each candidate that is kept."""
    terms, kept, (source_language, target_language) = pool.terms, verdicts.kept, pool.languages
    documents = _by_candidate(verdicts.attestations)
    by_document = PairCounts.tally(pool.evidence.documents.sources >> 32, pool.evidence.documents.targets)
    spread = np.bincount(by_document.sources, minlength=len(terms.forms)).tolist()
    examples, bounds = pool.evidence.examples[:, 1:], pool.example_offsets.tolist()
    columns = (
        kept,
        pool.term_of[kept],
        verdicts.scores[kept],
        verdicts.validated[kept],
        pool.frequencies[kept],
        verdicts.uses[kept],
    )

    totals = pool.term_frequencies.tolist()
    weights = termhoods(terms.forms, source_language, totals, spread, corpus_documents, preferences)
    rows: list[Rival] = []
    rivals: dict[str, Rival] = {}
    last_term = -1
    for values, candidate, term, score, validated, frequency, uses in zip(
        features.astype("<f4", order="C"), *(column.tolist() for column in columns), strict=True
    ):
        total = totals[term]
        if term != last_term:
            last_term, rivals = term, {}
        spellings = pool.written[bounds[candidate] : bounds[candidate + 1]]
        target = _shown(pool.targets[candidate], spellings, target_language)
        key = identity_key(target, target_language)
        if key in rivals:  # Another spelling of a better-scored rival.
            rivals[key].share += uses / total
            rivals[key].frequency = min(total, rivals[key].frequency + uses)
            rivals[key].documents = Counter(rivals[key].documents) + Counter(documents[candidate])
        elif key:
            rivals[key] = Rival(
                source=terms.forms[term],
                target=target,
                source_key=terms.keys[term],
                target_key=key,
                term_hash=int(terms.hashes[term]),
                target_phrase=int(pool.shortlist.targets[candidate]),
                score=score,
                validated=validated,
                rank=len(rivals) + 1,
                frequency=int(frequency),
                source_frequency=total,
                share=uses / total,
                termhood=of_pair(weights[term], terms.forms[term], target, pool.languages),
                features=values.tobytes(),
                examples=examples[bounds[candidate] : bounds[candidate + 1]].tolist(),
                documents=documents[candidate],
            )
            rows.append(rivals[key])
    hashes = hash_pairs(
        np.array([row.term_hash for row in rows], np.int64), hash_strings([row.target_key for row in rows])
    )
    for row, pair_hash in zip(rows, hashes.tolist(), strict=True):
        row.pair_hash = pair_hash
    return rows


def _shown(commonest: str, spellings: Sequence[str], language: str) -> str:
    """English hyphenates a compound that modifies (twist-drill point), so where the text has it open too, that wins."""
    form = dictionary_form(commonest, language)
    if "-" in form and base_language(language) == "en":
        opened = " ".join(form.rsplit("-", 1))
        if "-" in form.split()[-1] and any(dictionary_form(text, language) == opened for text in spellings):
            return opened
    return form


def _by_candidate(attestations: PairCounts) -> dict[int, dict[int, int]]:
    documents: dict[int, dict[int, int]] = defaultdict(dict)
    columns = attestations.sources.tolist(), attestations.targets.tolist(), attestations.counts.tolist()
    for candidate, document, count in zip(*columns, strict=True):
        documents[candidate][document] = count
    return documents


def attach_documents(rows: Sequence[Rival], attestations: PairCounts) -> None:
    for number, documents in _by_candidate(attestations).items():
        rows[number].documents = documents
