import io
import zipfile

import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st

from lexicon.errors import UserError
from lexicon.formats.tables.reading import read_rows, read_tables
from lexicon.formats.tables.writing import write_table
from tests.formats.files import file, table, zipped

FORMULAS = ["=A1", "-OH基", "+1", "@SUM(A1)", "'=A1", "<r><t>a</t></r>"]
cells = st.text("ab膜𠮷\"'=-,;|\t\n\r ", max_size=6).map(str.strip)


@pytest.mark.parametrize("suffix", [".tsv", ".csv"])
@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.lists(cells, min_size=2, max_size=2).filter(any), max_size=4))
def test_what_is_written_reads_back(suffix, rows):
    (found,) = read_tables(table(suffix, ["ja", "zh"], rows), lambda cells: cells == ["ja", "zh"])
    assert [cells for _, cells in found.rows] == rows


@pytest.mark.parametrize("suffix", [".tsv", ".csv", ".xlsx"])
def test_text_that_looks_like_a_formula_reads_back(suffix):
    rows = list(read_rows(table(suffix, ["term", "n"], [[term, -1] for term in FORMULAS])))
    assert [cells for _, cells in rows[1:]] == [[term, "-1"] for term in FORMULAS]


def test_excel_finds_no_formula_and_knows_the_encoding():
    assert table(".csv", ["term"], [["=A1"], ["-OH基"]]).read() == "\ufeffterm\r\n'=A1\r\n'-OH基\r\n".encode()
    workbook = zipfile.ZipFile(io.BytesIO(table(".xlsx", ["term"], [["=A1"], ["{=A1}"]]).read()))
    assert b"<f" not in workbook.read("xl/worksheets/sheet1.xml")


def test_every_visible_sheet_with_the_header_is_read_with_its_row_numbers():
    stream = io.BytesIO()
    with xlsxwriter.Workbook(stream) as workbook:
        workbook.add_worksheet("cover").write("A1", "Glossary")
        workbook.add_worksheet("empty")
        for name in ("first", "hidden", "second"):
            sheet = workbook.add_worksheet(name)
            sheet.write_row("C3", ["ja", "n"])
            sheet.write_row("C5", [name, 12])
        workbook.get_worksheet_by_name("hidden").hide()
    found = list(read_tables(file("a.xlsx", stream.getvalue()), lambda cells: "ja" in cells))
    assert [list(sheet.rows) for sheet in found] == [[(5, ["first", "12"])], [(5, ["second", "12"])]]


def test_a_hidden_reading_is_no_part_of_a_cell():
    stream = io.BytesIO()
    with xlsxwriter.Workbook(stream) as workbook:
        workbook.add_worksheet().write("A1", "基板")
    archive = zipfile.ZipFile(stream)
    parts = {name: archive.read(name).decode() for name in archive.namelist()}
    reading = '</t><rPh sb="0" eb="2"><t>キバン</t></rPh>'
    parts["xl/sharedStrings.xml"] = parts["xl/sharedStrings.xml"].replace("</t>", reading)
    assert list(read_rows(file("a.xlsx", zipped(parts)))) == [(1, ["基板"])]


def test_a_failed_write_leaves_the_earlier_file(tmp_path):
    path = tmp_path / "terms.xlsx"
    path.write_text("earlier")
    with pytest.raises(UserError, match="too long for Excel"):
        write_table(path, ["term"], [["膜" * 40_000]])
    assert [(found.name, found.read_text()) for found in tmp_path.iterdir()] == [("terms.xlsx", "earlier")]


@pytest.mark.parametrize(("name", "cause"), [("terms.pdf", "has to end in"), ("nowhere/terms.tsv", "no folder")])
def test_a_path_that_cannot_take_a_table_is_refused(tmp_path, name, cause):
    with pytest.raises(UserError, match=cause):
        write_table(tmp_path / name, ["term"], [])


def test_what_is_passed_over_is_named():
    stream, unused = io.BytesIO(), []
    with xlsxwriter.Workbook(stream) as workbook:
        workbook.add_worksheet("cover").write("A1", "Glossary")
        workbook.add_worksheet("terms").write_column("A1", ["Draft", "ja", "膜"])
        workbook.add_worksheet("old").write("A1", "ja")
        workbook.get_worksheet_by_name("old").hide()
    (found,) = read_tables(file("a.xlsx", stream.getvalue()), lambda cells: "ja" in cells, unused)
    assert found.sheet == "terms"
    assert [str(sentence).split(", and")[0] for sentence in unused] == [
        "the sheet “cover” has no header that names its columns",
        "row 1 of “terms”, “Draft”, is above the table",
        "the sheet “old” is hidden",
    ]
