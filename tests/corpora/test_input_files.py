"""Files of each kind, from their arrival to their families."""

import pytest

from tests.corpora.ingesting import counted, families, ingest
from tests.formats.files import chinese, file, gazette, google_page, sdltm, tarred, xliff, zipped
from tests.formats.pdf.printing import JA, ZH, chinese_gazette, japanese_gazette


def claiming(country, number, date="20160226"):
    claim = f"<country>{country}</country><doc-number>{number}</doc-number><date>{date}</date>"
    return f"<priority-claims><priority-claim>{claim}</priority-claim></priority-claims>"


PARENT = """<related-documents><division><relation><parent-doc><document-id><doc-number>2016950007</doc-number>
    <date>20160226</date></document-id></parent-doc></relation></division></related-documents>"""


@pytest.mark.parametrize(
    ("japanese", "other", "count"),
    [
        (PARENT, claiming("JP", "2016-950007"), 1),
        (claiming("US", "62/300,007"), claiming("US", "15/300,007"), 2),
    ],
    ids=["a divisional", "two US series"],
)
def test_filings_decide_the_families(corpus, japanese, other, count):
    ingest(corpus, file("a.xml", gazette(about=japanese)), file("b.xml", chinese(about=other)))
    assert len(families(corpus)) == count


def test_a_page_of_google_patents_brings_its_family(corpus):
    ingest(corpus, file("b.xml", chinese()))
    ingest(corpus, file("a.html", google_page("", family=["CN100000001A"])))
    assert families(corpus) == [["CN100000001A", "JP2016900101A"]]


def test_two_pdf_files_given_together_are_aligned(corpus):
    report = ingest(corpus, file("b.pdf", chinese_gazette()), file("a.pdf", japanese_gazette()))
    assert (families(corpus), report["failures"]) == ([["CN199000101A", "JP2016900101A"]], [])
    assert (JA[2], ZH[2]) in counted(corpus)


def test_archives_and_packages_are_read_with_notes_and_no_failures(corpus):
    week = tarred({"1/1.xml": gazette(), "1/1.pdf": "%PDF-1.4", "COPYRGHT": "JPO"}, "gz")
    job = {
        "a.sdlproj": "<a/>",
        "zh-CN/a.sdlxliff": xliff((JA[1], ZH[1]), (JA[0], "")),
        "a.sdltm": sdltm((JA[2], ZH[2])),
    }
    report = ingest(corpus, file("week.tar.gz", week), file("job.sdlrpx", zipped(job)))
    assert (report["documents"], report["failures"]) == (3, [])
    assert sorted(counted(corpus)) == sorted(zip(JA[1:], ZH[1:], strict=True))
    for name in "1/1.pdf", "COPYRGHT", "a.sdlproj", "(no. 2)":
        assert any(name in note for note in report["notes"])
