import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from lexicon.formats.documents.pairing import FilePair
from lexicon.formats.documents.reading import read_document
from lexicon.formats.files import limits
from lexicon.formats.files.inputs import Input, UnreadableFile
from lexicon.formats.kinds import Kind, kind_of
from lexicon.formats.patents.reading import only_patent
from lexicon.formats.planning import PatentFile, plan
from tests.formats.files import docx, file, run
from tests.formats.pdf.printing import JA, PICTURE, ZH, chinese_gazette, column, japanese_gazette, pdf

JAPANESE_FRONT = """(19)日本国特許庁(JP)
(43)公開日　平成28年1月7日(2016.1.7)
(21)出願番号　特願2015-950102(P2015-950102)
(22)出願日　平成27年6月25日(2015.6.25)
(62)分割の表示　特願2014-950101(P2014-950101)の分割
原出願日　平成26年6月26日(2014.6.26)
(31)優先権主張番号　61/900,101
(32)優先日　平成25年6月27日(2013.6.27)
(33)優先権主張国・地域又は機関
米国(US)
(54)【発明の名称】半導体装置"""


def read(data):
    return only_patent(file("a.pdf", data))


def sections(patent):
    return {(section.kind, section.language): section.paragraphs for section in patent.sections}


def test_a_japanese_gazette_is_read_without_its_furniture_and_amendments():
    patent = read(japanese_gazette(JAPANESE_FRONT))
    assert (patent.number, str(patent.date)) == ("JP2016900101A", "2016-01-07")
    assert sections(patent) == {
        ("title", "ja"): ["半導体装置"],
        ("abstract", "ja"): ["【課題】基板を清浄に保つ。"],
        ("claims", "ja"): ["基板と、電極とを備える装置。", JA[0]],
        ("description", "ja"): [*JA, "装置の断面図である。"],
    }
    assert (patent.own_keys, patent.priority_keys) == ({"JP:2015:950102"}, {"JP:2014:950101", "US:2013:900101P"})
    assert list(map(str, patent.warnings)) == ["has amendments, which are left out"]


def test_a_chinese_gazette_is_cut_by_the_headers_of_its_pages():
    patent = read(chinese_gazette())
    assert sections(patent) == {
        ("title", "zh"): ["半导体装置"],
        ("abstract", "zh"): ["保持基板的清洁。"],
        ("claims", "zh"): ["一种装置，具备：基板；和电极。", ZH[0]],
        ("description", "zh"): ["技术领域", *ZH],
    }
    assert (patent.number, patent.ipc, patent.applicants) == ("CN199000101A", ["H01L 21/02"], ["虚构株式会社"])
    assert (patent.own_keys, patent.priority_keys) == ({"CN:2015:19900101"}, {"JP:2014:950101"})


def test_a_european_grant_is_read_a_column_at_a_time_with_its_three_claim_sets():
    front = """(11) EP 9 900 101 B1
(12) EUROPEAN PATENT SPECIFICATION
(21) Application number: 15990101.7
(22) Date of filing: 25.06.2015
(30) Priority: 26.06.2014 JP 2014950101
     27.06.2014 US 201462900101 P"""
    left = """Description

[0001] A gray-scale sensor is mounted on the
semiconductor substrate, and reads the gray-
scale values. Its housing covers the semicon-
ductor substrate so that no light can reach"""
    right = """the rear face of the sensor.

Claims

1. A sensor having a housing as described in
   2. of the annex, and having a substrate.
2. The sensor of claim 1.

Patentansprüche

1. Sensor mit einem Gehäuse und einem Lade-
   oder Entladekreis."""
    furniture = [(260, 786, "EP 9 900 101 B1"), (296, 684, "5"), (293, 614, "10"), (297, 27, "2")]
    patent = read(pdf(column(front), [*column(right, x=315), *furniture, *column(left)], PICTURE))
    assert sections(patent) == {
        ("description", "en"): [
            "A gray-scale sensor is mounted on the semiconductor substrate, and reads the gray-scale values. Its "
            "housing covers the semiconductor substrate so that no light can reach the rear face of the sensor."
        ],
        ("claims", "en"): [
            "A sensor having a housing as described in 2. of the annex, and having a substrate.",
            "The sensor of claim 1.",
        ],
        ("claims", "de"): ["Sensor mit einem Gehäuse und einem Lade- oder Entladekreis."],
    }
    assert (patent.number, patent.priority_keys) == ("EP9900101B1", {"JP:2014:950101", "US:2014:900101P"})


def test_an_american_application_has_its_drawings_first_and_no_heading_over_its_claims():
    front = """(12) Patent Application Publication
(10) Pub. No.: US 2016/O900101 A1
(21) Appl. No.: 14/900,101
(22) Filed: Jun. 25, 2015
(60) Provisional application No. 61/900,101, filed on Jun.
     27, 2014.
(30) Foreign Application Priority Data
     Jun. 26, 2014 (JP) ............. 2014-950101"""
    header = (200, 790, "US 2016/0900101 A1 Jan. 7, 2016")
    body = """[0001] The sensor is mounted on a substrate, and
is covered by a housing.
  1. A sensor with a housing that covers the whole
of a substrate.
  2.-4. (canceled)
  5. The sensor of claim 1.
        k k k k k"""
    drawings = [(60, 790, "Patent Application Publication Sheet 1 of 1 US 2016/0900101 A1"), (200, 400, "START")]
    patent = read(pdf(column(front), drawings, [header, *column(body)]))
    assert (patent.number, patent.priority_keys) == ("US20160900101A1", {"JP:2014:950101", "US:2014:900101P"})
    assert sections(patent) == {
        ("description", "en"): ["The sensor is mounted on a substrate, and is covered by a housing."],
        ("claims", "en"): ["A sensor with a housing that covers the whole of a substrate.", "The sensor of claim 1."],
    }


def test_any_other_pdf_is_a_firms_document():
    def page(number, text):
        return [(60, 810, "Our ref. P123, confidential"), *column(text), (290, 40, f"- {number} -")]

    first = "[0001] As JP 2016-900101 A shows, the sensor is\nmounted on a substrate that is covered by the"
    document = file("a.pdf", pdf(page(1, first), page(2, "housing.\nClaims\n1. A sensor."), PICTURE))
    notes = []
    assert kind_of(document) == Kind.DOCUMENT
    assert [section.paragraphs for section in read_document(document, "en", notes)] == [
        ["A sensor."],
        ["As JP 2016-900101 A shows, the sensor is mounted on a substrate that is covered by the housing."],
    ]
    assert list(map(str, notes)) == ["a.pdf has pages that are pictures, which are left out: 3"]


def test_a_radical_stands_for_its_kanji():
    assert read_document(file("a.pdf", pdf(column("\u2f00\u2f45の\u2f9e輪。"))), "ja")[0].paragraphs == ["一方の車輪。"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (pdf(PICTURE, PICTURE), "no text layer, such as a scan"),
        (japanese_gazette()[:300], "PDF file that is damaged"),
        (pdf(*[[]] * (limits.PDF_PAGES + 1)), "limit of 2,000 pages"),
    ],
    ids=["scan", "cut", "long"],
)
def test_a_pdf_that_cannot_be_read_says_why(data, cause):
    with pytest.raises(UnreadableFile, match=cause):
        kind_of(file("a.pdf", data))


def test_a_pdf_is_read_within_a_cap_on_memory(monkeypatch):
    monkeypatch.setattr(limits, "PDF_MEMORY", limits.MEGABYTE)
    with pytest.raises(UnreadableFile, match="limits of 1 MB of memory"):
        read(japanese_gazette())


def test_threads_can_read_at_once():
    with ThreadPoolExecutor(3) as threads:
        patents = list(threads.map(read, [japanese_gazette(), chinese_gazette(), japanese_gazette()]))
    assert [patent.claims for patent in patents] == [{"ja": 2}, {"zh": 2}, {"ja": 2}]


def test_a_gazette_that_shows_no_filing_is_paired_as_a_document_is():
    old, chinese = japanese_gazette(), chinese_gazette()

    def planned(**files):
        readings = plan([file(name.replace("__", "."), data) for name, data in files.items()], "ja", "zh")
        return [(one.source.stem, one.target.stem) if isinstance(one, FilePair) else type(one) for one in readings]

    assert planned(b__pdf=chinese, a__pdf=old) == [("a", "b")]
    assert planned(a__pdf=old, b__pdf=old) == [PatentFile, PatentFile]
    assert planned(a__pdf=japanese_gazette(JAPANESE_FRONT), b__pdf=chinese) == [PatentFile, PatentFile]
    translation = docx(f"<w:p>{run(ZH[0])}</w:p>")
    assert planned(a__pdf=old, b__pdf=chinese, a_zh__docx=translation) == [PatentFile, ("a", "a_zh")]


def comparable(text):
    """The JPO's two formats differ in their spaces, dashes and tildes."""
    return re.sub(r"\s", "", text).translate(str.maketrans("－～’", "−〜'"))


@pytest.mark.parametrize("name", ["EP1667425A1", "JP2010000001A", "JP2013031232A", "JP3236424U", "JP3244015U"])
def test_a_real_pdf_agrees_with_its_xml(shared, name):
    printed, marked = (only_patent(Input.from_path(shared / f"data/pdf/{name}.{kind}")) for kind in ("pdf", "xml"))
    assert (printed.number, printed.date, printed.claims) == (marked.number, marked.date, marked.claims)
    ours, theirs = (
        {(part.kind, comparable(text)) for part in one.sections if part.kind != "title" for text in part.paragraphs}
        for one in (printed, marked)
    )
    assert len(ours & theirs) >= 0.98 * max(len(ours), len(theirs))


def test_the_front_pages_of_a_real_family_share_their_filings(shared):
    chinese, english = (only_patent(Input.from_path(path)) for path in sorted((shared / "data/family").glob("*.pdf")))
    assert chinese.pct.key == english.pct.key == "WO:2018:US26210"
    assert chinese.priority_keys == english.priority_keys == {"US:2017:610785"}
    assert (chinese.claims, english.claims) == ({"zh": 22}, {"en": 22})
    assert sections(english)["claims", "en"][-1].startswith("The method of claim 21,")


def test_a_real_scan_with_ocr_is_read_without_its_line_numbers(shared):
    patent = only_patent(Input.from_path(shared / "data/pdf/US9197091B2.pdf"))
    assert (patent.number, patent.claims, patent.priority_keys) == ("US09197091B2", {"en": 15}, {"US:2012:475396"})
    assert "but not exclusively, to implementation of a charge rate" in sections(patent)["description", "en"][2]
