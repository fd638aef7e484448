import pytest

from extraction.termhood.scoring import termhood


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
