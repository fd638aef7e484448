"""Decides which of several copies of a sentence pair is the one that counts.

A pair that already counts always wins, so that a new batch only ever adds to what has been mined.
"""

import datetime
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from itertools import chain

import numpy as np
from django.db import transaction
from django.db.models import Max
from numpy.typing import NDArray

from lexicon.batching import batches
from lexicon.corpora.models import Alignment, Corpus, Document, SentencePair
from lexicon.corpora.pairs import change_count
from lexicon.database import Among

_COUNTED = SentencePair.Standing.COUNTED
_REPEATED = SentencePair.Standing.REPEATED
# A sentence is looked up once in each stretch of this many rows, however often the stretch repeats it.
_PLACES_AT_ONCE = 1_000_000
_ROWS_PER_QUERY = 2000

_Numbers = NDArray[np.int64]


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
    gained: Counter[int] = Counter()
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
            if by_id[pair.alignment_id].batch is not None:
                gained[pair.corpus_id] += 1 if standing == _COUNTED else -1
    for corpus_id, change in gained.items():
        change_count(corpus_id, change)
    for standing, ids in changes.items():
        for batch in batches(ids):
            SentencePair.objects.filter(pk__in=batch).update(standing=standing)


def _seniority(alignment: Alignment) -> tuple[object, ...]:
    dates = (document.date or datetime.date.max for document in (alignment.source_document, alignment.target_document))
    return alignment.batch is None, alignment.batch, *dates, alignment.fingerprint


def _wording(text: str) -> str:
    return "".join(unicodedata.normalize("NFKC", text).split())


def mark_repeats(memory: Alignment, also_earlier: Collection[int]) -> None:
    """A later export of a translation memory holds the earlier one, and must add only what is new.

    The earlier ones are those in the corpus, and the alignments named, which are about to be admitted.
    """
    for ids, standings, known in _compared(memory, [_COUNTED, _REPEATED], also_earlier):
        for standing, changing in (_REPEATED, known), (_COUNTED, ~known):
            for batch in _in_batches(ids[changing & (standings != standing.value)]):
                SentencePair.objects.filter(Among("pk", batch)).update(standing=standing)


def recount_memories(corpus: Corpus) -> None:
    """Let repeats take the place of the pairs of a translation memory that has gone."""
    memories = corpus.alignments.filter(kind=Alignment.Kind.MEMORY, source_document__state=Document.State.READY)
    for memory in memories.order_by("batch", "fingerprint"):
        for ids, _, known in _compared(memory, [_REPEATED], ()):
            for batch in _in_batches(ids[~known]):
                with transaction.atomic():
                    heirs = SentencePair.objects.filter(Among("pk", batch), standing=_REPEATED)
                    gained = heirs.update(standing=_COUNTED)
                    change_count(corpus.pk, 0 if memory.batch is None else gained)


def _compared(
    memory: Alignment, standings: list[int], also: Collection[int]
) -> Iterator[tuple[_Numbers, _Numbers, NDArray[np.bool_]]]:
    """The ids and standings of its pairs, and whether another memory counts each."""
    if not (also or _may_have_repeats(memory)):
        return
    for start in range(0, (memory.pairs.aggregate(last=Max("place"))["last"] or 0) + 1, _PLACES_AT_ONCE):
        pairs = memory.pairs.filter(place__gte=start, place__lt=start + _PLACES_AT_ONCE, standing__in=standings)
        # Read to the end first: SQLite cannot begin a write from a snapshot that another writer has outdated.
        values = pairs.values_list("pk", "standing", "digest").iterator(20_000)
        rows = np.fromiter(chain.from_iterable(values), np.int64).reshape(-1, 3)
        digests = _in_batches(np.unique(rows[:, 2]))
        known = np.fromiter((one for batch in digests for one in _counted_elsewhere(memory, batch, also)), np.int64)
        yield rows[:, 0], rows[:, 1], np.isin(rows[:, 2], known)


def _may_have_repeats(memory: Alignment) -> bool:
    """The first text of a corpus has none, unless a stopped job marked them against a memory that has since gone."""
    others = Document.objects.ready().filter(corpus=memory.corpus_id)
    return others.exists() or memory.pairs.filter(standing=_REPEATED).exists()


def _counted_elsewhere(memory: Alignment, digests: list[int], also: Collection[int]) -> set[int]:
    # No join, so that the digest's index is the only one that the planner can choose.
    others = SentencePair.objects.filter(Among("digest", digests), standing=_COUNTED).exclude(alignment=memory)
    twins = set(others.values_list("digest", "alignment"))
    holders = Alignment.objects.filter(Among("pk", {pk for _, pk in twins}), kind=Alignment.Kind.MEMORY)
    rows = holders.values_list("pk", "corpus", "source_document__state") if twins else ()
    earlier = {pk for pk, *about in rows if about == [memory.corpus_id, Document.State.READY]}.union(also)
    return {digest for digest, pk in twins if pk in earlier}


def _in_batches(numbers: _Numbers) -> Iterator[list[int]]:
    return (numbers[start : start + _ROWS_PER_QUERY].tolist() for start in range(0, len(numbers), _ROWS_PER_QUERY))
