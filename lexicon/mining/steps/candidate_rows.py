"""Stores judged candidates, and notes how they differ from those they replace."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import Any, NamedTuple

from django.db.models import F

from extraction.candidates.rivals import Rival
from lexicon.batching import batches
from lexicon.corpora.models import Corpus
from lexicon.database import Among, bulk_insert
from lexicon.mining.models import Attestation, Candidate, Change, Run
from lexicon.mining.steps.workspace import Workspace


@dataclass(slots=True)
class Row(Rival):
    """As it is stored."""

    first_run: int = 0
    pk: int = 0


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


_COLUMNS = [name for name in Rival.__slots__ if name != "documents"]
_WRITTEN = [*_COLUMNS, "usefulness"]
_Attested = tuple[int, int, int]  # Pair hash, document, count.


def current_rows(corpus: Corpus, term_hashes: Sequence[int], least_frequency: int) -> list[Row]:
    """By term and rank, without their documents."""
    current = Candidate.objects.filter(corpus=corpus, retired_in=None, source_frequency__gte=least_frequency)
    rows = [
        Row(**columns)
        for batch in batches(term_hashes, 5000)
        for columns in current.filter(Among("term_hash", batch)).values("pk", "first_run", *_COLUMNS)
    ]
    return sorted(rows, key=attrgetter("term_hash", "rank"))


def store_recounted(workspace: Workspace, rows: Sequence[Row]) -> None:
    """Commit the step with `rows` in place of those they were read from. Their documents are further ones."""
    attestations = sorted(_attested(rows))
    with workspace.commit():
        _write(workspace, rows, rows, attestations)


def replace_candidates(workspace: Workspace, term_hashes: Sequence[int], rows: Sequence[Rival]) -> None:
    """Commit the step with `rows` in place of all that these terms had."""
    run, corpus = workspace.run, workspace.corpus
    current = Candidate.objects.filter(corpus=corpus, retired_in=None)
    old = {
        stored.pair_hash: stored
        for batch in batches(term_hashes, 5000)
        for stored in map(_Stored._make, current.filter(Among("term_hash", batch)).values_list(*_Stored._fields))
    }
    stale, attestations = _attestation_changes(corpus, list(old), rows)
    changes = [(run.pk, *change) for change in _changes(old, rows)]
    kinds = Counter(change[1] for change in changes)
    new_terms = len({row.term_hash for row in rows} - {stored.term_hash for stored in old.values()})
    with workspace.commit():
        workspace.retire(Attestation, stale)
        bulk_insert(Change, ["run", "kind", "source", "target", "source_key", "target_key", "previous_target"], changes)
        _write(workspace, list(old.values()), rows, attestations, new_terms)
        workspace.step.report(
            new_terms=new_terms,
            newly_validated=kinds[Change.Kind.VALIDATED],
            no_longer_validated=kinds[Change.Kind.NO_LONGER_VALIDATED],
            changed_translations=kinds[Change.Kind.BEST_CHANGED],
        )


def _write(
    workspace: Workspace,
    replaced: Sequence[Row | _Stored],
    rows: Sequence[Rival],
    attestations: list[_Attested],
    new_terms: int = 0,
) -> None:
    run, corpus, columns = workspace.run, workspace.corpus, attrgetter(*_WRITTEN)
    common = corpus.pk, run.pk, corpus.lexicon_id, corpus.source_language, corpus.target_language
    workspace.retire(Candidate, [row.pk for row in replaced])
    first_runs = {row.pair_hash: row.first_run for row in replaced}
    bulk_insert(
        Candidate,
        ["corpus", "run", "lexicon", "source_language", "target_language", "first_run", *_WRITTEN],
        ((*common, first_runs.get(row.pair_hash, run.pk), *columns(row)) for row in rows),
    )
    bulk_insert(
        Attestation, ["corpus", "run", "pair_hash", "document", "count"], (common[:2] + row for row in attestations)
    )
    Run.objects.filter(pk=run.pk).update(
        terms_scored=F("terms_scored") + len({row.term_hash for row in rows}), new_terms=F("new_terms") + new_terms
    )


def _attested(rows: Sequence[Rival]) -> set[_Attested]:
    return {(row.pair_hash, document, count) for row in rows for document, count in row.documents.items()}


def _attestation_changes(
    corpus: Corpus, old_pair_hashes: Sequence[int], rows: Sequence[Rival]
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


def _changes(old: dict[int, _Stored], rows: Sequence[Rival]) -> Iterator[tuple[Any, ...]]:
    def change(kind: Change.Kind, pair: Rival | _Stored, previous_target: str = "") -> tuple[str, ...]:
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
