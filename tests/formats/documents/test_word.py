import pytest

from lexicon.formats.documents.docx import WordDocument
from lexicon.formats.documents.reading import read_document, read_paragraphs
from lexicon.formats.files.inputs import UnreadableFile
from lexicon.formats.kinds import Kind, kind_of
from lexicon.formats.parallel.reading import ParallelText
from lexicon.formats.texts import read_texts
from tests.formats.files import docx, file, run, word_table

PAIRS = [("歯車を回転させる。", "使齿轮旋转。"), ("ばねを縮める。", "压缩弹簧。")]
STYLES = """<w:style w:styleId="a1"><w:name w:val="Secret"/><w:rPr><w:vanish/></w:rPr></w:style>
    <w:style w:styleId="a2"><w:name w:val="Draft"/><w:basedOn w:val="a1"/></w:style>
    <w:style w:styleId="a3"><w:name w:val="Tag"/></w:style>
    <w:style w:styleId="a4"><w:name w:val="Power"/><w:rPr><w:vertAlign w:val="superscript"/></w:rPr></w:style>"""
UP, DOWN = '<w:vertAlign w:val="superscript"/>', '<w:vertAlign w:val="subscript"/>'


def styled(text, properties):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"


def field(*instructions):
    pieces = "".join(f"<w:r><w:instrText>{piece}</w:instrText></w:r>" for piece in instructions)
    return f'<w:r><w:fldChar w:fldCharType="begin"/></w:r>{pieces}<w:r><w:fldChar w:fldCharType="end"/></w:r>'


def pairs(body, source="ja", target="zh"):
    document = file("a.docx", docx(body, styles=STYLES))
    assert kind_of(document) == Kind.PARALLEL_TEXT
    text = ParallelText(document, source, target)
    return [pair[1:3] for pair in text], text.notes


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        (run("10") + styled("3", UP), "10³"),
        (run("１０") + styled("－", UP) + styled("１２", '<w:rStyle w:val="a4"/>'), "１０⁻¹²"),
        (run("10") + f"<w:r><w:rPr>{UP}</w:rPr><w:noBreakHyphen/><w:t>3</w:t></w:r>", "10⁻³"),
        (run("10") + styled("3", '<w:rStyle w:val="a4"/><w:vertAlign w:val="baseline"/>'), "103"),
        (run("Al") + styled("1-x", DOWN) + run("O") + styled("2", DOWN), "Al₁₋xO₂"),
        (run("1") + styled("st", UP), "1st"),
    ],
)
def test_raised_and_lowered_digits_stay_so(markup, text):
    assert read_paragraphs(file("a.docx", docx(f"<w:p>{markup}</w:p>", styles=STYLES)), "en") == [text]


def test_a_section_also_has_its_reading_with_only_the_markup_flattened():
    [section] = read_document(file("a.docx", docx(f"<w:p>{run('5 m² at 10')}{styled('3', UP)}</w:p>")), "en")
    assert (section.paragraphs, section.flattened) == (["5 m² at 10³"], ["5 m² at 103"])


def test_hidden_text_is_not_read_but_is_named():
    shown = styled("齿轮", '<w:rStyle w:val="a1"/><w:vanish w:val="0"/>')
    body = f"""<w:p>{styled("{0>歯車", "<w:vanish/>")}{shown}{styled("轴", '<w:rStyle w:val="a2"/>')}</w:p>
        <w:p><w:pPr><w:pStyle w:val="a2"/></w:pPr>{run("旧稿")}</w:p>"""
    footnotes = f"<w:footnote><w:p/></w:footnote><w:footnote><w:p>{run('注')}</w:p></w:footnote>"
    notes = []
    assert read_paragraphs(file("a.docx", docx(body, styles=STYLES, footnotes=footnotes)), "zh", notes) == ["齿轮"]
    assert str(notes[0]).endswith("left out: pieces of hidden text (3), footnotes (1)")


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ('<w:r><w:sym w:font="Symbol" w:char="F06D"/></w:r>', "μ"),
        ('<w:r><w:sym w:font="Symbol" w:char="00B3"/></w:r>', "≥"),
        ('<w:r><w:sym w:font="Wingdings" w:char="F0E0"/></w:r>', " "),
        (styled("b\uf057", '<w:rFonts w:ascii="Symbol"/>'), "βΩ"),
        (field('SYMBOL 97 \\f "Symbol" \\s 10'), "α"),
        (field("EQ \\* jc2 \\o\\ad(\\s\\up 9(", "ら", "),螺)"), "螺"),
        (field("PAGE"), ""),
        ("<w:r><w:ptab/></w:r>", "\t"),
    ],
)
def test_symbols_and_characters_under_a_reading_are_text(markup, text):
    assert read_paragraphs(file("a.docx", docx(f"<w:p>{run('5')}{markup}{run('m')}</w:p>")), "ja") == [f"5{text}m"]


def test_a_merged_cell_counts_in_each_of_its_rows():
    def cell(properties, text=""):
        return f"<w:tcPr>{properties}</w:tcPr><w:p>{run(text)}</w:p>"

    rows = (
        [cell('<w:gridSpan w:val="2"/>', "用語")],
        [cell('<w:vMerge w:val="restart"/>', "ねじ"), "螺钉"],
        [cell("<w:vMerge/>"), f"<w:p>{run('螺丝')}</w:p><w:p>{run('螺栓')}</w:p>"],
    )
    assert WordDocument(file("a.docx", docx(word_table(*rows)))).tables == [
        [["用語", ""], ["ねじ", "螺钉"], ["ねじ", "螺丝\n螺栓"]]
    ]


def test_two_columns_are_parallel_text_with_or_without_a_header():
    assert pairs(word_table(["中文", "日本語"], *(pair[::-1] for pair in PAIRS))) == (PAIRS, [])
    assert pairs(word_table(*([f"[000{n}]", *pair] for n, pair in enumerate(PAIRS)))) == (PAIRS, [])
    found, notes = pairs(f"<w:p>{run('対訳')}</w:p>" + word_table(["ja", "zh"], PAIRS[0]) + word_table(PAIRS[1]))
    assert (found, len(notes)) == (PAIRS, 1)


@pytest.mark.parametrize("languages", [("ja", "zh"), ("zh", "ja")])
def test_the_review_layout_of_trados_is_read_in_either_direction(languages):
    tagged = "<w:p>" + styled("&lt;2>", '<w:rStyle w:val="a3"/>') + run(PAIRS[0][1]) + "</w:p>"
    body = word_table(
        ["Segment ID", "Segment status", "Source segment", "Target segment"],
        ["1", "Not Translated (0%)", PAIRS[0][0], tagged],
        ["2", "Translated (CM)", *PAIRS[1]],
        ["3", "Translation Rejected", "軸を外す。", "安装轴。"],
    )
    found, notes = pairs(body, *languages)
    assert found == [pair if languages[0] == "ja" else pair[::-1] for pair in PAIRS]
    assert "marked as rejected" in str(notes[0])
    assert list(read_texts(file("a.docx", docx(body, styles=STYLES)), "zh"))[:2] == [pair[1] for pair in PAIRS]


def test_the_review_layout_of_memoq_has_a_banner_and_names_its_languages():
    tagged = "<w:p>" + styled("[1}", '<w:rStyle w:val="mqInternal"/>') + run(PAIRS[0][0]) + "</w:p>"
    body = word_table(
        ["a.docx CAUTION: Do not change segment ID"],
        ["ID", "Japanese", "Chinese (PRC)", "Comment", "Status"],
        ["1", tagged, PAIRS[0][1], "", "Edited"],
        *[["2", *PAIRS[1], "", "Confirmed"]] * 5,
    )
    assert pairs(body)[0][:2] == PAIRS


def test_a_specification_with_a_table_stays_a_document():
    prose = f"<w:p>{run('本発明は、歯車を回転させる装置に関する。')}</w:p>"
    for body in prose + word_table(["日本語", "English"], ["歯車", "gear"]), word_table(["歯車です", "ばねです"]):
        document = file("a.docx", docx(body))
        assert kind_of(document) == Kind.DOCUMENT
    with pytest.raises(UnreadableFile, match="no table in two languages"):
        list(ParallelText(document, "ja", "zh"))
