"""Damaged files either give text that a database takes, or a one-line refusal. FUZZ_ROUNDS sets how many are tried."""

import gzip
import os
import random
import re
from functools import partial

import pytest
from lxml import etree

from lexicon.formats.files.discovery import unpack
from lexicon.formats.files.inputs import UnreadableFile
from lexicon.formats.inspection import inspect_files
from lexicon.formats.patents.numbers import Filing, publication_key
from lexicon.formats.patents.reading import read_patents
from lexicon.formats.texts import read_texts
from tests.formats.files import chinese, docx, file, gazette, run, table, tmx, zipped

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "60"))
TSV = 'Title\nja\tzh\tdoc\n"基板\n""A"""\t基板\tJP1\n電極\t电极\tJP1\n'
BODY = "<claims><claim><claim-text>1.SiO<sub>2</sub>膜<br/>&mu;</claim-text></claim></claims>"
BODY += "<description><p>本文</p></description>"
PRIORITY = """<priority-claims><priority-claim><country>JP</country><doc-number>11-3</doc-number>
<date>19990101</date></priority-claim></priority-claims>"""
SEEDS = {
    "a.tsv": TSV,
    "a.csv": TSV.replace("\t", ",").encode("gb18030"),
    "a.txt": TSV.encode("utf-16"),
    "a.xlsx": table(".xlsx", ["ja", "zh"], [["膜", 1.5]]).read(),
    "a.tmx": tmx({"ja": "膜<ph>x</ph>", "zh": "<![CDATA[膜]]>"}, prolog='<?xml version="1.0" encoding="UTF-8"?>'),
    "a.xlf": '<xliff srcLang="ja"><unit><segment><source>a<cp hex="D800"/></source>'
    "<target>b</target></segment></unit></xliff>",
    "week.xml": gazette(body=BODY, about=PRIORITY) + gazette("2"),
    "cn.xml": chinese(BODY, PRIORITY),
    "a_ja.docx": docx(f"<w:p>{run('【請求項１】膜')}</w:p>"),
    "families.csv": "family;number\n1;JP2020-1A\n1;特開平8-1\n",
    "a.zip": zipped({"日本/a.tsv": TSV, "b.tsv.gz": gzip.compress(TSV.encode(), mtime=0)}),
    "a.tsv.gz": gzip.compress(TSV.encode(), mtime=0),
}
SPLINTERS = [
    b'"',
    b"\t",
    b"\r",
    b"\n",
    b"\0",
    b"\xff" * 4,
    b"<",
    b"&",
    b"&#0;",
    b"&#xD800;",
    b"<?xml ",
    b"]]>",
    b"9" * 30,
]


def damaged(data, chance):
    data = bytearray(data)
    for _ in range(chance.choice([1, 1, 2, 5])):
        start = chance.randrange(len(data) + 1)
        end = start + chance.choice([0, 1, 1, 4, 30])
        elsewhere = chance.randrange(len(data) + 1)
        choices = [b"", chance.choice(SPLINTERS), chance.randbytes(end - start), data[elsewhere : elsewhere + 20]]
        data[start:end] = chance.choice(choices)
    return bytes(data)


def outcomes(name, data):
    files = list(unpack(file(name, data)))
    yield from inspect_files(files, None)
    yield from inspect_files(files, ("ja", "zh"))
    for found in files:
        try:
            yield from read_texts(found, "ja")
        except UnreadableFile as error:
            yield error


@pytest.mark.parametrize("name", SEEDS)
def test_a_damaged_file_is_read_or_refused_in_one_line(name):
    chance = random.Random(name)
    seed = SEEDS[name].encode() if isinstance(SEEDS[name], str) else SEEDS[name]
    assert any(not isinstance(outcome, UnreadableFile) for outcome in outcomes(name, seed))
    for _ in range(ROUNDS // 20 if name.endswith("xlsx") else ROUNDS):
        for outcome in outcomes(name, damaged(seed, chance)):
            assert not re.search("[\0\ud800-\udfff]", str(outcome))
            assert not isinstance(outcome, UnreadableFile) or "\n" not in str(outcome)


def test_a_real_publication_with_parts_missing_or_moved_is_read_or_refused(shared):
    chance = random.Random(0)
    for folder in ("jp-st36", "jp-st96", "cn-business", "cn-patent-document", "ep-xml/applications", "uspto-xml"):
        path = min((shared / "data/patents" / folder).glob("*.xml"), key=lambda path: path.stat().st_size)
        for _ in range(ROUNDS // 6):
            root = etree.parse(path).getroot()
            elements = list(root.iter(etree.Element))
            for element in chance.sample(elements[1:], 6):
                chance.choice([element.clear, root.attrib.clear, partial(root.append, element)])()
                element.text = chance.choice([element.text, "", "00000000", "²/", "9" * 5000, "PCT/"])
            (patent,) = read_patents(file("a.xml", etree.tostring(root)))
            assert isinstance(patent, UnreadableFile) or all(
                len(key) < 200 for key in patent.own_keys | patent.priority_keys
            )


def test_any_text_is_taken_as_a_number():
    chance = random.Random(0)
    pieces = [*"0129/-.,PUHSX平元²٣", "PCT", "JP", "2003", "084859", "特開"]
    for _ in range(ROUNDS * 30):
        number = "".join(chance.choices(pieces, k=chance.randrange(8)))
        assert Filing(chance.choice(["JP", "CN", "US", "EP", "WO", "KR"]), number).key.count(":") in (0, 2)
        assert " " not in publication_key(number)
