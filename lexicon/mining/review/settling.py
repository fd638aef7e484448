"""`Candidate.settled`, which lets the queue's index leave out what is done.

The best candidates are decided first, so without it each look at the queue would walk past every decision ever made.
A mark may be missing, as the queue checks each row that it offers, but is never left on a pair that is open again.
"""

from collections.abc import Iterable

from django.db import transaction

from lexicon.access.models import Lexicon
from lexicon.mining.models import Candidate, Run
from lexicon.mining.review.models import QueueMark
from lexicon.mining.review.standing import Conditions
from lexicon.termbase.models import Decision, Revision, Term
from lexicon.termbase.reading import chunks, latest_changeset


def settle_run(run: Run) -> None:
    """Mark what a run has written anew but people had settled before, so that no reviewer waits for it."""
    lexicon = run.corpus.lexicon
    if latest_changeset(lexicon):
        conditions = Conditions(lexicon)
        written = Candidate.objects.filter(corpus=run.corpus, run=run, settled=False)
        for condition in conditions.decided(""), conditions.listed():
            settle(conditions, list(written.filter(condition).values_list("pk", flat=True)))


def settle(conditions: Conditions, ids: Iterable[int]) -> None:
    """Mark those of these candidates that are settled."""
    lexicon = conditions.lexicon
    for chunk in chunks(ids):
        with transaction.atomic():
            # Under this lock, a pair that is reopened meanwhile is unmarked after we have marked it, not before.
            marks = QueueMark.objects.select_for_update()
            marks.get_or_create(lexicon=lexicon, defaults={"changeset": lambda: latest_changeset(lexicon)})
            Candidate.objects.filter(conditions.settled(), pk__in=_unlocked(chunk)).update(settled=True)


def unsettle(lexicon: Lexicon) -> None:
    """Take the mark from every term of which a decision or an entry has been replaced since the last call."""
    latest = latest_changeset(lexicon)
    behind = QueueMark.objects.filter(lexicon=lexicon, changeset__lt=latest)
    if (since := behind.values_list("changeset", flat=True).first()) is None:
        return
    keys: set[str] = set()
    changesets = lexicon.changesets.filter(number__gt=since, number__lte=latest)
    for chunk in chunks(list(changesets.exclude(changed=0, removed=0, reopened=0).values_list("pk", flat=True))):
        keys.update(Decision.history.filter(replaced_by__in=chunk).values_list("source_key", flat=True))
        replaced = Revision.history.filter(replaced_by__in=chunk)
        keys.update(Term.history.filter(revision__in=replaced).values_list("key", flat=True))
    if all([_unmark(lexicon, chunk) for chunk in chunks(keys)]):  # noqa: C419 (every chunk must have its turn)
        behind.update(changeset=latest)


def _unmark(lexicon: Lexicon, keys: list[str]) -> bool:
    """False if some rows have to wait for the next call."""
    with transaction.atomic():
        QueueMark.objects.select_for_update().get(lexicon=lexicon)
        rows = Candidate.objects.filter(lexicon=lexicon, source_key__in=keys).values_list("pk", "settled")
        marked = [pk for pk, settled in rows if settled]
        unmarked = (Candidate.objects.filter(pk__in=_unlocked(ids)).update(settled=False) for ids in chunks(marked))
        return sum(unmarked) == len(marked)


def _unlocked(ids: list[int]) -> list[int]:
    # Waiting for rows that a run is retiring would hold a reviewer up, and could deadlock with the run.
    return list(Candidate.objects.filter(pk__in=ids).select_for_update(skip_locked=True).values_list("pk", flat=True))
