import io

import docx as word
import pytest

from lexicon.formats.documents.pairing import FilePair, name_and_language, without_translations
from lexicon.formats.documents.reading import read_document, read_paragraphs
from lexicon.formats.files.inputs import Input, UnreadableFile
from lexicon.formats.kinds import Kind, kind_of
from lexicon.formats.parallel.reading import ParallelText
from lexicon.formats.patents.family_tables import read_family_table
from lexicon.formats.planning import LoneDocument, plan
from lexicon.formats.texts import read_texts
from tests.formats.files import docx, file, gazette, run, tmx

WORD = docx(f"<w:p>{run('本文。')}</w:p>")


def sections(text, language):
    return {section.kind: section.paragraphs for section in read_document(file("a.txt", text), language)}


def paired(*files):
    readings = plan([file(name, WORD) if isinstance(name, str) else name for name in files], "ja", "zh")
    return [(one.source.name, one.target.name) if isinstance(one, FilePair) else one for one in readings]


def test_tracked_changes_count_as_accepted():
    body = f"""
        <w:p>{run("基板を")}<w:del><w:r><w:delText>乾燥</w:delText></w:r></w:del><w:ins>{run("洗浄")}</w:ins>
            <w:moveFrom>{run("次に")}</w:moveFrom>{run("する。")}</w:p>
        <w:p><w:pPr><w:rPr><w:del/></w:rPr></w:pPr><w:moveTo>{run("次に")}</w:moveTo></w:p><w:p>{run("乾かす。")}</w:p>
        <w:tbl><w:tr><w:trPr><w:del/></w:trPr><w:tc><w:p>{run("消えた行")}</w:p></w:tc></w:tr></w:tbl>"""
    assert read_paragraphs(file("a.docx", docx(body)), "ja") == ["基板を洗浄する。", "次に乾かす。"]


def test_readings_and_field_codes_are_dropped_and_text_boxes_come_last():
    body = f"""<w:p><w:ruby><w:rt>{run("かん")}</w:rt><w:rubyBase>{run("嵌")}</w:rubyBase></w:ruby>
        <w:r><w:instrText>REF a</w:instrText><w:txbxContent><w:p>{run("図1")}</w:p></w:txbxContent></w:r>
        {run("合孔")}</w:p>"""
    assert read_paragraphs(file("a.docx", docx(body)), "ja") == ["嵌合孔", "図1"]


def test_a_document_from_another_writer_is_read_with_its_tables():
    document = word.Document()
    document.add_paragraph("基板").add_run("を洗浄する。").bold = True
    document.add_table(1, 1).cell(0, 0).text = "電極"
    document.save(stream := io.BytesIO())
    assert read_paragraphs(file("a.docx", stream.getvalue()), "ja") == ["基板を洗浄する。", "電極"]


def test_a_japanese_application_is_cut_at_its_headings():
    text = """【書類名】明細書\n【発明の名称】半導体装置\n【０００１】\n本文。\n【書類名】特許請求の範囲\n【請求項１】
        基板と、\n電極とを備える装置。\n【請求項２】請求項１の装置。\n【書類名】要約書\n【要約】\n要点。"""
    assert sections(text, "ja") == {
        "title": ["半導体装置"],
        "abstract": ["要点。"],
        "claims": ["基板と、電極とを備える装置。", "請求項１の装置。"],
        "description": ["本文。"],
    }


def test_its_translations_are_cut_alike():
    assert sections("权 利 要 求 书\n1. 一种装置，\n具备基板。\n2、装置。\n说明书\n[0001] 正文。", "zh") == {
        "claims": ["一种装置，具备基板。", "装置。"],
        "description": ["正文。"],
    }
    assert sections("Text.\nWhat is claimed is:\nA device with:\n1.5 parts.\nA method.", "en") == {
        "claims": ["A device with: 1.5 parts.", "A method."],
        "description": ["Text."],
    }


@pytest.mark.parametrize(
    "names",
    [
        ("P1_ja.docx", "p1_ZH.docx"),
        ("P1.ja-JP.docx", "P1.zh-CN.docx"),
        ("P1 (JP).docx", "P1 (CN).docx"),
        ("ja_P1.docx", "zh_P1.docx"),
        ("ja/P1.docx", "zh/P1.docx"),
        ("P1_原文.docx", "P1_訳文.docx"),
        ("in/P1_Japanese.docx", "out/P1_中文.docx"),
        ("ja/JP_1.docx", "zh/JP_1.docx"),
    ],
)
def test_documents_are_paired_by_name(names):
    assert paired(*reversed(names), "other.docx")[0] == names


def test_documents_of_one_name_are_paired_within_their_folders():
    assert paired("a/x_ja.docx", "b/x_ja.docx", "b/x_zh.docx", "a/x_zh.docx") == [
        ("a/x_ja.docx", "a/x_zh.docx"),
        ("b/x_ja.docx", "b/x_zh.docx"),
    ]


def test_documents_of_different_names_wait_for_their_partners():
    assert [type(one) for one in paired("a_ja.docx", "b_zh.docx")] == [LoneDocument, LoneDocument]
    assert name_and_language("in/A_ja.docx") == ("a", "ja")


def test_a_table_pairs_documents_and_names_the_rows_it_cannot():
    listing = file("pairs.csv", "ja,zh\n出願.docx,Final.docx\ngone.docx,Final.docx\n")
    error, pair = paired("in/final.docx", listing, "in/出願.docx")
    assert pair == ("in/出願.docx", "in/final.docx")
    assert str(error).startswith("pairs.csv: it lists gone.docx")


@pytest.mark.parametrize("names", [("c.ja", "c.zh"), ("ja.txt", "zh.txt"), ("b.txt", "a.txt")])
def test_text_files_with_equally_many_lines_are_line_parallel(names):
    (reading,) = paired(file(names[1], "清洗。\n干燥。\n"), file(names[0], "洗浄する。\n乾かす。\n"))
    assert isinstance(reading, ParallelText)
    assert next(iter(reading)).source == "洗浄する。"


def test_two_files_that_end_in_the_languages_need_not_share_a_name():
    [text] = plan([file("chinese.zh", "电极"), file("japanese.ja", "電極")], "ja", "zh")
    assert [(pair.source, pair.target) for pair in text] == [("電極", "电极")]


def test_reading_one_language_leaves_out_the_translations_beside_it():
    names = ["a_ja.docx", "a_zh.docx", "ja/b.txt", "zh/b.txt", "c.ja", "c.zh", "case_no.txt"]
    kept = without_translations([file(name, "") for name in names], "ja")
    assert [one.name for one in kept] == ["a_ja.docx", "ja/b.txt", "c.ja", "case_no.txt"]


def test_other_text_files_are_left_to_the_aligner():
    assert paired(file("a_ja.txt", "洗う。乾かす。"), file("a_zh.txt", "洗。\n干。")) == [("a_ja.txt", "a_zh.txt")]


@pytest.mark.parametrize(
    "saved",
    [
        "family,number\n7,JP 2020-123 A\n7,CN111000001A\n",
        'Export\n\nPublication number;Family ID\n"JP2020000123A\nCN111000001A";7\n',
        "JP\tCN\n特開2020-123\tCN111000001A\n",
        "JP2020000123A,CN111000001B\n",
    ],
)
def test_a_family_table_joins_its_publications(saved):
    families = read_family_table(file("a.csv", saved))
    assert kind_of(file("a.csv", saved)) == Kind.FAMILY_TABLE
    assert set(families) == {"JP2020000123", "CN111000001"}
    assert len(set(families.values())) == 1


def test_espacenets_export_is_a_family_table(shared):
    export = Input.from_path(next((shared / "data/patents/espacenet-csv").iterdir()))
    families = read_family_table(export)
    assert kind_of(export) == Kind.FAMILY_TABLE
    assert (families["EP2525365"], len(set(families.values()))) == ("44546021", 307)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.xml", "<patent-document/>", "MAREC"),
        ("a.xml", "<other/>", "root element <other>"),
        ("a.tbx", "<tbx/>", "import_terms"),
        ("a.doc", b"\xd0\xcf\x11\xe0", "old Office file"),
        ("a.json", "{}", ".json is a format"),
        ("a.docx", "text", "not a Word document"),
        ("a.tsv", "", "empty"),
    ],
)
def test_a_format_that_we_do_not_read_is_named(name, content, cause):
    with pytest.raises(UnreadableFile, match=cause):
        kind_of(file(name, content))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.xml", gazette()),
        ("a.tmx", tmx({"zh": "半导体装置", "ja": "半導体装置"})),
        ("a.txt", "半導体装置\n"),
        ("a.txt", "ja\tzh\n半導体装置\t半导体装置\n"),
        ("a.csv", "日本語\n半導体装置\n"),
    ],
)
def test_one_language_can_be_read_from_any_file(name, content):
    assert list(read_texts(file(name, content), "ja")) == ["半導体装置"]


JAPANESE, CHINESE, ENGLISH = (
    "前記基板を洗浄し、電極を形成する。" * 9,
    "清洗所述基板，并形成电极。" * 12,
    "Wash the plate. " * 12,
)


@pytest.mark.parametrize(
    ("text", "language", "found"),
    [(JAPANESE, "zh", "Japanese"), (CHINESE, "ja", "Chinese"), (CHINESE, "en", "Chinese"), (ENGLISH, "ja", "in Latin")],
    ids=["ja as zh", "zh as ja", "zh as en", "en as ja"],
)
def test_a_document_in_another_language_is_refused(text, language, found):
    with pytest.raises(UnreadableFile, match=f"given as {language}, but its text is {found}"):
        read_document(Input.from_bytes("a.txt", text.encode()), language)


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("半導体基板\n" * 40, "ja"),
        (CHINESE + "トヨタ", "zh"),
        (JAPANESE + "acgt" * 900, "ja"),
        (ENGLISH * 2 + CHINESE, "en"),
    ],
    ids=["a list of kanji", "a Japanese name", "a sequence listing", "a quotation"],
)
def test_some_text_in_another_script_is_no_reason_to_refuse(text, language):
    assert read_document(Input.from_bytes("a.txt", text.encode()), language)[0].paragraphs == text.strip().splitlines()


@pytest.mark.parametrize("blank", ["", "-", "n/a", "#N/A", "#REF!", "なし"])
def test_a_placeholder_is_no_family_and_width_parts_none(blank):
    rows = f"family,number\n12,JP2020000001A\n１２,CN110000001A\n{blank},JP2020000002A\n{blank},CN110000002A\n"
    assert list(read_family_table(Input.from_bytes("a.csv", rows.encode())).values()) == ["12", "12"]
