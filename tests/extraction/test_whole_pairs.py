"""Validated pairs are two whole noun phrases, in every direction. The sentences are invented, but for the family's."""

from collections import defaultdict
from itertools import product

import numpy as np
import pytest

from benchmarks.support.gold_corpora import FAMILY, family_paragraphs, gold_of
from extraction.candidates.ranking import judge
from extraction.candidates.rivals import ranked_rivals
from extraction.chunks import CAN_END, tag
from extraction.languages import dictionary_form, identity_key
from extraction.methods import WIDE, describe
from extraction.validation.gold import label, quality, swapped
from extraction.validation.model import shipped_validator
from lexicon.mining.validators.gold_files import align_pairs, read_gold
from tests.mining.mining import SAMPLE_PAIRS

JA_ZH = [
    ("{}を表示する。", "显示{}。"),
    ("前記{}12は基板11の上に配置される。", "所述{}12配置在基板11上。"),
    ("図1は{}の断面図である。", "图1是{}的剖视图。"),
    ("{}の温度を測定する。", "测定{}的温度。"),
]
EN_DE = [
    ("The device has a {}.", "Die Vorrichtung hat eine {}."),
    ("The {} is large.", "Die {} ist groß."),
    ("The unit measures the {}.", "Die Einheit misst die {}."),
    ("A method for testing a {}.", "Verfahren zum Prüfen einer {}."),
]
EN_DE_TERMS = {"pump": "Pumpe", "spring": "Feder", "shaft": "Welle", "nozzle": "Düse", "braking force": "Bremskraft"}


def sentences(frames, terms):
    return [(left.format(source), right.format(target)) for source, target in terms.items() for left, right in frames]


def offered(text):
    """For each term, its listed translations and whether each is validated."""
    pool, validator, pairs = text.pool(WIDE), shipped_validator(WIDE), defaultdict(dict)
    verdicts = judge(pool, validator.scores(describe(WIDE, pool, {})), validator.threshold)
    for row in verdicts.kept[::-1]:
        target = dictionary_form(pool.targets[row], text.languages[1])
        pairs[pool.terms.forms[pool.term_of[row]]][target] = verdicts.validated[row]
    return pairs


def validated(text):
    return {term: {target for target, valid in rivals.items() if valid} for term, rivals in offered(text).items()}


def test_katakana_terms_are_validated_from_chinese_as_they_are_into_it():
    terms = {"クリップボード": "剪贴板", "ツールバー": "工具栏", "フィルタ": "过滤器", "アンテナ": "天线"}
    text = align_pairs(SAMPLE_PAIRS + sentences(JA_ZH, terms), "ja", "zh")
    forward, backward = validated(text), validated(text.reversed())
    for japanese, chinese in terms.items():
        assert (forward[japanese], backward[chinese]) == ({chinese}, {japanese})


def test_a_translation_has_no_lone_bracket_and_no_cut_word():
    terms = {"「曲線」アイコン": "「曲线」图标", "エリア法線": "区域法向", "法線": "法向", "エリア": "区域"}
    pairs = validated(align_pairs(SAMPLE_PAIRS + sentences(JA_ZH, terms), "ja", "zh"))
    assert (pairs["曲線"], pairs["アイコン"], pairs["エリア法線"]) == ({"曲线"}, {"图标"}, {"区域法向"})


def test_symbols_that_differ_in_case_keep_their_own_translations():
    terms = {"MO": "磁光盘", "Mo": "钼"}
    pairs = offered(align_pairs(SAMPLE_PAIRS + sentences(JA_ZH[::2] + JA_ZH[3:], terms), "ja", "zh"))
    assert ("磁光盘" in pairs["MO"], "钼" in pairs["Mo"], "磁光盘" in pairs["Mo"]) == (True, True, False)


def test_a_german_noun_is_validated_without_the_verb_that_follows_it():
    clauses = [
        (f"The {english} emulates a remote application.", f"Wobei die {german} eine Fernanwendung emuliert.")
        for english, german in EN_DE_TERMS.items()
    ]
    clauses += [
        (f"The {english} has an internet protocol and a bus.", f"Die {german} hat Internetprotokoll- und Bus-Mittel.")
        for english, german in EN_DE_TERMS.items()
    ]
    clauses += [("A match with the pump.", "Mit der Pumpe."), ("A match with the shaft.", "Mit der Welle.")]
    text = align_pairs(sentences(EN_DE, EN_DE_TERMS) + clauses, "en", "de")
    listed = offered(text)
    assert "Fernanwendung" in listed["remote application"]
    assert validated(text)["remote application"] <= {"Fernanwendung"}
    assert not {"Internetprotokoll-", "mit", "Mit"} & {target for rivals in listed.values() for target in rivals}

    # Until here, nothing has shown which of the two words is the translation.
    clauses += [("The pump has a remote application (5).", "Die Pumpe hat eine Fernanwendung (5).")]
    clauses += [("A remote application of the shaft.", "Eine Fernanwendung der Welle.")]
    pairs = validated(align_pairs(sentences(EN_DE, EN_DE_TERMS) + clauses, "en", "de"))
    assert (pairs["remote application"], pairs["braking force"]) == ({"Fernanwendung"}, {"Bremskraft"})


def test_a_title_in_capitals_gives_no_pairs_of_function_words():
    titles = [
        (f"METHOD FOR TESTING THE {a.upper()}", f"VERFAHREN ZUR PRÜFUNG DER {b.upper()}")
        for a, b in EN_DE_TERMS.items()
    ]
    pairs = offered(align_pairs(swapped(sentences(EN_DE, EN_DE_TERMS) + titles), "de", "en"))
    assert "pump" in pairs["Pumpe"]
    words = {word.lower() for term, rivals in pairs.items() for text in (term, *rivals) for word in text.split()}
    assert not words & {"zur", "der", "the"}


def test_a_list_is_matched_item_by_item_though_each_item_turns_its_words_round():
    known = {"电机": "motor", "电池": "battery", "天线": "antenna", "传感器": "sensor"}
    frames = [("车辆的{}很大。", "The {} of the vehicle is large."), ("车辆包括{}。", "The vehicle includes a {}.")]
    items = {
        "电机": "motor",
        "离合器": "clutch",
        "散热器": "radiator",
        "气囊": "airbag",
        "油箱": "tank",
        "电池": "battery",
    }
    chinese = "电路包括" + "、".join(f"车辆的{item}" for item in items) + "。"
    english = "The circuit includes " + ", ".join(f"a {item} of the vehicle" for item in items.values()) + "."
    pairs = offered(align_pairs([*sentences(frames, known), (chinese, english), (chinese, english)], "zh", "en"))
    assert {item: list(pairs[item])[-1] for item in items} == items


@pytest.fixture(scope="module")
def family(shared):
    return align_pairs(family_paragraphs(), "zh", "en")


def test_one_real_patent_gives_most_of_its_terms_in_both_directions(family):
    gold = read_gold(gold_of(FAMILY), "zh", "en")
    for text, pairs in (family, gold), (family.reversed(), swapped(gold)):
        top1, precision, recall = quality(label(text, WIDE, pairs), shipped_validator(WIDE))
        assert (top1 >= 0.85, precision >= 0.92, recall >= 0.72) == (True, True, True)


def test_no_english_translation_has_an_article_a_preposition_or_punctuation_at_an_edge(family):
    pairs = validated(family)
    expected = {
        **{"处理器": "processor", "存储控制器": "storage controller", "参考站": "reference station"},
        **{"转向系统": "steering system", "制动系统": "braking system", "气囊系统": "airbag system"},
    }
    assert {term: pairs[term] for term in expected} == {term: {target} for term, target in expected.items()}
    edges = {target.lower().split()[end] for rivals in pairs.values() for target in rivals for end in (0, -1)}
    assert not edges & {"the", "a", "an", "to", "of", "in", "for", "with", "and", "or", "is"}
    assert not [edge for edge in edges if edge[-1] in ",.;:("]


def test_a_word_that_only_modifies_nouns_cannot_end_a_phrase():
    def ends(text):
        side = tag([text], "en").side
        places = zip(side.starts, side.ends, side.flags, strict=True)
        return [text[start:end] for start, end, flags in places if flags & CAN_END]

    assert ends("an orbital error and an edible oil in the signal") == ["error", "oil", "signal"]


@pytest.mark.parametrize(
    ("frames", "terms", "languages", "enough"),
    [
        (EN_DE, EN_DE_TERMS, ("en", "de"), {(1, 0.9), (2, 0.8), (2, 0.9)}),
        (JA_ZH, {"電極": "电极", "アンテナ": "天线"}, ("ja", "zh"), {(1, 0.8), (1, 0.9), (2, 0.8), (2, 0.9)}),
    ],
)
def test_one_sentence_needs_a_surer_score_where_no_characters_are_shared(frames, terms, languages, enough):
    (source, target), *others = terms.items()
    passed = set()
    for count, score in product((1, 2), (0.7, 0.8, 0.9)):
        pairs = sentences(frames, dict(others)) + sentences(frames[:count], {source: target})
        pool = align_pairs(pairs, *languages).pool(WIDE, [identity_key(source, languages[0])])
        if judge(pool, score * (np.array(pool.targets) == target), 0.72).validated.any():
            passed.add((count, score))
    assert passed == enough


def test_an_english_compound_is_shown_open_where_the_text_has_it_so():
    frames = [("一种{}。", "A {}."), ("用于{}的支架。", "A holder for the {}."), ("{}的制造。", "Manufacture of a {}.")]
    terms = {"麻花钻": "twist-drill", "触发器": "flip-flop", "泵": "pump", "弹簧": "spring", "喷嘴": "nozzle"}
    pairs = [*sentences(frames, terms), ("清洁麻花钻。", "Clean the twist drill.")]
    pool, validator = align_pairs(pairs, "zh", "en").pool(WIDE), shipped_validator(WIDE)
    features = describe(WIDE, pool, {})
    verdicts = judge(pool, validator.scores(features), validator.threshold)
    rivals = ranked_rivals(pool, verdicts, validator.table(features, verdicts.kept), 1)
    best = {rival.source: rival.target for rival in rivals if rival.rank == 1}
    assert (best["麻花钻"], best["触发器"]) == ("twist drill", "flip-flop")


def test_a_negated_participle_is_no_noun():
    tagged = tag(["The receiver is a non-moving or static one.", "Non-moving receivers."], "en")
    assert "non-moving" not in tagged.terms.forms
    assert "non-moving receiver" in map(str.lower, tagged.terms.forms)
