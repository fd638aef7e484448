import pytest

from lexicon.formats.parallel.reading import ParallelText
from lexicon.formats.texts import read_texts, shortened
from lexicon.translation.check.segments import read_pairs
from tests.formats.files import docx, file, gazette, tmx, word_table

CLAIMS = "<claims><claim><claim-text>膜を備える装置。</claim-text></claim></claims>"
AMENDMENT = f"<written-amendment>{CLAIMS}</written-amendment>"
AMENDED = gazette(body=f"{CLAIMS}<description><p>本文。</p></description>{AMENDMENT}")


@pytest.mark.parametrize(
    ("name", "content", "named"),
    [
        (
            "a.tsv",
            "案件 12\nja\tzh\t備考\n歯車\t齿轮\t\t要確認\n\t轴\t\n",
            ["案件 12", "other columns, which are left out: zh, 備考", "under no heading", "skipped: 1 (no. 2)"],
        ),
        ("a.tmx", tmx({"ja": "歯車", "en": "gear"}, {"en": "shaft", "de": "Welle"}), ["left out: de, en", "(no. 2)"]),
        ("a.xml", AMENDED, ["amendment"]),
    ],
    ids=["table", "memory", "publication"],
)
def test_reading_one_language_names_all_the_rest(name, content, named):
    notes = []
    assert list(read_texts(file(name, content), "ja", notes))
    assert [part for part in named if part not in "\n".join(map(str, notes))] == []


def test_a_publication_in_another_language_is_named():
    notes = []
    assert not list(read_texts(file("a.xml", gazette(body=CLAIMS)), "zh", notes))
    assert "other languages" in str(notes[-1]) and "claims (ja)" in str(notes[-1])


def test_a_check_names_what_it_does_not_check():
    _, warnings = read_pairs(file("a.tsv", "ja\tzh\n歯車\t齿轮\n軸\t\n"), None, "ja", "zh")
    assert list(map(str, warnings)) == ["Segments with an empty side were not checked: 1 (no. 2)"]
    translation = file("b.txt", "说明书\n正文。\n权利要求书\n一种具备膜的装置。\n")
    _, warnings = read_pairs(file("a.xml", AMENDED.replace("invention-title", "unknown")), translation, "ja", "zh")
    assert any("amendment" in str(warning) for warning in warnings)


def test_a_flood_of_notes_is_counted():
    notes = shortened(f"publication {number % 130} has no claims" for number in range(500))
    assert len(notes) == 101 and str(notes[-1]).startswith("30 more notes")


def test_struck_through_words_are_left_out_and_named():
    struck = "<w:r><w:rPr><w:strike/></w:rPr><w:t>牙轮</w:t></w:r>"
    restored = '<w:r><w:rPr><w:strike w:val="0"/></w:rPr><w:t>齿轮</w:t></w:r>'
    notes = []
    assert list(read_texts(file("a.docx", docx(f"<w:p>{struck}{restored}</w:p>")), "zh", notes)) == ["齿轮"]
    assert "struck-through text (1)" in str(notes[0])


def test_a_second_translation_in_a_word_table_or_a_memory_is_named():
    rows = word_table(["日本語", "中文", "zh", ""], ["歯車が回る。", "齿轮转动。", "齿轮旋转。", "要確認"])
    memory = tmx({"ja": "歯車が回る。", "zh": "齿轮转动。", "ZH": "齿轮旋转。"})
    for one, named in (
        (file("a.docx", docx(rows)), "zh, no. 4 of table 1"),
        (file("a.tmx", memory), "repeat a language"),
    ):
        text = ParallelText(one, "ja", "zh")
        assert [pair.target for pair in text] == ["齿轮转动。"]
        assert named in str(text.notes[0])
