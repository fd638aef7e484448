import json

import pytest
from django.template import Context, Template
from lxml import html

from lexicon.web.components import Chart, html_lang
from lexicon.web.templatetags.ui import excerpt, highlight, language_name, mark_spans


@pytest.mark.parametrize(
    ("text", "terms", "expected"),
    [
        ("第１電極と第1電極", "第1電極", "<mark>第１電極</mark>と<mark>第1電極</mark>"),
        ("ｹﾞｰﾄ電極", "ゲート", "<mark>ｹﾞｰﾄ</mark>電極"),
        ("Die Straße", "STRASSE", "Die <mark>Straße</mark>"),
        ("プリント基板", ["基板", "プリント基板"], "<mark>プリント基板</mark>"),
        ("<b>a.c</b> abc", "a.c", "&lt;b&gt;<mark>a.c</mark>&lt;/b&gt; abc"),
        ("<b>", " ", "&lt;b&gt;"),
    ],
)
def test_a_term_is_marked_however_it_is_written_and_markup_stays_text(text, terms, expected):
    assert highlight(text, terms) == expected


def test_spans_that_overlap_repeat_no_text():
    assert mark_spans("𠮷abcde", [(3, 5), (1, 4), (2, 3)]) == "𠮷<mark>abc</mark><mark>d</mark>e"


def test_an_excerpt_keeps_to_the_neighbourhood_of_its_term():
    assert excerpt("あ" * 50 + "電極を", [(50, 52)]) == "…" + "あ" * 14 + "<mark>電極</mark>を"


def test_chinese_is_tagged_with_its_script():
    assert [html_lang(code) for code in ("zh", "zh-CN", "zh-TW", "ja-JP")] == ["zh-Hans", "zh-Hans", "zh-Hant", "ja-JP"]
    assert [language_name(code) for code in ("zh", "zh-TW", "ja-JP", "tlh")] == [
        "Chinese",
        "Traditional Chinese",
        "Japanese (ja-JP)",
        "tlh",
    ]


def test_markup_in_a_chart_stays_text():
    hostile = '"></canvas><script>alert(1)</script>'
    chart = Chart(hostile, "bar", [hostile], {hostile: [1]})
    figure = html.fromstring(Template("{% load ui %}{% chart chart %}").render(Context({"chart": chart})))
    assert not figure.xpath("//script")
    assert json.loads(figure.xpath("//canvas/@data-chart")[0])["series"] == [[hostile, [1]]]
