"""The formats that are only written: for engines, for prompts, and MultiTerm's definition."""

import io
import zipfile

from lxml import etree

from lexicon.formats.glossaries import write_glossary
from tests.formats.glossaries.files import pair, read, written

GLOSSARY = """ja,zh,usage,state,field,note
弁,瓣,forbidden,,,a petal
弁,阀门,admitted,,,
弁,阀,preferred,,,
基板,衬底,,,chips,
基板,基板,preferred,,boards,
手紙,手纸,,,,
手紙,手纸,forbidden,,letters,
情報,情报,,,,
,情报,forbidden,,,
治具,,,,,
溝,沟,,proposed,,
"""


def test_deepl_gets_one_allowed_translation_for_each_source():
    entries = [*read(GLOSSARY).entries, pair("二\t行\u2028目", "-OH基"), pair("長" * 400, "长")]
    warnings = write_glossary(stream := io.BytesIO(), "deepl", entries, ("ja", "zh"))
    assert stream.getvalue().decode() == "弁\t阀\n基板\t基板\n手紙\t手纸\n二 行 目\t-OH基\n"
    assert str(warnings[0]).endswith(": 4") and "(基板)" in str(warnings[1])


def test_deepl_in_the_other_direction_has_no_forbidden_source():
    assert written(read(GLOSSARY).entries[:1], "deepl", ("zh", "ja")).decode() == "阀门\t弁\n阀\t弁\n"


def test_omegat_has_no_row_without_a_translation():
    lines = written(read("ja,zh,usage\n治具,,\n弁,瓣,forbidden\n軸,轴,\n").entries, "omegat").decode().splitlines()
    assert lines[2:] == ["軸\t轴"]


def test_markdown_has_forbidden_terms_and_notes_and_text_stays_text():
    entries = [read(GLOSSARY).entries[0], pair("a|b", "<b>", note="two\nlines")]
    assert written(entries, "markdown", ("ja", "zh")).decode().splitlines() == [
        "| ja | zh | Do not use | Notes |",
        "| --- | --- | --- | --- |",
        "| 弁 | 阀门; 阀 (preferred) | 瓣 | 瓣: a petal |",
        r"| a\|b | \<b> |  | \<b>: two lines |",
    ]


def path(element):
    return tuple(node.tag for node in [*reversed(list(element.iterancestors())), element])


def test_the_definition_declares_all_that_the_termbase_uses_and_has_the_shape_of_multiterms_own(shared):
    entries = read((shared / "data/cat-tools/rws-Software.sdltb").read_bytes(), "a.sdltb").entries
    entries += read("ja,zh,context,context_source\n弁,阀,弁を開く。,JP1\n").entries
    packed = zipfile.ZipFile(io.BytesIO(written(entries, "multiterm-zip")))
    termbase, definition = (etree.fromstring(packed.read(f"termbase.{suffix}")) for suffix in ("xml", "xdt"))
    used = {(path(field), field.get("type")) for field in termbase.iter("descrip")}
    declared = {
        (tuple(node.get("name") for node in reversed(list(kind.iterancestors("ElementType")))), kind.get("values"))
        for kind in definition.iterfind(".//ElementType[@name='descrip']/AttributeType")
    }
    assert declared == used and len(used) > 8
    assert set(definition.xpath("//TerminologyFields/Node/TextChild/text()")) == {name for _, name in used}
    assert set(definition.xpath("//ItemText/text()")) == set(termbase.xpath("//language/@type"))
    assert definition.xpath("//ElementType/@ID") == [str(n + 1) for n in range(len(definition.xpath("//ElementType")))]
    model = etree.parse(shared / "data/cat-tools/termbaseDefaultDefinitionFile.xdt")
    assert {path(node) for part in ("Object", "Schema") for node in model.find(part).iter()} <= set(
        map(path, definition.iter())
    )
