import csv

import pytest
from django.conf import settings
from django.core.management import call_command

from lexicon.errors import UserError

JAPANESE = [
    "電極１２を基板１１の上に形成する。",
    "次に、絶縁膜１３を洗浄して乾燥させる。",
    "図２は発光装置の断面図である。",
]
CHINESE = ["在基板11上形成电极12。", "接着，清洗并干燥绝缘膜13。", "图2是发光装置的剖面图。"]


def align(source, target, output, *flags):
    call_command("align", str(source), str(target), "--source", "ja", "--target", "zh", "-o", str(output), *flags)
    return read(output)


def read(output):
    with output.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def write(path, text, encoding="utf-8"):
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(text.encode(encoding))
    return path


def test_lines_keep_their_numbers_whatever_the_encoding_and_blank_lines(tmp_path):
    source = write(tmp_path / "a.txt", "\r\n\r\n".join(JAPANESE), "utf-16")
    target = write(tmp_path / "b.txt", "\n".join([*CHINESE[:2], "具体实施方式", CHINESE[2]]))
    rows = align(source, target, tmp_path / "out.tsv", "--lines")
    assert [(row["source_lines"], row["target_lines"]) for row in rows] == [
        ("1", "1"),
        ("3", "2"),
        ("", "3"),
        ("5", "4"),
    ]
    assert (rows[1]["document"], rows[1]["source"], rows[1]["target"]) == ("a.txt", JAPANESE[1], CHINESE[1])


def test_folders_pair_by_name_and_a_file_alone_is_named_while_the_rest_go_on(tmp_path, capsys):
    write(tmp_path / "ja/lamp_ja.txt", "".join(JAPANESE))
    write(tmp_path / "zh/lamp_zh.txt", "".join(CHINESE))
    write(tmp_path / "zh/alone.txt", "电机。")
    with pytest.raises(SystemExit, match="2"):
        align(tmp_path / "ja", tmp_path / "zh", tmp_path / "out.tsv")
    assert [row["target"] for row in read(tmp_path / "out.tsv")] == CHINESE
    assert "alone.txt: it needs exactly one file of its name" in capsys.readouterr().err


def test_publications_align_with_their_translations_only(tmp_path, capsys):
    folder = settings.SAMPLES_DIR / "first-batch"
    rows = align(folder / "JP2016900101A.xml", folder / "CN199000101A.xml", tmp_path / "out.tsv")
    assert (rows[0]["source"], rows[0]["target"]) == ("薄膜トランジスタ及びその製造方法", "薄膜晶体管及其制造方法")
    assert align(folder / "JP2016900101A.xml", folder / "CN199000301A.xml", tmp_path / "out.tsv") == []
    assert "no translations" in capsys.readouterr().err


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(UserError, match=r"absent\.txt"):
        align(tmp_path / "absent.txt", write(tmp_path / "b.txt", "电机。"), tmp_path / "out.tsv")
