"""Approving and declining what waits: proposed terms, amendments, and proposals for the whole lexicon."""

from collections.abc import Sequence
from contextlib import nullcontext

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.utils import timezone

from lexicon.access.models import Lexicon
from lexicon.batching import batches
from lexicon.errors import UserError
from lexicon.messages import message
from lexicon.termbase.administration.settings import SWITCHING_OFF, end_second_approval
from lexicon.termbase.approval.lexicon_proposals import open_proposals, require_open
from lexicon.termbase.approval.rule import approvable
from lexicon.termbase.entries.entry import Entry
from lexicon.termbase.entries.reading import entry_revisions, get_entries
from lexicon.termbase.history.changesets import ChangesetWriter, Commit, Kind
from lexicon.termbase.keys import identity_key
from lexicon.termbase.models import Changeset, Decision, Revision, Verdict
from lexicon.termbase.subject_fields import rename_field

_NOT_YOURS = message(
    "This lexicon requires a second approval, so someone else must approve what you proposed or changed."
)


def awaiting_approval(lexicon: Lexicon, *, as_of: int | None = None) -> QuerySet[Revision]:
    """A row for each entry that has a proposed term or an amendment. `concept_id` is the entry's id."""
    return entry_revisions(lexicon, as_of).filter(has_proposals=True)


def count_waiting(lexicon: Lexicon) -> int:
    """The rows of the Approvals page."""
    return awaiting_approval(lexicon).count() + open_proposals(lexicon).count()


def may_approve(lexicon: Lexicon, entry: Entry, actor: User | None) -> bool:
    """Whether any of what waits in the entry is the actor's to approve."""
    allowed = approvable(entry, actor.pk if actor else None, lexicon.second_approval)
    return entry.link in allowed if entry.link else bool(allowed)


def approve_entries(
    lexicon: Lexicon,
    entries: Sequence[Entry],
    *,
    actor: User | None,
    reason: str = "",
    seen: int | None = None,
    commit: Commit = nullcontext,
) -> Changeset:
    """Approve what waits in these entries. Under a second approval, the actor's own proposals are left waiting.

    The other parts of a merge or a split are approved too, provided that they have not changed since changeset `seen`.
    """
    waiting = _with_linked(lexicon, entries, seen)
    allowed = {pk: entry for pk, entry in waiting.items() if may_approve(lexicon, entry, actor)}
    whole = [
        entry
        for entry in allowed.values()
        if not entry.link or all(pk in allowed and allowed[pk].link == entry.link for pk in entry.link.value)
    ]
    if allowed and not whole:
        raise UserError(
            message("Part of this merge or split was changed since. Decline it, or let someone else approve it.")
        )
    with ChangesetWriter(lexicon, Kind.APPROVE, actor=actor, reason=reason) as writer:
        writer.put(whole)
        changeset = writer.publish(commit)
    if not changeset:
        raise UserError(_NOT_YOURS)
    return changeset


def decline_entries(
    lexicon: Lexicon,
    entries: Sequence[Entry],
    *,
    actor: User | None,
    reason: str = "",
    seen: int | None = None,
    commit: Commit = nullcontext,
) -> Changeset:
    """Drop what waits in these entries, and reject the pairs whose acceptance brought the proposed terms in."""
    waiting = _with_linked(lexicon, entries, seen)
    with ChangesetWriter(lexicon, Kind.DECLINE, actor=actor, reason=reason) as writer:
        for batch in batches(waiting.values()):
            writer.put(entry.as_approved() for entry in batch)
            # Another spelling of an approved term has its key, and the verdicts on that term must stay.
            declined = _term_keys(batch) - _term_keys([entry.as_approved() for entry in batch])
            accepted = Decision.objects.filter(concept__in=[entry.id for entry in batch], verdict=Verdict.ACCEPTED)
            overturned = [
                d
                for d in accepted
                if (d.concept_id, d.source_language, d.source_key) in declined
                or (d.concept_id, d.target_language, d.target_key) in declined
            ]
            writer.retract(overturned)
            for decision in overturned:
                decision.verdict, decision.reason, decision.decided_at = Verdict.REJECTED, reason, timezone.now()
                decision.actor, decision.actor_name = actor, ""
            writer.record(overturned)
        return writer.publish_always(commit)


def may_approve_proposal(proposal: Changeset, actor: User | None) -> bool:
    return not proposal.lexicon.second_approval or proposal.actor_id != (actor.pk if actor else None)


def approve_proposal(
    proposal: Changeset, *, actor: User | None, reason: str = "", commit: Commit = nullcontext
) -> Changeset:
    """Carry out a proposal for the whole lexicon."""
    require_open(proposal)
    if not may_approve_proposal(proposal, actor):
        raise UserError(_NOT_YOURS)
    [change] = proposal.setting_changes
    if change == SWITCHING_OFF:
        return end_second_approval(proposal.lexicon, actor=actor, reason=reason)
    return rename_field(proposal.lexicon, change.before, change.after, actor=actor, reason=reason, commit=commit)


def _term_keys(entries: Sequence[Entry]) -> set[tuple[int | None, str, str]]:
    return {(entry.id, t.language, identity_key(t.text, t.language)) for entry in entries for t in entry.terms}


def _with_linked(lexicon: Lexicon, entries: Sequence[Entry], seen: int | None) -> dict[int | None, Entry]:
    """Those in which something waits, and the other parts of their merges and splits, by id."""
    waiting = {entry.id: entry for entry in entries if entry.waiting}
    if not waiting:
        raise UserError(message("Nothing here is waiting for approval."))
    links = {tuple(entry.link.value) for entry in waiting.values() if entry.link}
    seen = seen or max(entry.version or 0 for entry in entries)
    others = get_entries(lexicon, {pk for link in links for pk in link} - waiting.keys(), as_of=seen)
    return waiting | {pk: entry for pk, entry in others.items() if entry.link and tuple(entry.link.value) in links}
