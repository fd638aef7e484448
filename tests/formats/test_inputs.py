import gzip
import io
import random
import struct
import zipfile
import zlib

import pytest

from lexicon.formats.files.discovery import find_inputs, unpack
from lexicon.formats.files.inputs import UnreadableFile
from lexicon.formats.side_files import notes_on, without_side_files
from tests.formats.files import file, gazette, tarred, zipped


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
        ("a.tar", tarred({"a.txt": "a", "b.txt": "b"})[:1024], "cut short"),
        ("a.tar.gz", tarred({"a.txt": "a"}, "gz")[:-20], "cut short"),
    ],
    ids=["no archive", "empty", "bzip2", "cut", "cut tar", "cut tar.gz"],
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


def test_the_unicode_path_field_of_a_zip_file_gives_the_name():
    entry = zipfile.ZipInfo("P1_??.txt")
    field = b"\1" + struct.pack("<L", zlib.crc32(b"P1_??.txt")) + "P1_译文.txt".encode()
    entry.extra = struct.pack("<HH", 0x7075, len(field)) + field
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
        archive.writestr(entry, "text")
    assert list(contents(unpack(file("a.zip", stream.getvalue())))) == ["a.zip/P1_译文.txt"]


@pytest.mark.parametrize(("suffix", "compression"), [("tar", ""), ("tgz", "gz"), ("tar.bz2", "bz2"), ("tar.xz", "xz")])
def test_a_tar_archive_gives_its_files(suffix, compression):
    data = tarred({"../b/明細書.txt": "b", "a.zip": zipped({"a.xml": "a"}), "a.tif": ""}, compression)
    assert contents(unpack(file(f"w.{suffix}", data))) == {
        f"w.{suffix}/a.zip/a.xml": b"a",
        f"w.{suffix}/b/明細書.txt": b"b",
    }


def test_the_members_of_a_large_tar_gz_can_be_read_in_any_order():
    members = {f"{number}.txt": random.Random(number).randbytes(1000) * 3000 for number in range(4)}
    plain = tarred(members)
    found = list(unpack(file("a.tar.gz", gzip.compress(plain[:5_000_000], 1) + gzip.compress(plain[5_000_000:], 1))))
    assert [one.read() for one in found[::-1]] == list(members.values())[::-1]


def test_an_offices_side_files_are_named_and_are_no_failures():
    names = ["A/1/1.pdf", "A/1/1.pos", "COPYRGHT", "ABSTRACT.CSV", "DTD/gazette.dtd", "A/2/2.pdf"]
    files, left_out = without_side_files(
        unpack(file("w.tar", tarred({"A/1/1.xml": gazette()} | dict.fromkeys(names, "x"))))
    )
    assert [one.name for one in files] == ["w.tar/A/1/1.xml", "w.tar/A/2/2.pdf"]
    assert list(map(str, notes_on(left_out))) == [
        "Left out (the PDF of a publication that is read from its XML): w.tar/A/1/1.pdf",
        "Left out (a patent office's side file): w.tar/A/1/1.pos, w.tar/ABSTRACT.CSV, "
        "w.tar/COPYRGHT, w.tar/DTD/gazette.dtd",
    ]
    assert without_side_files([file("abstract.csv", "ja,zh")])[1] == []
