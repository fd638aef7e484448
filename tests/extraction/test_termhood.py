import pytest

from benchmarks.termhood.__main__ import read_set, score
from extraction.termhood.model import shipped
from extraction.termhood.preferences import learn_preferences
from extraction.termhood.scoring import of_pair, termhoods
from extraction.termhood.term_list import TermList


def termhood(form, language, frequency, documents, corpus_documents):
    return termhoods([form], language, [frequency], [documents], corpus_documents)[0]


@pytest.mark.parametrize(
    ("language", "ranked"),
    [
        ("ja", ["ゲート絶縁膜", "基板", "方法", "実施形態"]),
        ("zh", ["驱动电路", "电极", "方式", "技术方案"]),
        ("en", ["drive shaft", "shaft", "portions", "preferred embodiment"]),
        ("de", ["Antriebswelle", "Welle", "Bereich", "Ausführungsform"]),
        ("fr", ["arbre de transmission", "arbre", "partie", "mode de réalisation"]),
        ("es", ["eje de transmisión", "eje", "parte", "reivindicación"]),
    ],
)
def test_compounds_outrank_words_then_general_words_then_boilerplate(language, ranked):
    scores = [termhood(form, language, 10, 3, 50) for form in ranked]
    assert 1 >= scores[0] > scores[1] > scores[2] > scores[3] > 0


def test_a_rare_compound_outranks_the_commonest_general_word():
    assert termhood("気液分離器", "ja", 1, 1, 100) > termhood("方法", "ja", 10_000, 10, 100)


def test_recurring_raises_a_term_and_being_everywhere_lowers_it():
    once, recurring, everywhere = (
        termhood("制御装置", "ja", *counts, 500) for counts in [(1, 1), (500, 5), (500, 500)]
    )
    assert recurring > everywhere > once


def listed(language, *texts, preferences=None):
    term_list = TermList(language)
    for text in texts:
        term_list.add_document([text])
    return {term.form: term for term in term_list.ranked(preferences=preferences)}


@pytest.mark.parametrize(
    ("language", "rare", "common"),
    [
        ("ja", "圧電素子", "週末予定"),
        ("zh", "液压缸", "周末计划"),
        ("en", "diffraction grating", "family holiday"),
        ("de", "Beugungsgitter", "Familienurlaub"),
        ("fr", "réseau de diffraction", "projet de famille"),
        ("es", "rejilla de difracción", "plan de familia"),
    ],
)
def test_words_that_the_general_language_seldom_uses_make_a_better_term(language, rare, common):
    better, worse = (score / (1 - score) for score in termhoods([rare, common], language, [10, 10], [3, 3], 50))
    assert better > 2 * worse


@pytest.mark.parametrize(
    ("language", "term", "others"),
    [("en", "gear pump", ["Takara Bio", "βref"]), ("ja", "歯車ポンプ", ["Takara Bio", "SR494", "get_value"])],
)
def test_names_and_code_sink(language, term, others):
    best, *rest = termhoods([term, *others], language, [10] * (len(others) + 1), [1] * (len(others) + 1), 1)
    assert best > 1.5 * max(rest)


@pytest.mark.parametrize(
    ("source", "target", "languages", "sinks"),
    [
        ("ＱＧＩＳ", "QGIS", ("ja", "zh"), True),
        ("subprocess", "subprocess", ("ja", "zh"), True),
        ("Stuttgart", "Stuttgart", ("de", "en"), True),
        ("基板", "基板", ("ja", "zh"), False),
        ("Sensor", "sensor", ("de", "en"), False),
        ("CPU", "中央处理器", ("en", "zh"), False),
    ],
)
def test_a_name_that_is_only_copied_sinks_but_a_cognate_does_not(source, target, languages, sinks):
    assert (of_pair(0.5, source, target, languages) < 0.1) == sinks


@pytest.mark.parametrize(
    ("language", "texts", "head", "fragment"),
    [
        ("ja", ["ゲート絶縁膜と熱可塑性樹脂", "層間絶縁膜と感光性樹脂"], "絶縁膜", "性樹脂"),
        ("zh", ["栅极驱动电路", "像素驱动电路"], "驱动电路", "栅极驱动"),
        (
            "en",
            ["a red light emitting diode", "an organic light emitting diode"],
            "light emitting diode",
            "emitting diode",
        ),
        ("de", ["das Einlassventil", "die Sicherheitsventile"], "Ventil", "Sicherheit"),
        ("fr", ["une pompe à eau", "une pompe à huile"], "pompe", "pompe à"),
    ],
)
def test_a_term_that_only_heads_others_is_listed_if_it_heads_several(language, texts, head, fragment):
    terms = listed(language, *texts)
    assert (terms[head].frequency, terms[head].documents) == (2, 2)
    assert fragment not in terms
    assert head not in listed(language, texts[0], texts[0])


def test_a_head_does_not_cut_through_another_term():
    text = "an amino acid sequence, a nucleic acid sequence"
    assert "acid sequence" in listed("en", text)
    assert "acid sequence" not in listed("en", text, "an amino acid and a nucleic acid")


def test_rejections_lower_terms_like_them_and_leave_the_rest():
    text = "放熱態様と、放熱フィンと、撮像装置"
    preferences = learn_preferences(["冷却フィン"], ["接続態様", "固定態様", "配線態様", "装置"], "ja")
    before, after = listed("ja", text), listed("ja", text, preferences=preferences)
    assert after["放熱態様"].score < 0.5 * before["放熱態様"].score
    assert after["放熱フィン"].score >= before["放熱フィン"].score
    assert after["撮像装置"].score > 0.75 * before["撮像装置"].score
    assert learn_preferences(["冷却フィン"], [], "ja") == {}


def test_a_text_without_terms_gives_an_empty_list():
    assert listed("en", "and so on") == {}
    assert termhoods([], "zh", [], [], 0) == []


def test_the_shipped_models_still_fit_the_features(shared):
    labelled = read_set("equi", "en")
    assert min(score(labelled, [shipped(name)])[0] for name in ("own", "corpus")) > 0.3


@pytest.mark.parametrize(
    ("language", "compound", "word"),
    [
        ("ja", "リチウムイオン二次電池", "負極"),
        ("zh", "薄膜晶体管阵列", "负极"),
        ("en", "gate insulating film", "anode"),
    ],
)
def test_a_recurring_compound_outranks_a_rare_word_that_is_seen_less(language, compound, word):
    assert termhood(compound, language, 6, 1, 1) > termhood(word, language, 2, 1, 1)
