import io
import zipfile

import pytest

from lexicon.errors import UserError
from lexicon.formats.glossaries.records import GlossaryEntry, GlossaryTerm
from tests.formats.glossaries.files import pair, read, round_trip, terms_of, usages, workbook, written

CLEAN = "ja,zh,usage,note\n酸化,氧化,preferred,\n酸化,酸化,forbidden,false friend\n電極,电极,,\n"


def test_rows_with_one_source_term_are_one_entry_and_the_usage_is_the_translations():
    assert usages(read(CLEAN).entries) == [
        [("酸化", ""), ("氧化", "preferred"), ("酸化", "forbidden")],
        [("電極", ""), ("电极", "")],
    ]


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "\n\n,,,\n"),
        CLEAN + "-----\n",
        "Glossary for Acme\nMarch 2026,,,\n\n" + CLEAN,
        CLEAN.replace("ja,zh,usage,note", "Japanese,Chinese (Simplified),Usage,備考"),
        CLEAN.replace("ja,zh,usage,note", "日本語,中国語訳,Status,Comment").replace("forbidden", "禁止"),
        CLEAN.replace("ja,zh,usage,note", "Term (ja-JP),zh_CN,zh usage,Note [zh]").replace("ja-JP", "ja"),
        workbook([["Glossary"], [], *(line.split(",") for line in CLEAN.split("\n"))]),
        workbook([["About"]], [line.split(",") for line in CLEAN.split("\n")]),
    ],
    ids=lambda _: "",
)
def test_a_glossary_saved_another_way_gives_the_same_entries(data):
    assert read(data).entries == read(CLEAN).entries


def test_the_encoding_read_is_named_and_another_can_be_chosen():
    data = "ja,en\n治具,jig\n".encode("cp932")
    detected = read(data)
    assert detected.entries[0].terms[0].text == "治具".encode("cp932").decode(detected.encoding)
    assert [read(data, encoding=name).entries[0].terms[0].text for name in ("cp932", "gbk")] == ["治具", "帯嬶"]


def test_a_cells_hidden_reading_is_not_part_of_the_term():
    stream = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(workbook([["ja", "zh"], ["基板", "衬底"]]))) as old,
        zipfile.ZipFile(stream, "w") as new,
    ):
        reading = '<t>基板</t><rPh sb="0" eb="2"><t>キバン</t></rPh>'.encode()
        for name in old.namelist():
            new.writestr(name, old.read(name).replace("<t>基板</t>".encode(), reading))
    assert "キバン".encode() in stream.getvalue()
    assert terms_of(read(stream.getvalue(), "a.xlsx").entries) == [[("ja", "基板"), ("zh", "衬底")]]


def test_simplified_and_traditional_chinese_are_two_languages():
    assert terms_of(read("zh-CN,zh-TW\n软件,軟體\n").entries) == [[("zh", "软件"), ("zh-TW", "軟體")]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Begriff,Preis\nAchse,3\n", r"no header names the languages.*found: Begriff, Preis"),
        ("ja,zh\n", "only the header ja, zh"),
        ("ja,zh,note\n,,x\n", "term is empty"),
        ("", "empty"),
    ],
)
def test_a_file_without_terms_is_an_error_that_says_what_was_found(text, message):
    with pytest.raises(UserError, match=message):
        read(text)


@pytest.mark.parametrize("top", ["", "source,target\n", "原文,訳語\n", "My glossary\n", "Begriff,Übersetzung\n"])
def test_the_languages_can_be_given_for_a_file_that_names_none(top):
    options = {"header_row": 1} if "Begriff" in top else {}
    glossary = read(f"{top}基板,衬底\n電極,电极\n", source="ja", target="zh", **options)
    assert terms_of(glossary.entries) == [[("ja", "基板"), ("zh", "衬底")], [("ja", "電極"), ("zh", "电极")]]


def test_columns_can_be_chosen():
    [entry] = read("a,b,c,d\n1,衬底,基板,半導体\n", columns=("ignore", "zh", "ja", "field"), header_row=1).entries
    assert entry == GlossaryEntry([GlossaryTerm("zh", "衬底"), GlossaryTerm("ja", "基板")], field="半導体")


def test_one_source_term_in_two_fields_is_two_entries():
    assert len(read("ja,zh,field\n基板,衬底,semiconductors\n基板,基板,circuit boards\n").entries) == 2


def test_a_usage_that_is_not_understood_makes_its_row_unreadable():
    glossary = read("ja,zh,usage\n酸化,氧化,\n酸化,酸化,forbiden\n")
    assert terms_of(glossary.entries) == [[("ja", "酸化"), ("zh", "氧化")]]
    assert [str(problem.place) for problem in glossary.problems] == ["row 3"]


def test_a_column_of_forbidden_translations_gives_forbidden_terms():
    assert usages(read("ja,zh,zh forbidden\n酸化,氧化,酸化\n").entries) == [
        [("酸化", ""), ("氧化", ""), ("酸化", "forbidden")]
    ]


def test_memoq_repeats_its_columns_for_each_synonym():
    header = "Entry_ID;Entry_Subject;Japanese_Def;Japanese;Term_Info;Chinese_PRC;Term_Info;Chinese_PRC;Term_Info"
    [entry] = read(f'{header}\n7;化学;;酸化;CasePermissive;氧化;CasePermissive;酸化;"CasePermissive;NonTerm"\n').entries
    assert usages([entry]) == [[("酸化", ""), ("氧化", ""), ("酸化", "forbidden")]]
    assert entry.field == "化学"


@pytest.mark.parametrize("format", ["csv", "xlsx"])
def test_other_columns_come_back_out(format):
    entries = read("No.,ja,読み,zh,Client,source\n1,基板,きばん,衬底,Acme,JIS\n2,基板,きばん,基板,Zenith,\n").entries
    assert round_trip(entries, format) == entries
    assert written(entries, "csv").decode().split("\r\n")[1] == '"1\n2",基板,きばん,衬底,,,,Acme,JIS'


@pytest.mark.parametrize("format", ["csv", "tsv", "xlsx"])
def test_terms_that_look_like_formulas_stay_text(format):
    entries = [pair("-OH基", "=A1")]
    data = written(entries, format)
    if format == "xlsx":
        assert b"<f>" not in zipfile.ZipFile(io.BytesIO(data)).read("xl/worksheets/sheet1.xml")
    else:
        assert "'-OH基" in data.decode() and "'=A1" in data.decode()
    assert format != "csv" or data.startswith(b"\xef\xbb\xbf")
    assert round_trip(entries, format) == entries


def test_an_omegat_glossary_leaves_the_forbidden_term_out():
    lines = written(read(CLEAN).entries, "omegat").decode().splitlines()
    assert [line for line in lines if not line.startswith("#")] == ["酸化\t氧化", "電極\t电极"]


def test_an_omegat_glossary_of_three_languages_asks_which_two():
    with pytest.raises(UserError, match="choose the source and the target"):
        written(read("ja,zh,en\n軸,轴,shaft\n").entries, "omegat")
