from django.contrib.auth.models import User

from lexicon.access.models import Member
from lexicon.questions import answering, asking
from lexicon.questions.counts import by_lexicon, open_questions, unseen_answers
from lexicon.questions.threads import threads_of


def member(lexicon, name, role):
    user = User.objects.create_user(name, f"{name}@example.com")
    Member.objects.create(lexicon=lexicon, user=user, role=role)
    return user


def ask(lexicon, actor, source, direction="ja zh", **said):
    languages = dict(zip(("source_language", "target_language"), direction.split(), strict=True))
    return asking.ask(lexicon, actor=actor, source=source, **languages, **said)[0]


def answer(question, actor, **given):
    return answering.answer(question, actor=actor, **{"seen": question.posts.last().pk} | given)


def thread(question, user):
    return threads_of(question.lexicon, [question.lexicon.questions.get(pk=question.pk)], user, suggest=True)[0]


def state(question, user):
    """The question's state, and how the lexicon stands to its answer."""
    shown = thread(question, user)
    return shown.question.state, shown.outcome and shown.outcome.status


def counts(lexicon, user):
    """Open questions, and the user's unseen answers."""
    return tuple(by_lexicon(rows, [lexicon]).get(lexicon.pk, 0) for rows in (open_questions(), unseen_answers(user)))
