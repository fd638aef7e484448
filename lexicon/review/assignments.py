"""Assignments and comments. Both are about a source term, whichever of its translations is in question."""

from collections.abc import Iterable

from django.contrib.auth.models import User
from django.db.models import QuerySet

from lexicon.access.models import Lexicon, Member, Role
from lexicon.batching import batches
from lexicon.errors import UserError
from lexicon.mining.models import Candidate
from lexicon.review.models import Assignment, Comment
from lexicon.termbase.entries.entry import clean_text
from lexicon.termbase.history.changesets import actor_name

LONGEST_COMMENT = 4000


def reviewers_of(lexicon: Lexicon) -> QuerySet[Member]:
    return lexicon.members.filter(role__gte=Role.REVIEWER).select_related("user").order_by("user__username")


def assign(lexicon: Lexicon, candidates: Iterable[Candidate], member: Member | None) -> int:
    """Give the candidates' terms to a member, or back to everyone, and return how many terms they are."""
    if member and (member.lexicon_id != lexicon.pk or member.role < Role.REVIEWER):
        raise UserError("Terms can only be assigned to a reviewer or a curator of this lexicon.")
    terms = sorted({(candidate.source_language, candidate.source_key) for candidate in candidates})
    for batch in batches(terms):
        if member:
            Assignment.objects.bulk_create(
                [
                    Assignment(lexicon=lexicon, source_language=code, source_key=key, member=member)
                    for code, key in batch
                ],
                update_conflicts=True,
                unique_fields=["lexicon", "source_key", "source_language"],
                update_fields=["member"],
            )
            continue
        for language in {code for code, _ in batch}:
            keys = [key for code, key in batch if code == language]
            Assignment.objects.filter(lexicon=lexicon, source_language=language, source_key__in=keys).delete()
    return len(terms)


def assignee_of(candidate: Candidate) -> Member | None:
    assignments = Assignment.objects.filter(**_about(candidate), member__role__gte=Role.REVIEWER)
    return next((assignment.member for assignment in assignments.only("member")), None)


def add_comment(candidate: Candidate, text: str, *, actor: User | None) -> Comment:
    if not (text := clean_text(text, "A comment", LONGEST_COMMENT)):
        raise UserError("A comment cannot be empty.")
    return Comment.objects.create(
        **_about(candidate),
        source=candidate.source,
        target=candidate.target,
        target_language=candidate.target_language,
        text=text,
        author=actor,
        author_name=actor_name(actor),
    )


def comments_on(candidate: Candidate) -> QuerySet[Comment]:
    return Comment.objects.filter(**_about(candidate)).order_by("created_at")


def _about(candidate: Candidate) -> dict[str, object]:
    return {
        "lexicon_id": candidate.lexicon_id,
        "source_language": candidate.source_language,
        "source_key": candidate.source_key,
    }
