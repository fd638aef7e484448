"""What a reviewer gets from text with a known answer."""

import json
from pathlib import Path

import pytest

from extraction.validation.feature_groups import FEATURE_GROUPS
from lexicon.errors import UserError
from lexicon.mining.models import Attestation, Validator
from lexicon.mining.validators.explanation import explain, features_of
from tests.corpora.building import add_pairs, make_corpus
from tests.mining.mining import SAMPLE_PAIRS, candidates, mine, results, validated
from tests.termbase import deciding

pytestmark = pytest.mark.one_database

FRAMES = [
    ("{}を形成する。", "形成{}。"),
    ("前記{}12は基板11の上に配置される。", "所述{}12配置在基板11上。"),
    ("図1は{}の断面図である。", "图1是{}的剖视图。"),
    ("{}の温度を測定する。", "测定{}的温度。"),
    ("前記{}12を備える装置。", "一种装置，具备所述{}12。"),
    ("{}は保護膜で覆われている。", "{}被保护膜覆盖。"),
]


def sentences(source, target, frames=FRAMES):
    return [(left.format(source), right.format(target)) for left, right in frames]


@pytest.mark.parametrize("method", ["wide", "paper"])
def test_both_methods_find_the_samples_terms(sample_corpus, method):
    mine(sample_corpus, method=method)
    assert validated(sample_corpus, "薄膜トランジスタ") == ["薄膜晶体管"]
    assert validated(sample_corpus, "酸化物半導体層") == ["氧化物半导体层"]
    best = candidates(sample_corpus, source="薄膜トランジスタ")[0]
    assert {reason.label for reason in explain(best)} == set(FEATURE_GROUPS[method])


def test_a_translation_is_whole_and_has_no_determiner_or_sign(sample_corpus):
    mine(sample_corpus)
    (only,) = candidates(sample_corpus, source="カバー絶縁層")
    assert (only.target, only.validated, only.share) == ("覆盖绝缘层", True, 1)
    assert len(only.examples) == 4
    for pair_id, source_start, source_end, target_start, target_end in only.examples:
        pair = sample_corpus.pairs.get(pk=pair_id)
        assert (pair.source[source_start:source_end], pair.target[target_start:target_end]) == (
            only.source,
            only.target,
        )


def test_correct_rivals_are_both_kept_with_their_shares_and_documents(sample_corpus):
    add_pairs(sample_corpus, sentences("走査回路", "扫描电路"), "JP2", applicants=["甲社"])
    second = add_pairs(sample_corpus, sentences("走査回路", "扫描器电路", FRAMES[:4]), "JP3", applicants=["乙社"])
    mine(sample_corpus)
    rivals = {one.target: one for one in candidates(sample_corpus, source="走査回路")}
    assert {target: (one.share, one.validated) for target, one in rivals.items()} == {
        "扫描电路": (0.6, True),
        "扫描器电路": (0.4, True),
    }
    attested = Attestation.objects.filter(pair_hash=rivals["扫描器电路"].pair_hash)
    assert list(attested.values_list("document", "count")) == [(second.pk, 4)]


def test_a_one_off_beside_the_usual_translation_is_listed_but_not_validated(sample_corpus):
    add_pairs(sample_corpus, sentences("走査回路", "扫描电路") + sentences("走査回路", "扫描线路", FRAMES[1:2]), "JP2")
    mine(sample_corpus)
    rivals = candidates(sample_corpus, source="走査回路")
    assert list(rivals.values_list("target", "validated")) == [("扫描电路", True), ("扫描线路", False)]


def test_a_term_that_only_the_other_side_reveals_comes_and_goes_with_its_text(lexicon):
    corpus = make_corpus(lexicon, source="zh", target="ja")
    add_pairs(corpus, [(target, source) for source, target in SAMPLE_PAIRS])
    mine(corpus)
    before = results(corpus)
    later = add_pairs(corpus, [(zh, ja) for ja, zh in sentences("比較回路", "比较电路")], "CN2")
    mine(corpus)
    assert validated(corpus, "比较电路") == ["比較回路"]
    later.delete()
    mine(corpus)
    assert results(corpus) == before


def test_a_validator_trained_with_the_first_release_still_scores(lexicon, sample_corpus):
    parameters = json.loads(Path(__file__).with_name("validator-0.1.0.json").read_text(encoding="utf-8"))
    stored = Validator.objects.create(lexicon=lexicon, parameters=parameters, in_use=True)
    mine(sample_corpus)
    assert sample_corpus.runs.get().validator == stored
    assert validated(sample_corpus, "酸化物半導体層") == ["氧化物半导体层"]
    assert explain(candidates(sample_corpus, source="酸化物半導体層")[0])


def test_the_evidence_decides_against_a_false_friend(sample_corpus):
    add_pairs(sample_corpus, [*sentences("酸化", "氧化"), ("酸性化の後に酸化を行う。", "在酸化之后进行氧化。")], "JP2")
    mine(sample_corpus)
    assert validated(sample_corpus, "酸化") == ["氧化"]


@pytest.mark.parametrize("method", ["wide", "paper"])
def test_an_untranslated_clause_gives_no_validated_pair(lexicon, method):
    corpus = make_corpus(lexicon)
    add_pairs(corpus, [("電極を形成する。次に基板を洗浄する。", "形成电极。")])
    mine(corpus, method=method)
    assert candidates(corpus, source="電極").exists()
    assert validated(corpus, "基板") == []


def test_spelling_variants_are_one_term_in_its_commonest_form(sample_corpus):
    forms = ["湿度センサー", "湿度センサ", "湿度センサー", "湿度ｾﾝｻ", "湿度センサー", "湿度センサー"]
    add_pairs(
        sample_corpus,
        [(s.format(form), t.format("湿度传感器")) for form, (s, t) in zip(forms, FRAMES, strict=True)],
        "JP2",
    )
    mine(sample_corpus)
    assert list(candidates(sample_corpus, target="湿度传感器").values_list("source", "frequency")) == [
        ("湿度センサー", 6)
    ]


def test_a_compound_counts_inside_a_longer_one(sample_corpus):
    add_pairs(sample_corpus, sentences("冷却配管", "冷却配管", FRAMES[:1]), "JP2")
    mine(sample_corpus)
    add_pairs(sample_corpus, sentences("金属冷却配管", "金属冷却配管", FRAMES[1:3]), "JP3")
    mine(sample_corpus)
    assert candidates(sample_corpus, source="冷却配管")[0].frequency == 3


def test_an_approved_part_is_evidence_for_its_compounds(lexicon, sample_corpus):
    mine(sample_corpus)
    assert features_of(candidates(sample_corpus, source="薄膜トランジスタ")[0])["approved_parts"] == 0
    deciding.accept(lexicon, deciding.Pair("ja", "zh", "トランジスタ", "晶体管"), actor=None)
    mine(sample_corpus)
    assert features_of(candidates(sample_corpus, source="薄膜トランジスタ")[0])["approved_parts"] == 0.75


def test_european_terms_are_gathered_under_their_dictionary_forms(lexicon):
    corpus = make_corpus(lexicon, source="en", target="de")
    pairs = [
        ("The device has a movable frame (3).", "Die Vorrichtung hat einen beweglichen Rahmen (3)."),
        ("The movable frames (3) are made of steel.", "Die beweglichen Rahmen (3) bestehen aus Stahl."),
        ("A bearing (4) of the movable frame (3).", "Ein Lager (4) des beweglichen Rahmens (3)."),
        ("The bearing (4) is made of steel.", "Das Lager (4) besteht aus Stahl."),
        ("The device has a bearing (4).", "Die Vorrichtung hat ein Lager (4)."),
    ]
    add_pairs(corpus, pairs)
    mine(corpus)
    best = {one.source: (one.target, one.frequency) for one in candidates(corpus, rank=1)}
    assert (best["movable frame"], best["bearing"]) == (("beweglicher Rahmen", 3), ("Lager", 3))


@pytest.mark.parametrize("pairs", [[], [("です。", "。")], [("電極", "。")], [("電極を形成する。", "形成电极。")]])
@pytest.mark.parametrize("method", ["wide", "paper"])
def test_next_to_no_text_is_still_a_run(lexicon, pairs, method):
    corpus = make_corpus(lexicon)
    add_pairs(corpus, pairs)
    mine(corpus, method=method)
    assert corpus.runs.published().get().pairs_added == len(pairs)


def test_a_language_that_cannot_be_mined_is_named(lexicon):
    with pytest.raises(UserError, match="cannot be mined in ko"):
        mine(make_corpus(lexicon, target="ko"))
