import pytest

from lexicon.errors import UserError
from lexicon.termbase.approval.proposals import approve_entries, awaiting_approval, decline_entries
from lexicon.termbase.decisions.effects import VerdictEffects
from lexicon.termbase.entries.approved_terms import approved_pairs, known_terms
from lexicon.termbase.entries.contexts import Context
from lexicon.termbase.entries.entry import Entry, EntryTerm
from lexicon.termbase.entries.reading import read_entries
from lexicon.termbase.history.undo import undo
from lexicon.termbase.models import Decision
from tests.termbase.building import add, contents, entry, pair
from tests.termbase.deciding import (
    AlreadyDecided,
    RivalFound,
    accept,
    correct,
    decide_all,
    decisions_on,
    reject,
    reopen,
)


def verdicts(lexicon):
    return sorted(Decision.objects.filter(lexicon=lexicon).values_list("source", "target", "verdict"))


@pytest.fixture
def strict(lexicon):
    lexicon.second_approval = True
    lexicon.save()
    return lexicon


def test_accepting_makes_an_approved_entry_with_its_contexts_and_origin(lexicon, reviewer):
    cited = (Context("基板を洗浄する", "JP1"),)
    changeset = accept(lexicon, pair("基板", "衬底", source_contexts=cited, score=0.9), actor=reviewer, origin="Run 3")
    [made] = read_entries(lexicon, approved_only=True)
    assert [(term.text, term.usage, term.contexts) for term in made.terms] == [
        ("基板", "preferred", cited),
        ("衬底", "preferred", ()),
    ]
    [decision] = decisions_on(lexicon, "基板", "ja-JP")
    assert (decision.concept_id, decision.actor, decision.score) == (made.id, reviewer, 0.9)
    assert (changeset.origin, changeset.summary) == ("Run 3", "基板 · 衬底")


def test_a_second_reviewer_never_overwrites_the_first_whatever_the_spelling(lexicon, reviewer, curator):
    reject(lexicon, pair("センサー", "传感"), actor=reviewer, reason="fragment")
    with pytest.raises(AlreadyDecided, match="reviewer has already rejected センサー → 传感"):
        accept(lexicon, pair("ｾﾝｻ", "传感"), actor=curator)
    assert contents(lexicon) == []


def test_accepting_a_rival_asks_and_then_makes_a_synonym_or_another_concept(lexicon):
    accept(lexicon, pair("基板", "基板"), actor=None)
    with pytest.raises(RivalFound, match="synonym or another concept") as asked:
        accept(lexicon, pair("基板", "衬底"), actor=None)
    [first] = asked.value.entries
    accept(lexicon, pair("基板", "衬底"), actor=None, relation="concept", field="Semiconductors")
    with pytest.raises(RivalFound):
        accept(lexicon, pair("基板", "底板"), actor=None, relation="synonym")
    accept(lexicon, pair("基板", "底板"), actor=None, relation="synonym", concept=first.id)
    assert list(read_entries(lexicon)) == [entry("基板", "基板", "底板"), entry("基板", "衬底", field="Semiconductors")]


def test_accepting_fills_in_an_entry_that_lacks_the_language(lexicon):
    add(lexicon, Entry((EntryTerm("ja-JP", "治具"), EntryTerm("en", "jig"))))
    accept(lexicon, pair("治具", "夹具"), actor=None)
    assert contents(lexicon) == [["治具", "jig", "夹具"]]


def test_accepting_what_the_lexicon_has_changes_no_entry(lexicon):
    add(lexicon, entry("センサ", "传感器"))
    changeset = accept(lexicon, pair("センサー", "传感器"), actor=None)
    assert (changeset.decided, changeset.added, changeset.changed) == (1, 0, 0)


def test_a_reviewer_cannot_lift_a_ban_by_accepting(lexicon):
    add(lexicon, entry("酸化", "氧化", ("酸化", "forbidden")))
    with pytest.raises(UserError, match="forbidden"):
        accept(lexicon, pair("酸化", "酸化"), actor=None, relation="synonym")
    assert approved_pairs(lexicon, "ja", "zh") == [("酸化", "氧化")]
    assert known_terms(lexicon, "zh") == ["氧化", "酸化"]


def test_a_verdict_for_one_field_leaves_the_pair_open_in_the_others(lexicon):
    reject(lexicon, pair("基板", "衬底"), actor=None, field="Circuit boards")
    accept(lexicon, pair("基板", "衬底"), actor=None, field="Semiconductors")
    with pytest.raises(AlreadyDecided, match="for Circuit boards"):
        accept(lexicon, pair("基板", "衬底"), actor=None, field="Circuit boards")


def test_correcting_accepts_the_new_pair_and_closes_the_old(lexicon):
    changeset = correct(lexicon, pair("絶縁層", "缘层"), pair("絶縁層", "绝缘层"), actor=None)
    assert verdicts(lexicon) == [("絶縁層", "绝缘层", "accepted"), ("絶縁層", "缘层", "corrected")]
    assert contents(lexicon) == [["絶縁層", "绝缘层"]]
    undo(lexicon, changeset, actor=None)
    assert verdicts(lexicon) == contents(lexicon) == []


def test_correcting_only_the_spelling_is_one_verdict(lexicon):
    correct(lexicon, pair("ｾﾝｻ", "传感器"), pair("センサ", "传感器"), actor=None)
    assert verdicts(lexicon) == [("センサ", "传感器", "accepted")]


def test_correcting_to_a_pair_that_is_accepted_only_closes_the_old(lexicon):
    accept(lexicon, pair("絶縁層", "绝缘层"), actor=None)
    assert correct(lexicon, pair("絶縁層", "缘层"), pair("絶縁層", "绝缘层"), actor=None).decided == 1


def test_a_reopened_pair_can_be_decided_again_but_not_reopened_twice(lexicon):
    reject(lexicon, pair("膜", "膜"), actor=None)
    decision = Decision.objects.get()
    reopen(lexicon, decision, actor=None)
    accept(lexicon, pair("膜", "膜"), actor=None)
    with pytest.raises(UserError, match="in the meantime"):
        reopen(lexicon, decision, actor=None)
    assert verdicts(lexicon) == [("膜", "膜", "accepted")]


def test_a_bulk_decision_does_what_its_preview_said_and_skips_rivals_and_decided_pairs(lexicon):
    reject(lexicon, pair("膜", "薄"), actor=None)
    pairs = [pair("基板", "基板"), pair("基板", "衬底"), pair("膜", "薄"), pair("", "空"), pair("電極", "电极")]
    preview = decide_all(lexicon, pairs, "accepted", actor=None, dry_run=True)
    assert contents(lexicon) == []
    done = decide_all(lexicon, pairs, "accepted", actor=None)
    assert (done.decided, done.skipped) == (preview.decided, preview.skipped)
    assert list(done.skipped) == [1, 2, 3]
    assert contents(lexicon) == [["基板", "基板"], ["電極", "电极"]]


def test_a_bulk_decision_can_take_rivals_as_synonyms(lexicon):
    decide_all(lexicon, [pair("基板", "基板"), pair("基板", "衬底")], "accepted", actor=None, relation="synonym")
    [made] = read_entries(lexicon)
    assert made == entry("基板", "基板", "衬底")
    assert set(Decision.objects.values_list("concept_id", flat=True)) == {made.id}


def test_a_long_decision_is_refused_if_a_reviewer_decided_one_of_its_pairs_meanwhile(lexicon, reviewer):
    effects = VerdictEffects(lexicon, [pair("膜", "膜")], None, "", "")
    effects.accept(pair("膜", "膜"), None, None)
    reject(lexicon, pair("膜", "膜"), actor=reviewer)
    with pytest.raises(UserError, match="in the meantime"):
        effects.write("bulk_decision", "")
    assert (verdicts(lexicon), contents(lexicon)) == ([("膜", "膜", "rejected")], [])


def test_a_second_approval_must_come_from_someone_else(strict, reviewer, curator):
    accept(strict, pair("基板", "基板"), actor=reviewer)
    assert approved_pairs(strict, "ja", "zh") == contents(strict, approved_only=True) == []
    with pytest.raises(UserError, match="someone else"):
        approve_entries(strict, list(read_entries(strict)), actor=reviewer)
    approve_entries(strict, list(read_entries(strict)), actor=curator)
    assert approved_pairs(strict, "ja", "zh") == [("基板", "基板")]
    assert not awaiting_approval(strict).exists()


def test_a_proposed_synonym_leaves_its_entry_in_use_and_is_rejected_when_declined(strict, reviewer, curator):
    approve_entries(strict, add(strict, entry("基板", "基板")), actor=curator)
    accept(strict, pair("基板", "衬底"), actor=reviewer, relation="synonym")
    assert contents(strict, approved_only=True) == [["基板", "基板"]]
    declined = decline_entries(strict, list(read_entries(strict)), actor=curator, reason="another concept")
    assert (contents(strict), verdicts(strict)) == ([["基板", "基板"]], [("基板", "衬底", "rejected")])
    undo(strict, declined, actor=curator)
    assert (contents(strict), verdicts(strict)) == ([["基板", "基板", "衬底"]], [("基板", "衬底", "accepted")])
    with pytest.raises(UserError, match="someone else"):
        approve_entries(strict, list(read_entries(strict)), actor=reviewer)


def test_accepting_what_someone_else_imported_is_its_second_approval(strict, reviewer, curator):
    add(strict, entry("基板", "基板"), entry("膜", "膜"), actor=curator)
    accept(strict, pair("基板", "基板"), actor=reviewer)
    accept(strict, pair("膜", "膜"), actor=curator)
    assert approved_pairs(strict, "ja", "zh") == [("基板", "基板")]
