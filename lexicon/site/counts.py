"""The dashboard's counts, each beside the address of its list."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.contrib.auth.models import User
from django.db.models import Sum
from django.urls import reverse
from django.utils.translation import gettext as _

from lexicon.access.models import Lexicon, Role
from lexicon.review.flags import open_flags
from lexicon.review.queue.counts import NOBODY, Counts
from lexicon.termbase.approval.proposals import count_waiting
from lexicon.termbase.models import Changeset


@dataclass(frozen=True)
class Tile:
    """It has no `url` for those who may not open the list."""

    name: str
    label: str
    count: int
    url: str


def count_entries(lexicons: Iterable[Lexicon]) -> dict[int, int]:
    """By lexicon, from the changesets' own counts."""
    published = Changeset.objects.published().filter(lexicon__in=lexicons)
    return dict(published.values_list("lexicon").annotate(entries=Sum("added") - Sum("removed")))


def tiles_for(lexicon: Lexicon, user: User, role: Role, pairs: Counts) -> list[Tile]:
    def url(route: str, **query: str) -> str:
        return reverse(route, args=[lexicon.slug], query=query)

    if role >= Role.REVIEWER:
        count = pairs.total(assignees=[user.pk, NOBODY], validated=True, waiting=True)
        waiting = Tile("waiting", _("In your queue"), count, url("review:queue", status="validated"))
    else:
        listed = url("review:all_candidates", status="validated", review="waiting")
        waiting = Tile("waiting", _("Of these, waiting"), pairs.total(validated=True, waiting=True), listed)
    totals = lexicon.changesets.published().aggregate(
        entries=Sum("added") - Sum("removed"), decisions=Sum("decided") - Sum("reopened")
    )
    validated = url("review:all_candidates", status="validated")
    return [
        Tile("entries", _("Entries"), totals["entries"] or 0, url("termbase:entries")),
        Tile("validated", _("Validated pairs"), pairs.total(validated=True), validated),
        waiting,
        Tile("decisions", _("Decisions"), totals["decisions"] or 0, url("review:decisions")),
        Tile("proposals", _("Awaiting approval"), count_waiting(lexicon), url("termbase:approvals")),
        Tile("flags", _("Flags"), open_flags(lexicon).count(), url("review:flags") if role >= Role.CURATOR else ""),
    ]
