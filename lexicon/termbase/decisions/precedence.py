"""When a new verdict may join those in force on its pair. Nobody's verdict is overruled unseen."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from django.db import models

from lexicon.messages import Message, message, sentences
from lexicon.termbase.history.changesets import Stale
from lexicon.termbase.labels import person
from lexicon.termbase.models import Decision, Verdict

_TOLD = {
    Verdict.ACCEPTED.value: (
        message("%(name)s has already accepted %(pair)s."),
        message("%(name)s has already accepted %(pair)s for %(field)s."),
    ),
    Verdict.REJECTED.value: (
        message("%(name)s has already rejected %(pair)s."),
        message("%(name)s has already rejected %(pair)s for %(field)s."),
    ),
    Verdict.CORRECTED.value: (
        message("%(name)s has already corrected %(pair)s."),
        message("%(name)s has already corrected %(pair)s for %(field)s."),
    ),
}


class OnConflict(models.TextChoices):
    """What becomes of an earlier verdict whose scope overlaps the new one's."""

    KEEP = "keep"
    REPLACE = "replace"


class AlreadyDecided(Stale):
    """Show `decisions`, then decide again with their ids as seen and one of `choices`."""

    def __init__(self, decisions: Sequence[Decision], field: str) -> None:
        super().__init__(sentences(map(_told, decisions)))
        self.decisions = decisions
        self.choices = []
        if all(one.field != field for one in decisions):
            self.choices.append(OnConflict.KEEP)
        if any(_overlaps(one, field) for one in decisions):
            self.choices.append(OnConflict.REPLACE)


@dataclass(frozen=True)
class Precedence:
    """`seen` holds the ids of the verdicts that the reviewer was shown.

    With None, the caller does not say. Verdicts for other subject fields then do not stand in its way.
    """

    seen: Collection[int] | None = None
    on_conflict: str | None = None

    def replaced(self, in_force: Sequence[Decision], field: str) -> list[Decision]:
        """Those of a pair's verdicts that a new one for this field replaces. Raises if the reviewer must be asked."""
        overlapping = [one for one in in_force if _overlaps(one, field)]
        if self.seen is None:
            if overlapping:
                raise AlreadyDecided(overlapping, field)
        elif any(one.pk not in self.seen for one in in_force):
            raise AlreadyDecided(in_force, field)
        if self.on_conflict == OnConflict.REPLACE:
            return overlapping
        if overlapping and (self.on_conflict != OnConflict.KEEP or any(one.field == field for one in overlapping)):
            raise AlreadyDecided(in_force, field)
        return []


def _told(decision: Decision) -> Message:
    values = {"name": person(decision.actor_name), "pair": str(decision), "field": decision.field}
    anywhere, for_field = _TOLD[str(decision.verdict)]
    return replace(for_field if decision.field else anywhere, values=values)


def _overlaps(decision: Decision, field: str) -> bool:
    return not field or decision.field in ("", field)
