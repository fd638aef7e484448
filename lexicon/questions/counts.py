"""The lists of questions, and their lengths in one query across lexicons."""

from collections.abc import Iterable

from django.contrib.auth.models import User
from django.db.models import Count, QuerySet

from lexicon.access.models import Lexicon
from lexicon.questions.models import Question


def open_questions() -> QuerySet[Question]:
    return Question.objects.filter(state=Question.State.OPEN)


def unseen_answers(user: User) -> QuerySet[Question]:
    """The user's questions that were answered, or whose answer changed, since the user last opened them."""
    return Question.objects.filter(askers__user=user, askers__unseen__isnull=False)


def by_lexicon(questions: QuerySet[Question], lexicons: Iterable[Lexicon | int]) -> dict[int, int]:
    """By the lexicon's id. One that has none is left out."""
    return dict(questions.filter(lexicon__in=lexicons).values_list("lexicon").annotate(Count("pk")).order_by())
