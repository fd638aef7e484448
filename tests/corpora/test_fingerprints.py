from hypothesis import given
from hypothesis import strategies as st

from lexicon.corpora.fingerprints import Fingerprints

ENGLISH = "The substrate is rinsed in a novel solvent, and then dried for one hour under nitrogen at 150 °C."
PRINTS = Fingerprints.from_bytes(
    Fingerprints.of([ENGLISH, "Semiconductor device", "Add zorblax.", "ｶﾞｽを第１の層に通して冷やす"]).to_bytes()
)


def quoted(text):
    return [text[start:end] for start, end in PRINTS.spans([text]).get(0, [])]


def test_a_sentence_is_found_whatever_its_case_width_and_punctuation():
    assert quoted(f"See “{ENGLISH.upper().replace(',', '')}”") == [ENGLISH.upper().replace(",", "")[:-1]]
    assert quoted("例：ガスを、第1の層に通して冷やす。") == ["ガスを、第1の層に通して冷やす"]


def test_a_long_excerpt_is_found_and_a_term_is_not():
    assert quoted(f"As in: {ENGLISH[4:-11]} (by Kim)") == [ENGLISH[4:-11]]
    assert quoted("Semiconductor device with an insulated gate.") == quoted("add_zorblax") == []
    assert quoted("Then add zorblax. Stir.") == ["add zorblax"]


def test_a_passage_does_not_run_from_one_text_into_the_next():
    assert PRINTS.spans(["ガスを第1の層に", "通して冷やす", ""]) == {}


def test_it_tells_which_terms_may_be_from_the_document():
    assert PRINTS.possibly_held({"Novel solvents", "第1の層", "ceramic bearing", "永久磁石"}) == {
        "Novel solvents",
        "第1の層",
    }


@given(st.text(), st.text("abcxyz あ基板𠮷", min_size=1).map(lambda text: f"a{text * 30}z"), st.text())
def test_a_passage_is_found_amid_any_text(before, passage, after):
    passage = "q" * 30 + passage
    spans = Fingerprints.of([after, passage]).spans([after, before + passage + after])[1]
    assert any(start <= len(before) and len(before + passage) <= end for start, end in spans)
