"""Adding to a question, and telling its askers. Callers hold the lexicon's lock."""

from typing import Any

from django.contrib.auth.models import User

from lexicon.messages import message
from lexicon.questions.models import Asker, Post, Question
from lexicon.termbase.entries.entry import clean_term_text, clean_text
from lexicon.termbase.history.changesets import actor_name

LONGEST_POST = 2000
CLOSING = (Post.Kind.ANSWER, Post.Kind.DECLINE)


def add_post(question: Question, kind: str, author: User | None, *, state: str = "", news: bool, **fields: Any) -> Post:
    """`news` shows it to the askers as unseen."""
    post = question.posts.create(kind=kind, author=author, **{"author_name": actor_name(author), **fields})
    question.state, question.changed_at = state or question.state, post.created_at
    question.save(update_fields=["state", "changed_at"])
    if news:
        question.askers.exclude(user=author).update(unseen=post)
    return post


def mark_seen(user: User, up_to: int, **which: Any) -> None:
    """What came after the post `up_to` was not on the reader's page, and stays unseen."""
    askers = Asker.objects.filter(user=user, unseen__lte=up_to, **which)
    if askers.exists():  # Or every reader would wait for SQLite's one writer.
        askers.update(unseen=None)


def clean_words(text: str) -> str:
    return clean_text(text.replace("\r\n", "\n"), message("A comment"), LONGEST_POST)


def clean_quotation(text: str) -> str:
    return clean_text(text.replace("\r\n", "\n"), message("A sentence"), LONGEST_POST)


def clean_optional_term(text: str) -> str:
    """A term copied from an editor may bring a line break with it."""
    return clean_term_text(" ".join(text.split())) if text.strip() else ""
