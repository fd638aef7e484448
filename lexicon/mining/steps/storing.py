"""Turns judged candidates into rows, and notes how they differ from those they replace."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np
from django.db.models import F

from extraction.candidates.pool import Pool
from extraction.candidates.ranking import Verdicts
from extraction.counts import PairCounts
from extraction.hashing import Array, hash_pairs, hash_strings
from extraction.languages import dictionary_form, identity_key
from extraction.termhood import termhood
from lexicon.batching import batches
from lexicon.corpora.models import Corpus
from lexicon.database import Among, bulk_insert
from lexicon.mining.models import Attestation, Candidate, Change, Run
from lexicon.mining.steps.workspace import Workspace


@dataclass(slots=True)
class Row:
    """The columns of a Candidate that differ within a run, and the documents that attest it."""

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
    first_run: int = 0
    pk: int = 0  # Of the stored row that it was read from.
    documents: dict[int, int] = field(default_factory=dict)

    @property
    def usefulness(self) -> float:
        """Most likely to be right, a real term, and the usual translation."""
        return round(self.termhood * self.score**2 * (1 + self.share) / 2, 6)


class _Stored(NamedTuple):
    pk: int
    pair_hash: int
    term_hash: int
    source: str
    target: str
    source_key: str
    target_key: str
    validated: bool
    rank: int
    first_run: int


_READ = [name for name in Row.__slots__ if name != "documents"]
_WRITTEN = [name for name in _READ if name != "pk"] + ["usefulness"]
_Attested = tuple[int, int, int]  # Pair hash, document, count.


def build_rows(corpus: Corpus, pool: Pool, verdicts: Verdicts, scores: Array, features: Array) -> list[Row]:
    terms, kept = pool.terms, verdicts.kept
    documents = _by_candidate(verdicts.attestations)
    by_document = PairCounts.tally(pool.evidence.documents.sources >> 32, pool.evidence.documents.targets)
    spread, corpus_documents = np.bincount(by_document.sources).tolist(), corpus.documents.ready().count()
    examples, bounds, packed = pool.evidence.examples[:, 1:], pool.example_offsets.tolist(), features.astype("<f4")
    columns = (
        kept,
        pool.term_of[kept],
        scores[kept],
        verdicts.validated[kept],
        pool.frequencies[kept],
        verdicts.uses[kept],
    )

    totals = pool.term_frequencies.tolist()
    rows: list[Row] = []
    rivals: dict[str, Row] = {}
    last_term, weight = -1, 0.0
    for candidate, term, score, validated, frequency, uses in zip(
        *(column.tolist() for column in columns), strict=True
    ):
        total = totals[term]
        if term != last_term:
            last_term, rivals = term, {}
            weight = termhood(terms.forms[term], corpus.source_language, total, spread[term], corpus_documents)
        target = dictionary_form(pool.targets[candidate], corpus.target_language)
        key = identity_key(target, corpus.target_language)
        if key in rivals:  # Another spelling of a better-scored rival.
            rivals[key].share += uses / total
            rivals[key].frequency = min(total, rivals[key].frequency + uses)
            rivals[key].documents = Counter(rivals[key].documents) + Counter(documents[candidate])
        elif key:
            rivals[key] = Row(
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
                termhood=weight,
                features=packed[candidate].tobytes(),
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


def _by_candidate(attestations: PairCounts) -> dict[int, dict[int, int]]:
    documents: dict[int, dict[int, int]] = defaultdict(dict)
    columns = attestations.sources.tolist(), attestations.targets.tolist(), attestations.counts.tolist()
    for candidate, document, count in zip(*columns, strict=True):
        documents[candidate][document] = count
    return documents


def attach_documents(rows: Sequence[Row], attestations: PairCounts) -> None:
    for number, documents in _by_candidate(attestations).items():
        rows[number].documents = documents


def current_rows(corpus: Corpus, term_hashes: Sequence[int], least_frequency: int) -> list[Row]:
    """By term and rank, without their documents."""
    current = Candidate.objects.filter(corpus=corpus, retired_in=None, source_frequency__gte=least_frequency)
    rows = [
        Row(*columns)
        for batch in batches(term_hashes, 5000)
        for columns in current.filter(Among("term_hash", batch)).values_list(*_READ)
    ]
    return sorted(rows, key=attrgetter("term_hash", "rank"))


def store_recounted(workspace: Workspace, rows: Sequence[Row]) -> None:
    """Commit the step with `rows` in place of those they were read from. Their documents are further ones."""
    attestations = sorted(_attested(rows))
    with workspace.commit():
        _write(workspace, [row.pk for row in rows], rows, attestations)


def replace_candidates(workspace: Workspace, term_hashes: Sequence[int], rows: Sequence[Row]) -> None:
    """Commit the step with `rows` in place of all that these terms had."""
    run, corpus = workspace.run, workspace.corpus
    current = Candidate.objects.filter(corpus=corpus, retired_in=None)
    old = {
        stored.pair_hash: stored
        for batch in batches(term_hashes, 5000)
        for stored in map(_Stored._make, current.filter(Among("term_hash", batch)).values_list(*_Stored._fields))
    }
    for row in rows:
        row.first_run = old[row.pair_hash].first_run if row.pair_hash in old else run.pk
    stale, attestations = _attestation_changes(corpus, list(old), rows)
    changes = [(run.pk, *change) for change in _changes(old, rows)]
    kinds = Counter(change[1] for change in changes)
    new_terms = len({row.term_hash for row in rows} - {stored.term_hash for stored in old.values()})
    with workspace.commit():
        workspace.retire(Attestation, stale)
        bulk_insert(Change, ["run", "kind", "source", "target", "source_key", "target_key", "previous_target"], changes)
        _write(workspace, [stored.pk for stored in old.values()], rows, attestations, new_terms)
        workspace.step.report(
            new_terms=new_terms,
            newly_validated=kinds[Change.Kind.VALIDATED],
            no_longer_validated=kinds[Change.Kind.NO_LONGER_VALIDATED],
            changed_translations=kinds[Change.Kind.BEST_CHANGED],
        )


def _write(
    workspace: Workspace, replaced: list[int], rows: Sequence[Row], attestations: list[_Attested], new_terms: int = 0
) -> None:
    run, corpus, columns = workspace.run, workspace.corpus, attrgetter(*_WRITTEN)
    common = corpus.pk, run.pk, corpus.lexicon_id, corpus.source_language, corpus.target_language
    workspace.retire(Candidate, replaced)
    bulk_insert(
        Candidate,
        ["corpus", "run", "lexicon", "source_language", "target_language", *_WRITTEN],
        (common + columns(row) for row in rows),
    )
    bulk_insert(
        Attestation, ["corpus", "run", "pair_hash", "document", "count"], (common[:2] + row for row in attestations)
    )
    Run.objects.filter(pk=run.pk).update(
        terms_scored=F("terms_scored") + len({row.term_hash for row in rows}), new_terms=F("new_terms") + new_terms
    )


def _attested(rows: Sequence[Row]) -> set[_Attested]:
    return {(row.pair_hash, document, count) for row in rows for document, count in row.documents.items()}


def _attestation_changes(
    corpus: Corpus, old_pair_hashes: Sequence[int], rows: Sequence[Row]
) -> tuple[list[int], list[_Attested]]:
    """The ids to retire and the rows to add. A frequent term has many, and a batch changes few of them."""
    wanted, stale = _attested(rows), []
    for batch in batches(sorted(old_pair_hashes), 5000):
        stored = Attestation.objects.filter(Among("pair_hash", batch), corpus=corpus, retired_in=None)
        for pk, pair_hash, document, count in stored.values_list("pk", "pair_hash", "document", "count"):
            if (pair_hash, document, count) in wanted:
                wanted.remove((pair_hash, document, count))
            else:
                stale.append(pk)
    return stale, sorted(wanted)


def _changes(old: dict[int, _Stored], rows: Sequence[Row]) -> Iterator[tuple[Any, ...]]:
    def change(kind: Change.Kind, pair: Row | _Stored, previous_target: str = "") -> tuple[str, ...]:
        return kind.value, pair.source, pair.target, pair.source_key, pair.target_key, previous_target

    best = {stored.term_hash: stored for stored in old.values() if stored.rank == 1}
    for row in rows:
        if row.validated and not (row.pair_hash in old and old[row.pair_hash].validated):
            yield change(Change.Kind.VALIDATED, row)
        former = best.get(row.term_hash) if row.rank == 1 else None
        # One doubtful guess giving way to another is no news.
        if former and former.target_key != row.target_key and (former.validated or row.validated):
            yield change(Change.Kind.BEST_CHANGED, row, former.target)
    validated = {row.pair_hash for row in rows if row.validated}
    for pair_hash, stored in sorted(old.items()):
        if stored.validated and pair_hash not in validated:
            yield change(Change.Kind.NO_LONGER_VALIDATED, stored)
