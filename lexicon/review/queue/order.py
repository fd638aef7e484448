"""Which pair a reviewer sees next."""

from collections.abc import Collection, Iterator
from datetime import timedelta
from typing import NamedTuple

from django.contrib.auth.models import User
from django.db.models import Q, QuerySet
from django.utils import timezone

from lexicon.access.models import Lexicon
from lexicon.batching import BATCH_SIZE, batches
from lexicon.database import Among
from lexicon.mining.models import Candidate
from lexicon.review.models import Presence
from lexicon.review.queue.filters import QueueFilter
from lexicon.review.queue.settled import settle, unsettle

_FIRST_BATCH = 8
_PRESENCE = timedelta(minutes=2)


class Place(NamedTuple):
    """A point in the queue's order. It stays meaningful when the row that was there has gone."""

    usefulness: float
    id: int

    def just_after(self) -> "Place":
        return Place(self.usefulness, self.id + 1)


def waiting(filters: QueueFilter) -> QuerySet[Candidate]:
    """All that the queue holds under these filters, most useful first."""
    return _unsettled(filters).filter(filters.waiting())


def count_waiting(filters: QueueFilter, most: int) -> int:
    """Up to `most`. In batches, since for one query PostgreSQL would first read every entry and decision."""
    ids, still_waiting = _unsettled(filters).values_list("pk", flat=True), Candidate.objects.filter(filters.waiting())
    total, start, size = 0, 0, most + most // 4
    while True:
        found = list(ids[start : start + size])
        for batch in batches(found):
            if (total := total + still_waiting.filter(Among("pk", batch)).count()) >= most:
                return most
        if len(found) < size:
            return total
        start, size = start + size, 2 * size


def next_candidate(filters: QueueFilter, start: Place | None = None, taken: Collection[int] = ()) -> Candidate | None:
    """The first waiting pair from `start` on. A term whose hash is `taken` is passed over if there is another."""
    first = None
    for candidate in _walk(filters, start):
        if candidate.term_hash not in taken:
            return candidate
        first = first or candidate
    return first


def colleagues_present(lexicon: Lexicon, user: User) -> list[Presence]:
    recent = Presence.objects.filter(lexicon=lexicon, seen_at__gt=timezone.now() - _PRESENCE)
    return [presence for presence in recent if presence.user_id != user.pk]


def note_presence(lexicon: Lexicon, user: User, candidate: Candidate) -> None:
    Presence.objects.bulk_create(
        [Presence(lexicon=lexicon, user=user, term_hash=candidate.term_hash, seen_at=timezone.now())],
        update_conflicts=True,
        unique_fields=["lexicon", "user"],
        update_fields=["term_hash", "seen_at"],
    )


def _unsettled(filters: QueueFilter) -> QuerySet[Candidate]:
    unsettle(filters.lexicon)
    return filters.candidates().filter(settled=False).order_by("-usefulness", "pk")


def _walk(filters: QueueFilter, start: Place | None) -> Iterator[Candidate]:
    """Two plain queries a step, where one with every join would leave the planner free to sort the whole table."""
    rows, size = _unsettled(filters), _FIRST_BATCH
    still_waiting = Candidate.objects.filter(filters.waiting())
    while True:
        rest = rows
        if start:
            further = Q(usefulness__lt=start.usefulness) | Q(pk__gte=start.id)
            rest = rows.filter(further, usefulness__lte=start.usefulness)
        places = [Place(*row) for row in rest.values_list("usefulness", "pk")[:size]]
        ids = [place.id for place in places]
        found = {candidate.pk: candidate for candidate in still_waiting.filter(pk__in=ids)}
        if len(done := set(ids) - found.keys()) >= _FIRST_BATCH:
            settle(filters.lexicon, done)
        yield from (found[pk] for pk in ids if pk in found)
        if len(places) < size:
            return
        start, size = places[-1].just_after(), min(4 * size, BATCH_SIZE)
