"""What each key of the review screen does."""

from dataclasses import dataclass, field
from typing import Any

from lexicon.access.permissions import MemberRequest
from lexicon.errors import UserError
from lexicon.messages import message
from lexicon.mining.models import Candidate
from lexicon.review.assignments import AlreadyAssigned, add_comment, assign, assignee_of, term_of
from lexicon.review.decide import decide
from lexicon.review.forms import TrailItem, read_place, write_place
from lexicon.review.pairs import candidate_at
from lexicon.review.queue.order import Place
from lexicon.review.queue.standing import standings
from lexicon.termbase.decisions.effects import RivalFound
from lexicon.termbase.decisions.precedence import AlreadyDecided
from lexicon.termbase.history.changesets import locked
from lexicon.termbase.history.undo import may_undo, undo
from lexicon.termbase.models import State, Verdict

_VERDICTS = {"accept": Verdict.ACCEPTED, "reject": Verdict.REJECTED, "correct": Verdict.CORRECTED}
_DONE = {"accept": message("Accepted"), "reject": message("Rejected"), "correct": message("Corrected to")}


@dataclass
class Screen:
    """With no candidate, it shows the first that waits from `place` on."""

    candidate: Candidate | None = None
    place: Place | None = None
    trail: list[TrailItem] = field(default_factory=list)
    comment: str = ""  # Typed, and not yet added.
    seen: list[int] = field(default_factory=list)  # Verdicts that a question showed, perhaps on another pair.
    context: dict[str, Any] = field(default_factory=dict)


def take_step(request: MemberRequest, screen: Screen, sent: dict[str, Any]) -> None:
    """`sent` is a valid `StepForm`'s data. A refusal goes on the screen, with all that was typed."""
    try:
        _act(request, screen, sent)
    except RivalFound as error:
        screen.seen = sent["seen"]
        screen.context |= {"sent": sent, "rival_entries": error.entries}
    except AlreadyDecided as error:
        screen.seen = [decision.pk for decision in error.decisions]
        screen.context |= {"sent": sent, "conflict": error}
    except UserError as error:
        screen.context |= {"sent": sent, "error": str(error)}


def keep_comment(request: MemberRequest, screen: Screen, typed_on: Candidate | None) -> None:
    """A typed comment stays in its box while its term is on the screen, and is added when the screen moves on."""
    if not screen.comment or (typed_on and screen.candidate and term_of(typed_on) == term_of(screen.candidate)):
        return
    if typed_on:
        screen.context["added_comment"] = add_comment(typed_on, screen.comment, actor=request.user)
    else:
        screen.context["lost_comment"] = screen.comment
    screen.comment = ""


def _act(request: MemberRequest, screen: Screen, sent: dict[str, Any]) -> None:
    lexicon, action, candidate = request.lexicon, sent["action"], screen.candidate
    if action == "undo":
        _undo(request, screen)
    elif action == "restart":
        screen.candidate = screen.place = None
    elif action == "skip":
        screen.trail += [TrailItem(0, candidate.address, write_place(screen.place))] if candidate else []
        screen.candidate, screen.place = None, screen.place and screen.place.just_after()
    elif candidate is None:
        raise UserError(message("A new run no longer proposes that pair, so nothing was done. This is the next one."))
    elif action in _VERDICTS:
        _decide(request, screen, candidate, sent)
    else:
        screen.context["sent"] = {"field": sent["field"]}
        if action == "show":
            if not (rival := candidate_at(lexicon, sent["rival"])):
                raise UserError(message("A new run no longer proposes that translation."))
            screen.candidate = rival
        elif action == "comment":
            add_comment(candidate, screen.comment, actor=request.user)
            screen.comment = ""
        else:
            member = lexicon.members.filter(pk=sent["member"]).first() if sent["member"] else None
            if sent["member"] and not member:
                raise UserError(message("That person is no longer a member of this lexicon."))
            assign(lexicon, [candidate], member, {term_of(candidate): sent["assignee"]})


def _decide(request: MemberRequest, screen: Screen, candidate: Candidate, sent: dict[str, Any]) -> None:
    lexicon, action = request.lexicon, sent["action"]
    holder = assignee_of(candidate)
    if holder and holder.pk != sent["assignee"] and holder.user_id != request.user.pk:
        raise AlreadyAssigned(candidate.source, holder)
    names = {"reject": ["reason"], "correct": ["source", "target"]}.get(action, [])
    options = {name: sent[name] for name in ["field", "relation", "concept", "seen", "on_conflict", *names]}
    outcome = decide(lexicon, [candidate], _VERDICTS[action], actor=request.user, **options)
    assert outcome.changeset and outcome.changeset.number
    screen.context |= {"done": _DONE[action], "done_pair": outcome.decided[0], "changeset": outcome.changeset}
    if action != "reject" and lexicon.second_approval:
        screen.context["proposed"] = standings(lexicon, outcome.decided)[0].listing == State.PROPOSED
    if action != "accept":
        # No verdict takes a term out of an entry, and the confirmation must not suggest that one did.
        [standing] = standings(lexicon, [candidate])
        if standing.allowed and any(one.changeset_id == outcome.changeset.pk for one in standing.refusals):
            screen.context |= {"still_listed": candidate, "listing": standing}
    screen.trail.append(TrailItem(outcome.changeset.number, candidate.address, write_place(screen.place)))
    screen.candidate = None


def _undo(request: MemberRequest, screen: Screen) -> None:
    if not screen.trail:
        raise UserError(message("There is nothing to undo here. Earlier decisions are on the Decisions page."))
    lexicon, step = request.lexicon, screen.trail.pop()
    screen.candidate, screen.place = candidate_at(lexicon, step.address), read_place(step.place)
    if not step.changeset:
        return
    changeset = lexicon.changesets.filter(number=step.changeset).first()
    if not changeset or not may_undo(changeset, request.user, request.role):
        raise UserError(message("You can only undo your own decisions."))
    # One key undoes a decision whole or not at all.
    with locked(lexicon):
        result = undo(lexicon, changeset, actor=request.user)
        if result.conflicts or result.verdict_conflicts or not result.changeset:
            raise UserError(
                message("Someone has changed or relied on that decision since, so it stays as they left it.")
            )
    screen.context |= {"done": message("Undone"), "done_pair": screen.candidate, "changeset": result.changeset}
