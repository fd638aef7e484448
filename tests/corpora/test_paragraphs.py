from hypothesis import given
from hypothesis import strategies as st

from lexicon.corpora.alignment import long_pairs
from lexicon.corpora.alignment.paragraphs import split_paragraphs
from tests.corpora.ingesting import counted, ingest, table

JA = ["基板１０を洗浄する。", "次に、基板１０の上に厚さ５０ｎｍの絶縁層１２を形成する。", "最後に電極１４を設ける。"]
ZH = ["清洗基板10。", "接着，在基板10上形成厚度为50nm的绝缘层12。", "最后设置电极14。"]
EN = [
    "The substrate 10 is washed.",
    "Next, an insulating layer 12 is formed on the substrate 10.",
    "It is 50 nm thick.",
    "Finally, an electrode 14 is provided.",
]


def test_a_memory_of_paragraphs_is_mined_by_sentence(corpus):
    ingest(corpus, table("a.tsv", ("".join(JA), "".join(ZH))))
    assert counted(corpus) == list(zip(JA, ZH, strict=True))
    assert list(corpus.pairs.values_list("place", "part")) == [(1, 1), (1, 2), (1, 3)]


def test_a_sentence_that_was_translated_as_two_keeps_both():
    assert split_paragraphs("".join(ZH), " ".join(EN), ("zh", "en")) == [
        (ZH[0], EN[0]),
        (ZH[1], f"{EN[1]} {EN[2]}"),
        (ZH[2], EN[3]),
    ]


def test_sentences_that_changed_places_stay_together():
    source, target = JA[1] + JA[0], ZH[0] + ZH[1]
    assert split_paragraphs(source, target, ("ja", "zh")) == [(source, target)]


def test_a_paragraph_that_is_stored_whole_is_still_known_for_a_repeat(corpus, monkeypatch):
    paragraph = "".join(JA), "".join(ZH)
    with monkeypatch.context() as patch:
        patch.setattr(long_pairs, "split_paragraphs", lambda source, target, _: [(source, target)])
        ingest(corpus, table("a.tsv", paragraph))
    report = ingest(corpus, table("later.tsv", paragraph, ("膜を乾燥させる。", "使膜干燥。")))
    assert (report["pairs"], report["repeated_pairs"]) == (1, 1)


@given(*[st.text("膜板。.\n A1（）", min_size=1)] * 2)
def test_no_text_is_lost_and_no_side_is_left_empty(source, target):
    parts = split_paragraphs(source, target, ("ja", "en"))
    for text, pieces in zip((source, target), zip(*parts, strict=True), strict=True):
        assert "".join("".join(pieces).split()) == "".join(text.split())
        assert len(pieces) == 1 or all(pieces)
