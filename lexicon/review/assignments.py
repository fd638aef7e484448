"""Assignments and comments. Both are about a source term, whichever of its translations is in question."""

from collections.abc import Iterable, Mapping

from django.contrib.auth.models import User
from django.db.models import QuerySet

from lexicon.access.models import Lexicon, Member, Role
from lexicon.batching import batches
from lexicon.errors import UserError
from lexicon.messages import grouped, message
from lexicon.mining.models import Candidate
from lexicon.review.models import Assignment, Comment
from lexicon.review.queue.counts import assigning, recounting
from lexicon.termbase.entries.entry import clean_text
from lexicon.termbase.history.changesets import Stale, actor_name

LONGEST_COMMENT = 4000

Term = tuple[str, str]  # Its language and its key.


class AlreadyAssigned(Stale):
    def __init__(self, source: str, holder: Member) -> None:
        super().__init__(
            message(
                "%(source)s has been assigned to %(name)s in the meantime, so nothing was done. "
                "Repeat your choice if it still holds.",
                source=source,
                name=actor_name(holder.user),
            )
        )


def reviewers_of(lexicon: Lexicon) -> QuerySet[Member]:
    return lexicon.members.filter(role__gte=Role.REVIEWER).select_related("user").order_by("user__username")


def term_of(candidate: Candidate) -> Term:
    return candidate.source_language, candidate.source_key


def assignees(lexicon: Lexicon, candidates: Iterable[Candidate]) -> dict[Term, Member]:
    """For those of the candidates' terms that are assigned to someone who can review."""
    terms = set(map(term_of, candidates))
    found: dict[Term, Member] = {}
    rows = Assignment.objects.filter(lexicon=lexicon, member__role__gte=Role.REVIEWER).select_related("member__user")
    for batch in batches({key for _, key in terms}):
        found |= {(one.source_language, one.source_key): one.member for one in rows.filter(source_key__in=batch)}
    return {term: member for term, member in found.items() if term in terms}


def assign(
    lexicon: Lexicon, candidates: Iterable[Candidate], member: Member | None, seen: Mapping[Term, int | None] = {}
) -> int:
    """Give the candidates' terms to a member, or back to everyone, and return how many terms they are.

    `seen` has the id of each term's assignee as it was shown. A term is taken from nobody else.
    """
    if member and (member.lexicon_id != lexicon.pk or member.role < Role.REVIEWER):
        raise UserError(message("Terms can only be assigned to a reviewer or a curator of this lexicon."))
    terms = {term_of(candidate): candidate for candidate in candidates}
    with assigning(lexicon), recounting(lexicon, {key for _, key in terms}):
        for term, holder in assignees(lexicon, terms.values()).items():
            if holder != member and holder.pk != seen.get(term):
                raise AlreadyAssigned(terms[term].source, holder)
        for language in {code for code, _ in terms}:
            for keys in batches(key for code, key in terms if code == language):
                about = {"lexicon": lexicon, "source_language": language}
                Assignment.objects.filter(**about, source_key__in=keys).delete()
                if member:
                    Assignment.objects.bulk_create(Assignment(**about, source_key=key, member=member) for key in keys)
    return len(terms)


def release(member: Member, seen: int | None = None) -> None:
    """Give a member's terms back to everyone. `seen` is their number as it was shown."""
    with assigning(member.lexicon):
        keys = list(member.assignments.values_list("source_key", flat=True))
        if seen not in (None, count := len(keys)):
            raise Stale(
                message(
                    "The number of terms assigned to %(name)s has changed to %(count)s, so none was given back.",
                    name=actor_name(member.user),
                    count=grouped(count),
                )
            )
        with recounting(member.lexicon, set(keys)):
            member.assignments.all().delete()


def assignee_of(candidate: Candidate) -> Member | None:
    assignments = Assignment.objects.filter(**_about(candidate), member__role__gte=Role.REVIEWER)
    return next((assignment.member for assignment in assignments.only("member")), None)


def add_comment(candidate: Candidate, text: str, *, actor: User | None) -> Comment:
    if not (text := clean_text(text, message("A comment"), LONGEST_COMMENT)):
        raise UserError(message("A comment cannot be empty."))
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
