"""`Candidate.settled`, which lets the queue's index leave out what is done.

The best candidates are decided first, so without it each look at the queue would walk past every decision ever made.
A mark may be missing, as the queue checks each row that it offers, but is never left on a pair that is open again.
"""

from collections.abc import Collection

from django.db import transaction
from django.db.models import F, Q

from lexicon.access.models import Lexicon
from lexicon.batching import batches
from lexicon.mining.models import Candidate, Run
from lexicon.review.models import QueueMark
from lexicon.review.queue.standing import Conditions
from lexicon.termbase.entries.reading import latest_changeset
from lexicon.termbase.models import Decision, Revision, Term

_MOST_UNREAD = 100


def settle_run(run: Run) -> None:
    """Mark what a run has written anew but people had settled before, so that no reviewer waits for it."""
    lexicon = run.corpus.lexicon
    if latest_changeset(lexicon):
        conditions = Conditions(lexicon)
        written = Candidate.objects.filter(corpus=run.corpus, run=run, settled=False)
        for condition in conditions.settling():
            _mark(lexicon, condition, list(written.filter(condition).values_list("pk", flat=True)))


def settle(lexicon: Lexicon, ids: Collection[int]) -> None:
    """Mark those of these candidates that are settled."""
    for condition in Conditions(lexicon).settling():
        _mark(lexicon, condition, ids)


def _mark(lexicon: Lexicon, condition: Q, ids: Collection[int]) -> None:
    for batch in batches(ids):
        with transaction.atomic():
            # Under this lock, a pair that is reopened meanwhile is unmarked after we have marked it, not before.
            marks = QueueMark.objects.select_for_update()
            marks.get_or_create(lexicon=lexicon, defaults={"changeset": lambda: latest_changeset(lexicon)})
            Candidate.objects.filter(condition, pk__in=_unlocked(batch)).update(settled=True)


def unsettle(lexicon: Lexicon) -> None:
    """Take the mark from every term of which a decision or an entry has been replaced since the last call."""
    mark = QueueMark.objects.filter(lexicon=lexicon)
    if (since := mark.values_list("changeset", flat=True).first()) is None:
        return
    published = lexicon.changesets.filter(number__gt=since)
    news = list(published.values_list("number", "pk", F("changed") + F("removed") + F("reopened")))
    opening = [pk for _, pk, replaced in news if replaced]
    if not opening and len(news) < _MOST_UNREAD:
        return
    keys: set[str] = set()
    for batch in batches(opening):
        keys.update(Decision.history.filter(replaced_by__in=batch).values_list("source_key", flat=True))
        replaced = Revision.history.filter(replaced_by__in=batch)
        keys.update(Term.history.filter(revision__in=replaced).values_list("key", flat=True))
    if all([_unmark(lexicon, batch) for batch in batches(keys)]):  # noqa: C419 (every batch must have its turn)
        mark.filter(changeset=since).update(changeset=max(news)[0])


def _unmark(lexicon: Lexicon, keys: list[str]) -> bool:
    """False if some rows have to wait for the next call."""
    with transaction.atomic():
        QueueMark.objects.select_for_update().get(lexicon=lexicon)
        rows = Candidate.objects.filter(lexicon=lexicon, source_key__in=keys).values_list("pk", "settled")
        marked = [pk for pk, settled in rows if settled]
        unmarked = (Candidate.objects.filter(pk__in=_unlocked(ids)).update(settled=False) for ids in batches(marked))
        return sum(unmarked) == len(marked)


def _unlocked(ids: list[int]) -> list[int]:
    # Waiting for rows that a run is retiring would hold a reviewer up, and could deadlock with the run.
    return list(Candidate.objects.filter(pk__in=ids).select_for_update(skip_locked=True).values_list("pk", flat=True))
