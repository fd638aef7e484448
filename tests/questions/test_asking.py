import pytest

from lexicon.access.models import Role
from lexicon.errors import UserError
from lexicon.questions import asking
from lexicon.questions.directions import likely_direction
from lexicon.questions.models import Post, Question
from tests.questions.building import answer, ask, counts, member, thread
from tests.termbase.building import add, contents, entry, last_change


def test_nothing_that_a_viewer_writes_touches_the_lexicon(lexicon, viewer):
    [known] = add(lexicon, entry("基板", "衬底"))
    before = last_change(lexicon)
    question = ask(lexicon, viewer, "電極", target="电极")
    ask(lexicon, viewer, "基板", entry=known.id, target="基片", text="The client writes this.")
    asking.reply(question, actor=viewer, text="", target="电级")
    assert (last_change(lexicon), contents(lexicon)) == (before, [["基板", "衬底"]])
    assert counts(lexicon, viewer) == (2, 0)


def test_the_same_question_from_two_people_is_one_and_both_get_the_answer(lexicon, viewer, reviewer):
    other = member(lexicon, "other", Role.VIEWER)
    question = ask(lexicon, viewer, "センサ")
    assert ask(lexicon, other, " ｾﾝｻ\n", "ja-JP zh", target="传感器") == question
    assert ask(lexicon, other, "センサ", "ja en") != question
    assert (thread(question, viewer).askers, thread(question, viewer).proposals) == (2, ["传感器"])
    answer(question, reviewer, target="传感器")
    assert [counts(lexicon, user)[1] for user in (viewer, other, reviewer)] == [1, 1, 0]


def test_what_is_sent_twice_counts_once(lexicon, viewer):
    [known] = add(lexicon, entry("基板", "衬底"))
    for _ in range(2):
        question = ask(lexicon, viewer, "電極", text="Claim 1")
        asking.ask(lexicon, actor=viewer, entry=known.id, text="Too narrow")
    for _ in range(2):
        asking.reply(question, actor=viewer, text="Urgent")
    asking.ask(lexicon, actor=viewer, entry=known.id, text="Another matter")
    assert [one.posts.count() for one in Question.objects.order_by("pk")] == [2, 1, 1]


def test_a_follow_up_opens_the_question_again_and_a_reviewers_reply_does_not(lexicon, viewer, reviewer):
    question = ask(lexicon, viewer, "電極")
    asking.reply(question, actor=reviewer, text="In which field?")
    assert counts(lexicon, viewer) == (1, 1)
    answer(question, reviewer, target="电极")
    asking.reply(question, actor=reviewer, text="See also 端子.")
    assert counts(lexicon, viewer) == (0, 1)
    asking.reply(question, actor=viewer, text="And for batteries?")
    assert counts(lexicon, viewer)[0] == 1


def test_a_question_stays_open_until_its_last_asker_withdraws(lexicon, viewer, reviewer):
    other = member(lexicon, "other", Role.VIEWER)
    question = ask(lexicon, viewer, "電極", quotation="秘密の電極。")
    ask(lexicon, other, "電極", quotation="別の電極。")
    with pytest.raises(UserError, match="Only someone who asked"):
        asking.withdraw(question, actor=reviewer)
    asking.withdraw(question, actor=viewer)
    assert question.is_open
    assert [text for text in Post.objects.values_list("quotation", flat=True) if text] == ["別の電極。"]
    asking.withdraw(question, actor=other)
    with pytest.raises(UserError, match="withdrawn"):
        answer(question, reviewer, target="电极")
    assert (counts(lexicon, other), contents(lexicon)) == ((0, 0), [])
    assert ask(lexicon, viewer, "電極") != question


def test_a_question_outlives_its_askers_account(lexicon, viewer, reviewer):
    question = ask(lexicon, viewer, "電極")
    viewer.delete()
    answer(question, reviewer, target="电极")
    assert [post.author_name for post in thread(question, reviewer).posts] == ["viewer", "reviewer"]


@pytest.mark.parametrize(
    ("given", "error"),
    [
        ({"source": " "}, "Give the term"),
        ({"source": "あ" * 501}, "at most 500"),
        ({"text": "x" * 2001}, "at most 2,000"),
        ({"quotation": "x" * 2001}, "at most 2,000"),
        ({"target": "a\0b"}, "not text"),
        ({"target_language": "ja-JP"}, "two different languages"),
        ({"target_language": ""}, "which language"),
        ({"source_language": "?"}, "not a language code"),
        ({"entry": 999_999, "text": "Why?"}, "no entry 999999"),
    ],
)
def test_a_bad_question_is_refused_with_its_cause(lexicon, viewer, given, error):
    with pytest.raises(UserError, match=error):
        asking.ask(
            lexicon, actor=viewer, **{"source": "電極", "source_language": "ja", "target_language": "zh"} | given
        )
    assert not Question.objects.exists()


def test_one_person_cannot_bury_the_list_or_a_question(lexicon, viewer, reviewer, monkeypatch):
    monkeypatch.setattr(asking, "MOST_OPEN", 1)
    monkeypatch.setattr(asking, "MOST_POSTS", 2)
    question = ask(lexicon, viewer, "電極")
    with pytest.raises(UserError, match="open questions"):
        ask(lexicon, viewer, "基板")
    asking.reply(question, actor=viewer, text="One")
    with pytest.raises(UserError, match="too long"):
        asking.reply(question, actor=viewer, text="Two")
    answer(question, reviewer, text="Leave it.")
    ask(lexicon, viewer, "基板")
    assert Question.objects.count() == 2


@pytest.mark.parametrize(
    ("term", "habit", "expected"),
    [
        ("電極", ("zh", "ja"), ("zh", "ja")),
        ("センサ", ("zh", "ja"), ("ja", "zh")),
        ("sensor", ("ja", "en"), ("en", "ja")),
        ("sensor", ("ja", "zh"), ("en", "ja")),
    ],
)
def test_the_form_starts_with_languages_that_fit_the_term(term, habit, expected):
    assert likely_direction(term, "", [habit], ["ja", "zh", "en"]) == expected
