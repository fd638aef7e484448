import pytest

from lexicon.termbase import search as searching
from lexicon.termbase.entries.curation import remove_entries
from lexicon.termbase.entries.entry import Entry, EntryTerm
from lexicon.termbase.search import Filters, matching_ids, search
from tests.termbase.building import add, entry
from tests.termbase.exchange.importing import take


def found(*arguments, **options):
    return [one.terms[0].text for one in search(*arguments, **options).entries]


@pytest.fixture
def filled(lexicon, outsider):
    add(outsider.memberships.get().lexicon, entry("秘密の膜", "秘密膜"))
    japanese = "ゲート絶縁膜 酸化膜 膜厚 膜 半導体基板 基板 温度センサー センサ 第1電極 気液 気液分離器 幹 乾 100%綿"
    others = [("en", "movable frame"), ("de", "Fensterrahmen"), ("fr", "électrode"), ("en", "battery")]
    add(lexicon, *map(entry, japanese.split()), *(Entry((EntryTerm(*term),)) for term in others))
    return lexicon


def test_search_is_complete_with_the_exact_hit_first(filled):
    expected = {
        "膜": ["膜", "膜厚", "酸化膜", "ゲート絶縁膜"],
        "基板": ["基板", "半導体基板"],
        "ｾﾝｻ": ["センサ", "温度センサー"],
        "せんさー": ["センサ", "温度センサー"],
        "第１電極": ["第1電極"],
        "气液": ["気液", "気液分離器"],
        "乾": ["乾", "幹"],
        "RAHMEN": ["Fensterrahmen"],
        "electrode": ["électrode"],
        "batteries": ["battery"],
        "%": ["100%綿"],
        "_": [],
        "板基": [],
        "ー": [],
    }
    assert {query: found(filled, query) for query in expected} == expected


def test_a_query_with_more_hits_than_are_ranked_at_once_still_pages_through_each_once(lexicon, monkeypatch):
    monkeypatch.setattr(searching, "_WINDOW", 6)
    stored = add(lexicon, *(entry(f"第{n}膜", f"第{n}薄膜") for n in range(20)), entry("膜厚"), entry("膜"))
    assert not search(lexicon, "膜", limit=3).counted
    paged = [text for offset in range(0, 24, 3) for text in found(lexicon, "膜", offset=offset, limit=3)]
    assert paged[:2] == ["膜", "膜厚"]
    assert sorted(paged) == sorted(one.terms[0].text for one in stored)
    assert matching_ids(lexicon, "膜") == [one.id for one in stored]


def test_the_past_can_be_searched(lexicon):
    remove_entries(lexicon, add(lexicon, entry("酸化膜", "氧化膜")), actor=None)
    assert (found(lexicon, "膜"), found(lexicon, "膜", Filters(as_of=1))) == ([], ["酸化膜"])
    assert [search(lexicon, filters=Filters(as_of=number)).total for number in (0, 1, 2, None)] == [0, 1, 0, 0]


@pytest.mark.parametrize("query", ["", "膜"])
def test_filters_narrow_a_search_and_a_list_alike(lexicon, query):
    add(
        lexicon,
        entry("膜A", "膜b", ("膜c", "forbidden"), field="Chips"),
        entry("膜B", "膜a").with_state("proposed"),
        entry("膜C"),
    )
    expected = {
        Filters(field="Chips"): ["膜A"],
        Filters(field=""): ["膜B", "膜C"],
        Filters(usage="forbidden"): ["膜A"],
        Filters(usage="forbidden", language="zh"): ["膜A"],
        Filters(usage="forbidden", language="ja"): [],
        Filters(state="proposed"): ["膜B"],
        Filters(state="approved", language="zh-CN"): ["膜A"],
        Filters(language="zh-TW"): [],
    }
    assert {filters: sorted(found(lexicon, query, filters)) for filters in expected} == expected
    assert found(lexicon, query, Filters(language="zh")) == ["膜B", "膜A"]


def test_a_japanese_verb_is_found_by_an_inflected_form(lexicon):
    listed = ["締め付ける", "締付け", "締め", "巻き取る", "嵌合", "かしめる", "撓む", "厚い", "付く"]
    add(lexicon, *(entry(text, "词") for text in listed))
    asked = {
        "締め付けた": {"締め付ける", "締付け"},
        "巻き取られている": {"巻き取る"},
        "嵌合して": {"嵌合"},
        "かしめない": {"かしめる"},
        "撓んだ": {"撓む"},
        "厚かった": {"厚い"},
        "締め出した": set(),
    }
    assert {query: {one.terms[0].text for one in search(lexicon, query).entries} for query in asked} == asked


def test_a_term_is_found_by_its_imported_reading(lexicon):
    take(lexicon, "日本語,読み,中国語,拼音,担当\n軸受,じくうけ,轴承,zhóu chéng,さとう\n軸,ジク,轴,,\n")
    add(lexicon, entry("弁", "阀", extras={"multiterm": {"fields": {"Reading": "べん"}}}))
    asked = {"じくうけ": ["軸受"], "ｼﾞｸ": ["軸", "軸受"], "zhoucheng": ["軸受"], "べん": ["弁"], "さとう": []}
    assert {query: [one.terms[0].text for one in search(lexicon, query).entries] for query in asked} == asked
