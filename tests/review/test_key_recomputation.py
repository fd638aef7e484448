"""After new rules for keys, what reviewers have done still belongs to its terms."""

import pytest

from extraction import languages
from extraction.languages import folding, letter_case
from lexicon.mining.models import Run
from lexicon.review import key_recomputation
from lexicon.review.assignments import add_comment, assign, assignee_of, comments_on
from lexicon.review.flags import dismiss_flag, raise_flags
from lexicon.review.key_recomputation import recompute_keys
from lexicon.review.models import Assignment, Flag
from lexicon.review.queue.standing import Conditions
from lexicon.termbase.entries.reading import entries_with_term
from lexicon.termbase.models import Decision, Term
from tests.corpora.building import add_pairs, make_corpus
from tests.mining.mining import candidates, mine
from tests.review.building import candidate, publish_run
from tests.termbase.building import add, entry, pair
from tests.termbase.deciding import reject
from tests.termbase.exchange.importing import take


@pytest.fixture
def new_rules(monkeypatch):
    def identity_key(text, language):
        return text.replace("ふた", "蓋").replace("罩子", "罩")

    def adopt():
        monkeypatch.setattr(languages, "KEY_VERSION", languages.KEY_VERSION + 1)
        for module in languages, key_recomputation:
            monkeypatch.setattr(module, "identity_key", identity_key)
        return recompute_keys()

    return adopt


def test_verdicts_assignments_and_comments_follow_their_term(lexicon, reviewer, new_rules):
    corpus = make_corpus(lexicon)
    publish_run(corpus, ("ふた", "盖"), ("ふた", "罩子"))
    reject(lexicon, pair("ふた", "罩子"), actor=reviewer)
    assign(lexicon, [candidate("盖")], reviewer.memberships.get())
    add_comment(candidate("盖"), "Ask the client", actor=reviewer)
    new_rules()
    [waiting] = candidates(corpus).filter(Conditions(lexicon).waiting())
    assert (waiting.target, waiting.source_key, assignee_of(waiting).user) == ("盖", "蓋", reviewer)
    assert [comment.text for comment in comments_on(waiting)] == ["Ask the client"]
    assert recompute_keys() == 0


def test_the_keys_of_readings_are_made_afresh(lexicon, new_rules):
    take(lexicon, "日本語,読み,中国語\n軸受,じくうけ,轴承\n")
    add(lexicon, entry("弁", "阀", extras={"multiterm": {"fields": {"Reading": "べん"}}}))
    Term.history.exclude(reading_key="").update(reading_key="by older rules")
    new_rules()
    assert list(Term.history.order_by("pk").values_list("reading_key", flat=True)) == ["ジクウケ", "", "ベン", ""]


def test_two_terms_that_become_one_keep_one_assignee_and_the_dismissed_flag(lexicon, reviewer, curator, new_rules):
    add(lexicon, entry("ふた", "盖"), entry("蓋", "盖"))
    raise_flags(publish_run(make_corpus(lexicon), ("蓋", "罩"), ("ふた", "罩子")))
    assert Flag.objects.count() == 2
    dismiss_flag(Flag.objects.get(source="ふた"), actor=curator, note="Known")
    assign(lexicon, [candidate("罩子")], reviewer.memberships.get())
    assign(lexicon, [candidate("罩")], curator.memberships.get())
    new_rules()
    assert list(Flag.objects.values_list("source_key", "target_key", "note")) == [("蓋", "罩", "Known")]
    assert Assignment.objects.get().member.user == curator


def test_what_was_stored_before_letter_case_parted_terms_still_holds(lexicon, reviewer, curator, monkeypatch):
    with monkeypatch.context() as old_rules:
        old_rules.setattr(letter_case, "_MIXED_CASE", lambda text: None)
        folding.japanese_key.cache_clear()
        add(lexicon, entry("Mo", "钼"))
        metals, gases = make_corpus(lexicon, "metals"), make_corpus(lexicon, "gases")
        raise_flags(publish_run(metals, ("Mo", "钼金属"), ("Co膜", "钴膜"), ("Co膜", "薄膜"), ("Co", "钴")))
        publish_run(gases, ("CO", "一氧化碳"))
        dismiss_flag(Flag.objects.get(), actor=curator, note="Known")
        reject(lexicon, pair("Co膜", "薄膜"), actor=reviewer)
        assign(lexicon, [candidate("钴")], reviewer.memberships.get())
        add_comment(candidate("钴"), "The metal", actor=reviewer)
        assert candidate("钴").source_key == candidate("一氧化碳").source_key
    folding.japanese_key.cache_clear()
    for model in Term, Decision:
        model.history.update(key_version=1)

    recompute_keys()
    waiting = candidates(metals).filter(Conditions(lexicon).waiting(), source="Co膜")
    assert [one.target for one in waiting] == ["钴膜"]
    assert (len(entries_with_term(lexicon, "Mo", "ja")), len(entries_with_term(lexicon, "MO", "ja"))) == (1, 0)
    assert list(Flag.objects.values_list("source_key", "note")) == [(candidate("钼金属").source_key, "Known")]
    assert assignee_of(candidate("钴")).user == assignee_of(candidate("一氧化碳")).user == reviewer
    assert [len(comments_on(candidate(target))) for target in ("钴", "一氧化碳")] == [1, 0]
    assert recompute_keys() == 0


@pytest.mark.one_database
def test_a_mined_corpus_is_rebuilt_only_if_its_keys_have_changed(lexicon, sample_corpus):
    german = make_corpus(lexicon, "claims", "en", "de")
    claims = [
        ("The printed circuit boards carry Sensors.", "Die gedruckten Leiterplatten tragen Sensoren."),
        ("A printed circuit board has light-emitting diodes.", "Eine gedruckte Leiterplatte hat Leuchtdioden."),
    ]
    add_pairs(german, claims)
    for corpus in sample_corpus, german:
        mine(corpus)
        assert candidates(corpus).exists()
    assert recompute_keys() == 0
    assert candidates(sample_corpus, source="基板").update(source_key="by older rules") == recompute_keys() > 0
    sample_corpus.refresh_from_db()
    mine(sample_corpus)
    assert Run.objects.filter(corpus=sample_corpus, rebuild=True).count() == 2
