"""The kept counts beside those that the database gives when it counts every candidate."""

from collections import Counter

from django.db.models import OuterRef, Subquery

from lexicon.access.models import Role
from lexicon.mining.models import Candidate
from lexicon.review.models import Assignment
from lexicon.review.queue.counts import counts_of
from lexicon.review.queue.standing import Conditions


def from_scratch(lexicon):
    conditions = Conditions(lexicon)
    same_term = {name: OuterRef(name) for name in ("lexicon", "source_language", "source_key")}
    assigned = Assignment.objects.filter(**same_term, member__role__gte=Role.REVIEWER)
    candidates = Candidate.objects.current().filter(lexicon=lexicon)
    refused = conditions.decided(verdicts=["rejected", "corrected"])
    waiting, approved, rejected = (
        set(candidates.filter(condition).values_list("pk", flat=True))
        for condition in (
            conditions.waiting(),
            conditions.approved(),
            refused,
        )
    )
    rows = candidates.values_list("pk", "corpus", "validated", "frequency", Subquery(assigned.values("member__user")))
    return Counter(
        (corpus, validated, band, pk in waiting, pk in approved, pk in rejected, (pk in waiting and user) or 0)
        for pk, corpus, validated, frequency, user in rows
        for band in [(frequency >= 2) + (frequency >= 5) + (frequency >= 20)]
    )


def kept(lexicon):
    found = Counter()
    for corpus, group, count in counts_of([lexicon])[lexicon.pk].groups:
        found[corpus, *group] += count
    return found


def assert_exact(lexicon):
    """Returns the counts."""
    counts = kept(lexicon)
    assert counts == from_scratch(lexicon)
    return counts
