"""Proposals that concern the whole lexicon: a subject field's new name, or the end of the second approval.

Each is a changeset, which waits until a later one answers it.
"""

from contextlib import nullcontext

from django.contrib.auth.models import User
from django.db.models import Exists, OuterRef, QuerySet

from lexicon.access.models import Lexicon
from lexicon.messages import Text, message
from lexicon.termbase.history.changesets import ChangesetWriter, Commit, Kind, Stale, locked
from lexicon.termbase.labels import person
from lexicon.termbase.models import Changeset, SettingChange


def open_proposals(lexicon: Lexicon) -> QuerySet[Changeset]:
    answered = Exists(Changeset.objects.published().filter(answers=OuterRef("pk")))
    return lexicon.changesets.published().filter(~answered, kind=Kind.PROPOSE).order_by("number")


def open_proposal(lexicon: Lexicon, change: SettingChange) -> Changeset | None:
    return next((proposal for proposal in open_proposals(lexicon) if proposal.setting_changes == [change]), None)


def propose(
    lexicon: Lexicon, change: SettingChange, *, actor: User | None, reason: Text = "", commit: Commit = nullcontext
) -> Changeset:
    """If the same is proposed already, that proposal is returned."""
    with locked(lexicon):
        if known := open_proposal(lexicon, change):
            return known
        details = {"changes": [change], "waiting": 1}
        with ChangesetWriter(lexicon, Kind.PROPOSE, actor=actor, reason=reason, details=details) as writer:
            return writer.publish_always(commit)


def decline_proposal(proposal: Changeset, *, actor: User | None, reason: Text = "") -> Changeset:
    lexicon, details = proposal.lexicon, {"changes": proposal.setting_changes}
    with (
        locked(lexicon),
        ChangesetWriter(lexicon, Kind.DECLINE, actor=actor, reason=reason, details=details, answers=proposal) as writer,
    ):
        require_open(proposal)
        return writer.publish_always()


def require_open(proposal: Changeset) -> None:
    if answer := proposal.answered_by.published().first():
        raise Stale(
            message(
                "%(name)s has answered this proposal already, in change %(number)s.",
                name=person(answer.actor_name),
                number=answer.number,
            )
        )
