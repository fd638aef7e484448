"""Approving and declining proposed terms and amendments."""

from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import replace

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.utils import timezone

from lexicon.access.models import Lexicon
from lexicon.batching import batches
from lexicon.errors import UserError
from lexicon.termbase.entries.entry import Amendment, Entry, EntryTerm
from lexicon.termbase.entries.reading import entry_revisions
from lexicon.termbase.history.changesets import ChangesetWriter, Commit, Kind
from lexicon.termbase.keys import identity_key
from lexicon.termbase.models import Changeset, Decision, Revision, State, Verdict


def awaiting_approval(lexicon: Lexicon, *, as_of: int | None = None) -> QuerySet[Revision]:
    """A row for each entry that has a proposed term or an amendment. `concept_id` is the entry's id."""
    return entry_revisions(lexicon, as_of).filter(has_proposals=True)


def may_approve(lexicon: Lexicon, entry: Entry, actor: User | None) -> bool:
    """Whether any of what waits in the entry is the actor's to approve."""
    return any(_is_for(lexicon, one, actor) for one in entry.waiting)


def approve_entries(
    lexicon: Lexicon, entries: Sequence[Entry], *, actor: User | None, reason: str = "", commit: Commit = nullcontext
) -> Changeset:
    """Approve what waits in these entries. Under a second approval, the actor's own proposals are left waiting."""
    with ChangesetWriter(lexicon, Kind.APPROVE, actor=actor, reason=reason) as writer:
        writer.put(_approved(lexicon, entry, actor) for entry in entries)
        changeset = writer.publish(commit)
    if changeset:
        return changeset
    if any(entry.waiting for entry in entries):
        raise UserError("This lexicon requires a second approval, so someone else must approve what you proposed.")
    raise UserError("Nothing here is waiting for approval.")


def decline_entries(
    lexicon: Lexicon, entries: Sequence[Entry], *, actor: User | None, reason: str = "", commit: Commit = nullcontext
) -> Changeset:
    """Drop what waits in these entries, and reject the pairs whose acceptance brought the proposed terms in."""
    with ChangesetWriter(lexicon, Kind.DECLINE, actor=actor, reason=reason) as writer:
        for batch in batches(entry for entry in entries if entry.waiting):
            writer.put(entry.as_approved() for entry in batch)
            declined = {(e.id, t.language, identity_key(t.text, t.language)) for e in batch for t in e.proposals}
            accepted = Decision.objects.filter(concept__in=[entry.id for entry in batch], verdict=Verdict.ACCEPTED)
            overturned = [
                d
                for d in accepted
                if (d.concept_id, d.source_language, d.source_key) in declined
                or (d.concept_id, d.target_language, d.target_key) in declined
            ]
            writer.retract(overturned)
            for decision in overturned:
                decision.verdict, decision.actor, decision.reason = Verdict.REJECTED, actor, reason
                decision.decided_at = timezone.now()
            writer.record(overturned)
        changeset = writer.publish(commit)
    if not changeset:
        raise UserError("Nothing here is waiting for approval.")
    return changeset


def _is_for(lexicon: Lexicon, proposal: EntryTerm | Amendment, actor: User | None) -> bool:
    return not lexicon.second_approval or proposal.proposer != (actor.pk if actor else None)


def _approved(lexicon: Lexicon, entry: Entry, actor: User | None) -> Entry:
    granted = {(one.what, one.spelling): one.value for one in entry.amendments if _is_for(lexicon, one, actor)}
    terms = tuple(
        replace(
            term,
            state=State.APPROVED if _is_for(lexicon, term, actor) else term.state,
            usage=granted.get(("usage", term.spelling), term.usage),
        )
        for term in entry.terms
        if ("removal", term.spelling) not in granted
    )
    left = tuple(one for one in entry.amendments if (one.what, one.spelling) not in granted)
    return replace(
        entry, terms=terms, definition=granted.get(("definition", ("", "")), entry.definition), amendments=left
    )
