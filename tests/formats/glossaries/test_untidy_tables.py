"""Glossaries as people type them and as other tools write them. All of a file is used, or is named."""

import pytest

from lexicon.errors import UserError
from lexicon.formats.glossaries import FORMATS
from tests.formats.glossaries.files import archive, read, terms_of, texts, usages, workbook

JA_ZH = {"source": "ja", "target": "zh"}


def test_a_merged_cell_counts_in_each_of_its_rows_and_an_error_is_no_empty_cell():
    def finish(book):
        sheet = book.worksheets()[0]
        sheet.merge_range("B2:B4", "machines")
        sheet.merge_range("C2:C3", "手紙")
        sheet.write_formula("D5", "=VLOOKUP(1,A1:A2,1)", None, "#N/A")

    rows = [["field", "ja", "zh", "usage"], ["", "", "信"], ["", "", "手纸", "forbidden"], ["", "弁", "阀"], ["", "軸"]]
    glossary = read(workbook([["", *row] for row in rows], finish=finish), "a.xlsx")
    assert usages(glossary.entries) == [[("手紙", ""), ("信", ""), ("手纸", "forbidden")], [("弁", ""), ("阀", "")]]
    assert [entry.field for entry in glossary.entries] == ["machines", "machines"]
    assert [tuple(map(str, one)) for one in glossary.problems] == [("row 5", "“#N/A” is the error of a formula")]


@pytest.mark.parametrize(
    ("cell", "terms"),
    [
        ("外壳、壳体", ["外壳", "壳体"]),
        ("モータ／電動機", ["モータ", "電動機"]),
        ("housing; casing", ["housing", "casing"]),
        ("housing|casing", ["housing", "casing"]),
        ("housing / casing", ["housing", "casing"]),
        ("外壳\n壳体", ["外壳", "壳体"]),
        ("LED、発光素子", ["LED", "発光素子"]),
        ("発光ダイオード（ＬＥＤ）", ["発光ダイオード", "ＬＥＤ"]),
        ("発光ダイオード\n（LED）", ["発光ダイオード", "LED"]),
        ("thin film transistor (TFT)", ["thin film transistor", "TFT"]),
        ("TFT (thin film transistor)", ["TFT", "thin film transistor"]),
        *(
            (whole, [whole])
            for whole in [
                *("2,4-ジクロロフェノール", "1、4-丁二醇", "N、N-二甲基甲酰胺", "A/D", "Ａ／Ｄ変換器", "mg / L"),
                *("(メタ)アクリル酸", "poly(MMA)", "酸化鉄（III）", "tyre (UK)", "PET（登録商標）", "弁（入口、出口）"),
                *("オン／オフ", "昇圧／降圧回路", "and/or", "を備え、さらに", "図において、符号"),
            ]
        ),
    ],
)
def test_a_cell_may_hold_synonyms(cell, terms):
    text = f'en,ja\nx,"{cell}"\n'
    glossary = read(text)
    assert [term.text for term in glossary.entries[0].terms[1:]] == terms
    assert [split.terms for split in glossary.splits] == [terms] * (len(terms) > 1)
    assert texts(read(text, split_synonyms=False)) == [f"x {cell}"]


def test_a_slash_that_the_translation_has_too_parts_nothing():
    assert texts(read("ja,en\n開放／閉鎖,open/close\n")) == ["開放／閉鎖 open/close"]


def test_of_several_synonyms_the_first_is_preferred_and_all_are_forbidden():
    assert usages(read("ja,zh,usage\n弁,阀、阀门,preferred\n弁,瓣、辩,forbidden\n").entries) == [
        [("弁", ""), ("阀", "preferred"), ("阀门", "admitted"), ("瓣", "forbidden"), ("辩", "forbidden")]
    ]


def test_every_sheet_is_read_or_named():
    data = workbook(
        表紙=[["Acme glossary"]],
        光学=[["2026年版"], ["No.", "日本語", "中国語"], [1, "鏡", "反射镜"]],
        電気=[["原文", "訳文"], ["配線", "布线"]],
        NGワード=[["日本語", "中国語"], ["手紙", "手纸"]],
        旧版=[["日本語", "中国語"], ["弁", "瓣"]],
        finish=lambda book: book.worksheets()[-1].hide(),
    )
    glossary = read(data, "a.xlsx")
    assert usages(glossary.entries) == [[("鏡", ""), ("反射镜", "")], [("手紙", ""), ("手纸", "forbidden")]]
    assert glossary.entries[0].extras == {"table": {"No.": "1"}}
    assert [str(problem.place) for problem in glossary.problems] == ["sheet “電気”"]
    assert all(name in str(list(glossary.warnings)) for name in ("表紙", "2026年版", "NGワード", "旧版"))
    assert [entry.field for entry in read(data, "a.xlsx", sheet_fields=True, **JA_ZH).entries] == ["光学", "電気", ""]
    assert texts(read(data, "a.xlsx", sheets=("旧版",))) == ["弁 瓣"]


@pytest.mark.parametrize("given", [{}, JA_ZH])
def test_deepls_rows_name_their_own_languages(given):
    assert terms_of(read('"弁","阀","JA","ZH"\n"shaft","Welle","EN","DE"\n', **given).entries) == [
        [("ja", "弁"), ("zh", "阀")],
        [("en", "shaft"), ("de", "Welle")],
    ]


@pytest.mark.parametrize(
    "rows",
    [
        ["arrow\tflèche\t", "target\tcible\tpreferred", "bow\tarc\t"],
        ["source\tsource\tpreferred", "drain\tdrain\tadmitted"],
        ["kernel\tnoyau", "OS\tSE", "file\tfichier"],
    ],
)
def test_a_row_of_terms_that_looks_like_a_header_is_an_entry(rows):
    assert len(read("\n".join(rows), "a.txt", source="en", target="fr").entries) == len(rows)


def test_a_header_that_is_half_understood_gives_both_languages_or_names_the_missing_one():
    assert terms_of(read("英文原词,中文译法,类别\nvalve,阀,机械\n").entries) == [[("en", "valve"), ("zh", "阀")]]
    with pytest.raises(UserError, match="no column for zh, and “先方の言い方” may be"):
        read("日本語,先方の言い方\n弁,阀\n", **JA_ZH)
    with pytest.raises(UserError, match="no column for a second language"):
        read("日本語,先方の言い方\n弁,阀\n")
    assert texts(read("日本語,読み\n弁,べん\n")) == ["弁"]


def test_glossary_converter_gives_a_value_for_each_synonym():
    header = ">>E<<Subject,>>E<<Note,>>L<<English,>>T<<Status,>>L<<German,>>T<<Status"
    [entry] = read(f"{header}\ncars,old,hood|bonnet,|deprecated,Haube,preferred\n", split_synonyms=False).entries
    assert usages([entry]) == [[("hood", ""), ("bonnet", "deprecated"), ("Haube", "preferred")]]
    assert (entry.field, entry.note) == ("cars", "old")


def test_phrase_groups_rows_by_cid_and_calls_an_example_a_usage():
    [entry] = read(
        "CID,en,TID,status,forbidden,usage,de,TID,status,forbidden,usage\n"
        "k,valve,1,Approved,FALSE,Open the valve.,Ventil,2,New,FALSE,\nk,,,,,,Hahn,3,Approved,TRUE,\n"
    ).entries
    assert [(t.text, t.usage, t.proposed, [c.text for c in t.contexts]) for t in entry.terms] == [
        ("valve", "", False, ["Open the valve."]),
        ("Ventil", "", True, []),
        ("Hahn", "forbidden", False, []),
    ]


@pytest.mark.parametrize(("yes", "no"), [("○", "×"), ("〇", "x"), ("WAHR", "FALSCH"), ("VRAI", "FAUX"), ("x", "")])
def test_a_column_of_marks_says_yes_or_no(yes, no):
    assert usages(read(f"ja,zh,禁止\n手紙,信,{no}\n手紙,手纸,{yes}\n").entries) == [
        [("手紙", ""), ("信", ""), ("手纸", "forbidden")]
    ]


@pytest.mark.parametrize("mark", ["×", "△"])
def test_a_mark_that_may_mean_either_approves_nothing(mark):
    glossary = read(f"ja,zh,禁止\n手紙,信,\n手紙,手纸,{mark}\n")
    assert (texts(glossary), [str(problem.place) for problem in glossary.problems]) == (["手紙 信"], ["row 3"])


@pytest.mark.parametrize("header", ["中文(简),中文(繁)", "中文（简体）,中文（繁體）", "简中,繁中", "簡体字,繁体字"])
def test_the_two_kinds_of_chinese_are_told_apart(header):
    assert terms_of(read(f"{header}\n网络,網路\n").entries) == [[("zh", "网络"), ("zh-TW", "網路")]]


def test_placeholders_are_no_terms_and_their_rows_are_named():
    glossary = read("ja,zh,field\n弁,阀,機械\nバルブ,〃,\n溝,#REF!,\n孔,－,同上\n軸,轴,\n,,memo\n")
    assert texts(glossary) == ["弁 阀", "孔", "軸 轴"]
    assert [str(problem.place) for problem in glossary.problems] == ["row 3", "row 4"]
    assert [str(warning)[:5] for warning in glossary.warnings] == ["row 5", "row 7"]
    assert [entry.field for entry in read("ja,zh,field\n弁,阀,機械\n軸,轴,同上\n").entries] == ["機械", "機械"]


@pytest.mark.parametrize("name", ["a.txt", "a.csv"])
def test_columns_parted_by_runs_of_spaces_are_read(name):
    glossary = read(
        "id  日本語  英語       中国語\n1   弁      check valve  阀\n2   軸                轴\n", name, **JA_ZH
    )
    assert terms_of(glossary.entries) == [[("ja", "弁"), ("en", "check valve"), ("zh", "阀")]]
    assert [str(problem.place) for problem in glossary.problems] == ["row 3"]


@pytest.mark.parametrize(
    ("data", "options", "message"),
    [
        ("1,弁,阀\n2,軸,轴\n", JA_ZH, r"as ja are numbers or symbols: “1” \(row 1\).*--columns"),
        ("id 日本語 中国語\n1 弁 阀\n2 軸 轴\n", JA_ZH, "one column only"),
        ("阀,バルブ\n齿轮,歯車\n", JA_ZH, "as ja have characters that Japanese does not use"),
        ("弁,valve\n歯車,gear\n", JA_ZH, "as zh are words in Latin letters"),
        ("en,de\nvalve,弁\n", {}, "as de are not in Latin letters"),
        ("ja,zh\n網,網路\nソフト,軟體\n", {}, "traditional Chinese is zh-TW"),
        ("ja,zh\n弁,?\n歯車,??\n配線,布?\n", {}, r"lost characters: “\?” \(row 2\)"),
        (
            "en,ja\nvalve,バルブ\ngear,歯車\n".encode("cp932"),
            {"encoding": "cp1252"},
            "encoding cp1252, as ja are garbled",
        ),
        ("en,zh\nvalve,阀门\ngear,齿轮\nnut,螺母\n".encode("gbk"), {"encoding": "euc_jis_2004"}, "not simplified"),
        ("en,ja\nvalve,弁体\nplate,基板\nspring,圧縮\n".encode("euc_jp"), {"encoding": "cp932"}, "as ja are"),
    ],
)
def test_terms_that_cannot_be_of_their_language_stop_the_import(data, options, message):
    with pytest.raises(UserError, match=message):
        read(data, check_languages=True, **options)


def test_unusual_terms_pass():
    text = "ja,zh,en\nﾓｰﾀ,电机,motor\n嵌合,嵌合,fit\nLinux,Linux,Linux\n802.11,802.11,802.11\nα線,α射线,α ray\n"
    assert len(read(text, check_languages=True).entries) == 5


@pytest.mark.parametrize(
    ("header", "terms", "encoding"),
    [
        ("en,zh", "阀门 齿轮 螺母 垫圈 活塞 弹簧 喷嘴 树脂", "gbk"),
        ("en,ja", "弁体 歯車 ナット 座金 ピストン ばね", "cp932"),
        ("英語,日本語", "弁体 歯車 ナット 座金 ピストン ばね ノズル 樹脂 手順②", "euc_jis_2004"),
    ],
)
def test_a_short_file_in_a_legacy_encoding_is_read_right_or_refused(header, terms, encoding):
    for count in range(1, len(terms.split()) + 1):
        expected = [f"part{n}x {term}" for n, term in enumerate(terms.split()[-count:])]
        data = "\n".join([header, *expected]).replace(" ", ",").encode(encoding)
        try:
            found = texts(read(data, check_languages=True))
        except UserError as error:
            found = expected if "encoding" in str(error) else error
        assert found == expected


def test_a_word_document_gives_its_tables_and_names_the_rest():
    def table(*rows):
        cells = (
            "".join(f"<w:tc><w:p><w:r><w:t>{cell}</w:t></w:r></w:p></w:tc>" for cell in row.split()) for row in rows
        )
        return "<w:tbl>" + "".join(f"<w:tr>{row}</w:tr>" for row in cells) + "</w:tbl>"

    body = (
        "<w:p><w:r><w:t>Acme</w:t></w:r></w:p>"
        + table("Date Author", "2026 Ito")
        + table("English German", "nut Mutter")
    )
    namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    data = archive({"word/document.xml": f'<w:document xmlns:w="{namespace}"><w:body>{body}</w:body></w:document>'})
    glossary = read(data, "a.docx")
    assert terms_of(glossary.entries) == [[("en", "nut"), ("de", "Mutter")]]
    assert [str(warning).split("”")[0] for warning in glossary.warnings] == ["“Acme", "“table 1"]


def test_an_archive_gives_all_its_glossaries_and_names_its_other_files():
    members = {
        "a.csv": "ja,zh\n弁,阀\n",
        "b.tsv": "ja\tzh\n軸\t轴\n",
        "c.tmx": "<tmx/>",
        "d.tbx": "<tbx/>",
        "e.xml": "<mtf><",
    }
    glossary = read(archive(members), "all.zip")
    assert [str(entry.place) for entry in glossary.entries] == ["a.csv, row 2", "b.tsv, row 2"]
    assert [str(name)[:5] for name in glossary.warnings] == ["c.tmx", "d.tbx"]
    assert [str(problem.place) for problem in glossary.problems] == ["e.xml"]


def test_a_pasted_term_loses_its_invisible_characters():
    assert texts(read("en,de\ncheck\u00a0valve\u200b,Ventil\n")) == ["check valve Ventil"]


def test_the_report_says_whose_usage_a_column_gives():
    assert [read("zh,ja,usage\n阀,弁,\n", **given).layouts[0].names[2] for given in ({}, JA_ZH)] == [
        "ja usage",
        "zh usage",
    ]


@pytest.mark.parametrize("format", ["csv", "multiterm"])
def test_a_status_that_is_not_understood_is_named(format):
    text = {
        "csv": "ja,zh,status\n弁,阀,要確認\n軸,轴,Approved\n",
        "multiterm": """<mtf><conceptGrp><descripGrp><descrip type="Status">要確認</descrip></descripGrp>
            <languageGrp><language lang="JA"/><termGrp><term>弁</term></termGrp></languageGrp></conceptGrp></mtf>""",
    }[format]
    assert [str(warning)[:16] for warning in read(text, "a" + FORMATS[format].suffix).warnings] == [
        "the status “要確認”"
    ]
