"""Who proposed a term, and whether it must wait for a second person."""

from dataclasses import replace

from lexicon.termbase.entries import Entry, EntryTerm
from lexicon.termbase.models import Changeset, State

# These bring in no term of their own: they approve, move or restore terms that are already on record.
_EXEMPT = {Changeset.Kind.APPROVE, Changeset.Kind.MERGE, Changeset.Kind.SPLIT, Changeset.Kind.UNDO}
# A reviewer who accepts what someone else proposed is the second person.
_REVIEWS = {Changeset.Kind.ACCEPT, Changeset.Kind.CORRECT, Changeset.Kind.BULK_DECISION}


def under_approval_rule(entry: Entry, before: Entry | None, changeset: Changeset) -> Entry:
    """The entry as this changeset may write it. Every write passes through here, so no path can skip the rule."""
    second_approval = changeset.lexicon.second_approval
    if changeset.kind in _EXEMPT or not (second_approval or entry.proposals):
        return entry
    known = {term.spelling: term for term in before.terms} if before else {}

    def ruled(term: EntryTerm) -> EntryTerm:
        old = known.get(term.spelling)
        if term.state == State.APPROVED and (not second_approval or (old and old.state == State.APPROVED)):
            return term
        proposer = old.proposer if old and old.state == State.PROPOSED else changeset.actor_id
        if term.state == State.APPROVED and proposer != changeset.actor_id and changeset.kind in _REVIEWS:
            return term
        return replace(term, state=State.PROPOSED, proposer=proposer)

    return replace(entry, terms=tuple(map(ruled, entry.terms)))
