"""What a purge needs of the termbase: where entries were copied to, and its record in the history."""

from collections.abc import Iterator, Mapping

from django.contrib.auth.models import User

from lexicon.access.models import Lexicon
from lexicon.database import row_batches
from lexicon.termbase.entries.contexts import number_key
from lexicon.termbase.history.changesets import ChangesetWriter, Kind
from lexicon.termbase.models import Changeset, Term


def is_cited(lexicon: Lexicon, number: str) -> bool:
    key = number_key(number)
    batches = row_batches(Term.history.filter(lexicon=lexicon).exclude(contexts=[]), "contexts")
    return bool(key) and any(number_key(c["document"]) == key for rows in batches for _, cited in rows for c in cited)


def copies_from(lexicon: Lexicon) -> Iterator[tuple[int, int, int]]:
    """The source, the receiver and the changeset of each copy that may hold the lexicon's text, oldest first."""
    reached = {lexicon.pk}
    copies = Changeset.objects.filter(kind=Kind.COPY).order_by("pk")
    for source, receiver, changeset in list(copies.values_list("details__copied_from", "lexicon", "pk")):
        if source in reached:
            reached.add(receiver)
            yield source, receiver, changeset


def with_successors(lexicon_id: int, copied: Mapping[int, int]) -> dict[int, int]:
    """These entries, and those that they were merged or split into, each with the changeset that first reached it."""
    found = dict(copied)
    changesets = Changeset.objects.filter(lexicon=lexicon_id, details__has_key="together").order_by("pk")
    for pk, together in changesets.values_list("pk", "details__together") if found else ():
        if any(found.get(concept, pk) < pk for concept in together):
            found = dict.fromkeys(together, pk) | found
    return found


def record_purge(lexicon: Lexicon, erased: Mapping[int, int], *, numbers: str, actor: User | None, reason: str) -> None:
    """A changeset for each lexicon in `erased`, which holds how many quotations it lost."""
    for other in Lexicon.objects.filter(pk__in=erased).order_by("pk"):
        # The document and the reason are no business of another client's.
        origin, why = (numbers, reason) if other == lexicon else ("", "")
        details = {"erased": erased[other.pk]}
        with ChangesetWriter(other, Kind.PURGE, actor=actor, reason=why, origin=origin, details=details) as writer:
            writer.publish(even_if_empty=True)
