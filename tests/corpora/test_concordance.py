import pytest
from django.urls import reverse
from hypothesis import given, settings
from hypothesis import strategies as st

from extraction.languages import search_key
from lexicon.corpora.concordance import index, search
from lexicon.corpora.concordance.keys import key_codes
from lexicon.corpora.concordance.search import find
from lexicon.operations.withdrawal import start_withdrawal
from tests.corpora.building import add_pairs, make_corpus
from tests.corpora.ingesting import SAMPLES, counted, finish, ingest, table, text_file

PAIRS = [
    ("温度センサーを第1電極に付ける。", "将温度传感器安装于第1电极。"),
    ("気液分離器の膜を洗う。", "清洗气液分离器的膜。"),
    ("基板のゲート other ingredients", "衬底的栅极"),
    ("基板の O-Ring", "基板的O形环"),
]


@pytest.fixture
def corpus(lexicon):
    corpus = make_corpus(lexicon)
    ingest(corpus, table("a.tsv", *PAIRS))
    return corpus


def marked(corpus, text, **options):
    return [
        [sentence[start:end] for sentence, spans in sides for start, end in spans]
        for hit in find([corpus], text, **options).hits
        for sides in [((hit.pair.source, hit.source_spans), (hit.pair.target, hit.target_spans))]
    ]


def every_hit(corpus, text):
    hits, position = [], (0, 0)
    while position:
        found = find([corpus], text, after=position)
        hits += [(hit.pair.source, hit.pair.target) for hit in found.hits]
        position = found.position
    return hits


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("膜", [["膜", "膜"]]),
        ("ｾﾝｻ", [["センサー"]]),
        ("ｹﾞｰﾄ", [["ゲート"]]),
        ("第１電極", [["第1電極", "第1电极"]]),
        ("气液", [["気液", "气液"]]),
        ("ring", [["Ring"]]),
        ("other ingr", [["other ingr"]]),
        ("ー", []),
        ("鰯", []),
    ],
)
def test_a_word_is_found_and_marked_however_it_is_written(corpus, text, expected):
    assert marked(corpus, text) == expected


def test_a_translation_narrows_the_sentences_to_those_that_have_it_on_the_other_side(corpus):
    assert marked(corpus, "基板", translation="衬底") == [["基板", "衬底"]]
    assert marked(corpus, "基板", translation="ゲート") == []


def test_the_index_finds_exactly_what_reading_every_pair_finds(lexicon, monkeypatch):
    monkeypatch.setattr(index, "_SEGMENT_SIZE", 90)
    monkeypatch.setattr(search, "_HITS_PER_PAGE", 20)
    monkeypatch.setattr(search, "_PAIRS_READ_PER_PAGE", 60)
    corpus = make_corpus(lexicon)
    ingest(corpus, text_file("a.tsv", (SAMPLES / "parallel-text.tsv").read_text(encoding="utf-8")))
    pairs = counted(corpus)
    keys = [tuple(map(search_key, pair)) for pair in pairs]

    @settings(max_examples=25)
    @given(st.sampled_from(pairs), st.integers(0, 1), st.integers(0, 8), st.integers(1, 6))
    def check(pair, side, start, length):
        text = pair[side][start : start + length]
        if key := search_key(text):
            expected = [pair for pair, both in zip(pairs, keys, strict=True) if key in both[0] or key in both[1]]
            assert every_hit(corpus, text) == expected

    check()


@settings(max_examples=100)
@given(st.lists(st.text(st.sampled_from("aÉß ー-ｶｹﾞかｰ…㍉電𠮷\u3099\u0301\u1100\u1161\u200b") | st.characters())))
def test_keys_made_by_table_are_the_search_keys(texts):
    assert "".join(map(chr, key_codes(texts).tolist())) == "".join(map(search_key, texts))


def test_a_one_character_query_reads_only_the_group_that_has_it(lexicon):
    corpus = make_corpus(lexicon)
    ingest(corpus, table("a.tsv", *[(f"文{n}", "鰯" if n == 700 else f"句{n}") for n in range(1000)]))
    assert len(list(index.likely_pairs(corpus, [search_key("鰯")], 0))) == 16


def test_pairs_that_are_not_indexed_yet_are_found_and_withdrawn_ones_are_not(corpus):
    add_pairs(corpus, [("保護膜", "保护层")])
    assert len(marked(corpus, "膜")) == 2
    finish(start_withdrawal(corpus, [corpus.documents.get(number="a.tsv")], actor=None))
    assert every_hit(corpus, "膜") == [("保護膜", "保护层")]


def test_the_page_shows_nothing_of_another_lexicon(client, corpus, viewer, outsider):
    client.force_login(viewer)
    assert "分離器の<mark>膜</mark>" in client.get(reverse("corpora:concordance", args=["acme"]), {"q": "膜"}).text
    client.force_login(outsider)
    for query in ({"q": "膜"}, {"q": "膜", "corpus": corpus.pk}, {"q": "膜", "after": f"{corpus.pk}-0"}):
        assert "分離器" not in client.get(reverse("corpora:concordance", args=["elsewhere"]), query).text
