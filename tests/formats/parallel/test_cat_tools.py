import pytest

from lexicon.formats.files.discovery import find_inputs, unpack
from lexicon.formats.files.inputs import Input, UnreadableFile
from lexicon.formats.inspection import inspect_files
from lexicon.formats.parallel.reading import ParallelText
from lexicon.formats.planning import plan
from lexicon.formats.side_files import SideFile
from lexicon.formats.texts import files_to_read, read_texts
from tests.formats.files import file, sdltm, tmx, xliff, zipped

WASH, FORM = ("基板を洗う。", "清洗基板。"), ("電極を作る。", "形成电极。")


def pairs(one, source="ja", target="zh", **options):
    one = file("a.xlf", one) if isinstance(one, str) else one
    return [(pair.source, pair.target) for pair in ParallelText(one, source, target, **options)]


def test_units_that_are_no_translations_are_skipped_and_counted():
    saved = xliff(
        '<trans-unit><source>一</source><target state="new">壹</target></trans-unit>',
        '<trans-unit><source>二</source><target state="needs-translation">二</target></trans-unit>',
        '<group translate="no"><trans-unit><source>三社</source><target>三社</target></trans-unit></group>',
        '<trans-unit><source>四</source><target state-qualifier="rejected-tm">肆</target></trans-unit>',
        '<trans-unit mq:status="Rejected"><source>五</source><target>伍</target></trans-unit>',
        """<trans-unit><seg-source><mrk mtype="seg" mid="6">六</mrk><mrk mtype="seg" mid="7">七</mrk></seg-source>
        <target><mrk mtype="seg" mid="6">陆</mrk><mrk mtype="seg" mid="7">七</mrk></target>
        <seg-defs><seg id="6" conf="RejectedTranslation"/><seg id="7" origin="source"/></seg-defs></trans-unit>""",
        root='xmlns:mq="MQXliff"',
    )
    text = ParallelText(file("a.xlf", saved), "ja", "zh")
    assert ([pair.target for pair in text], text.skipped) == (["壹"], 6)
    assert list(map(str, text.notes)) == [
        "has units marked as untranslated, which are skipped: 2 (no. 2, 7)",
        "has units marked as not to be translated, which are skipped: 1 (no. 3)",
        "has units marked as rejected, which are skipped: 3 (no. 4, 5, 6)",
    ]
    assert [source for source, _ in pairs(saved, drafts=True)] == list("一二四五六七")


def test_other_languages_and_columns_are_named():
    memory = ParallelText(file("a.tmx", tmx({"ja": "一", "zh": "壹", "en": "one"})), "ja", "zh")
    table = ParallelText(file("a.tsv", "Job 7\nja\tzh\tRemark\n一\t壹\tok\tstray\n"), "ja", "zh")
    assert len(list(memory)) == len(list(table)) == 1
    assert list(map(str, memory.notes)) == ["has text in other languages, which is left out: en"]
    assert [str(note).rpartition(": ")[2] for note in table.notes] == [
        "Remark",
        "1)",
        "row 1, “Job 7”, is above the table, and was not read",
    ]


def test_tags_written_as_text_are_dropped_only_where_the_tool_writes_them_so():
    memory = tmx({"en": "&lt;f0&gt;Gate&lt;/f0&gt;&lt;br1/&gt;elec&lt;t2/&gt;trode", "de": "Gate&lt;t0/&gt;"})
    omegat = memory.replace("<header/>", '<header creationtool="OmegaT"/>')
    assert pairs(file("a.tmx", omegat), "en", "de") == [("Gate electrode", "Gate")]
    assert pairs(file("a.tmx", memory), "en", "de")[0][1] == "Gate<t0/>"
    unit = "{i>歯&lt;i}車{2}を回す。", "Turn{1}the {3>gear&lt;3}{j}."
    assert pairs(xliff(unit, root='xmlns:m="http://www.memsource.com/mxlf/2.0"')) == [
        ("歯車を回す。", "Turn the gear.")
    ]
    assert "{2}" in pairs(xliff(unit))[0][0]


@pytest.mark.parametrize(
    ("code", "between"),
    [
        ('<ph>&lt;mq:ch val="&amp;#9;" /&gt;</ph>', " "),
        ('<ph>&lt;mq:ch val="\n" /&gt;</ph>', " "),
        ('<ph equiv=" "/>', " "),
        ('<x equiv-text="-"/>', "-"),
        ("<ph>&lt;br/&gt;</ph>", " "),
        ("<ph>{\\tab }</ph>", " "),
        ('<x id="9"/>', " "),
        ('<x equiv-text="{{name}}"/>', ""),
        ("<bpt>&lt;b&gt;</bpt>", ""),
    ],
)
def test_a_code_that_stands_for_a_break_parts_words(code, between):
    saved = xliff(("歯車", f"gear{code}wheel"), header='<tag-defs><tag id="9"><ph name="br"/></tag></tag-defs>')
    assert pairs(saved) == [("歯車", f"gear{between}wheel")]


@pytest.mark.parametrize("order", [1, -1])
def test_locked_words_are_text(order):
    locked = '<trans-unit translate="no" id="lockTU_a"><source>M8</source></trans-unit>'
    units = locked, ('<x xid="lockTU_a"/>ボルト', '<x xid="lockTU_a"/>螺栓')
    text = ParallelText(file("a.sdlxliff", xliff(*units[::order])), "ja", "zh")
    assert ([pair[1:3] for pair in text], text.skipped) == ([("M8ボルト", "M8螺栓")], 0)


def test_a_memory_labelled_latin_1_has_the_characters_of_windows():
    saved = tmx({"en": "knot", "fr": "nœud d’essai"}, prolog='<?xml version="1.0" encoding="ISO-8859-1"?>')
    assert pairs(file("a.tmx", saved, "cp1252"), "en", "fr") == [("knot", "nœud d’essai")]


def test_a_trados_memory_is_read_from_disk_or_from_an_archive_by_the_languages_of_its_segments(tmp_path):
    tagged = (
        "<Tag><Type>Start</Type></Tag><Text><Value>gear</Value></Text><Tag><Type>End</Type></Tag>"
        "<Text><Value>s of</Value></Text><Tag><Type>Standalone</Type></Tag>"
        "<Tag><Type>LockedContent</Type><TextEquivalent>ACME</TextEquivalent></Tag>"
    )
    data = sdltm(("ACMEの歯車", tagged), languages=("ja-JP", "en-US"), stated=("de-DE", "fr-FR"))
    (path := tmp_path / "a #1?.sdltm").write_bytes(data)
    for memory in Input.from_path(path), *unpack(file("a.zip", zipped({"a.sdltm": data}))):
        assert pairs(memory, "en", "ja") == [("gears of ACME", "ACMEの歯車")]
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (sdltm(*[WASH] * 100)[:-5000], "Trados memory that is damaged"),
        (sdltm(WASH).replace(b"translation_units", b"translation_other"), "SQLite database, but no Trados memory"),
    ],
    ids=["cut", "another database"],
)
def test_a_database_that_cannot_be_read_says_why(data, cause):
    with pytest.raises(UnreadableFile, match=cause):
        pairs(file("a.sdltm", data))


PACKAGE = zipped(
    {
        "job.sdlproj": "<PackageProject/>",
        "ja-JP/a.docx.sdlxliff": xliff((WASH[0], ""), target=""),
        "zh-CN/a.docx.sdlxliff": xliff(WASH),
        "en-US/a.docx.sdlxliff": xliff((WASH[0], "Wash it."), target="en"),
        "Tm/old.sdltm": sdltm(FORM),
        "Termbases/terms.tbx": "<tbx/>",
    }
)


def test_a_package_gives_its_translations_and_memories_and_names_the_rest():
    readings = plan(unpack(file("job.sdlrpx", PACKAGE)), "ja", "zh")
    assert [pair[1:3] for one in readings if isinstance(one, ParallelText) for pair in one] == [FORM, WASH]
    assert sorted(one.file.name.removeprefix("job.sdlrpx/") for one in readings if isinstance(one, SideFile)) == [
        "Termbases/terms.tbx",
        "en-US/a.docx.sdlxliff",
        "ja-JP/a.docx.sdlxliff",
        "job.sdlproj",
    ]
    assert len(readings) == 6


def test_the_job_in_a_package_is_its_text_once_without_its_memory():
    package = file("job.sdlppx", PACKAGE)
    files, notes = files_to_read(unpack(package), "ja")
    assert [text for one in files for text in read_texts(one, "ja")] == list(read_texts(package, "ja")) == [WASH[0]]
    assert any("Tm/old.sdltm" in str(note) for note in notes)
    assert (pairs(package), pairs(package, "zh", "ja")) == ([WASH], [WASH[::-1]])


def test_what_real_tools_wrote_is_read_whole(shared):
    found = list(inspect_files(find_inputs([shared / "data/cat-tools"]), None))
    assert [one for one in found if isinstance(one, UnreadableFile)] == []
    assert {
        one["file"].partition("cat-tools/")[2]: (one["pairs"], one["skipped"]) for one in found if "pairs" in one
    } == {
        "3-random-sentences-en-de-T.mxliff": (3, 0),
        "git.html_jpn.mqxlz/document.mqxliff": (11, 0),
        "rws-Software-En-De.sdltm": (12, 0),
        "tea-party.sdltm": (9, 0),
        "ts2017-test01.sdlppx/fr-CA/Test.docx.sdlxliff": (0, 4),
        "ts2017-test01.sdlppx/pl-PL/Test.docx.sdlxliff": (0, 4),
    }
    assert [(one["entries"], sum(one["terms"].values())) for one in found if one["kind"] == "glossary"] == [(34, 146)]


def test_inspect_shows_a_table_of_terms_as_a_glossary_too():
    files = [file("terms.csv", "ja,zh\n基板,衬底\n軸受,轴承\n"), file("text.csv", "ja,zh\n" + ",".join(WASH))]
    terms, text = inspect_files(files, None)
    assert (terms["pairs"], terms["glossary"]["entries"], "glossary" in text) == (2, 2, False)
    (deepl,) = inspect_files([file("deepl.csv", "ねじ,螺钉,ja,zh\n軸受,轴承,ja,zh\n")], None)
    assert (deepl["kind"], deepl["entries"]) == ("glossary", 2)
    (headless,) = inspect_files([file("terms.txt", "ねじ\t螺钉\n軸受\t轴承\n")], ("ja", "zh"))
    assert (headless["kind"], headless["terms"]) == ("glossary", {"ja": 2, "zh": 2})
