"""Questions with all that is shown beside them, in the same few queries however many they are."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from django.contrib.auth.models import User
from django.db.models import Exists, OuterRef, Prefetch, Q, QuerySet, prefetch_related_objects

from lexicon.access.models import Lexicon
from lexicon.questions.counts import open_questions, unseen_answers
from lexicon.questions.models import Post, Question
from lexicon.questions.outcomes import Outcome, outcomes, present_entries
from lexicon.questions.posts import CLOSING
from lexicon.questions.suggestions import Mined, mined_translations
from lexicon.review.pairs import Example, examples_of
from lexicon.review.queue.standing import Standing, standings
from lexicon.termbase.entries.entry import Entry
from lexicon.termbase.entries.reading import entries_with_keys
from lexicon.termbase.keys import identity_key

LISTS = ("open", "unseen", "mine", "all")
_MOST_SUGGESTED = 5


@dataclass(frozen=True)
class Suggestion:
    mined: Mined
    standing: Standing
    examples: list[Example]


@dataclass
class Thread:
    """`subject` is the entry that is commented on, as it is now. `entries` are those that have the asked term."""

    question: Question
    posts: list[Post]
    is_mine: bool
    is_unseen: bool
    askers: int
    subject: Entry | None = None
    outcome: Outcome | None = None
    entries: list[Entry] = field(default_factory=list)
    suggestions: list[Suggestion] = field(default_factory=list)

    @property
    def version(self) -> int:
        return self.posts[-1].pk

    @property
    def answer(self) -> Post | None:
        """The latest answer or refusal."""
        return next((post for post in reversed(self.posts) if post.kind in CLOSING), None)

    @property
    def proposals(self) -> list[str]:
        return list(dict.fromkeys(post.target for post in self.posts if post.target and post.kind not in CLOSING))


def listed(lexicon: Lexicon, user: User, show: str, query: str = "") -> QuerySet[Question]:
    """Open questions are in the order in which they were asked, and the others latest first."""
    chosen = {
        "open": open_questions(),
        "unseen": unseen_answers(user),
        "mine": Question.objects.filter(askers__user=user),
        "all": Question.objects.all(),
    }[show].filter(lexicon=lexicon)
    if query:
        posts = Post.objects.filter(Q(target__icontains=query) | Q(text__icontains=query), question=OuterRef("pk"))
        chosen = chosen.filter(Q(source__icontains=query) | Exists(posts))
    return chosen.order_by("pk") if show == "open" else chosen.order_by("-changed_at", "-pk")


def threads_of(lexicon: Lexicon, questions: Sequence[Question], user: User, *, suggest: bool = False) -> list[Thread]:
    prefetch_related_objects(questions, "askers", Prefetch("posts", Post.objects.select_related("changeset")))
    subjects = present_entries(lexicon, {one.concept_id for one in questions if one.concept_id})
    threads = []
    for question in questions:
        question.lexicon = lexicon
        askers = question.askers.all()
        mine = [asker for asker in askers if asker.user_id == user.pk]
        is_unseen, subject = any(asker.unseen_id for asker in mine), subjects.get(question.concept_id or 0)
        threads.append(Thread(question, list(question.posts.all()), bool(mine), is_unseen, len(askers), subject))
    answered = [(thread, thread.answer) for thread in threads if thread.answer]
    for (thread, _), outcome in zip(answered, outcomes(lexicon, [answer for _, answer in answered]), strict=True):
        thread.outcome = outcome
    about_terms = [(one, identity_key(q.source, q.source_language)) for one in threads if (q := one.question).source]
    _add_entries(lexicon, about_terms)
    if suggest:
        _add_suggestions(lexicon, about_terms)
    return threads


def _add_entries(lexicon: Lexicon, threads: list[tuple[Thread, str]]) -> None:
    for language in {thread.question.source_language for thread, _ in threads}:
        ours = [(thread, key) for thread, key in threads if thread.question.source_language == language]
        holders = defaultdict(list)
        for entry in entries_with_keys(lexicon, language, {key for _, key in ours}):
            for key in {identity_key(term.text, term.language) for term in entry.terms_in(language)}:
                holders[key].append(entry)
        for thread, key in ours:
            thread.entries = holders[key]


def _add_suggestions(lexicon: Lexicon, threads: list[tuple[Thread, str]]) -> None:
    asked = [(thread.question.source_language, thread.question.target_language, key) for thread, key in threads]
    found = zip(threads, mined_translations(lexicon, asked), strict=True)
    best = [(thread, one) for (thread, _), mined in found for one in mined[:_MOST_SUGGESTED]]
    candidates = [one.candidate for _, one in best]
    beside = zip(best, standings(lexicon, candidates), examples_of(candidates, 1), strict=True)
    for (thread, one), standing, examples in beside:
        thread.suggestions.append(Suggestion(one, standing, examples))
