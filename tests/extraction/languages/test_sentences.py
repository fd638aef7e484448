import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extraction.languages import MINED_LANGUAGES, split_clauses, split_sentences


@pytest.mark.parametrize(
    ("language", "sentences"),
    [
        ("en", ["As shown in FIG. 1, U.S. Pat. No. 5,123,456 discloses approx. 5 wt. % of it."]),
        (
            "en",
            [
                "1. A valve, e.g. The Valve of Smith et al. (2001).",
                "It is 5 mm.",
                "Water enters at point A.",
                "The end.",
            ],
        ),
        ("en", ["It opens (see Fig. 2. It is large) at once.", "Why?", '"It must."', "Then it shuts."]),
        ("de", ["Gemäß Abb. 3 sind z. B. ca. 5 Gew.-% bzw. Teile am 3. März in der 2. Stufe nötig.", "Das genügt."]),
        ("en", ["Ser. No. 10/123,456, filed Jan. 5, 2004, is cited.", "It lapsed in Dec.", "Nobody minded."]),
        ("fr", ["Voir la fig. 2 de M. Dupont.", "« Il tourne. »", "Le cadre suit."]),
        ("es", ["Mide aprox. 5 mm, p. ej. 4,9.", "¿Gira?", "Sí."]),
        ("ja", ["図1に示す。", "これは（例えば、A。B）である。", "pH7.5とする。"]),
        ("ja", ["装置（図示せず。）を「止める。」と表示する。", "次へ進む。"]),
        ("ja", ["１．５ｍｍとする．", "Ｎｏ．３を用いる．"]),
        ("ja", ["閉じ忘れ（がある。", "次の文。"]),
        ("zh", ["如图1所示，pH为7.5。", "他说：“完成。”", "然后呢？"]),
    ],
)
def test_text_splits_into_these_sentences(language, sentences):
    assert split_sentences(("" if language in ("ja", "zh") else " ").join(sentences), language) == sentences


def test_a_line_break_ends_a_sentence():
    assert split_sentences("Background\r\n\r\nValves leak.", "en") == ["Background", "Valves leak."]


def test_clauses_are_not_cut_inside_numbers_or_brackets():
    assert split_clauses("comprising: frames (3, 4); and 1,000 pins, fixed", "en") == [
        "comprising:",
        "frames (3, 4);",
        "and 1,000 pins,",
        "fixed",
    ]
    assert split_clauses("基板１、２と、電極とを備える", "ja") == ["基板１、２と、", "電極とを備える"]


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.text('aZ1 .。．!?()（）「」"»,、;\nあ'), st.sampled_from([*MINED_LANGUAGES, "ko"]))
def test_splitting_loses_only_white_space(text, language):
    for split in (split_sentences, split_clauses):
        assert "".join("".join(split(text, language)).split()) == "".join(text.split())
