"""A corpus's candidates and phrase table, written out or summed up."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

from django.core.management.base import OutputWrapper
from django.db.models import Count, F, Q
from rich.cells import cell_len

from lexicon.batching import batches
from lexicon.corpora.models import Corpus, SentencePair
from lexicon.database import Among
from lexicon.formats.tables.writing import Cell, write_table
from lexicon.mining.models import Candidate, PhrasePair
from lexicon.termbase.entries.unpublished import publishable

_SHOWN = 25
_TERM_COLUMNS = ["source", "target", "score", "status", "frequency", "source_frequency", "share", "termhood"]
_TERM_COLUMNS += ["source_example", "target_example", "document"]
_PHRASE_COLUMNS = ["source", "target", "probability", "source_count", "pair_count"]


def write_candidates(corpus: Corpus, path: Path) -> None:
    write_table(path, _TERM_COLUMNS, _term_rows(corpus))


def _term_rows(corpus: Corpus) -> Iterator[tuple[Cell, ...]]:
    """Best first: by score, to two decimals, and among equal scores the most useful terms."""
    columns = "source", "target", "score", "validated", "frequency", "source_frequency", "share", "termhood", "rank"
    candidates = Candidate.objects.current().filter(corpus=corpus).annotate(example=F("examples__0__0"))
    rows = candidates.values_list(*columns, "example", named=True).iterator(20_000)
    # Sorted here, as the two databases collate text differently.
    ordered = sorted(rows, key=lambda row: (-round(row.score, 2), row.rank, -row.termhood, row.source, row.target))
    for batch in batches(ordered, 5000):
        examples = _examples({row.example for row in batch} - {None})
        for row in batch:
            pair = row.source, row.target, round(row.score, 2), "validated" if row.validated else "candidate"
            counts = row.frequency, row.source_frequency, round(row.share, 2), round(row.termhood, 2)
            yield *pair, *counts, *examples.get(row.example, ("", "", ""))


def _examples(ids: set[int]) -> dict[int, list[str]]:
    """Each sentence on one line, with its document's number. Unpublished text is left out."""
    columns = "pk", "document", "alignment__target_document", "source", "target", "document__number"
    pairs = list(SentencePair.objects.filter(Among("pk", ids)).values_list(*columns))
    published = publishable({document for pair in pairs for document in pair[1:3]})
    return {
        pk: [" ".join(text.split()) for text in texts]
        for pk, source_document, target_document, *texts in pairs
        if {source_document, target_document} <= published
    }


def print_summary(corpus: Corpus, stdout: OutputWrapper) -> None:
    candidates = Candidate.objects.current().filter(corpus=corpus)
    terms, pairs, validated = candidates.aggregate(
        terms=Count("pk", filter=Q(rank=1)), pairs=Count("pk"), passed=Count("pk", filter=Q(validated=True))
    ).values()
    stdout.write(f"{corpus.name}: {terms:,} terms, {pairs:,} candidate pairs, {validated:,} validated.")
    best = list(candidates.order_by("-validated", "-usefulness", "pair_hash")[:_SHOWN])
    if best:
        stdout.write("")
        rows = [(pair.source, pair.target, f"{pair.score:.2f}", pair.status, pair.frequency) for pair in best]
        print_table(stdout, ["source", "target", "score", "status", "frequency"], rows)


def print_table(stdout: OutputWrapper, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    lines = [[" ".join(str(cell).split()) for cell in row] for row in (header, *rows)]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        stdout.write(
            "  ".join(cell + " " * (width - cell_len(cell)) for cell, width in zip(line, widths, strict=True)).rstrip()
        )


def print_phrases(corpus: Corpus, stdout: OutputWrapper) -> None:
    rows = list(phrase_rows(corpus))
    stdout.write(f"{corpus.name}: {len(rows):,} phrase pairs; -o writes them all. The commonest:\n\n")
    print_table(stdout, _PHRASE_COLUMNS, sorted(rows, key=lambda row: -row[-1])[:_SHOWN])


def write_phrases(corpus: Corpus, path: Path) -> None:
    write_table(path, _PHRASE_COLUMNS, phrase_rows(corpus))


def phrase_rows(corpus: Corpus) -> Iterator[tuple[str, str, float, int, int]]:
    """The commonest source phrase first, each with its targets from the likeliest down."""
    rows = PhrasePair.objects.current().filter(corpus=corpus).order_by("source_hash")
    groups: list[tuple[int, str, list[Any]]] = []
    for _, group in groupby(
        rows.values_list("source_hash", "count", "source", "target").iterator(20_000), lambda row: row[0]
    ):
        pairs = sorted(group, key=lambda row: (-row[1], row[3]))
        groups.append((-sum(row[1] for row in pairs), pairs[0][2], [(row[3], row[1]) for row in pairs]))
    for total, source, targets in sorted(groups):
        for target, count in targets:
            yield source, target, round(count / -total, 6), -total, count
