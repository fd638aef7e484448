import pytest

from lexicon.formats.files.inputs import Input, UnreadableFile
from lexicon.formats.kinds import kind_of
from lexicon.formats.patents.reading import only_patent
from tests.formats.files import file, google_page


def translated(original, english):
    return f'<span class="notranslate"><span class="google-src-text">{original}</span>{english}</span>'


def texts(patent):
    return {(section.kind, section.language): section.paragraphs for section in patent.sections}


def test_only_the_original_of_a_translated_page_is_read():
    body = f"""<section itemprop="description"><div lang="EN" load-source="patent-office">
        <p num="1">{translated("基板を洗う。", "Wash it.")} {translated("次に乾かす。", "Dry it.")}</p></div></section>
        <section itemprop="claims"><claims lang="EN" load-source="patent-office"><claim num="1">
        <claim-text>{translated("1. 基板を備える装置。", "1. A device.")}</claim-text></claim></claims></section>
        <section itemprop="abstract"><abstract lang="EN" load-source="google-translate">A device.</abstract>
        </section>"""
    patent = only_patent(file("a.html", google_page(body, title="Device")))
    assert texts(patent) == {
        ("claims", "ja"): ["基板を備える装置。"],
        ("description", "ja"): ["基板を洗う。次に乾かす。"],
    }
    assert list(map(str, patent.warnings)) == ["has a machine translation, which is left out"]
    assert (patent.number, patent.own_keys) == ("JP2016900101A", {"JP:2014:950101"})


@pytest.mark.parametrize(
    ("page", "cause"),
    [("<!DOCTYPE html><html><p>News</p></html>", "a web page other than"), (google_page("")[:-30], "cut short")],
    ids=["another page", "cut"],
)
def test_a_page_that_cannot_be_read_says_why(page, cause):
    with pytest.raises(UnreadableFile, match=cause):
        kind_of(file("a.html", page))
        only_patent(file("a.html", page))


def test_a_fetched_page_and_a_saved_one_are_read_whole(shared):
    fetched, saved = (only_patent(Input.from_path(path)) for path in sorted((shared / "data/google-patents").iterdir()))
    assert (fetched.number, fetched.claims, fetched.description_paragraphs) == ("CN104154208B", {"zh": 20}, {"zh": 30})
    assert (saved.number, saved.claims, saved.description_paragraphs) == ("US08435570B1", {"en": 6}, {"en": 104})
    assert (fetched.priority_keys, len(fetched.relatives)) == ({"US:2013:894075"}, 13)
    assert saved.priority_keys == {"US:2008:61251P", "US:2009:484364"}
    assert texts(fetched)["claims", "zh"][0].startswith("一种凸轮轴，所述凸轮轴包括：基座；")
    assert {kind for kind, _ in texts(saved)} == {"title", "abstract", "claims", "description"}
