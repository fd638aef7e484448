import csv

import docx
import pytest
from django.core.management import call_command
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from lexicon.errors import UserError
from lexicon.formats.files.inputs import Input
from lexicon.translation.check.checking import check_file
from lexicon.web.uploads import only_file
from tests.formats.files import docx as word
from tests.formats.files import file, run, word_table, xliff, zipped
from tests.termbase.exchange.importing import take

TABLE = "ja\tzh\n電極を形成する\t形成电极\n未訳\t\n<b>電極を形成する\t形成端子\n"


@pytest.fixture(autouse=True)
def _terms(lexicon):
    take(lexicon, "ja,zh\n電極,电极\n")


def text_file(name, *lines):
    return Input.from_bytes(name, "\n".join(lines).encode())


def test_the_command_writes_a_table_and_its_status_tells_of_findings(tmp_path):
    arguments = ["check_terms", str(path := tmp_path / "a.tsv"), "--lexicon=acme", "--source=ja", "--target=zh"]
    path.write_text(TABLE)
    with pytest.raises(SystemExit, match="1"):
        call_command(*arguments, "-o", str(tmp_path / "out.tsv"))
    header, row = csv.reader((tmp_path / "out.tsv").read_text().splitlines(), delimiter="\t")
    assert (header[:4], row[:4]) == (["row", "kind", "source", "expected"], ["3", "missing", "電極", "电极"])
    path.write_text(TABLE.replace("端子", "电极"))
    call_command(*arguments)


def test_tracked_changes_count_as_accepted(lexicon, tmp_path):
    document = docx.Document()
    for old, new in ("端子", "电极"), ("电极", "端子"):
        paragraph = document.add_paragraph("形成")._p
        paragraph.append(parse_xml(f"<w:del {nsdecls('w')}><w:r><w:delText>{old}</w:delText></w:r></w:del>"))
        paragraph.append(parse_xml(f"<w:ins {nsdecls('w')}><w:r><w:t>{new}</w:t></w:r></w:ins>"))
    document.save(tmp_path / "zh.docx")
    source, translation = text_file("ja.txt", "電極を形成する", "電極を形成する"), Input.from_path(tmp_path / "zh.docx")
    assert [one.pair.row for one in check_file([lexicon], source, "ja", "zh", translation=translation).findings] == [2]


def test_documents_whose_paragraphs_differ_are_aligned_by_sentence(lexicon):
    source = text_file("ja.txt", "図1に装置10を示す。基板11の上に電極12を形成する。", "温度は250℃である。")
    translation = text_file("zh.txt", "图1示出装置10。", "在基板11上形成端子12。", "温度为250℃。")
    [found] = check_file([lexicon], source, "ja", "zh", translation=translation).findings
    assert (found.kind, found.pair.target) == ("missing", "在基板11上形成端子12。")


@pytest.mark.parametrize(
    ("name", "source", "target"),
    [("xliff/xliff12-ja.xlf", "en", "ja"), ("tmx/omegat-en-ja.tmx", "en", "ja")],
)
@pytest.mark.one_database
def test_real_bilingual_files_are_checked(lexicon, shared, name, source, target):
    take(lexicon, "en,ja\nfile,書類\n")
    report = check_file([lexicon], Input.from_path(shared / "data/exchange" / name), source, target)
    assert any(one.source == "file" and "ファイル" in one.pair.target for one in report.findings)


def test_a_lexicon_without_the_languages_is_a_warning_and_a_file_without_them_an_error(lexicon):
    report = check_file([lexicon], text_file("a.tsv", "en\tde", "a shaft\teine Welle"), "en", "de")
    assert "no approved terms in both en and de" in str(report.warnings[0])
    with pytest.raises(UserError, match="ja and en"):
        check_file([lexicon], text_file("a.tsv", TABLE), "ja", "en")


@pytest.mark.one_database
def test_the_page_highlights_findings_and_offers_them_as_a_table(page, sign_in, viewer):
    sign_in(viewer)
    page.goto("/l/acme/check/")
    page.set_input_files("#id_file", {"name": "a.tsv", "mimeType": "text/plain", "buffer": TABLE.encode()})
    page.get_by_role("button", name="Check", exact=True).click()
    assert page.inner_text("td[lang=ja] mark") == "電極"
    assert page.inner_text("td[lang=ja]") == "<b>電極を形成する"
    with page.expect_download() as download:
        page.get_by_role("button", name="TSV").click()
    assert "3\tmissing\t電極\t电极" in download.value.path().read_text()


def test_a_folder_is_checked_file_by_file_past_an_unreadable_one(tmp_path, capsys):
    (job := tmp_path / "job").mkdir()
    for name, text in {"a.tsv": TABLE, "bad.tmx": "junk", "b_ja.txt": "電極を形成する", "b_zh.txt": "形成端子"}.items():
        (job / name).write_text(text)
    arguments = ["check_terms", str(job), "--lexicon=acme", "--source=ja", "--target=zh", "-o", str(tmp_path / "o.csv")]
    with pytest.raises(SystemExit, match="2"):
        call_command(*arguments)
    assert "bad.tmx" in capsys.readouterr().err
    rows = csv.DictReader((tmp_path / "o.csv").read_text("utf-8-sig").splitlines())
    assert [(row["file"], row["row"]) for row in rows] == [(str(job / "a.tsv"), "3"), (str(job / "b_ja.txt"), "1")]
    (job / "bad.tmx").unlink()
    with pytest.raises(SystemExit, match="1"):
        call_command(*arguments)


def test_two_bilingual_files_are_not_taken_for_a_document_and_its_translation(tmp_path):
    (first := tmp_path / "a.tsv").write_text("ja\tzh\n電極を形成する\t形成电极\n")
    (second := tmp_path / "b.tsv").write_text("ja\tzh\n端子を形成する\t形成端子\n")
    call_command("check_terms", str(first), str(second), "--lexicon=acme", "--source=ja", "--target=zh")


@pytest.mark.one_database
def test_the_page_says_to_choose_a_file_again_that_was_saved_since(page, sign_in, viewer, tmp_path):
    (job := tmp_path / "job.tsv").write_text("ja\tzh\n軸12を回す。\t转动轴21。\n", "utf-8")
    sign_in(viewer)
    page.goto("/l/acme/check/")
    page.set_input_files("#id_file", job)
    page.click("#start")
    page.get_by_text("12 has become 21").wait_for()
    job.unlink()
    page.click("#start")
    page.get_by_text("choose it again").wait_for()


def test_a_check_cannot_pass_on_hidden_text(lexicon):
    body = f"<w:p>{run('形成')}<w:r><w:rPr><w:vanish/></w:rPr><w:t>电极</w:t></w:r>{run('端子')}</w:p>"
    result = check_file(
        [lexicon], text_file("a.txt", "電極を形成する"), "ja", "zh", translation=file("b.docx", word(body))
    )
    assert [finding.pair.target for finding in result.findings] == ["形成端子"]
    assert "hidden text (1)" in str(result.warnings[0])


@pytest.mark.parametrize(
    "upload",
    [
        file("a.docx", word(word_table(["日本語", "中文"], ["電極を形成する", "形成端子"]))),
        file("a.sdlrpx", zipped({"a.sdlproj": "<a/>", "zh-CN/a.sdlxliff": xliff(("電極を形成する", "形成端子"))})),
    ],
    ids=["a Word table", "a return package"],
)
@pytest.mark.one_database
def test_a_bilingual_file_of_any_kind_is_checked(lexicon, upload):
    assert [one.pair.target for one in check_file([lexicon], only_file(upload), "ja", "zh").findings] == ["形成端子"]
