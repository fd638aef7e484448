"""The list of candidates and the size of the queue, without reading every candidate where the filters allow it."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from django.db.models import QuerySet

from lexicon.mining.models import Candidate
from lexicon.review.queue.counts import NOBODY, counts_of
from lexicon.review.queue.filters import CandidateFilter, ListFilter, QueueFilter
from lexicon.review.queue.settled import unsettle

_KEPT_FILTERS = {"corpus", "status", "review", "assigned", "order"}


def kept_queue_size(filters: QueueFilter) -> int | None:
    """None where no count is kept for these filters."""
    if not filters.is_valid():
        return 0
    me = filters.user.pk
    assignees = {"": [me, NOBODY], "me": [me], "nobody": [NOBODY], "anyone": None}[filters.cleaned_data["assigned"]]
    return _kept_count(filters, waiting=True, assignees=assignees)


def _kept_count(filters: CandidateFilter, **wanted: Any) -> int | None:
    chosen = filters.cleaned_data
    if not _KEPT_FILTERS.issuperset(filters.changed_data):
        return None
    if chosen["status"]:
        wanted["validated"] = chosen["status"] == "validated"
    return counts_of([filters.lexicon])[filters.lexicon.pk].total(chosen["corpus"] or None, **wanted)


class Listing(Sequence[Candidate]):
    """The candidates that the filters leave, for a paginator."""

    def __init__(self, filters: ListFilter) -> None:
        self._filters, self._rows = filters, filters.candidates()
        self._review = filters.cleaned_data.get("review")

    def __len__(self) -> int:
        return self._rows.count() if self._kept_count is None else self._kept_count

    def __getitem__(self, window: Any) -> Any:
        if not isinstance(window, slice):
            return self._rows[window]
        if self._kept_count is None or self._filters.cleaned_data["order"]:
            return list(self._rows[window])
        start, stop, _ = window.indices(self._kept_count)
        # The pages link to the last one, which is as near to the end of the index as the first is to its start.
        if start > self._kept_count - stop:
            ids = self._leading(self._kept_count - start, backwards=True)[self._kept_count - stop :][::-1]
        else:
            ids = self._leading(stop, backwards=False)[start:]
        found = Candidate.objects.in_bulk(ids)
        return [found[pk] for pk in ids if pk in found]

    @cached_property
    def _kept_count(self) -> int | None:
        if not self._filters.is_valid():
            return None
        return _kept_count(self._filters, **({self._review: True} if self._review else {}))

    def _leading(self, count: int, *, backwards: bool) -> list[int]:
        rows = self._rows.reverse() if backwards else self._rows
        places = {place for part in self._parts(rows) for place in part.values_list("usefulness", "pk")[:count]}
        return [pk for _, pk in sorted(places, key=lambda place: (-place[0], place[1]), reverse=backwards)][:count]

    def _parts(self, rows: QuerySet[Candidate]) -> list[QuerySet[Candidate]]:
        """Each has an index in this order. One index for both would cost every run a second entry for each row."""
        if self._review == "waiting":
            unsettle(self._filters.lexicon)
            return [rows.filter(settled=False)]
        return [rows.filter(settled=False), rows.filter(settled=True)]
