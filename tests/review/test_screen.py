import pytest
from django.test import Client

from lexicon.corpora.models import Family
from lexicon.mining.models import Candidate
from lexicon.review.models import Assignment, Comment
from lexicon.termbase.entries.reading import read_entries
from lexicon.termbase.models import Decision
from lexicon.termbase.subject_fields import create_field
from tests.corpora.building import add_pairs
from tests.review.building import Screen, candidate, found, publish_run, queued, words
from tests.termbase.building import add, contents, entry, last_change


@pytest.fixture
def run(corpus):
    return publish_run(corpus, ("電極", "电极"), ("基板", "衬底"), ("基板", "基板"), ipc=" H01L21/02", number="JP7A")


def test_accepting_makes_an_entry_that_cites_its_sentence_and_its_run(lexicon, run, client, reviewer):
    assert Screen(client, reviewer).press("accept").pair == "基板 → 衬底"
    [made] = read_entries(lexicon)
    assert [(term.text, term.contexts[0].text, term.contexts[0].document) for term in made.terms] == [
        ("電極", "前記電極を備える。", "JP7A"),
        ("电极", "具备所述电极。", "JP7A"),
    ]
    assert (str(last_change(lexicon).origin), Decision.objects.get().score) == (f"Run {run.pk} of patents", 0.9)


def test_a_rejection_needs_a_reason(run, client, reviewer):
    screen = Screen(client, reviewer).press("reject")
    assert "needs a reason" in screen.text and not Decision.objects.all()
    screen.press("reject", reason="Not a term")
    assert (Decision.objects.get().reason, screen.pair) == ("Not a term", "基板 → 衬底")


def test_a_correction_replaces_the_mined_pair(lexicon, run, client, reviewer):
    Screen(client, reviewer).press("correct", source="ゲート電極", target="电极")
    [made] = read_entries(lexicon)
    assert [(term.text, len(term.contexts)) for term in made.terms] == [("ゲート電極", 0), ("电极", 1)]
    assert queued(lexicon, reviewer) == ["衬底", "基板"]


def test_a_refused_correction_keeps_what_was_typed(run, client, reviewer):
    screen = Screen(client, reviewer).press("correct", source="ゲート電極", target="极" * 501)
    assert "at most 500 characters" in screen.text and 'value="ゲート電極"' in screen.response.text


def test_skipped_pairs_come_round_again(run, client, reviewer):
    screen = Screen(client, reviewer)
    assert [screen.press("skip").pair for _ in range(3)] == ["基板 → 衬底", "基板 → 基板", ""]
    assert screen.press("restart").pair == "電極 → 电极"


def test_undo_walks_back_through_decisions_and_skips(lexicon, run, client, reviewer):
    screen = Screen(client, reviewer).press("accept").press("skip").press("reject", reason="Too general")
    assert [screen.press("undo").pair for _ in range(3)] == ["基板 → 基板", "基板 → 衬底", "電極 → 电极"]
    assert contents(lexicon) == [] and not Decision.objects.all()
    assert "nothing to undo" in screen.press("undo").text


def test_a_reviewer_cannot_undo_a_colleagues_decision(lexicon, run, reviewer, curator):
    theirs = Screen(Client(), curator).press("accept")
    assert "only undo your own" in Screen(Client(), reviewer).press("undo", trail=theirs.state["trail"]).text
    assert contents(lexicon) == [["電極", "电极"]]


@pytest.mark.parametrize(
    ("answer", "expected"),
    [("synonym", [["基板", "衬底", "基板"]]), ("concept", [["基板", "衬底"], ["基板", "基板"]])],
)
def test_accepting_a_rival_asks_whether_it_is_a_synonym(lexicon, run, client, reviewer, answer, expected):
    screen = Screen(client, reviewer).press("skip").press("accept").press("accept")
    assert "a synonym, or another concept?" in screen.text and contents(lexicon) == [["基板", "衬底"]]
    screen.press("accept", relation=answer)
    assert contents(lexicon) == expected


def test_deciding_a_rival_returns_to_the_pair_in_the_queue(run, client, reviewer):
    screen = Screen(client, reviewer).press("skip").press("show", rival=candidate("基板").address)
    assert screen.pair == "基板 → 基板"
    assert screen.press("reject", reason="Wrong translation").pair == "基板 → 衬底"


def test_a_decision_can_be_limited_to_the_field_that_the_ipc_suggests(lexicon, run, client, reviewer):
    create_field(lexicon, "Boards", "H05K")
    create_field(lexicon, "Chips", "H01L")
    screen = Screen(client, reviewer)
    assert "For every subject field Only for Chips (fits the IPC) Only for Boards" in words(screen.response, "option")
    screen.press("accept", field="Chips")
    assert Decision.objects.get().field == next(read_entries(lexicon)).field == "Chips"


def test_two_reviewers_are_given_different_terms(run, reviewer, curator):
    assert [Screen(Client(), user).pair for user in (reviewer, curator)] == ["電極 → 电极", "基板 → 衬底"]


def test_the_second_of_two_reviewers_is_told_and_overwrites_nothing(run, reviewer, curator):
    first, second = (Screen(Client(), user, "q=電極") for user in (reviewer, curator))
    assert "reviewer has this term open" in second.text
    first.press("accept")
    assert "reviewer has already accepted 電極 → 电极" in second.press("reject", reason="Not a term").text
    assert Decision.objects.get().verdict == "accepted"


def test_under_a_second_approval_an_accepted_pair_is_only_proposed(lexicon, run, client, reviewer):
    lexicon.second_approval = True
    lexicon.save()
    assert "awaits a second approval" in Screen(client, reviewer).press("accept").text
    assert [one.state for one in read_entries(lexicon)] == ["proposed"]


def test_a_decision_survives_a_run_that_replaced_the_row_on_the_screen(lexicon, corpus, run, client, reviewer):
    screen = Screen(client, reviewer)
    publish_run(corpus, found("電極", "电极", frequency=9))
    screen.press("accept")
    assert contents(lexicon) == [["電極", "电极"]]


def test_a_pair_that_a_run_took_away_is_not_decided_and_nor_is_the_next(run, client, reviewer):
    screen = Screen(client, reviewer)
    Candidate.objects.filter(target="电极").delete()
    assert "no longer proposes" in screen.press("accept").text
    assert screen.pair == "基板 → 衬底" and not Decision.objects.all()


def test_comments_and_assignments_stay_with_the_term(corpus, run, client, reviewer):
    screen = Screen(client, reviewer).press("comment", comment="<b>Ask</b> the client")
    screen.press("assign", member=reviewer.memberships.get().pk)
    publish_run(corpus, found("電極", "电极板", usefulness=2))
    screen = Screen(client, reviewer, "assigned=me")
    assert screen.pair == "電極 → 电极板" and "&lt;b&gt;Ask&lt;/b&gt; the client" in screen.response.text
    screen.press("assign", member="")
    assert not Assignment.objects.all() and Comment.objects.get().author_name == "reviewer"


def test_a_term_cannot_be_assigned_to_a_viewer(run, client, reviewer, viewer):
    assert "only be assigned" in Screen(client, reviewer).press("assign", member=viewer.memberships.get().pk).text


def test_the_screen_counts_families_and_different_applicants(lexicon, corpus, client, reviewer):
    one, two = (Family.objects.create(corpus=corpus, name=name) for name in "AB")
    filings = (one, ["ACME CO., LTD."]), (one, ["Acme Co.,Ltd"]), (two, ["株式会社見本", "Example KK"])
    documents = [(add_pairs(corpus, [], family=family, applicants=names), 2) for family, names in filings]
    publish_run(corpus, found("基板", "衬底", 6, documents=documents), found("基板", "基板", 2, 0.3, documents[:1]))
    add(lexicon, entry("基板", "基片", definition="What a device is formed on."))
    screen = Screen(client, reviewer)
    assert words(screen.response, "table[@class='rivals']/tbody") == (
        "1衬底 75% 6 2 3 0.90 validated 2基板 25% 2 1 1 0.30"
    )
    assert "前記<mark>基板</mark>を備える。" in screen.response.text and "所述<mark>衬底</mark>" in screen.response.text
    assert "What a device is formed on." in screen.text and words(screen.response, "table[@class='influences']")


@pytest.mark.parametrize("fields", [{"action": "explode"}, {"trail": "x"}, {"concept": "9" * 30}, {"comment": "\0"}])
def test_a_malformed_step_is_refused(run, client, reviewer, fields):
    screen = Screen(client, reviewer)
    assert client.post("/l/acme/queue/step/", screen.state | {"action": "accept"} | fields).status_code == 400


def test_a_typed_comment_stays_with_its_term_and_is_added_when_the_screen_moves_on(run, client, reviewer):
    screen = Screen(client, reviewer).press("skip")
    screen.press("show", rival=candidate("基板").address, comment="Ask the client")
    assert 'value="Ask the client"' in screen.response.text and not Comment.objects.all()
    screen.press("undo", comment="Ask the client")
    assert "Your comment on 基板 was added" in screen.text and "Ask the client" not in screen.response.text
    assert Comment.objects.get().source == "基板"


def test_a_comment_on_a_pair_that_a_run_took_away_is_shown_and_goes_to_no_other(run, client, reviewer):
    screen = Screen(client, reviewer)
    Candidate.objects.filter(target="电极").delete()
    assert "It read: Ask the client" in screen.press("comment", comment="Ask the client").text
    assert not Comment.objects.all()


def test_a_filter_that_has_lapsed_is_not_called_the_end_of_the_queue(lexicon, run, client, reviewer):
    field = create_field(lexicon, "Chips", "H01L")
    screen = Screen(client, reviewer, "field=Chips")
    field.delete()
    assert "renamed or deleted" in screen.press("skip").text and "end of the queue" not in screen.text


@pytest.mark.parametrize("own", [True, False])
def test_accepting_a_proposal_says_whether_it_still_waits(lexicon, run, client, reviewer, curator, own):
    lexicon.second_approval = True
    lexicon.save()
    add(lexicon, entry("電極", "电极"), actor=reviewer if own else curator)
    screen = Screen(client, reviewer, f"pair={candidate('电极').address}").press("accept")
    assert ("awaits a second approval" in screen.text) == own
