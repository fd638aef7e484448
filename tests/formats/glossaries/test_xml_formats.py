import io

import pytest
from lxml import etree

from lexicon.errors import UserError
from lexicon.formats.glossaries import write_glossary
from tests.formats.glossaries.files import pair, read, round_trip, terms_of, written

STATUS = '<termNote type="administrativeStatus">preferredTerm-admn-sts</termNote>'


def martif(*entries):
    return f'<martif type="TBX" xml:lang="ja"><text><body>{"".join(entries)}</body></text></martif>'


def entry(term="<term>基板</term>", before="", identifier="c1"):
    return f'<termEntry id="{identifier}">{before}<langSet xml:lang="ja"><tig>{term}</tig></langSet></termEntry>'


def test_tig_ntig_and_termsec_give_the_same_entry():
    tig = martif(entry(f"<term>基板</term>{STATUS}<note>注</note>"))
    ntig = tig.replace("<tig>", "<ntig><termGrp>").replace("<note>", "</termGrp><note>").replace("</tig>", "</ntig>")
    v3 = tig.replace("martif ", 'tbx xmlns="urn:iso:std:iso:30042:ed-2" ').replace("martif", "tbx")
    v3 = v3.replace("termEntry", "conceptEntry").replace("langSet", "langSec").replace("tig>", "termSec>")
    first, second, third = (read(text, "a.tbx").entries for text in (tig, ntig, v3))
    assert first == second == third
    assert [(term.text, term.usage, term.note) for term in first[0].terms] == [("基板", "preferred", "注")]


@pytest.mark.parametrize("format", ["tbx", "tbx2008", "multiterm"])
def test_a_character_that_xml_forbids_costs_one_warning_and_no_entry(format):
    entries = [pair(f"𠮷{number}", "吉", note="a\x0bb" if number == 7 else "") for number in range(100)]
    warnings = write_glossary(stream := io.BytesIO(), format, entries)
    assert list(map(str, warnings)) == ["𠮷7 · 吉: XML cannot hold U+000B, which was replaced"]
    etree.fromstring(stream.getvalue())
    back = read(stream.getvalue(), "a.xml").entries
    assert terms_of(back) == terms_of(entries)
    assert back[7].terms[1].note == "a b"


def test_a_status_in_the_files_own_words_is_written_back_until_the_usage_changes():
    entries = read(martif(entry(f"<term>基板</term>{STATUS.replace('preferred', 'superseded')}")), "a.tbx").entries
    assert entries[0].terms[0].usage == "deprecated"
    assert b"supersededTerm" in written(entries, "tbx")
    entries[0].terms[0].usage = "preferred"
    assert b"superseded" not in written(entries, "tbx")
    assert round_trip(entries, "tbx")[0].terms[0].usage == "preferred"


def test_a_context_that_was_removed_does_not_come_back_from_what_was_kept():
    context = '<descripGrp><descrip type="context">秘密の文</descrip><note>注</note></descripGrp>'
    entries = read(martif(entry(f"<term>基板</term>{context}")), "a.tbx").entries
    assert "秘密の文".encode() in written(entries, "tbx")
    entries[0].terms[0].contexts = ()
    assert "秘密の文".encode() not in written(entries, "tbx")


def test_markup_in_a_term_and_its_components_are_kept(assert_valid):
    parts = '<termCompList type="morphologicalElement"><termComp>SiO2</termComp><termComp>膜</termComp></termCompList>'
    entries = read(martif(entry(f'<term>SiO<hi type="subscript">2</hi>膜</term>{parts}')), "a.tbx").entries
    assert terms_of(entries) == [[("ja", "SiO2膜")]]
    assert round_trip(entries, "tbx2008") == entries
    for format in "tbx", "tbx2008":
        assert_valid(written(entries, format), format)


@pytest.mark.parametrize("format", ["tbx", "tbx2008"])
def test_clashing_ids_dangling_references_and_odd_dates_still_export_as_valid(assert_valid, format):
    odd = """<ref type="crossReference" target="c9">x</ref><xref type="xGraphic" target="100%[a]#b#c">y</xref>
        <transacGrp><transac type="transactionType">origination</transac><date>last May</date>
        <date>2020-01-01T00:00+23:59</date></transacGrp>"""
    typeless = f"<term>基板</term><termNote>x</termNote>{STATUS}"
    entries = read(martif(entry(before=odd), entry(typeless), entry(identifier="3 a")), "a.tbx").entries
    assert_valid(data := written(entries, format), format)
    assert b"last May" in data


def test_a_term_without_a_language_is_reported():
    glossary = read(martif(entry(), entry().replace(' xml:lang="ja"', "")), "a.tbx")
    assert [str(problem.cause) for problem in glossary.problems] == ["the term “基板” has no language"]


def test_an_entry_inside_another_is_refused():
    with pytest.raises(UserError, match="inside another entry"):
        read(martif(entry(before=entry())), "a.tbx")


def test_a_termbase_without_terms_is_refused():
    with pytest.raises(UserError, match=r"no term could be read from it as TBX 2008.*term is empty"):
        read(martif(entry("<term/>")), "a.tbx")


def test_an_external_entity_is_not_read(tmp_path):
    (secret := tmp_path / "secret.txt").write_text("secret")
    with pytest.raises(UserError) as refusal:
        read(f'<!DOCTYPE martif [<!ENTITY x SYSTEM "{secret.as_uri()}">]>' + martif(entry("<term>&x;</term>")), "a.tbx")
    assert "secret" not in str(refusal.value)


def test_tbx_cannot_be_empty():
    with pytest.raises(UserError, match="at least one"):
        written([], "tbx")


def test_a_status_on_the_entry_or_the_language_holds_for_its_terms():
    def status(value):
        return f'<descripGrp><descrip type="Status">{value}</descrip></descripGrp>' * bool(value)

    def language(code, term, of_language="", of_term=""):
        group = f"<termGrp><term>{term}</term>{status(of_term)}</termGrp>"
        return f'<languageGrp><language lang="{code}"/>{status(of_language)}{group}</languageGrp>'

    concepts = [
        status("Obsolete") + language("EN", "valve") + language("DE", "Röhre"),
        language("EN", "gift", "Draft") + language("DE", "Gift", "Forbidden") + language("DE", "Gabe", "", "Preferred"),
    ]
    entries = read("<mtf>" + "".join(f"<conceptGrp>{one}</conceptGrp>" for one in concepts) + "</mtf>", "a.xml").entries
    assert [[(term.usage, term.proposed) for term in entry.terms] for entry in entries] == [
        [("deprecated", False)] * 2,
        [("", True), ("forbidden", False), ("preferred", False)],
    ]
    assert round_trip(entries, "multiterm")[0].terms == entries[0].terms
    entries[0].terms[0].usage = ""
    assert [term.usage for term in round_trip(entries, "multiterm")[0].terms] == ["", "deprecated"]
