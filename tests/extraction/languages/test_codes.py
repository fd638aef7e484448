import pytest

from extraction.languages import language_from_name, normalise_code, same_language


@pytest.mark.parametrize(
    ("written", "code"),
    [
        ("JA_jp", "ja-JP"),
        ("jpn", "ja"),
        ("zh-CN", "zh"),
        ("zh-Hans-SG", "zh"),
        ("zh-Hant", "zh-TW"),
        ("zh-Hant-HK", "zh-HK"),
        ("sr-latn-rs", "sr-Latn-RS"),
        ("es-419", "es-419"),
        ("tlh", "tlh"),
    ],
)
def test_a_code_has_one_spelling(written, code):
    assert normalise_code(written) == normalise_code(code) == code


def test_a_region_matches_its_bare_code_but_no_other_region():
    assert same_language("en-GB", "EN")
    assert not same_language("en-GB", "en-US")
    assert not same_language("en", "enm")


def test_simplified_and_traditional_chinese_are_two_languages():
    assert same_language("zh-CN", "zh-Hans")
    assert not same_language("zh", "zh-TW")


@pytest.mark.parametrize(
    ("header", "code"),
    [
        (" Japanese ", "ja"),
        ("日本語", "ja"),
        ("ＪＰ", "ja"),
        ("chi", "zh"),
        ("中国語（簡体字）", "zh"),
        ("Chinese (Traditional)", "zh-TW"),
        ("繁體中文", "zh-TW"),
        ("English (United States)", "en-US"),
        ("Source (ja-JP)", "ja-JP"),
        ("Francais", "fr"),
        ("한국어", "ko"),
        ("id-ID", "id-ID"),
    ],
)
def test_a_header_names_its_language(header, code):
    assert language_from_name(header) == code


@pytest.mark.parametrize(
    "header",
    [
        "",
        "src",
        "EPO",
        "cat",
        "doc",
        "id",
        "No",
        "No.",
        "note",
        "usage",
        "field",
        "ja_note",
        "Japanese (note)",
        "English - definition",
    ],
)
def test_other_headers_name_none(header):
    assert language_from_name(header) is None
