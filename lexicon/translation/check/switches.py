"""The kinds of finding and the entries that a curator has taken out of the check."""

from collections.abc import Collection, Sequence

from django.contrib.auth.models import User
from django.db import transaction

from lexicon.access.models import Lexicon
from lexicon.termbase.history.changesets import actor_name
from lexicon.termbase.models import Concept
from lexicon.translation.check.findings import Kind
from lexicon.translation.models import SkippedKind, UncheckedEntry


def skipped_kinds(lexicon: Lexicon) -> list[Kind]:
    stored = set(SkippedKind.objects.filter(lexicon=lexicon).values_list("kind", flat=True))
    return [kind for kind in Kind if kind in stored]


@transaction.atomic
def set_skipped_kinds(lexicon: Lexicon, kinds: Collection[str]) -> None:
    SkippedKind.objects.filter(lexicon=lexicon).exclude(kind__in=kinds).delete()
    rows = [SkippedKind(lexicon=lexicon, kind=Kind(kind)) for kind in kinds]
    SkippedKind.objects.bulk_create(rows, ignore_conflicts=True)


def unchecked_entries(lexicons: Sequence[Lexicon]) -> set[tuple[str, int]]:
    """Each by its lexicon's slug and its id."""
    return set(UncheckedEntry.objects.filter(lexicon__in=lexicons).values_list("lexicon__slug", "concept_id"))


def set_checked(concept: Concept, is_checked: bool, *, actor: User | None) -> None:
    if is_checked:
        UncheckedEntry.objects.filter(concept=concept).delete()
    else:
        details = {"lexicon_id": concept.lexicon_id, "actor_name": actor_name(actor)}
        UncheckedEntry.objects.get_or_create(concept=concept, defaults=details)
