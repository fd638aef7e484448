"""What has become of an answer. It is read from the lexicon each time, which may have changed since."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from django.db.models import Exists, OuterRef

from lexicon.access.models import Lexicon
from lexicon.questions.models import Post, Question, Status
from lexicon.questions.posts import CLOSING, add_post
from lexicon.review.queue.standing import standings
from lexicon.termbase.decisions.effects import Pair
from lexicon.termbase.entries.entry import Entry
from lexicon.termbase.entries.reading import get_entries, get_entry
from lexicon.termbase.history.comparison import merged_into
from lexicon.termbase.models import Changeset, Revision, State

_BY_LISTING = {State.APPROVED.value: Status.APPROVED, State.PROPOSED.value: Status.PROPOSED, "": Status.GONE}
_TAKING_BACK = (Changeset.Kind.UNDO, Changeset.Kind.DECLINE)


@dataclass(frozen=True)
class Outcome:
    """`entry` is where the answer is now, or else what is left of the entry that it was in."""

    status: Status
    entry: Entry | None


def outcomes(lexicon: Lexicon, answers: Sequence[Post]) -> list[Outcome | None]:
    """One for each. None for an answer in words alone."""
    pairs = {
        at: Pair(one.question.source_language, one.question.target_language, one.source, one.target)
        for at, one in enumerate(answers)
        if one.source
    }
    listed = dict(zip(pairs, standings(lexicon, list(pairs.values())), strict=True))
    ids = [(listed[at].concept_id if at in listed else None) or one.concept_id for at, one in enumerate(answers)]
    entries = present_entries(lexicon, set(filter(None, ids)))

    def outcome(at: int, entry: Entry | None) -> Outcome | None:
        if at in listed:
            return Outcome(_BY_LISTING.get(listed[at].listing, Status.DISCOURAGED), entry)
        return Outcome(_status_of(entry, answers[at].question.target_language), entry) if ids[at] else None

    return [outcome(at, entries.get(pk or 0)) for at, pk in enumerate(ids)]


def present_entries(lexicon: Lexicon, ids: Collection[int]) -> dict[int, Entry]:
    """For each id its entry, or the one that it was merged into. Removed ones are left out."""
    found = get_entries(lexicon, ids)
    for pk in set(ids) - found.keys():
        trail = [pk]
        while pk not in found and (heir := merged_into(lexicon, trail[-1])) and heir not in trail:
            trail.append(heir)
            if entry := get_entry(lexicon, heir):
                found[pk] = entry
    return found


def follow(changeset: Changeset) -> None:
    """Tell the askers whose answers a changeset has changed. One that it took back goes to the reviewers again."""
    touched = Revision.history.filter(changeset=changeset, concept=OuterRef("concept"))
    later = Post.objects.filter(question=OuterRef("question"), kind__in=CLOSING, pk__gt=OuterRef("pk"))
    rows = Post.objects.filter(Exists(touched), ~Exists(later), question__lexicon=changeset.lexicon_id)
    answers = list(rows.filter(kind=Post.Kind.ANSWER).select_related("question"))
    for answer, outcome in zip(answers, outcomes(changeset.lexicon, answers) if answers else [], strict=True):
        assert outcome
        # A pair is found wherever it moves. An entry keeps its id, in case its merge is undone.
        entry = outcome.entry.id if outcome.entry and answer.source else answer.concept_id
        Post.objects.filter(pk=answer.pk).update(status=outcome.status, concept=entry)
        if outcome.status != answer.status:
            told = {"changeset": changeset, "status": outcome.status, "author_name": changeset.actor_name}
            state = _state_after(answer, outcome, changeset)
            add_post(answer.question, Post.Kind.CHANGE, changeset.actor, state=state, news=True, **told)


def _state_after(answer: Post, outcome: Outcome, changeset: Changeset) -> str:
    question = answer.question
    if question.state == Question.State.ANSWERED and outcome.status == Status.GONE and changeset.kind in _TAKING_BACK:
        return Question.State.OPEN
    # The answer is back, and nobody has asked anything since.
    if answer.status == Status.GONE and not question.posts.filter(pk__gt=answer.pk).exclude(kind=Post.Kind.CHANGE):
        return Question.State.ANSWERED
    return question.state


def _status_of(entry: Entry | None, language: str) -> Status:
    terms = [] if entry is None else entry.terms_in(language) if language else entry.terms
    if states := {term.state for term in terms if term.allowed}:
        return Status.APPROVED if State.APPROVED in states else Status.PROPOSED
    return Status.DISCOURAGED if terms else Status.GONE
