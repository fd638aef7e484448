import pytest

from extraction.languages import sign_lists


@pytest.mark.parametrize(
    ("language", "text", "items"),
    [
        ("ja", "【符号の説明】\n【００５０】\n１ 基板\n２ａ，２ｂ 第１電極（端子）", "1=基板|2a=第１電極|2b=第１電極"),
        ("ja", "１…基板、２…絶縁層、Ｗ…ウエハ。", "1=基板|2=絶縁層|W=ウエハ"),
        ("ja", "以上で説明を終える。\n１０：筐体 １２：３次元センサ", "10=筐体|12=３次元センサ"),
        ("zh", "附图标记说明：\n1-机体，11-第一机架；2、导轨。\n具体实施方式\n下面说明。", "1=机体|11=第一机架|2=导轨"),
        ("zh", "图中：基板1、绝缘层2。\n下面说明。", "1=基板|2=绝缘层"),
        ("de", "Bezugszeichenliste\n1 Gehäuse\n2' beweglicher Rahmen", "1=Gehäuse|2'=beweglicher Rahmen"),
        ("en", "REFERENCE SIGNS LIST\n10 housing\n12 first X axis", "10=housing|12=first X axis"),
    ],
)
def test_a_list_gives_each_sign_its_term(language, text, items):
    assert sign_lists(text, language) == [tuple(item.split("=")) for item in items.split("|")]


def test_a_list_without_a_heading_counts_only_if_the_text_uses_it():
    listed = "1 housing\n2 shaft\n3 seal\n"
    assert len(sign_lists(listed + "The shaft (2) leaves the housing (1) through a seal (3).", "en")) == 3
    assert sign_lists(listed + "These parts were ordered.", "en") == []
