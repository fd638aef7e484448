import json

import pytest

from lexicon.formats.files.discovery import find_inputs
from lexicon.formats.files.inputs import Input, UnreadableFile
from lexicon.formats.inspection import inspect_files
from lexicon.formats.patents.reading import read_patents
from tests.formats.files import chinese, file, gazette

CLAIMS = "<claims><claim><claim-text>膜。</claim-text></claim></claims>"
DESCRIPTION = "<description><p>本文。</p></description>"


def read(text):
    (patent,) = read_patents(file("a.xml", text))
    return patent


def paragraphs(patent, kind):
    return next(section.paragraphs for section in patent.sections if section.kind == kind)


def test_a_claim_keeps_every_nested_clause_in_order():
    claim = """<claims><claim><claim-text>基板と、<claim-text>SiO<sub>2</sub>膜と、<!-- 2 --></claim-text>
        <claim-text>電極と</claim-text>を備える装置。</claim-text></claim></claims>"""
    assert paragraphs(read(gazette(body=claim)), "claims") == ["基板と、SiO2膜と、電極とを備える装置。"]


def test_a_power_is_not_read_as_another_number():
    text = "10<sup>3</sup>回、１０<sup>－</sup><sup><i>1</i>2</sup>Pa、<b>2</b><sup>8</sup>個、R<sup>1</sup>、5m²"
    claims = read(gazette(body=f"<claims><claim><claim-text>{text}</claim-text></claim></claims>")).sections[-1]
    assert claims.paragraphs == ["10³回、１０⁻¹²Pa、2⁸個、R1、5m²"]
    assert claims.flattened == ["103回、１０－12Pa、28個、R1、5m²"]


def test_an_amendment_does_not_repeat_the_claims():
    patent = read(gazette(body=f"{CLAIMS}<written-amendment>{CLAIMS}</written-amendment>"))
    assert (patent.claims, paragraphs(patent, "claims")) == ({"ja": 1}, ["膜。"])


def test_claims_under_an_unknown_element_are_reported_as_missing():
    patent = read(gazette(body=f"{DESCRIPTION}<unknown>{CLAIMS}</unknown>"))
    assert list(map(str, patent.warnings)) == ["has no claims"]


def test_a_member_with_bibliographic_data_only_says_so():
    patent = read(chinese())
    assert (patent.has_text, list(map(str, patent.warnings))) == (False, ["has bibliographic data only"])


def test_a_japanese_break_ends_a_line_and_a_chinese_one_does_not():
    assert paragraphs(read(gazette(body="<description><p>１ 基板<br/>\n２ 電極</p></description>")), "description") == [
        "１ 基板",
        "２ 電極",
    ]
    body = """<description><p>接种长\n\t<br/>孢洛德酵母CGM<br/>CC。<br/></p><p>1：基板<br/>2：电极</p></description>
        <claims><claim><claim-text>1.一种装置。</claim-text></claim></claims>"""
    patent = read(chinese(body))
    assert paragraphs(patent, "description") == ["接种长孢洛德酵母CGMCC。", "1：基板", "2：电极"]
    assert paragraphs(patent, "claims") == ["一种装置。"]


def test_entities_are_spelled_out_without_the_dtd():
    second = gazette("2", "<description><p>5&nbsp;&mu;m <![CDATA[&mu;]]></p></description>")
    second = second.replace("?>", '?><!DOCTYPE jp-official-gazette SYSTEM "absent.dtd">', 1)
    found = list(read_patents(file("week.xml", gazette("1") + second + gazette("3"))))
    assert [patent.number for patent in found] == ["JP1A", "JP2A", "JP3A"]
    assert paragraphs(found[1], "description") == ["5\xa0μm &mu;"]


def test_an_entity_cut_by_the_end_of_a_chunk_is_still_spelled_out():
    patent = read(gazette(body=f"<description><p>{'&mu;&amp;' * 30_000}</p></description>"))
    assert paragraphs(patent, "description") == ["μ&" * 30_000]


@pytest.mark.parametrize("fault", ["R & D", "&unheard;", "<b>"])
def test_a_bad_publication_in_a_weekly_file_is_named_and_the_rest_load(fault):
    bad = gazette("2", f"<abstract>{fault}</abstract>").replace("?>", '?><!DOCTYPE a SYSTEM "absent.dtd">', 1)
    first, second, third = read_patents(file("week.xml", gazette("1") + bad + gazette("3")))
    assert (first.number, third.number) == ("JP1A", "JP3A")
    assert str(second).startswith("week.xml, publication 2: it is not well-formed XML")


def test_a_publication_needs_a_number():
    assert "no valid publication number" in str(read(gazette("")))


def test_a_first_filing_shares_a_key_with_the_member_that_cites_it():
    about = """<priority-claims><priority-claim><country>JP</country><doc-number>2018-84859</doc-number>
        <date>20180626</date></priority-claim></priority-claims>"""
    member = read(chinese(about=about))
    assert member.priority_keys == read(gazette()).own_keys != set()
    assert (member.language, member.original_language) == ("zh", "ja")


def test_inspect_agrees_with_the_expected_reading_of_every_well_formed_file(shared):
    folder = shared / "data/patents"
    rows = [json.loads(line) for line in (folder / "expected.jsonl").read_text().splitlines()]
    rows = [row for row in rows if "not-well-formed" not in row["file"]]
    assert len(rows) == 167
    for expected in rows:
        (found,) = inspect_files([Input.from_path(folder / expected.pop("file"))], None)
        assert {key: found[key] for key in expected} == expected
        assert found["applicants"] and found["date"] and found["application"]


def test_weekly_files_give_all_their_patents(shared):
    weeks = find_inputs([shared / "data/patents/uspto-xml/weekly"])
    assert [len({patent.number for patent in read_patents(week)}) for week in weeks] == [25, 18]


def test_a_gazette_in_euc_jp_has_the_text_of_its_original(shared):
    (recoded,), (original,) = (
        read_patents(Input.from_path(shared / "data/patents" / folder / "JP2011067573A.xml"))
        for folder in ("jp-st36-eucjp", "jp-st36")
    )
    assert recoded == original


@pytest.mark.parametrize(
    ("folder", "count", "cause"),
    [("ep-xml/not-well-formed", 5, "not well-formed XML"), ("uspto-xml/pre-2005", 2, "from before 2005")],
)
def test_files_that_we_do_not_read_are_refused_by_name(shared, folder, count, cause):
    files = list(find_inputs([shared / "data/patents" / folder]))
    errors = list(inspect_files(files, None))
    assert len(errors) == count
    for refused, error in zip(files, errors, strict=True):
        assert isinstance(error, UnreadableFile)
        assert error.name == refused.name and cause in str(error.cause)


def test_inspect_names_what_it_cannot_read_and_goes_on(termloom, tmp_path):
    (tmp_path / "a.xml").write_text(gazette(body=CLAIMS))
    (tmp_path / "b.pdf").write_text("%PDF-1.4")
    (tmp_path / "c.tsv").write_text("ja\tzh\ten\n膜\t膜\t\n板\t\tplate\n層\t\t\n")
    result = termloom("inspect", *sorted(tmp_path.glob("*.*")), "--json", check=False)
    patent, memory = map(json.loads, result.stdout.splitlines())
    assert (patent["number"], patent["claims"]) == ("JP2020000001A", {"ja": 1})
    assert (memory["pairs"], memory["languages"]) == (2, ["en", "ja", "zh"])
    assert result.returncode == 2
    assert result.stderr.strip().endswith("b.pdf: it is a PDF file that is damaged or cut short")


def test_the_greek_letters_of_iso_entities_are_spelled_out():
    (patent,) = read_patents(file("a.xml", gazette(body="<description><p>3&mgr;m、&OHgr;、&bgr;</p></description>")))
    assert patent.sections[-1].paragraphs == ["3μm、Ω、β"]


def test_an_st96_utility_model_has_the_numbers_of_its_own_series():
    application = "<ApplicationIdentification><ApplicationNumber>{}</ApplicationNumber></ApplicationIdentification>"
    saved = f"""<RegisteredUtilityModelPublication><RegisteredUtilityModelPublicationBibliographicData>
        <UtilityModelPublicationIdentification><PublicationNumber>3900001</PublicationNumber>
        </UtilityModelPublicationIdentification><PlainLanguageDesignationText>登録実用新案公報(U)
        </PlainLanguageDesignationText>{application.format(2023900001)}<RelatedDocumentBag><Conversion>
        <ParentDocument>{application.format(2022950001)}</ParentDocument>
        <ConversionCategory>Patent to utility model</ConversionCategory></Conversion></RelatedDocumentBag>
        </RegisteredUtilityModelPublicationBibliographicData></RegisteredUtilityModelPublication>"""
    (patent,) = read_patents(file("a.xml", saved))
    assert (patent.number, patent.own_keys, patent.priority_keys) == (
        "JP3900001U",
        {"JP:2023:900001U"},
        {"JP:2022:950001"},
    )
