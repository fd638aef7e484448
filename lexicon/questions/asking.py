"""What any member may do: ask, propose, comment, follow up and withdraw. Nothing here writes to the lexicon."""

from django.contrib.auth.models import User

from extraction.languages import same_language
from lexicon.access.lexicons import role_of
from lexicon.access.models import Lexicon, Role
from lexicon.errors import UserError
from lexicon.messages import message
from lexicon.questions.counts import open_questions
from lexicon.questions.models import Post, Question
from lexicon.questions.posts import add_post, clean_optional_term, clean_quotation, clean_words
from lexicon.termbase.entries.entry import clean_language
from lexicon.termbase.entries.reading import get_entries
from lexicon.termbase.history.changesets import locked
from lexicon.termbase.keys import identity_key

# They keep a script that has gone wrong from burying the reviewers' list.
MOST_OPEN = 200
MOST_POSTS = 100


def ask(
    lexicon: Lexicon,
    *,
    actor: User,
    source: str = "",
    source_language: str = "",
    target_language: str = "",
    target: str = "",
    text: str = "",
    quotation: str = "",
    entry: int | None = None,
) -> tuple[Question, bool]:
    """The question, and whether it is new: whoever asks what is open already joins those who wait for it."""
    said = _said(target, text, quotation)
    asked = Question(lexicon=lexicon, source=clean_optional_term(source), concept_id=entry)
    if asked.source:
        if not (source_language and target_language):
            raise UserError(message("Say which language the term is in, and which it is to be translated into."))
        asked.source_language, asked.target_language = map(clean_language, (source_language, target_language))
        if same_language(asked.source_language, asked.target_language):
            raise UserError(message("Choose two different languages."))
    elif entry is None or said["target"]:
        raise UserError(message("Give the term that you are asking about."))
    if entry is not None:
        if not get_entries(lexicon, [entry], removed=True):
            raise UserError(message("This lexicon has no entry %(id)s.", id=str(entry)))
        if not (said["text"] or said["target"]):
            raise UserError(message("Write a comment, or propose a translation."))
    with locked(lexicon):
        question = _open_twin(asked, actor, said) or asked
        if question is asked:
            question.save()
        _join(question, actor)
        if not question.posts.filter(author=actor, pk__gt=_last_withdrawal(question, actor), **said).exists():
            _require_room(question)
            add_post(question, Post.Kind.QUESTION, actor, news=False, **said)
    return question, question is asked


def reply(question: Question, *, actor: User, text: str, target: str = "", quotation: str = "") -> None:
    """A reviewer's reply is news to the askers. Anyone else's makes them an asker, and opens the question again."""
    said = _said(target, text, quotation)
    if not any(said.values()):
        raise UserError(message("Write something first."))
    if said["target"] and not question.source:
        raise UserError(message("This question names no term to translate."))
    with locked(question.lexicon):
        question.refresh_from_db(fields=["state"])
        last = question.posts.latest("pk").pk
        if question.posts.filter(pk=last, kind=Post.Kind.REPLY, author=actor, **said).exists():
            return  # It was sent twice.
        _require_room(question)
        if asks(question, actor):
            _join(question, actor)
            add_post(question, Post.Kind.REPLY, actor, state=Question.State.OPEN, news=False, **said)
        else:
            add_post(question, Post.Kind.REPLY, actor, news=True, **said)


def asks(question: Question, user: User) -> bool:
    """Whether what the user writes in the question waits for a reviewer."""
    return role_of(user, question.lexicon) == Role.VIEWER or question.askers.filter(user=user).exists()


def withdraw(question: Question, *, actor: User) -> None:
    """The actor's sentences are erased. The question stays open while anyone else waits for it."""
    with locked(question.lexicon):
        question.refresh_from_db(fields=["state"])
        if not question.is_open:
            raise UserError(message("This question is no longer open."))
        if not question.askers.filter(user=actor).delete()[0]:
            raise UserError(message("Only someone who asked a question can withdraw it."))
        question.posts.filter(author=actor).update(quotation="")
        state = Question.State.OPEN if question.askers.exists() else Question.State.WITHDRAWN
        add_post(question, Post.Kind.WITHDRAWAL, actor, state=state, news=False)


def _said(target: str, text: str, quotation: str) -> dict[str, str]:
    return {"target": clean_optional_term(target), "text": clean_words(text), "quotation": clean_quotation(quotation)}


def _open_twin(asked: Question, actor: User, said: dict[str, str]) -> Question | None:
    others = open_questions().filter(lexicon=asked.lexicon, concept=asked.concept_id).order_by("pk")
    if asked.concept_id:
        # Two comments on one entry may be about different things, unless they are one that was sent twice.
        return others.filter(posts__author=actor, **{f"posts__{name}": value for name, value in said.items()}).first()
    key = identity_key(asked.source, asked.source_language)
    return next(
        (
            other
            for other in others
            if same_language(other.source_language, asked.source_language)
            and same_language(other.target_language, asked.target_language)
            and identity_key(other.source, other.source_language) == key
        ),
        None,
    )


def _join(question: Question, user: User) -> None:
    waiting = open_questions().filter(lexicon=question.lexicon, askers__user=user).exclude(pk=question.pk)
    if waiting.count() >= MOST_OPEN:
        told = message("You have %(most)s open questions here. Withdraw some, or wait for answers.", most=MOST_OPEN)
        raise UserError(told)
    question.askers.get_or_create(user=user)


def _last_withdrawal(question: Question, user: User) -> int:
    return question.posts.filter(kind=Post.Kind.WITHDRAWAL, author=user).values_list("pk", flat=True).last() or 0


def _require_room(question: Question) -> None:
    if question.posts.count() >= MOST_POSTS:
        raise UserError(message("This question has grown too long to add to. A reviewer can still answer it."))
