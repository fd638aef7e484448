"""What reviewers do with a question. A translation enters the lexicon as an accepted pair, like any from the queue."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from django.contrib.auth.models import User

from extraction.languages import same_language
from lexicon.errors import UserError
from lexicon.messages import message
from lexicon.questions.models import Post, Question, Status
from lexicon.questions.outcomes import outcomes
from lexicon.questions.posts import add_post, clean_optional_term, clean_words
from lexicon.questions.suggestions import is_mined_backwards, mined_translations
from lexicon.review.decide import pairs_of
from lexicon.review.queue.standing import standings
from lexicon.termbase.decisions import recording
from lexicon.termbase.decisions.effects import Pair, Relation, RivalFound
from lexicon.termbase.decisions.precedence import OnConflict
from lexicon.termbase.entries.entry import Entry
from lexicon.termbase.entries.reading import entries_with_term, get_entry
from lexicon.termbase.history.changesets import Stale, locked
from lexicon.termbase.keys import identity_key
from lexicon.termbase.models import Changeset, State, Verdict


def answer(
    question: Question,
    *,
    actor: User,
    seen: int,
    text: str = "",
    target: str = "",
    source: str = "",
    entry: int | None = None,
    add_term: bool = False,
    field: str = "",
    relation: str | None = None,
    overruled: Collection[int] = (),
) -> Post:
    """Answer with a translation, with an entry, or in words alone. `seen` is the last post that the reviewer read.

    `source` corrects the term that was asked for. A translation joins `entry`, and so does the term with `add_term`.
    `overruled` holds the ids of earlier verdicts on the pair, which the reviewer was shown.
    """
    text, target, source = clean_words(text), clean_optional_term(target), clean_optional_term(source)
    if not (text or target or entry):
        raise UserError(message("Give a translation, choose an entry, or answer in words."))
    if (target or add_term) and not question.source:
        raise UserError(message("This question names no term to translate."))
    if field and not question.lexicon.subject_fields.filter(name=field).exists():
        raise UserError(message("There is no subject field named %(name)s.", name=field))
    # Before the lock is taken, since it may read every candidate.
    mined = mined_translations(question.lexicon, [_about(question, source)])[0] if target or add_term else []
    with _unchanged(question, seen):
        said: dict[str, Any] = {"text": text, "concept_id": entry}
        if entry and not target:
            chosen = _entry(question, entry)
            target = _translation_in(chosen, question) if add_term else ""
        if target:
            asked = Pair(question.source_language, question.target_language, source or question.source, target)
            match = next((one for one in mined if one.key == asked.target_key), None)
            if match and asked.source == question.source:
                asked = replace(asked, source=match.term)  # Its dictionary form.
            backwards = match.backwards if match else is_mined_backwards(question)
            pair = _reversed(asked) if backwards else asked
            if match:
                pair = replace(pairs_of([match.candidate])[0], source=pair.source, target=pair.target)
            changeset = _accept(question, asked, pair, actor, entry, field, relation, overruled)
            said |= {"source": asked.source, "target": asked.target, "changeset": changeset}
        if outcome := outcomes(question.lexicon, [Post(question=question, **said)])[0]:
            said |= {"status": outcome.status, "concept_id": outcome.entry.id if outcome.entry else None}
            if outcome.status == Status.GONE:
                raise UserError(message("That entry has no term in the language that was asked for."))
            if outcome.status == Status.DISCOURAGED and target:
                raise UserError(message("The lexicon deprecates or forbids this translation."))
        return add_post(question, Post.Kind.ANSWER, actor, state=Question.State.ANSWERED, news=True, **said)


def decline(question: Question, *, actor: User, seen: int, text: str) -> Post:
    if not (text := clean_words(text)):
        raise UserError(message("Say why you decline it. The asker will read this."))
    with _unchanged(question, seen):
        return add_post(question, Post.Kind.DECLINE, actor, state=Question.State.DECLINED, news=True, text=text)


@contextmanager
def _unchanged(question: Question, seen: int) -> Iterator[None]:
    """Nobody answers over a colleague, or closes a follow-up unread."""
    with locked(question.lexicon):
        question.refresh_from_db(fields=["state"])
        if question.state == Question.State.WITHDRAWN:
            raise Stale(message("This question has been withdrawn. Nothing was written."))
        last = question.posts.latest("pk")
        if last.pk != seen:
            told = message("%(name)s has added to this question meanwhile. Nothing was written.", name=last.author_name)
            raise Stale(told)
        yield


def _accept(
    question: Question,
    asked: Pair,
    pair: Pair,
    actor: User,
    entry: int | None,
    field: str,
    relation: str | None,
    overruled: Collection[int],
) -> Changeset | None:
    """`pair` is `asked` in the direction in which it is mined, since only there do verdicts on it meet."""
    lexicon = question.lexicon
    [standing] = standings(lexicon, [pair])
    is_entered = standing.listing == State.APPROVED or (standing.allowed and standing.decisions)
    if is_entered and entry in (None, standing.concept_id):
        return None
    if not same_language(pair.source_language, asked.source_language) and not standing.allowed:
        entry = entry or _holder(question, asked, relation)
    return recording.decide(
        lexicon,
        [pair],
        Verdict.ACCEPTED,
        actor=actor,
        field=field,
        relation=relation,
        concept=entry,
        seen=overruled,
        on_conflict=OnConflict.REPLACE,
        origin=message("Question %(number)s", number=str(question.pk)),
    ).changeset


def _holder(question: Question, asked: Pair, relation: str | None) -> int | None:
    """The entry that has the asked term. The termbase looks only for a pair's source, and would make a second one."""
    holders = entries_with_term(question.lexicon, asked.source, asked.source_language)
    rivals = [entry for entry in holders if entry.terms_in(asked.target_language)]
    if relation == Relation.CONCEPT:
        return None
    if rivals and (relation != Relation.SYNONYM or len(rivals) > 1):
        raise RivalFound(asked, rivals)
    return fitting[0].id if len(fitting := rivals or holders) == 1 else None


def _about(question: Question, source: str) -> tuple[str, str, str]:
    key = identity_key(source or question.source, question.source_language)
    return question.source_language, question.target_language, key


def _reversed(pair: Pair) -> Pair:
    return Pair(pair.target_language, pair.source_language, pair.target, pair.source)


def _entry(question: Question, pk: int) -> Entry:
    if entry := get_entry(question.lexicon, pk):
        return entry
    raise UserError(message("This lexicon has no entry %(id)s.", id=str(pk)))


def _translation_in(entry: Entry, question: Question) -> str:
    for term in entry.terms_in(question.target_language):
        if term.allowed and term.state == State.APPROVED:
            return term.text
    raise UserError(message("That entry has no approved translation to use."))
