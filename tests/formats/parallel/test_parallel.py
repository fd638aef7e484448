import io

import pytest
import xlsxwriter

from lexicon.formats.files.discovery import find_inputs
from lexicon.formats.files.inputs import Input, UnreadableFile
from lexicon.formats.parallel.reading import ParallelText, read_segments, read_units
from tests.formats.files import file, table, tmx

PAIRS = [("基板を洗浄する。", "清洗基板。"), ("電極を形成する。", "形成电极。")]
TSV = "ja\tzh\n" + "".join(f"{source}\t{target}\n" for source, target in PAIRS)


def pairs(source_file, source="ja", target="zh", translation=None):
    return [(pair.source, pair.target) for pair in ParallelText(source_file, source, target, translation)]


@pytest.mark.parametrize(
    "saved",
    [
        TSV.replace("\t", ","),
        TSV.replace("\t", ";"),
        TSV.replace("\t", "|"),
        TSV.replace("\n", "\r\n"),
        TSV.replace("\n", "\r"),
        TSV.replace("\n", "\n\t\n\n"),
        "sep=;\n" + TSV.replace("\t", ";"),
        'Memory, "final"; 2024\n\n' + TSV,
        TSV.replace("ja\tzh", "日本語\tChinese (Simplified)"),
        TSV.replace("ja\tzh", "JA-jp\tzh_CN"),
        TSV.replace("ja\tzh", "Source\tTarget"),
        "".join(f'"{line}"\n' for line in TSV.replace("\t", '"\t"').splitlines()),
        TSV.encode("utf-8-sig"),
        TSV.encode("utf-16"),
        TSV.encode("gb18030"),
    ],
)
def test_a_table_saved_another_way_gives_the_same_pairs(saved):
    assert pairs(file("memory.csv", saved)) == PAIRS


def test_columns_are_found_in_any_order_beside_others():
    text = ParallelText(file("a.tsv", "No\tzh-TW\tzh\tdoc\tja\n1\t軟體\t软件\tJP1\tソフト\n"), "ja", "zh")
    assert list(text) == [(1, "ソフト", "软件", "JP1")]
    assert text.languages == {"ja", "zh", "zh-TW"}


def test_a_pair_with_an_empty_side_is_counted_and_the_next_keeps_its_place():
    text = ParallelText(file("a.tsv", "ja\tzh\n一\t壹\n二\t\n三\t叁\n"), "ja", "zh")
    assert [(pair.row, pair.source) for pair in text] == [(1, "一"), (3, "三")]
    assert text.skipped == 1


@pytest.mark.parametrize(
    "cells",
    [
        ['"%s"の確認に失敗', "次"],
        ['"開く', "次"],
        ['"開く', "次", '5"'],
        ['"OK"', "次"],
        ["'-' は \"負\"", "次"],
    ],
)
def test_quotes_in_an_unquoted_tsv_are_text(cells):
    saved = "ja\tzh\n" + "".join(f"{cell}\t{cell}字\n" for cell in cells)
    assert pairs(file("a.tsv", saved)) == [(cell, f"{cell}字") for cell in cells]


def test_a_title_typed_above_a_quoted_tsv_leaves_its_quoting_alone():
    assert pairs(file("a.tsv", 'The "final" memory\nja\tzh\n"一\n二"\t壹\n')) == [("一\n二", "壹")]


def test_two_stray_quotes_do_not_swallow_the_rows_between_them():
    assert pairs(file("a.tsv", 'ja\tzh\n"開く\t打开\n中\t中\n幅\t宽5"\n')) == [
        ('"開く', "打开"),
        ("中", "中"),
        ("幅", '宽5"'),
    ]


@pytest.mark.parametrize("suffix", [".tsv", ".csv", ".xlsx"])
def test_well_quoted_cells_read_back_exactly(suffix):
    rows = [('"%s"の確認', '"'), ("改行\nと\tタブ", "a,b;c"), ("三", "叁")]
    assert pairs(table(suffix, ["ja", "zh"], rows)) == rows


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        ("en,de\na,b\n", "no header row names columns for ja and zh.*found: en, de"),
        ("ja,zh\n一,壹\n二,二,贰\n", "line 3 has more cells than the header"),
        ('ja,zh\n"一,二",壹\n"二,贰\n', "line 3 has a quotation mark"),
        ("ja,zh\n一,\n", "none of its 1 units has text in both"),
        ("\n\n", "it is empty"),
    ],
)
def test_a_table_that_cannot_be_read_is_named_with_its_cause(saved, cause):
    with pytest.raises(UnreadableFile, match=f"^a.csv: {cause}"):
        pairs(file("a.csv", saved))


def test_a_bad_byte_far_down_is_refused_rather_than_garbled():
    with pytest.raises(UnreadableFile, match="not utf-8 throughout"):
        pairs(file("a.tsv", (TSV + "基板\t基板\n" * 30_000).encode() + b"\xff"))


def test_the_encoding_given_overrides_the_one_detected():
    data = "ja,en\n治具,jig\n".encode("cp932")
    assert pairs(Input.from_bytes("a.csv", data, "gbk"), "ja", "en") == [("帯嬶", "jig")]
    with pytest.raises(UnreadableFile, match="no encoding called zip"):
        pairs(Input.from_bytes("a.csv", data, "zip"))


def test_two_files_are_read_line_by_line():
    assert pairs(file("a.ja", "一\n\n三\u2028つ\n\n"), translation=file("a.zh", "壹\n贰\n叁")) == [
        ("一", "壹"),
        ("三\u2028つ", "叁"),
    ]


def test_files_of_unequal_length_are_not_line_parallel():
    with pytest.raises(UnreadableFile, match=r"it has 2 lines and a\.zh has 1"):
        pairs(file("a.ja", "一\n二\n"), translation=file("a.zh", "壹\n"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_tmx_gives_the_same_pairs_in_every_encoding(encoding):
    saved = tmx(*({"ja": ja, "zh": zh} for ja, zh in PAIRS), prolog='<?xml version="1.0" encoding="UTF-16"?>')
    assert pairs(file("a.tmx", saved, encoding)) == PAIRS


def test_tmx_units_are_read_in_any_order_and_lose_only_their_codes():
    saved = tmx(
        {"zh-CN": "清洗<ph>&lt;br&gt;</ph>基板。", "en": "Wash.", "ja-JP": "基板を<hi>洗浄</hi>する。"},
        {"ja": '<bpt i="1">&lt;b&gt;</bpt>電極<ept i="1">&lt;/b&gt;</ept>を形成する。', "zh": "形成<!-- -->电极。"},
    )
    assert pairs(file("a.tmx", saved)) == PAIRS


def test_a_line_break_and_a_tab_stay_inside_their_tmx_unit():
    saved = tmx({"ja": "一", "zh": "壹"}, {"ja": "二\n\tつ", "zh": "贰&#x1F;个"}, {"ja": "三", "zh": "叁"})
    assert pairs(file("a.tmx", saved)) == [("一", "壹"), ("二\n\tつ", "贰 个"), ("三", "叁")]


def test_two_regions_of_one_language_can_be_the_pair():
    assert pairs(file("a.tmx", tmx({"en-GB": "colour", "en": "color"})), "en", "en-GB") == [("color", "colour")]


def test_xliff_is_read_in_either_direction_without_its_suggestions():
    saved = """<xliff version="1.2"><file source-language="zh-CN" target-language="ja"><body><trans-unit>
        <source>清洗基板。</source><target>基板を洗浄する。</target>
        <alt-trans><source>x</source><target>y</target></alt-trans></trans-unit>
        <trans-unit><source>未译</source></trans-unit></body></file></xliff>"""
    assert pairs(file("a.xlf", saved)) == PAIRS[:1]
    assert list(read_segments(file("a.xlf", saved), "zh")) == ["清洗基板。", "未译"]


def test_xliff_2_takes_the_target_language_given_when_it_names_none():
    saved = """<xliff version="2.0" srcLang="ja"><file><unit><segment><source><pc>基板</pc>を洗浄する。</source>
        <target>清洗<ph/>基板<cp hex="3002"/></target></segment>
        <ignorable><source> </source></ignorable></unit></file></xliff>"""
    assert pairs(file("a.xlf", saved)) == PAIRS[:1]


def test_a_large_original_embedded_by_trados_is_passed_over():
    saved = f"""<xliff><file source-language="ja" target-language="zh"><header><internal-file form="base64">
        {"QUJD" * 3_000_000}</internal-file></header><trans-unit><source>一</source><target>壹</target></trans-unit>
        </file></xliff>"""
    assert pairs(file("a.sdlxliff", saved)) == [("一", "壹")]


def test_trados_and_memoq_agree_once_tracked_changes_are_accepted(shared):
    folder = shared / "data/exchange/xliff"
    trados = pairs(Input.from_path(folder / "ChangeTracking_Trados_1.sdlxliff"), "en", "ja")
    assert [target for _, target in trados[1:4]] == ["#1.", "PARAGRAPH #2 INSERTED.", "WITH TAGS, PARAGRAPH #3."]
    assert pairs(Input.from_path(folder / "ChangeTracking_memoQ_1.mqxliff"), "en", "ja")[:3] == trados[:3]


def test_every_unit_that_real_tools_wrote_is_read(shared):
    files = list(find_inputs([shared / "data/exchange/tmx"]))
    assert len(files) == 7
    for memory in files:
        units = list(read_units(memory))
        assert len(units) == memory.text().count("</tu>")
        assert all(sum(map(bool, unit.texts.values())) >= 2 for unit in units)
    counts = [len(list(read_units(job))) for job in find_inputs([shared / "data/exchange/xliff"])]
    assert counts == [5, 5, 8, 7, 105, 7, 21]


def test_no_row_of_a_corpus_full_of_quotes_is_altered(shared):
    (corpus,) = find_inputs([shared / "data/terms/sysadmin.tsv.gz"])
    rows = [line.split("\t") for line in corpus.read().decode().split("\n")[1:-1]]
    assert pairs(corpus) == [(row[1], row[2]) for row in rows]


def test_the_errors_of_formulas_are_no_text_in_a_workbook_or_once_saved_as_csv():
    rows = [["ja", "zh"], ["基板", "#N/A"], ["#REF!", "#DIV/0!"], ["#速報!", "#快讯!"], ["#N/Aを返す。", "返回 #N/A。"]]
    packed = io.BytesIO()
    with xlsxwriter.Workbook(packed) as workbook:
        sheet = workbook.add_worksheet()
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)
        sheet.write_formula("B2", "=VLOOKUP(1,A1:A2,1)", None, "#N/A")
    for name, data in ("a.xlsx", packed.getvalue()), ("a.csv", "\n".join(map(",".join, rows)).encode()):
        text = ParallelText(Input.from_bytes(name, data), "ja", "zh")
        assert [[pair.source, pair.target] for pair in text] == rows[3:]
        assert list(map(str, text.notes)) == [
            "has units with an empty side, which are skipped: 2 (no. 1, 2)",
            "has errors of formulas, such as #N/A, which count as empty (cells: 3)",
        ]
