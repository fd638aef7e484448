"""What waits for one person, across their lexicons: for the first page and for its digest.

The number of queries does not grow with the number of lexicons. Each count is the length of the list at its address.
"""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.contrib.auth.models import User
from django.db.models import Count, QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _

from lexicon.access.lexicons import lexicons_of
from lexicon.access.models import Lexicon, Role
from lexicon.questions.counts import by_lexicon, open_questions, unseen_answers
from lexicon.review.flags import open_flags
from lexicon.review.queue.counts import NOBODY, counts_of
from lexicon.site.failures.listing import failed_jobs, files_set_aside
from lexicon.termbase.approval.approvable import approvable_entries, approvable_proposals


@dataclass(frozen=True)
class Item:
    """`label` is in the active language, and holds nothing that anyone wrote or uploaded. `url` is a path."""

    name: str
    label: str
    count: int
    url: str


@dataclass(frozen=True)
class Waiting:
    lexicon: Lexicon
    role: Role
    items: list[Item]


def waiting_for(user: User) -> list[Waiting]:
    """One for each of the person's lexicons, by name. No item has a count of 0, so a lexicon may have none."""
    roles = roles_of(user)
    reviewed = [lexicon for lexicon, role in roles.items() if role >= Role.REVIEWER]
    curated = [lexicon for lexicon, role in roles.items() if role >= Role.CURATOR]
    pairs = counts_of(reviewed).items()
    assigned = {pk: counts.total(assignees=[user.pk]) for pk, counts in pairs}
    queued = {pk: counts.total(assignees=[user.pk, NOBODY], waiting=True, validated=True) for pk, counts in pairs}
    proposals = _by_lexicon(approvable_entries(reviewed, user)) + _by_lexicon(approvable_proposals(reviewed, user))
    jobs = Counter(failure.job.lexicon_id for failure in failed_jobs(user, roles))
    files = Counter(failure.job.lexicon_id for failure in files_set_aside(roles))
    answers, questions = by_lexicon(unseen_answers(user), roles), by_lexicon(open_questions(), reviewed)
    kinds: list[tuple[str, str, Mapping[int, int], str, dict[str, str]]] = [
        ("answers", _("Answers to your questions"), answers, "questions:questions", {"show": "unseen"}),
        ("questions", _("Open questions"), questions, "questions:questions", {"show": "open"}),
        ("assigned", _("Pairs assigned to you"), assigned, "review:queue", {"assigned": "me"}),
        ("pairs", _("Validated pairs that wait"), queued, "review:queue", {"status": "validated"}),
        ("proposals", _("Proposals you can approve"), proposals, "termbase:approvals", {"show": "mine"}),
        ("flags", _("Flags"), _by_lexicon(open_flags(*curated)), "review:flags", {}),
        ("jobs", _("Failed jobs"), jobs, "site:failed_jobs", {}),
        ("files", _("Files set aside"), files, "site:set_aside", {}),
    ]

    def items(lexicon: Lexicon) -> list[Item]:
        return [
            Item(name, label, count, reverse(route, args=[lexicon.slug], query=query))
            for name, label, counts, route, query in kinds
            if (count := counts.get(lexicon.pk))
        ]

    return [Waiting(lexicon, role, items(lexicon)) for lexicon, role in roles.items()]


def roles_of(user: User) -> dict[Lexicon, Role]:
    roles = dict(user.memberships.values_list("lexicon", "role"))
    # A membership may begin between the two queries.
    return {
        lexicon: Role.CURATOR if user.is_superuser else Role(roles[lexicon.pk])
        for lexicon in lexicons_of(user).defer("stop_list")
        if user.is_superuser or lexicon.pk in roles
    }


def _by_lexicon(rows: QuerySet[Any]) -> Counter[int]:
    return Counter(dict(rows.order_by().values_list("lexicon").annotate(Count("pk"))))
