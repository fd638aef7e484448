"""Files as real tools wrote them."""

import io
from collections import Counter

import pytest
from lxml import etree
from translate.storage.tbx import tbxfile

from lexicon.formats.files.inputs import Input, UnreadableFile
from lexicon.formats.glossaries import read_glossary
from lexicon.formats.glossaries.records import ReadingOptions
from tests.formats.glossaries.files import archive, read, round_trip, written

TERMBASES = {
    "tbx-v3/Example_Astronomy_DCA_VALID.tbx": "tbx",
    "tbx-v3/Example_Astronomy_DCT_VALID.tbx": "tbx",
    "tbx-v3/ltac-test-files/basic_good.tbx": "tbx",
    "tbx-v3/ltac-test-files/min_good.tbx": "tbx",
    "tbx-v3/ltac-test-files/core_structure_good.tbx": "tbx",
    "tbx-2008/Sanjun_Design_converted.tbx": "tbx2008",
    "tbx-2008/fromSDL_tbx.tbx": "tbx2008",
    "tbx-2008/iate-export-mini.tbx": "tbx2008",
    "tbx-2008/basic-package/TBX-basic-samples.tbx": "tbx2008",
    "multiterm-xml/Sanjun_Design.xml": "multiterm",
    "multiterm-xml/cls.xml": "multiterm",
    "multiterm-xml/multilingualStandardAllDats.xml": "multiterm",
}
INVALID = [
    *(f"tbx-v3/ltac-test-files/{name}_bad.tbx" for name in ("basic", "min", "core_structure")),
    *(f"tbx-2008/basic-package/tbx_basic_sample_bad{name}.tbx" for name in ("attribute", "element", "elementorder")),
]


@pytest.fixture
def glossary(shared):
    return lambda name: read_glossary(
        Input.from_path(shared / "data/exchange" / name), ReadingOptions("en", "ja", split_synonyms=False)
    )


def texts(tree, tag="*"):
    """The text of each element that has any of its own, with its white space evened out."""
    nodes = (node for node in tree.iter(f"{{*}}{tag}") if tag != "*" or (node.text or "").strip())
    return Counter(" ".join("".join(node.itertext()).split()) for node in nodes)


@pytest.mark.parametrize("name", TERMBASES)
def test_every_term_is_read_and_empty_ones_are_counted(shared, glossary, name):
    expected = texts(etree.parse(shared / "data/exchange" / name), "term")
    read = glossary(name)
    assert read.empty_terms == expected.pop("", 0)
    assert Counter(" ".join(term.text.split()) for entry in read.entries for term in entry.terms) == expected
    assert (read.format, read.problems) == (TERMBASES[name], [])


@pytest.mark.parametrize("name", [name for name in TERMBASES if "fromSDL" not in name])
def test_every_field_comes_back_out_in_the_same_format(shared, glossary, name):
    original = etree.parse(shared / "data/exchange" / name)
    exported = texts(etree.fromstring(written(glossary(name).entries, TERMBASES[name])))
    assert not texts(next(original.iter("{*}body", "mtf"))) - exported
    assert ("Jane Doe" in exported) == ("basic-package" in name)


@pytest.mark.parametrize("name", TERMBASES)
def test_an_export_reads_back_as_the_same_entries(glossary, name):
    entries = glossary(name).entries
    assert round_trip(entries, TERMBASES[name]) == entries


@pytest.mark.parametrize("name", [*TERMBASES, *INVALID])
@pytest.mark.parametrize("format", ["tbx", "tbx2008"])
def test_whatever_was_imported_exports_as_valid_tbx(glossary, assert_valid, name, format):
    assert_valid(written(glossary(name).entries, format), format, basic=name.startswith("multiterm"))


def test_the_two_styles_of_tbx_v3_give_the_same_terms_with_the_same_fields(glossary):
    dca, dct = (glossary(f"tbx-v3/Example_Astronomy_{style}_VALID.tbx").entries for style in ("DCA", "DCT"))
    assert [entry.terms for entry in dca] == [entry.terms for entry in dct]


def test_multiterm_and_its_conversion_to_tbx_give_the_same_terms_definitions_and_contexts(glossary):
    def gist(entries):
        return [
            (
                e.field,
                e.definition.split(),
                [(t.text, [(c.text.split(), c.document) for c in t.contexts]) for t in e.terms],
            )
            for e in entries
        ]

    assert gist(glossary("multiterm-xml/Sanjun_Design.xml").entries) == gist(
        glossary("tbx-2008/Sanjun_Design_converted.tbx").entries
    )


@pytest.mark.parametrize("name", ["tbx-2008/fromSDL_tbx.tbx", "multiterm-xml/Sanjun_Design.xml"])
def test_translate_toolkit_finds_the_same_terms_in_our_tbx_2008(glossary, name):
    entries = glossary(name).entries
    for language in {term.language for entry in entries for term in entry.terms}:
        units = tbxfile(io.BytesIO(written(entries, "tbx2008")), sourcelanguage="xx", targetlanguage=language).units
        assert [[term.text for term in unit.get_target_terms()] for unit in units] == [
            [term.text for term in entry.by_language().get(language, [])] for entry in entries
        ]


@pytest.mark.parametrize(
    ("name", "pairs", "last"),
    [
        ("osm-en-ja.txt", 31, None),
        ("project_CN_JP.txt", 2, ("中的", "中心的な", "")),
        ("test.csv", 7, ('zz"zz', "zz", "")),
        ("test.tab", 4, ("손가락", "Korean Term", "")),
        ("testUTF16LE.txt", 2, ("LE", "Little Endian", "Comment #2")),
    ],
)
def test_omegat_glossaries_are_read(glossary, name, pairs, last):
    entries = glossary(f"omegat-glossary/{name}").entries
    found = [(entry.terms[0].text, term.text, term.note) for entry in entries for term in entry.terms[1:]]
    assert len(found) == pairs
    assert last in (None, found[-1])


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("tbx-v3/ltac-test-files/poorly_formed_xml.tbx", "not well-formed XML.*line 4"),
        ("omegat-glossary/test-magiccomment-bom.tab", "only comments"),
        ("tmx/mymemory.tmx", "it is parallel text"),
    ],
)
def test_a_file_with_nothing_usable_is_refused_with_its_cause(glossary, name, cause):
    with pytest.raises(UnreadableFile, match=cause):
        glossary(name)


def test_an_sdltb_termbase_is_read_with_its_fields_loose_or_in_a_package(shared):
    data = (shared / "data/cat-tools/rws-Software.sdltb").read_bytes()
    glossary = read(data, "a.sdltb", check_languages=True)
    terms = {term.text: term for entry in glossary.entries for term in entry.terms}
    assert (len(glossary.entries), sum(len(entry.terms) for entry in glossary.entries), glossary.problems) == (
        34,
        146,
        [],
    )
    assert (terms["power cord"].usage, terms["電源ケーブル"].language) == ("forbidden", "ja")
    assert texts(etree.fromstring(written(glossary.entries, "multiterm")), "descrip").total() == 95
    package = archive({"Termbases/a.sdltb": data, "job.sdlproj": "<PackageProject/>"})
    assert read(package, "job.sdlppx").entries == glossary.entries


@pytest.mark.parametrize("size", [100, 20_000, 3_010_560])
def test_an_sdltb_termbase_that_was_cut_short_is_never_taken_for_whole(shared, size):
    with pytest.raises(UnreadableFile, match="export it from MultiTerm as XML"):
        read((shared / "data/cat-tools/rws-Software.sdltb").read_bytes()[:size], "a.sdltb")
