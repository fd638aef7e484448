from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connections

from lexicon.access.models import Lexicon
from lexicon.errors import UserError
from lexicon.questions import answering, asking
from lexicon.questions.models import Question
from lexicon.questions.posts import mark_seen
from lexicon.termbase.approval.proposals import approve_entries, decline_entries
from lexicon.termbase.decisions.effects import RivalFound
from lexicon.termbase.decisions.precedence import AlreadyDecided
from lexicon.termbase.entries.curation import deprecate_entry, merge_entries, remove_entries
from lexicon.termbase.entries.reading import read_entries
from lexicon.termbase.history.changesets import Stale
from lexicon.termbase.history.undo import undo
from lexicon.termbase.models import Decision
from tests.corpora.building import make_corpus
from tests.questions.building import answer, ask, counts, state, thread
from tests.review.building import found, publish_run, queued
from tests.termbase import deciding
from tests.termbase.building import add, contents, entry, last_change, pair


@pytest.fixture
def mined(lexicon):
    publish_run(make_corpus(lexicon), found("基板", "基片", score=0.6), found("基板", "衬底"), ("電極", "电极"))


def suggested(question, user):
    return [one.mined.translation for one in thread(question, user).suggestions]


def test_a_candidate_is_accepted_with_its_evidence_and_leaves_the_queue(lexicon, viewer, reviewer, mined):
    question = ask(lexicon, viewer, "基板", quotation="秘密の基板。", text="Claim 1")
    assert suggested(question, reviewer) == ["衬底", "基片"]
    post = answer(question, reviewer, target="衬底", text="As in 秘密の基板。")
    [made] = read_entries(lexicon, approved_only=True)
    assert [context.text for context in made.contexts] == ["前記基板を備える。", "具备所述衬底。"]
    assert (Decision.objects.get().score, "衬底" in queued(lexicon, reviewer)) == (0.9, False)
    assert (str(post.changeset.origin), post.changeset.reason) == (f"Question {question.pk}", "")
    assert state(question, viewer) == ("answered", "approved")


def test_the_other_direction_has_the_same_candidates_and_verdicts(lexicon, viewer, reviewer, mined):
    question = ask(lexicon, viewer, "衬底", "zh ja")
    assert suggested(question, reviewer) == ["基板"]
    answer(question, reviewer, target="基板")
    assert (str(Decision.objects.get()), state(question, viewer)) == ("基板 → 衬底", ("answered", "approved"))
    assert "衬底" not in queued(lexicon, reviewer)
    again = ask(lexicon, viewer, "衬底", "zh ja")
    with pytest.raises(RivalFound):
        answer(again, reviewer, target="サブストレート")
    answer(again, reviewer, target="サブストレート", relation="synonym")
    assert contents(lexicon) == [["基板", "衬底", "サブストレート"]]


def test_a_reviewers_own_spelling_and_form_of_the_term_are_kept(lexicon, viewer, reviewer):
    publish_run(make_corpus(lexicon), ("サーバ", "服务器"))
    answer(ask(lexicon, viewer, "服务器", "zh ja"), reviewer, target="サーバー")
    question = ask(lexicon, viewer, "前記軸受")
    answer(question, reviewer, source="軸受", target="轴承")
    assert contents(lexicon) == [["サーバー", "服务器"], ["軸受", "轴承"]]
    assert state(question, viewer) == ("answered", "approved")


def test_an_existing_entry_answers_with_or_without_the_asked_term(lexicon, viewer, reviewer):
    [known] = add(lexicon, entry("軸受", "轴承"))
    question = ask(lexicon, viewer, "ベアリング")
    assert answer(question, reviewer, entry=known.id).changeset is None
    assert (state(question, viewer), contents(lexicon)) == (("answered", "approved"), [["軸受", "轴承"]])
    answer(question, reviewer, entry=known.id, add_term=True)
    assert contents(lexicon) == [["軸受", "轴承", "ベアリング"]]
    assert answer(ask(lexicon, viewer, "軸受"), reviewer, target="轴承").changeset is None
    with pytest.raises(UserError, match="no term in the language"):
        answer(ask(lexicon, viewer, "軸受", "ja en"), reviewer, entry=known.id)


def test_an_entry_of_another_lexicon_is_no_answer(lexicon, viewer, reviewer, outsider):
    [foreign] = add(Lexicon.objects.get(slug="elsewhere"), entry("軸受", "轴承"))
    question = ask(lexicon, viewer, "軸受")
    for given in {}, {"target": "轴承"}:
        with pytest.raises(UserError, match="no entry"):
            answer(question, reviewer, entry=foreign.id, **given)


def test_a_rejection_is_overruled_only_once_seen_and_a_forbidden_term_never(lexicon, viewer, reviewer, curator, mined):
    deciding.reject(lexicon, pair("電極", "电极"), actor=curator, reason="Wrong")
    question = ask(lexicon, viewer, "电极", "zh ja")
    with pytest.raises(AlreadyDecided) as refusal:
        answer(question, reviewer, target="電極")
    assert state(question, viewer) == ("open", None)
    answer(question, reviewer, target="電極", overruled=[one.pk for one in refusal.value.decisions])
    assert Decision.objects.get().verdict == "accepted"
    add(lexicon, entry("歯車", "齿轮", ("牙轮", "forbidden")))
    with pytest.raises(UserError, match="forbidden"):
        answer(ask(lexicon, viewer, "歯車"), reviewer, target="牙轮", relation="synonym")


def test_declining_needs_words(lexicon, viewer, reviewer):
    question = ask(lexicon, viewer, "装置", target="装置")
    seen = question.posts.last().pk
    with pytest.raises(UserError, match="Say why"):
        answering.decline(question, actor=reviewer, seen=seen, text=" ")
    answering.decline(question, actor=reviewer, seen=seen, text="A general word.")
    assert (state(question, viewer), counts(lexicon, viewer), contents(lexicon)) == (("declined", None), (0, 1), [])


def test_a_follow_up_is_not_closed_unread(lexicon, viewer, reviewer):
    question = ask(lexicon, viewer, "電極")
    seen = question.posts.last().pk
    asking.reply(question, actor=viewer, text="I meant the welding one.")
    with pytest.raises(Stale, match="viewer has added"):
        answer(question, reviewer, target="电极", seen=seen)
    assert contents(lexicon) == []


@pytest.mark.django_db(transaction=True)
def test_of_two_reviewers_who_answer_at_once_one_is_told(lexicon, viewer, reviewer, curator):
    question = ask(lexicon, viewer, "電極")
    seen, barrier = question.posts.last().pk, Barrier(2)

    def attempt(actor, target):
        own = Question.objects.select_related("lexicon").get()
        barrier.wait()
        try:
            return answering.answer(own, actor=actor, seen=seen, target=target, relation="concept").target
        except Stale:
            return None
        finally:
            connections.close_all()

    with ThreadPoolExecutor(2) as pool:
        [winner] = filter(None, pool.map(attempt, [reviewer, curator], ["电极", "焊条"]))
    assert contents(lexicon) == [["電極", winner]]


@pytest.mark.parametrize(
    ("settle", "expected"), [(approve_entries, ("answered", "approved")), (decline_entries, ("open", "gone"))]
)
def test_under_a_second_approval_the_answer_waits_and_the_asker_is_told_again(
    lexicon, viewer, reviewer, curator, settle, expected
):
    lexicon.second_approval = True
    lexicon.save()
    question = ask(lexicon, viewer, "電極", target="电极")
    answer(question, reviewer, target="电极")
    post = answer(question, reviewer, target="电极")  # Saying it twice is no second approval.
    assert (state(question, viewer), contents(lexicon, approved_only=True)) == (("answered", "proposed"), [])
    mark_seen(viewer, post.pk)
    assert counts(lexicon, viewer) == (0, 0)
    settle(lexicon, list(read_entries(lexicon)), actor=curator)
    mark_seen(viewer, post.pk)  # From a page that was opened before.
    assert (state(question, viewer), counts(lexicon, viewer)[1]) == (expected, 1)


def test_undoing_an_answer_opens_its_question_and_redoing_it_closes_it(lexicon, viewer, reviewer, curator):
    question = ask(lexicon, viewer, "電極")
    undo(lexicon, answer(question, reviewer, target="电极").changeset, actor=reviewer)
    assert (state(question, viewer), contents(lexicon)) == (("open", "gone"), [])
    undo(lexicon, last_change(lexicon), actor=curator)
    assert state(question, viewer) == ("answered", "approved")


@pytest.mark.parametrize("by_pair", [True, False])
def test_an_answer_follows_its_entry_through_a_merge_to_its_removal(lexicon, viewer, reviewer, curator, by_pair):
    first, second = add(lexicon, entry("ベアリング", "轴承"), entry("軸受", "轴承"))
    question = ask(lexicon, viewer, "軸受")
    comment, _ = asking.ask(lexicon, actor=viewer, entry=second.id, text="A duplicate?")
    answer(question, reviewer, **{"target": "轴承"} if by_pair else {"entry": second.id})
    merge_entries(lexicon, [first, second], actor=curator)
    assert (thread(question, viewer).outcome.entry.id, thread(comment, viewer).subject.id) == (first.id, first.id)
    assert state(question, viewer) == ("answered", "approved")
    deprecate_entry(lexicon, next(read_entries(lexicon)), actor=curator)
    assert state(question, viewer) == ("answered", "discouraged")
    remove_entries(lexicon, list(read_entries(lexicon)), actor=curator)
    assert (state(question, viewer), thread(comment, viewer).subject) == (("answered", "gone"), None)
