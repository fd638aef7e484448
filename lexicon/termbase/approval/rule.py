"""What must wait for a second person, and who proposed it."""

from collections.abc import Iterator
from dataclasses import replace

from lexicon.termbase.entries.entry import Amendment, Entry, EntryTerm
from lexicon.termbase.models import Changeset, State

_Kind = Changeset.Kind
# These bring in nothing of their own: they answer proposals, or move or restore what is already on record.
_EXEMPT = {_Kind.APPROVE, _Kind.DECLINE, _Kind.MERGE, _Kind.SPLIT, _Kind.UNDO}
# A reviewer who accepts what someone else proposed is the second person.
_REVIEWS = {_Kind.ACCEPT, _Kind.CORRECT, _Kind.BULK_DECISION}


def under_approval_rule(entry: Entry, before: Entry | None, changeset: Changeset) -> Entry:
    """The entry as this changeset may write it. Every write passes through here, so no path can skip the rule."""
    if changeset.kind not in _EXEMPT:
        before = before or Entry()
        if entry.amendments != before.amendments:
            entry = replace(entry, amendments=before.amendments)
        if changeset.lexicon.second_approval and before.state == State.APPROVED:
            entry = _with_changes_held_back(entry, before, changeset.actor_id)
        if changeset.lexicon.second_approval or entry.proposals:
            entry = _with_new_terms_proposed(entry, before, changeset)
    if entry.amendments:
        entry = replace(entry, amendments=tuple(one for one in entry.amendments if _would_change(entry, one)))
    return entry


def _with_new_terms_proposed(entry: Entry, before: Entry, changeset: Changeset) -> Entry:
    second_approval = changeset.lexicon.second_approval
    known = {term.spelling: term for term in before.terms}

    def ruled(term: EntryTerm) -> EntryTerm:
        old = known.get(term.spelling)
        if term.state == State.APPROVED and (not second_approval or (old and old.state == State.APPROVED)):
            return term
        # Whoever gives a proposed term another usage has proposed that, and may not approve it.
        same = old and old.state == State.PROPOSED and old.usage == term.usage
        proposer = old.proposer if old and same else changeset.actor_id
        if term.state == State.APPROVED and proposer != changeset.actor_id and changeset.kind in _REVIEWS:
            return term
        return replace(term, state=State.PROPOSED, proposer=proposer)

    return replace(entry, terms=tuple(map(ruled, entry.terms)))


def _with_changes_held_back(entry: Entry, before: Entry, actor: int | None) -> Entry:
    """What is approved stays in force, and each change to it becomes an amendment."""
    if not entry.terms:
        entry = replace(before, terms=(), version=entry.version)
    amendments = {(one.what, one.spelling): one for one in before.amendments}
    for one in _changes(entry, before, actor):
        if amendments.get((one.what, one.spelling)) != one:
            amendments[one.what, one.spelling] = one
    terms = list(entry.terms)
    for place, old in enumerate(before.terms):
        if old.state == State.APPROVED:
            at = next((at for at, term in enumerate(terms) if term.spelling == old.spelling), None)
            if at is None:
                terms.insert(place, old)
            else:
                terms[at] = replace(terms[at], usage=old.usage, state=old.state)
    return replace(entry, terms=tuple(terms), definition=before.definition, amendments=tuple(amendments.values()))


def _changes(entry: Entry, before: Entry, actor: int | None) -> Iterator[Amendment]:
    if entry.definition != before.definition:
        yield Amendment("definition", entry.definition, proposer=actor)
    wanted = {term.spelling: term for term in entry.terms}
    for old in before.as_approved().terms:
        if (new := wanted.get(old.spelling)) is None:
            yield Amendment("removal", "", *old.spelling, proposer=actor)
        elif new.usage != old.usage:
            yield Amendment("usage", new.usage, *old.spelling, proposer=actor)


def _would_change(entry: Entry, amendment: Amendment) -> bool:
    """False once its term has left the entry, or the entry says so anyway."""
    if amendment.what == "definition":
        return bool(entry.terms) and entry.definition != amendment.value
    term = next((term for term in entry.terms if term.spelling == amendment.spelling), None)
    return term is not None and (amendment.what == "removal" or term.usage != amendment.value)
