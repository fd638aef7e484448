"""Changing a lexicon's settings. Switching the second approval off needs one itself."""

from collections.abc import Mapping
from typing import Any

from django.contrib.auth.models import User

from lexicon.access.models import Lexicon
from lexicon.messages import message
from lexicon.termbase.administration.members import approvers
from lexicon.termbase.approval.lexicon_proposals import open_proposal, propose
from lexicon.termbase.history.changesets import ChangesetWriter, Kind, Stale, locked
from lexicon.termbase.models import Changeset, SettingChange

SWITCHING_OFF = SettingChange("second_approval", "on", "off")
_SWITCHING_ON = SettingChange("second_approval", "off", "on")


class SettingsChanged(Stale):
    def __init__(self, changesets: list[Changeset]) -> None:
        super().__init__(message("Someone else changed the settings after you opened them. Nothing was saved."))
        self.changesets = changesets


def change_settings(
    lexicon: Lexicon, values: Mapping[str, Any], *, actor: User | None, seen: int | None = None
) -> list[Changeset]:
    """`values` are by field name, and `seen` is the last changeset that the actor saw. Returns what was recorded."""
    with locked(lexicon):
        lexicon.refresh_from_db()
        later = lexicon.changesets.filter(kind=Kind.SETTINGS).order_by("number")
        changed = {name: value for name, value in values.items() if _text(value) != _text(getattr(lexicon, name))}
        if changed and seen is not None and (missed := list(later.filter(number__gt=seen))):
            raise SettingsChanged(missed)
        ending = changed.get("second_approval") is False
        if ending:
            del changed["second_approval"]
        recorded = [_save(lexicon, changed, actor)] if changed else []
        return [*recorded, end_second_approval(lexicon, actor=actor)] if ending else recorded


def end_second_approval(lexicon: Lexicon, *, actor: User | None, reason: str = "") -> Changeset:
    """The first person who asks makes a proposal, and the second switches it off."""
    with locked(lexicon):
        lexicon.refresh_from_db()
        if not lexicon.second_approval:
            raise Stale(message("Someone else has switched the second approval off already."))
        proposal = open_proposal(lexicon, SWITCHING_OFF)
        actor_id = actor.pk if actor else None
        if (proposal and proposal.actor_id != actor_id) or _is_alone(lexicon, actor_id):
            return _save(lexicon, {"second_approval": False}, actor, reason, proposal)
        return propose(lexicon, SWITCHING_OFF, actor=actor, reason=reason)


def _is_alone(lexicon: Lexicon, actor: int | None) -> bool:
    """Nobody else could approve, and not because the actor has put them out since the setting was switched on."""
    if approvers(lexicon) - {actor}:
        return False
    for changeset in lexicon.changesets.published().filter(kind__in=[Kind.SETTINGS, Kind.MEMBERS]).order_by("-number"):
        if changeset.kind == Kind.SETTINGS and _SWITCHING_ON in changeset.setting_changes:
            break
        if changeset.actor_id == actor and set(changeset.details.get("approvers_lost", ())) - {actor}:
            return False
    return True


def _save(
    lexicon: Lexicon, values: Mapping[str, Any], actor: User | None, reason: str = "", answers: Changeset | None = None
) -> Changeset:
    details = {"changes": [_change(name, getattr(lexicon, name), value) for name, value in values.items()]}
    with ChangesetWriter(
        lexicon, Kind.SETTINGS, actor=actor, reason=reason, details=details, answers=answers
    ) as writer:
        changeset = writer.publish_always()
    for name, value in values.items():
        setattr(lexicon, name, value)
    lexicon.save(update_fields=list(values))
    return changeset


def _change(name: str, before: Any, after: Any) -> SettingChange:
    if name != "stop_list":
        return SettingChange(name, _text(before), _text(after))
    # It may have thousands of lines, so only those that went or came are kept.
    old, new = (dict.fromkeys(filter(None, map(str.strip, text.splitlines()))) for text in (before, after))
    return SettingChange(name, *(", ".join(line for line in a if line not in b) for a, b in ((old, new), (new, old))))


def _text(value: Any) -> str:
    return ("on" if value else "off") if isinstance(value, bool) else "\n".join(str(value).splitlines())
