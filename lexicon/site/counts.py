"""The dashboard's counts. Each is defined beside the address of its list, from the query that the list runs."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from django.contrib.auth.models import User
from django.db.models import Sum
from django.urls import reverse

from lexicon.access.models import Lexicon, Role
from lexicon.review.flags import open_flags
from lexicon.review.queue.filters import ListFilter, QueueFilter
from lexicon.review.queue.order import waiting
from lexicon.termbase.approval.proposals import count_waiting
from lexicon.termbase.decisions.recording import verdicts_in_force
from lexicon.termbase.models import Changeset

_Query = dict[str, str]


@dataclass(frozen=True)
class Tile:
    """`count` is given the list's query string. Only those with `role` get the link."""

    name: str
    label: str
    route: str
    count: Callable[[Lexicon, User, _Query], int]
    query: _Query = field(default_factory=dict)
    role: Role = Role.VIEWER
    # It reads every candidate, which takes seconds where there are millions.
    slow: bool = False

    def value(self, lexicon: Lexicon, user: User) -> int:
        return self.count(lexicon, user, self.query)

    def url(self, lexicon: Lexicon, role: Role) -> str:
        return reverse(self.route, args=[lexicon.slug], query=self.query) if role >= self.role else ""


def count_entries(lexicons: Iterable[Lexicon]) -> dict[int, int]:
    """By lexicon, from the changesets' own counts."""
    published = Changeset.objects.published().filter(lexicon__in=lexicons)
    return dict(published.values_list("lexicon").annotate(entries=Sum("added") - Sum("removed")))


def _listed(lexicon: Lexicon, user: User, query: _Query) -> int:
    return ListFilter(query, lexicon, user).candidates().count()


def _queued(lexicon: Lexicon, user: User, query: _Query) -> int:
    return waiting(QueueFilter(query, lexicon, user)).count()


def tiles_for(role: Role) -> list[Tile]:
    validated = {"status": "validated"}
    if role >= Role.REVIEWER:
        backlog = Tile("waiting", "In your queue", "review:queue", _queued, validated, slow=True)
    else:
        query = validated | {"review": "waiting"}
        backlog = Tile("waiting", "Of these, waiting", "review:all_candidates", _listed, query, slow=True)
    return [
        Tile("entries", "Entries", "termbase:entries", lambda one, *_: count_entries([one]).get(one.pk, 0)),
        Tile("validated", "Validated pairs", "review:all_candidates", _listed, validated, slow=True),
        backlog,
        Tile("decisions", "Decisions", "review:decisions", lambda one, *_: verdicts_in_force(one).count()),
        Tile("proposals", "Awaiting approval", "termbase:approvals", lambda one, *_: count_waiting(one)),
        Tile("flags", "Flags", "review:flags", lambda one, *_: open_flags(one).count(), role=Role.CURATOR),
    ]
