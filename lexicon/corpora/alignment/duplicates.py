"""Decides which of several copies of a sentence pair is the one that counts.

A pair that already counts always wins, so that a new batch only ever adds to what has been mined.
"""

import datetime
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterator

from django.db.models import QuerySet

from lexicon.batching import batches
from lexicon.corpora.models import Alignment, Corpus, SentencePair

_COUNTED = SentencePair.Standing.COUNTED
_REPEATED = SentencePair.Standing.REPEATED


def recount_family(family_id: int) -> None:
    """A pair counts once in a family. Between two pairs of members, as with a grant, so does each of its sentences."""
    alignments = Alignment.objects.filter(source_document__family=family_id).defer("unmatched")
    by_id = {alignment.pk: alignment for alignment in alignments.select_related("source_document", "target_document")}
    ranks = {pk: _seniority(alignment) for pk, alignment in by_id.items()}
    pairs = SentencePair.objects.filter(alignment__in=alignments.values("pk"), standing__in=[_COUNTED, _REPEATED])

    def precedence(pair: SentencePair) -> tuple[object, ...]:
        counts_now = pair.standing == _COUNTED and by_id[pair.alignment_id].batch is not None
        return not counts_now, ranks[pair.alignment_id], pair.place, pair.part

    seen: set[tuple[str, str]] = set()
    source_owners: dict[str, tuple[int, int]] = {}
    target_owners: dict[str, tuple[int, int]] = {}
    changes = defaultdict(list)
    for pair in sorted(pairs, key=precedence):
        members = by_id[pair.alignment_id].source_document_id, by_id[pair.alignment_id].target_document_id
        source, target = _wording(pair.source), _wording(pair.target)
        is_ours = source_owners.get(source, members) == members == target_owners.get(target, members)
        standing = _COUNTED if is_ours and (source, target) not in seen else _REPEATED
        if standing == _COUNTED:
            seen.add((source, target))
            source_owners[source] = target_owners[target] = members
        if standing != pair.standing:
            changes[standing].append(pair.pk)
    for standing, ids in changes.items():
        for batch in batches(ids):
            SentencePair.objects.filter(pk__in=batch).update(standing=standing)


def _seniority(alignment: Alignment) -> tuple[object, ...]:
    dates = (document.date or datetime.date.max for document in (alignment.source_document, alignment.target_document))
    return alignment.batch is None, alignment.batch, *dates, alignment.fingerprint


def _wording(text: str) -> str:
    return "".join(unicodedata.normalize("NFKC", text).split())


def memories(corpus: Corpus) -> QuerySet[Alignment]:
    ready = corpus.alignments.filter(kind=Alignment.Kind.MEMORY, source_document__in=corpus.documents.ready())
    return ready.order_by("batch", "fingerprint")


def mark_repeats(alignment_id: int, earlier: Collection[int]) -> None:
    """A later export of a translation memory holds the earlier one, and must add only what is new."""
    SentencePair.objects.filter(alignment=alignment_id, standing=_REPEATED).update(standing=_COUNTED)
    if earlier:
        for digests in _digests(alignment_id, _COUNTED):
            known = _counted_in(earlier, digests)
            repeats = [pk for pk, digest in digests.items() if digest in known]
            SentencePair.objects.filter(pk__in=repeats).update(standing=_REPEATED)


def recount_memories(corpus: Corpus) -> None:
    """Let repeats take the place of the pairs of a translation memory that has gone."""
    ids = list(memories(corpus).values_list("pk", flat=True))
    for alignment_id in ids:
        others = set(ids) - {alignment_id}
        for digests in _digests(alignment_id, _REPEATED):
            known = _counted_in(others, digests)
            heirs = [pk for pk, digest in digests.items() if digest not in known]
            SentencePair.objects.filter(pk__in=heirs).update(standing=_COUNTED)


def _digests(alignment_id: int, standing: int) -> Iterator[dict[int, int]]:
    rows = SentencePair.objects.filter(alignment=alignment_id, standing=standing).values_list("pk", "digest")
    # Read to the end first: SQLite cannot begin a write from a snapshot that another writer has outdated.
    return map(dict, batches(list(rows)))


def _counted_in(alignment_ids: Collection[int], digests: dict[int, int]) -> set[int]:
    # Sifted here and not in SQL, so that the digest's index is the only one that the planner can choose.
    twins = SentencePair.objects.filter(digest__in=digests.values()).values_list("digest", "alignment", "standing")
    return {
        digest for digest, alignment_id, standing in twins if standing == _COUNTED and alignment_id in alignment_ids
    }
