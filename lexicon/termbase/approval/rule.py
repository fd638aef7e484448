"""What must wait for a second person, who proposed it, and who may approve it.

Under a second approval, the approved part of an entry is rebuilt from the stored one at every write. It changes only
by what `granted` takes from someone else's proposals.
"""

from collections.abc import Sequence
from dataclasses import replace

from lexicon.termbase.approval.amendments import amendments_between, applied, would_change
from lexicon.termbase.entries.entry import REMOVAL, TOGETHER, Amendment, Entry, EntryTerm
from lexicon.termbase.models import Changeset, State

_Kind = Changeset.Kind
# The actor has the whole entry in view, and so answers for a colleague's proposal after changing it.
_IN_VIEW = {_Kind.EDIT, _Kind.MERGE, _Kind.SPLIT}
_WITHDRAWING = {_Kind.DECLINE, _Kind.UNDO}
# Other kinds leave the amendments that wait as they are.
_AMENDING = {*_IN_VIEW, *_WITHDRAWING, _Kind.RENAME_FIELD}
# A reviewer who accepts what someone else proposed is the second person.
_REVIEWS = {_Kind.ACCEPT, _Kind.CORRECT, _Kind.BULK_DECISION}


def approvable(entry: Entry, actor: int | None, second_approval: bool) -> list[EntryTerm | Amendment]:
    """What the actor may approve, of all that waits in the entry."""
    if not second_approval:
        return entry.waiting
    unapproved = entry.state != State.APPROVED
    proposed = {term.spelling for term in entry.proposals}
    if any(one.proposer == actor and (unapproved or one.spelling in proposed) for one in entry.amendments):
        return []  # It would put in force the very version that the actor has corrected.
    # The first approved term brings in the definition and the rest, which are the first proposer's.
    founder = unapproved and any(term.proposer == actor for term in entry.terms[:1])
    return [one for one in (entry.amendments if founder else entry.waiting) if one.proposer != actor]


def granted(entry: Entry, actor: int | None, second_approval: bool) -> Entry:
    """The entry once the actor has approved it."""
    allowed = approvable(entry, actor, second_approval)
    terms = tuple(replace(term, state=State.APPROVED) if term in allowed else term for term in entry.terms)
    left = tuple(one for one in entry.amendments if one not in allowed)
    return applied(replace(entry, terms=terms, amendments=left), (one for one in entry.amendments if one in allowed))


class ApprovalRule:
    """Every entry that a changeset writes passes through `apply`, so no path can skip the rule."""

    def __init__(self, changeset: Changeset, second_approval: bool) -> None:
        self.second_approval = second_approval
        self.holds_back = second_approval and not _has_second_person(changeset)
        self._is_own_undo = _is_own_undo(changeset)
        self._kind, self._actor = changeset.kind, changeset.actor_id

    def apply(self, entry: Entry, before: Entry | None) -> Entry:
        """The entry as this changeset may write it."""
        before = before or Entry()
        if self._kind == _Kind.APPROVE:
            entry = replace(granted(before, self._actor, self.second_approval), version=entry.version)
        else:
            if entry.amendments != before.amendments and self._kind not in _AMENDING:
                entry = replace(entry, amendments=before.amendments)
            # Taking back one's own decline or edit gives a colleague's proposal back to its author.
            if self.holds_back and not (self._is_own_undo and _approved_part(entry) == _approved_part(before)):
                return self._held_back(entry, before)
            if entry.proposals and self._kind != _Kind.UNDO:
                entry = replace(entry, terms=tuple(self._with_proposer(term, before) for term in entry.terms))
        return _pruned(entry)

    def proposes(self, entry: Entry, before: Entry | None) -> bool:
        """Whether the entry, as `apply` returned it, has something new of the actor's to wait for a second person."""
        if not self.holds_back:
            return False
        before, own = before or Entry(), [one for one in entry.waiting if one.proposer == self._actor]
        # The definition of an entry that is not approved yet waits with its terms.
        return any(one not in before.waiting or entry.as_approved() != before.as_approved() for one in own)

    def linked(self, entries: Sequence[Entry], ids: Sequence[int]) -> list[Entry]:
        """The parts of a merge or a split wait as one, since half would lose terms or double them."""
        members = [pk for pk, entry in zip(ids, entries, strict=True) if entry.terms]
        if not (self.holds_back and len(members) > 1 and any(entry.waiting for entry in entries)):
            return list(entries)
        link = Amendment(TOGETHER, members, proposer=self._actor)
        return [replace(e, amendments=(*e.amendments, link)) if e.terms and not e.link else e for e in entries]

    def _with_proposer(self, term: EntryTerm, before: Entry) -> EntryTerm:
        old = before.term(term.spelling)
        return old if old and old == term else self._proposed(term) if term.state == State.PROPOSED else term

    def _proposed(self, term: EntryTerm) -> EntryTerm:
        return replace(term, state=State.PROPOSED, proposer=self._actor)

    def _held_back(self, entry: Entry, before: Entry) -> Entry:
        in_view, unapproved = self._kind in _IN_VIEW, before.state != State.APPROVED
        entry = replace(entry, amendments=self._attributed(entry, before))
        if not entry.terms:
            if unapproved and (self._kind in _WITHDRAWING or not before.link):
                return _pruned(entry)
            entry = replace(before, terms=(), version=entry.version, amendments=entry.amendments)
        elif unapproved and (in_view or all(term.proposer == self._actor for term in before.terms)):
            entry = _pruned(replace(entry, terms=tuple(map(self._proposed, entry.terms))))
            return self._taken_over(entry) if in_view else entry
        terms, changes = self._terms_and_changes(entry, before)
        changes = [*amendments_between(before, entry, self._actor), *changes]
        # The actor's earlier proposal for the same attribute is replaced. A colleague's stays beside the new one.
        renewed = {(one.what, one.spelling) for one in changes if one not in entry.amendments}
        kept = [a for a in entry.amendments if a.proposer != self._actor or (a.what, a.spelling) not in renewed]
        amendments = (*kept, *(one for one in changes if one not in kept))
        result = _pruned(replace(before, terms=terms, amendments=amendments, id=entry.id, version=entry.version))
        altered = in_view and any(one.proposer != self._actor and one not in result.waiting for one in before.waiting)
        return self._taken_over(result) if altered else result

    def _terms_and_changes(self, entry: Entry, before: Entry) -> tuple[tuple[EntryTerm, ...], list[Amendment]]:
        terms, changes = [], []
        wanted = {term.spelling: term for term in entry.terms}
        founding = before.terms[:1] if before.state != State.APPROVED else ()
        reviewed = approvable(before, self._actor, True) if self._kind in _REVIEWS and not before.link else []
        for old in before.terms:
            new = wanted.pop(old.spelling, None)
            proposed = old.state == State.PROPOSED
            own = proposed and (old.proposer == self._actor or self._kind in _IN_VIEW)
            if new is None:
                if old in founding or not (own or (proposed and self._kind in _WITHDRAWING)):
                    terms.append(old)
                    changes.append(Amendment(REMOVAL, "", *old.spelling, proposer=self._actor))
            elif proposed and replace(new, state=old.state) == old:
                terms.append(replace(old, state=new.state) if old in reviewed else old)
            elif own:
                terms.append(self._proposed(new))
            else:
                terms.append(old)
                changes += amendments_between(old, replace(new, state=old.state) if proposed else new, self._actor)
        for place, term in enumerate(entry.terms):
            if term.spelling in wanted:
                terms.insert(max(place, len(founding)), self._proposed(term))
        return tuple(terms), changes

    def _attributed(self, entry: Entry, before: Entry) -> tuple[Amendment, ...]:
        """Those that were not waiting already are the actor's, whoever proposed them once."""
        return tuple(
            next((old for old in before.amendments if old == one), replace(one, proposer=self._actor))
            for one in entry.amendments
            # Undoing an approved removal proposes the term again. That removal must not come back with it.
            if one.what != REMOVAL or before.term(one.spelling)
        )

    def _taken_over(self, entry: Entry) -> Entry:
        terms = tuple(self._proposed(term) if term.state == State.PROPOSED else term for term in entry.terms)
        return replace(entry, terms=terms, amendments=tuple(replace(a, proposer=self._actor) for a in entry.amendments))


def _has_second_person(changeset: Changeset) -> bool:
    if changeset.answers:
        return changeset.answers.actor_id != changeset.actor_id
    return changeset.kind == _Kind.APPROVE


def _is_own_undo(changeset: Changeset) -> bool:
    """Only the first time: a second would bring back a proposal that its author has withdrawn since."""
    undone = changeset.undoes
    return undone is not None and undone.actor_id == changeset.actor_id and not undone.undone_by.published().exists()


def _approved_part(entry: Entry) -> Entry | None:
    return entry.as_approved() if entry.state == State.APPROVED else None


def _pruned(entry: Entry) -> Entry:
    if not entry.terms:
        return Entry(id=entry.id, version=entry.version)
    if not entry.amendments:
        return entry
    return replace(entry, amendments=tuple(one for one in entry.amendments if would_change(entry, one)))
