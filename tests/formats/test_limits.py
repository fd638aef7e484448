"""Each hostile file is read in a process with a cap on memory and on CPU time."""

import gzip
import io
import json
import select
import socket
import struct
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
import xlsxwriter

from lexicon.formats.files import limits
from tests.formats.files import docx, gazette, table, tarred, tmx, zipped

MANY = 40 * limits.MEGABYTE


@pytest.fixture(scope="module")
def read_capped():
    command = [sys.executable, "-m", "tests.formats.capped_reading"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, cwd=Path(__file__).parents[2], text=True, **pipes) as reader:

        def read_capped(path, as_glossary=False):
            print(json.dumps([str(path), as_glossary]), file=reader.stdin, flush=True)
            result = json.loads(reader.stdout.readline())
            assert result is not None, "The reader crashed, or passed a cap."
            return result

        yield read_capped


def laughs():
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
    return tmx({"ja": "&e10;", "zh": "a"}, prolog=f'<!DOCTYPE tmx [<!ENTITY e0 "laugh">{entities}]>')


def stray_cell():
    stream = io.BytesIO()
    with xlsxwriter.Workbook(stream) as workbook:
        sheet = workbook.add_worksheet()
        sheet.write("A1", "ja")
        sheet.write("XFD1048576", "stray")
    return stream.getvalue()


def repeated_text():
    """One long shared text in 100,000 cells."""
    archive = zipfile.ZipFile(io.BytesIO(stray_cell()))
    parts = {name: archive.read(name).decode() for name in archive.namelist()}
    parts["xl/sharedStrings.xml"] = parts["xl/sharedStrings.xml"].replace(">ja<", f">{'a' * 100_000}<")
    rows = '<row><c t="s"><v>0</v></c></row>' * 100_000
    parts["xl/worksheets/sheet1.xml"] = f"<worksheet><sheetData>{rows}</sheetData></worksheet>"
    return zipped(parts)


def nested(depth):
    return zipped({"a.zip": nested(depth - 1)} if depth > 1 else {"a.tsv": "ja\tzh\na\tb"})


def crowd():
    """One file, which the directory lists 200,001 times."""
    data = zipped({"a": ""}, zipfile.ZIP_STORED)
    start, end = data.index(b"PK\1\2"), data.index(b"PK\5\6")
    directory = data[start:end] * (limits.ARCHIVE_MEMBERS + 1)
    return data[:start] + directory + data[end : end + 12] + struct.pack("<L", len(directory)) + data[end + 16 :]


def bombs_side_by_side():
    bomb = gzip.compress(b"\n" * (MANY // 2))
    return zipped({f"{number}.tsv.gz": bomb for number in range(20)})


HOSTILE = {
    "bomb.zip": (lambda: zipped({"a.xml": bytes(MANY)}), "expands past the limit of 32 MB"),
    "bomb.tsv.gz": (lambda: gzip.compress(b"ja\tzh\n" + b"a\tb\n" * (MANY // 4)), "expands past the limit of 32 MB"),
    "bomb.tar.gz": (lambda: tarred({"a.xml": bytes(MANY)}, "gz"), "expands past the limit of 32 MB"),
    "bomb.sdlppx": (lambda: zipped({"a.sdltm": bytes(MANY)}), "expands past the limit of 32 MB"),
    "bombs.zip": (bombs_side_by_side, "expands past the limit"),
    "bomb.xlsx": (lambda: zipped({"xl/workbook.xml": bytes(MANY)}), "expands past the limit"),
    "nested.zip": (lambda: nested(4), "nested deeper than the limit of 3"),
    "stray.xlsx": (stray_cell, "delete stray cells"),
    "repeated.xlsx": (repeated_text, "memory for a workbook"),
    "laughs.tmx": (laughs, "entities expand past the limit"),
    "deep.tmx": (lambda: tmx({"ja": "<hi>" * 100_000}), "nested deeper than the limit of 256"),
    "text.xml": (lambda: gazette(body="a" * (limits.XML_TEXT_BYTES + 1)), "longer than the limit of 10,000,000"),
    "elements.xml": (lambda: gazette(body="<p/>" * (limits.XML_ELEMENTS + 1)), "2,000,000 XML elements"),
    "wide.csv": (lambda: "ja,zh" + "," * 500_000 + "\na,b" * 100_000, "limit of 16,384 columns"),
    "crowd.zip": (crowd, "200,000 files"),
    "line.tsv": (lambda: "ja\tzh\n" + "a" * MANY, "line 2 is longer than the limit"),
    "segment.tmx": (lambda: tmx({"ja": "a" * 100_001, "zh": "b"}), "unit 1 is longer than the limit of 100,000"),
}


@pytest.mark.parametrize("name", HOSTILE)
def test_input_past_a_limit_is_refused_within_the_caps(read_capped, tmp_path, name):
    make, cause = HOSTILE[name]
    content = make()
    (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    assert cause in read_capped(tmp_path / name)


@pytest.mark.parametrize(
    "name", ["bomb.xlsx", "stray.xlsx", "repeated.xlsx", "wide.csv", "line.tsv", "laughs.tmx", "deep.tmx"]
)
def test_a_glossary_past_a_limit_is_refused_within_the_caps(read_capped, tmp_path, name):
    make, cause = HOSTILE[name]
    content = make()
    if isinstance(content, str):
        content = content.replace("tmx", "tbx").encode()
    (path := tmp_path / name.replace("tmx", "tbx")).write_bytes(content)
    assert cause in read_capped(path, as_glossary=True)


def test_a_file_past_the_size_limit_is_refused_unread(read_capped, tmp_path):
    with (tmp_path / "a.tsv").open("wb") as sparse:
        sparse.truncate(limits.FILE_BYTES + 1)
    assert "larger than the limit of 4 GB" in read_capped(tmp_path / "a.tsv")


def test_a_docx_bomb_is_refused(read_capped, tmp_path):
    (tmp_path / "a_ja.docx").write_bytes(docx("<w:p/>" * (MANY // 6)))
    (tmp_path / "a_zh.txt").write_text("正文")
    assert "expands past the limit" in read_capped(tmp_path)


def test_ordinary_input_is_read_within_the_same_caps(read_capped, tmp_path):
    (tmp_path / "a.xlsx").write_bytes(table(".xlsx", ["ja", "zh"], [["膜", "膜"]]).read())
    (tmp_path / "b.tmx").write_text(tmx({"ja": "<hi>" * 240 + "膜" + "</hi>" * 240, "zh": "膜" * 100_000}))
    assert read_capped(tmp_path).count("'pairs': 1") == 2


@pytest.mark.parametrize(
    "doctype",
    [
        '<!DOCTYPE tmx [<!ENTITY leak SYSTEM "{folder}/secret.txt">]>',
        '<!DOCTYPE tmx SYSTEM "{folder}/secret.dtd">',
        '<!DOCTYPE tmx [<!ENTITY % outer SYSTEM "{folder}/secret.dtd"> %outer;]>',
    ],
)
def test_xml_reads_no_other_file(read_capped, tmp_path, doctype):
    (tmp_path / "secret.txt").write_text("secret")
    (tmp_path / "secret.dtd").write_text('<!ENTITY leak "secret">')
    (tmp_path / "a.tmx").write_text(tmx({"ja": "&leak;", "zh": "a"}, prolog=doctype.format(folder=tmp_path.as_uri())))
    assert "not well-formed XML" in read_capped(tmp_path / "a.tmx")


def test_xml_fetches_nothing_from_the_network(read_capped, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        address = f"http://127.0.0.1:{listener.getsockname()[1]}"
        (tmp_path / "a.tmx").write_text(
            tmx({"ja": "膜", "zh": "膜"}, prolog=f'<!DOCTYPE tmx SYSTEM "{address}/tmx.dtd">')
        )
        entity = f'<!DOCTYPE tmx [<!ENTITY far SYSTEM "{address}/text">]>'
        (tmp_path / "b.tmx").write_text(tmx({"ja": "&far;", "zh": "膜"}, prolog=entity))
        assert read_capped(tmp_path).count("'pairs': 1") == 1
        assert select.select([listener], [], [], 0)[0] == []


def test_the_guide_states_the_limits():
    guide = (Path(__file__).parents[2] / "docs/guide/input-files.md").read_text()
    sizes = (
        limits.FILE_BYTES,
        limits.DOCUMENT_BYTES,
        limits.OFFICE_BYTES,
        limits.ARCHIVE_BYTES,
        limits.WORKBOOK_MEMORY,
    )
    counts = (
        limits.SHEET_CELLS,
        limits.ARCHIVE_MEMBERS,
        limits.XML_DEPTH,
        limits.XML_ELEMENTS,
        limits.SEGMENT_CHARACTERS,
        limits.PDF_PAGES,
    )
    for stated in (*map(limits.describe, sizes), *(f"{count:,}" for count in counts)):
        assert stated in guide
