from urllib.parse import urlencode

import pytest

from lexicon.access.members import remove_member
from lexicon.access.models import Role
from lexicon.questions.models import Question
from tests.corpora.building import make_corpus
from tests.questions.building import answer, ask, counts, member
from tests.review.building import publish_run, queries_for, words
from tests.termbase import deciding
from tests.termbase.building import add, contents, entry, pair

LIST = "/l/acme/questions/"
SECRET = "未公開の電極を備える。"


def press(client, question, **fields):
    return client.post(f"{LIST}{question.pk}/answer/", {"seen": question.posts.last().pk} | fields, follow=True)


def test_a_quoted_sentence_is_for_its_author_and_the_reviewers(client, lexicon, viewer, reviewer):
    question = ask(lexicon, viewer, "電極", quotation=SECRET, text="<b>Which?</b>")
    for user, reads in (viewer, True), (reviewer, True), (member(lexicon, "other", Role.VIEWER), False):
        client.force_login(user)
        for url in f"{LIST}?show=all", question.get_absolute_url(), f"{LIST}new/?source=電極":
            text = words(client.get(url))
            assert (SECRET in text, "<b>Which?</b>" in text) == (reads, True)


def test_opening_the_form_from_a_job_stores_nothing_and_an_error_keeps_what_was_typed(client, lexicon, viewer):
    client.force_login(viewer)
    about = {"source": "電極", "source_language": "ja", "target_language": "ja", "quotation": SECRET}
    assert SECRET in words(client.post(f"{LIST}new/", {"about": urlencode(about)}))
    refused = words(client.post(f"{LIST}new/", about))
    assert SECRET in refused and "Choose two different languages." in refused
    assert not Question.objects.exists()


def test_an_answer_is_new_until_it_is_opened_or_marked(client, lexicon, viewer, reviewer):
    questions = [ask(lexicon, viewer, term) for term in ("電極", "基板", "軸受")]
    posts = [answer(question, reviewer, text="Keep it.") for question in questions]
    client.force_login(viewer)
    assert client.get(f"{LIST}?show=unseen").context["page"].paginator.count == 3
    client.get(questions[0].get_absolute_url())
    client.post(f"{LIST}?show=unseen", {"seen": [f"{questions[1].pk} {posts[1].pk}", "junk"]})
    assert counts(lexicon, viewer) == (0, 1)
    remove_member(viewer.memberships.get())
    assert client.get(questions[2].get_absolute_url()).status_code == 404


def test_the_form_asks_about_a_rejection_and_then_a_rival(client, lexicon, viewer, reviewer, curator):
    [known] = add(lexicon, entry("基板", "衬底"))
    deciding.reject(lexicon, pair("基板", "基片"), actor=curator, reason="Old")
    question = ask(lexicon, viewer, "基板", target="基片")
    client.force_login(reviewer)
    refused = press(client, question, chosen="基片", text="Both are used.")
    assert "curator has already rejected" in words(refused) and 'value="基片"' in refused.text
    typed = {"target": "基片", "overruled": refused.context["verdicts"]}
    assert "Add as a synonym" in words(press(client, question, **typed))
    done = press(client, question, relation=known.id, back="show=open", **typed)
    assert (done.redirect_chain, "Undo change" in words(done)) == ([(f"{LIST}?show=open", 302)], True)
    assert contents(lexicon) == [["基板", "衬底", "基片"]]


def test_the_slower_reviewer_reads_the_first_answer_and_keeps_their_words(client, lexicon, viewer, reviewer, curator):
    question = ask(lexicon, viewer, "電極")
    seen = question.posts.last().pk
    answer(question, curator, target="电极")
    client.force_login(reviewer)
    text = words(press(client, question, seen=seen, target="焊条", text="For welding."))
    assert all(part in text for part in ("curator has added", "电极", "For welding."))
    assert contents(lexicon) == [["電極", "电极"]]


@pytest.mark.parametrize("show", ["open", "all"])
def test_the_list_takes_no_more_queries_for_more_questions(client, lexicon, viewer, reviewer, show):
    terms = ["電極", "基板", "軸受", "歯車", "端子", "樹脂"]
    publish_run(make_corpus(lexicon), *((term, f"{term}甲") for term in terms))
    client.force_login(reviewer)
    queries = []
    for batch in terms[:2], terms[2:]:
        for term in batch:
            answer(ask(lexicon, viewer, term), reviewer, target=f"{term}甲")
            ask(lexicon, viewer, term, target="乙")
        queries.append(queries_for(client, f"{LIST}?show={show}"))
    assert queries[0] == queries[1]


def test_an_untidy_link_still_opens_the_form(client, lexicon, viewer, outsider):
    [foreign] = add(outsider.memberships.get().lexicon, entry("秘密", "秘密"))
    client.force_login(viewer)
    for query in "source=%00", "source_language=<?>", "target_language=-", "entry=x", f"entry={foreign.id}":
        response = client.get(f"{LIST}new/?source=電極&{query}")
        assert (response.context["entry"], response.context["form"]["entry"].value()) == (None, None)
