"""Approving and declining proposed terms."""

from collections.abc import Sequence
from dataclasses import replace

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.utils import timezone

from lexicon.access.models import Lexicon
from lexicon.errors import UserError
from lexicon.termbase.drafts import Draft, Kind
from lexicon.termbase.entries import Entry, EntryTerm
from lexicon.termbase.keys import identity_key
from lexicon.termbase.models import Changeset, Decision, Revision, State, Verdict
from lexicon.termbase.reading import chunks, entry_revisions


def awaiting_approval(lexicon: Lexicon, *, as_of: int | None = None) -> QuerySet[Revision]:
    """A row for each entry that has a proposed term. `concept_id` is the entry's id."""
    return entry_revisions(lexicon, as_of).filter(has_proposals=True)


def may_approve(lexicon: Lexicon, term: EntryTerm, actor: User | None) -> bool:
    own = term.proposer == (actor.pk if actor else None)
    return term.state == State.PROPOSED and not (own and lexicon.second_approval)


def approve_entries(lexicon: Lexicon, entries: Sequence[Entry], *, actor: User | None, reason: str = "") -> Changeset:
    """Approve the proposed terms of these entries. Under a second approval, the actor's own are left waiting."""

    def approved(entry: Entry) -> Entry:
        terms = (replace(t, state=State.APPROVED) if may_approve(lexicon, t, actor) else t for t in entry.terms)
        return replace(entry, terms=tuple(terms))

    with Draft(lexicon, Kind.APPROVE, actor=actor, reason=reason) as draft:
        draft.save(map(approved, entries))
        changeset = draft.publish()
    if changeset:
        return changeset
    if any(term.state == State.PROPOSED and not may_approve(lexicon, term, actor) for e in entries for term in e.terms):
        raise UserError("This lexicon requires a second approval, so someone else must approve what you proposed.")
    raise UserError("Nothing here is waiting for approval.")


def decline_entries(lexicon: Lexicon, entries: Sequence[Entry], *, actor: User | None, reason: str = "") -> Changeset:
    """Take the proposed terms out of these entries, and reject the pairs whose acceptance put them there."""
    with Draft(lexicon, Kind.DECLINE, actor=actor, reason=reason) as draft:
        for chunk in chunks(entry for entry in entries if entry.proposals):
            draft.put(replace(e, terms=tuple(t for t in e.terms if t.state == State.APPROVED)) for e in chunk)
            declined = {(e.id, t.language, identity_key(t.text, t.language)) for e in chunk for t in e.proposals}
            accepted = Decision.objects.filter(concept__in=[entry.id for entry in chunk], verdict=Verdict.ACCEPTED)
            overturned = [
                d
                for d in accepted
                if (d.concept_id, d.source_language, d.source_key) in declined
                or (d.concept_id, d.target_language, d.target_key) in declined
            ]
            draft.retract(overturned)
            for decision in overturned:
                decision.verdict, decision.actor, decision.reason = Verdict.REJECTED, actor, reason
                decision.decided_at = timezone.now()
            draft.record(overturned)
        changeset = draft.publish()
    if not changeset:
        raise UserError("Nothing here is waiting for approval.")
    return changeset
