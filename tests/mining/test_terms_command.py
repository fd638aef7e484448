import csv
from io import StringIO

import docx
import pytest
from django.core.management import call_command

from lexicon.errors import UserError
from tests.termbase.building import pair
from tests.termbase.deciding import decide_all

TEXT = "前記温度センサー12は制御弁に接続される。\n本発明の温度ｾﾝｻと温度センサーは、ねじ止め用の穴を持つ。\n"


def listed(tmp_path, *arguments):
    output = tmp_path / "out" / "terms.tsv"
    output.parent.mkdir(exist_ok=True)
    call_command("terms", *map(str, arguments), "-o", str(output), stdout=StringIO())
    with output.open(encoding="utf-8", newline="") as stream:
        return list(csv.DictReader(stream, delimiter="\t"))


@pytest.fixture
def text_file(tmp_path):
    path = tmp_path / "description.txt"
    path.write_text(TEXT, encoding="utf-8")
    return path


def test_variants_are_one_term_in_the_commonest_form_and_boilerplate_comes_last(tmp_path, text_file):
    rows = listed(tmp_path, text_file, "--source", "ja")
    assert list(rows[0])[:3] == ["source", "frequency", "score"]
    assert (rows[0]["source"], rows[0]["frequency"]) == ("温度センサー", "3")
    assert [row["source"] for row in rows[1:]] == ["ねじ止め", "制御弁", "穴", "発明"]


def test_docx_and_one_side_of_a_table_give_the_same_terms_as_text(tmp_path, text_file):
    document = docx.Document()
    for line in TEXT.splitlines():
        document.add_paragraph(line)
    document.save(tmp_path / "description.docx")
    (tmp_path / "memory.tsv").write_text("zh\tja\n" + "".join(f"电极\t{line}\n" for line in TEXT.splitlines()), "utf-8")
    expected = listed(tmp_path, text_file, "--source", "ja")
    assert listed(tmp_path, tmp_path / "description.docx", "--source", "Japanese") == expected
    assert listed(tmp_path, tmp_path / "memory.tsv", "--source", "ja-JP") == expected


def test_a_lexicon_stops_terms_and_keeps_its_own_whole(tmp_path, text_file, lexicon):
    (tmp_path / "glossary.tsv").write_text("ja\tzh\nねじ止め用の穴\t螺钉孔\n", "utf-8")
    call_command("import_terms", str(tmp_path / "glossary.tsv"), "--lexicon", lexicon.slug, stdout=StringIO())
    lexicon.stop_list = "温度センサ\n発明\n弁"
    lexicon.save()
    rows = listed(tmp_path, text_file, "--source", "ja", "--lexicon", lexicon.slug)
    assert {row["source"] for row in rows} == {"制御弁", "ねじ止め用の穴"}


def test_an_unreadable_file_is_named_and_the_rest_are_listed(tmp_path, text_file):
    printed, errors = StringIO(), StringIO()
    with pytest.raises(SystemExit, match="2"):
        call_command(
            "terms", str(tmp_path / "gone.xml"), str(text_file), "--source", "ja", stdout=printed, stderr=errors
        )
    assert "gone.xml" in errors.getvalue()
    assert "制御弁" in printed.getvalue()


def test_a_language_that_is_not_mined_is_refused(text_file):
    with pytest.raises(UserError, match="'ko'"):
        call_command("terms", str(text_file), "--source", "ko")


def test_patents_with_no_text_in_the_language_are_an_error(shared):
    with pytest.raises(UserError, match="no text in fr"):
        call_command("terms", str(shared / "data/patents/cn-business"), "--source", "fr")


def test_real_chinese_patents_give_clean_terms(tmp_path, shared):
    best = [row["source"] for row in listed(tmp_path, shared / "data/patents/cn-business", "--source", "zh")[:100]]
    assert "显示面板" in best
    assert not [term for term in best if term.startswith(("所述", "第一", "该")) or "实施例" in term]


@pytest.mark.parametrize(
    ("reason", "sinks"), [("Not a term", True), ("Too general", True), ("Wrong translation", False)]
)
def test_a_lexicons_rejections_teach_the_order(tmp_path, text_file, lexicon, reason, sinks):
    def score():
        rows = listed(tmp_path, text_file, "--source", "ja", "--lexicon", lexicon.slug)
        return next(float(row["score"]) for row in rows if row["source"] == "温度センサー")

    before = score()
    decide_all(
        lexicon,
        [pair(f"{kind}センサー", "传感器") for kind in ("上側", "予備", "当初")],
        "rejected",
        reason=reason,
        actor=None,
    )
    assert (score() < 0.7 * before) if sinks else (score() == before)
