import pytest

from lexicon.formats.documents.reading import read_paragraphs
from lexicon.formats.files.inputs import Input, UnreadableFile
from lexicon.formats.parallel.reading import ParallelText, read_segments

PAIRS = [
    ("温度を上げる。", "提高温度。"),
    ("センサ", "传感器"),
    ("半導体装置", "半导体装置"),
    ("電極", "电极"),
    ("表示部", "显示部"),
    ("光源", "光源"),
    ("コイルはインバータにつながる。", "线圈与逆变器相连。"),
    ("Pythonマクロ", "Python宏"),
    ("回転軸が停止する。", "旋转轴停止。"),
]


def saved(name, text, encoding, named=None):
    return Input.from_bytes(name, text.encode(encoding, "replace"), named)


def table(pairs):
    return "ja,zh\n" + "".join(f"{ja},{zh}\n" for ja, zh in pairs)


def pairs_of(file, translation=None):
    return [(pair.source, pair.target) for pair in ParallelText(file, "ja", "zh", translation)]


@pytest.mark.parametrize("encoding", ["gb18030", "cp932", "euc_jp"])
def test_a_very_short_text_is_read_right_or_refused_with_its_encoding(encoding):
    for pair in PAIRS:
        rows, document = saved("a.csv", table([pair]), encoding), saved("a.txt", pair[0], encoding)
        for file, read, expected in (rows, pairs_of, [pair]), (document, lambda f: read_paragraphs(f, "ja"), [pair[0]]):
            try:
                assert read(file) == expected
            except UnreadableFile as error:
                assert "--encoding" in str(error)
                assert "could be recognised" in str(error) or f"encoding {file.text_encoding}" in str(error)


def test_naming_the_encoding_settles_a_short_text():
    assert pairs_of(saved("a.csv", table(PAIRS[:2]), "gb18030", "gb18030")) == PAIRS[:2]
    assert read_paragraphs(saved("a.txt", "螺嵌筒", "cp932", "cp932"), "ja") == ["螺嵌筒"]


@pytest.mark.parametrize(
    ("encoding", "named"), [("gb18030", "big5"), ("gb18030", "euc_jis_2004"), ("utf-8", "latin-1")]
)
def test_a_wrongly_named_encoding_is_refused(encoding, named):
    with pytest.raises(UnreadableFile, match=r"is garbled.*--encoding"):
        read_paragraphs(saved("a.txt", "半导体装置具有电极。\n" * 5, encoding, named), "zh")


def test_chinese_that_is_read_as_half_width_kana_is_refused():
    with pytest.raises(UnreadableFile, match="is garbled"):
        read_paragraphs(saved("a.txt", "电极", "gb18030", "cp932"), "zh")


def test_chinese_that_was_saved_in_a_japanese_encoding_is_refused_by_every_reader():
    rows = saved("a.csv", table(PAIRS), "cp932", "cp932")
    ja, zh = (saved("a.txt", "\n".join(side), "cp932", "cp932") for side in zip(*PAIRS, strict=True))
    for read in lambda: pairs_of(rows), lambda: list(read_segments(rows, "zh")), lambda: pairs_of(ja, zh):
        with pytest.raises(UnreadableFile, match=r"encoding cp932, its text in zh has lost characters.*--encoding"):
            read()
    with pytest.raises(UnreadableFile, match="lost characters"):
        pairs_of(saved("a.csv", table([("光源", "光源")] * 4 + [("座標", "坐标")]), "cp932", "cp932"))
    assert list(read_segments(rows, "ja")) == [ja for ja, _ in PAIRS]


@pytest.mark.parametrize(
    ("language", "encoding", "text"),
    [
        ("fr", "cp1252", "Êtes-vous sûr ?\nQuel arbre ? le premier"),
        ("en", "cp932", "See https://example.org/?q=gear\nSee 特開2001-123456号公報 for the gear."),
        ("zh", "gb18030", "为什么?因为电极断开了。\n要保存吗?"),
        ("zh", "big5", "一種半導體裝置，其特徵在於，包括基板以及設置於該基板上的電極。"),
        ("ja", "cp932", "ｾﾝｻは｢基板｣に接続される｡\n5°±1°"),
        ("ja", "cp932", "ｾﾝｻ\nﾓｰﾀ制御装置"),
    ],
)
def test_unusual_but_sound_text_is_read(language, encoding, text):
    for file in saved("a.txt", text, encoding, encoding), saved("a.txt", f"{text}\n" * 9, encoding, encoding):
        assert read_paragraphs(file, language)[0] == text.splitlines()[0]


@pytest.mark.parametrize("header", ["source,target", "ja,zh"])
def test_columns_that_hold_each_other_s_language_are_refused(header):
    rows = "".join(f"{zh},{ja}\n" for ja, zh in PAIRS)
    with pytest.raises(UnreadableFile, match="column for ja holds zh"):
        pairs_of(saved("a.csv", f"{header}\n{rows}", "utf-8"))
    assert pairs_of(saved("a.csv", f"zh,ja\n{rows}", "utf-8")) == PAIRS
