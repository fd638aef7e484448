import gzip
import zipfile

import pytest

from lexicon.formats.files.discovery import find_inputs, unpack
from lexicon.formats.files.inputs import UnreadableFile
from tests.formats.files import file, zipped


def contents(files):
    return {found.name: found.read() for found in list(files)}


def test_folders_and_archives_are_walked_in_name_order_without_their_litter(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in").mkdir()
    (tmp_path / "in/~$lock.docx").write_text("")
    (tmp_path / "in/b.tsv.gz").write_bytes(gzip.compress(b"b"))
    inner = zipped({"c.xml.gz": gzip.compress(b"c")})
    (tmp_path / "in/a.ZIP").write_bytes(zipped({"x/inner.zip": inner, "a.xml": "a", "a.tif": "", "__MACOSX/a.xml": ""}))
    assert list(contents(find_inputs(["in"])).items()) == [
        ("in/a.ZIP/a.xml", b"a"),
        ("in/a.ZIP/x/inner.zip/c.xml", b"c"),
        ("in/b.tsv", b"b"),
    ]


def test_a_member_never_leaves_its_archive():
    archive = file("a.zip", zipped({"../../up.xml": "1", "/etc/root.xml": "2", "..\\..\\windows.xml": "3"}))
    assert set(contents(unpack(archive))) == {"a.zip/up.xml", "a.zip/etc/root.xml", "a.zip/windows.xml"}


def test_names_that_japanese_windows_packed_are_readable():
    name = "特許明細書の翻訳.txt".encode("cp932")
    archive = zipped({"x" * len(name): "text"}).replace(b"x" * len(name), name)
    assert list(contents(unpack(file("a.zip", archive)))) == ["a.zip/特許明細書の翻訳.txt"]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.zip", b"text", "damaged"),
        ("a.zip", zipped({}), "holds no files"),
        ("a.zip", zipped({"a.xml": "a"}, zipfile.ZIP_BZIP2), "other than Deflate"),
        ("a.tsv.gz", gzip.compress(bytes(range(256)))[:-20], "cut short"),
    ],
    ids=["no archive", "empty", "bzip2", "cut"],
)
def test_a_bad_archive_says_so_when_it_is_read(name, content, cause):
    (found,) = unpack(file(name, content))
    with pytest.raises(UnreadableFile, match=cause):
        found.read()


def test_a_missing_file_and_an_empty_folder_say_so_when_they_are_read(tmp_path):
    missing, empty = find_inputs([tmp_path / "gone.tsv", tmp_path])
    with pytest.raises(UnreadableFile, match=r"gone\.tsv: no such file"):
        missing.read()
    with pytest.raises(UnreadableFile, match="holds no files"):
        empty.read()


def test_an_error_is_one_line_whatever_the_file_is_called():
    assert str(UnreadableFile("a\nb\x1b.tsv", "it is empty")) == "a b .tsv: it is empty"
