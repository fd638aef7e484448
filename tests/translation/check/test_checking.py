import pytest

from lexicon.formats.records import SegmentPair
from lexicon.termbase.history.releases import create_release
from lexicon.termbase.subject_fields import rename_field
from lexicon.translation.check.checking import check_pairs
from tests.termbase.exchange.importing import take

JAPANESE = """ja,zh,usage
電極,电极,
基板,基板,
基板,衬底,
プリント基板,印刷电路板,
モータ,电机,
モータ,马达,deprecated
素子,元件,
締め付ける,紧固,
読み込む,读取,
洗浄する,清洗,
酸化,氧化,preferred
酸化,酸化,forbidden
酸性化,酸化,
軸受,轴承,
歯車,齿轮,
ねじ,螺钉,
ユーザー名,用户名,
Z値,Z值,
,感应器,forbidden
"""
ENGLISH = "en,de\nbearing,Lager\nmovable frame,beweglicher Rahmen\nfibre,Faser\nspace,Raum\ntighten,anziehen\n"
ENGLISH += "roller,Walze\ncase,Gehäuse\ndirection,Richtung\ninner wall,Innenwand\ndecoder,Decodierer\n"
ENGLISH += "format,Format\n"


def findings(lexicon, *pairs, languages=("ja", "zh"), lexicons=(), **options):
    segments = [SegmentPair(row, *pair) for row, pair in enumerate(pairs, 1)]
    return check_pairs([lexicon, *lexicons], segments, *languages, **options).findings


def gist(found):
    return [f"{one.pair.row} {one.kind} {one.source} {'|'.join(one.expected)}" for one in found]


@pytest.mark.parametrize(
    ("source", "target", "expected"),
    [
        ("電極を形成する", "形成电极", ""),
        ("電極を形成する", "形成端子", "missing 電極 电极"),
        ("基板を洗浄する", "清洗衬底", ""),
        ("基板を洗浄する", "清洗晶片", "missing 基板 基板|衬底"),
        ("プリント基板を含む", "包括印刷电路板", ""),
        ("モータを駆動する", "驱动发电机", "missing モータ 电机"),
        ("ﾓｰﾀｰを駆動する", "驱动电机", ""),
        ("ﾓｰﾀｰを駆動する", "驱动马达", "deprecated モータ 电机"),
        ("半導体素子を含む", "包括半导体器件", "possible 素子 元件"),
        ("半導体素子を含む", "包括半导体元件", ""),
        ("ボルトを締め付けた", "安装了螺栓", "missing 締め付ける 紧固"),
        ("ボルトを締付けて使う", "紧固螺栓后使用", ""),
        ("値を読み込んだ", "加载了值", "missing 読み込む 读取"),
        ("容器は洗浄される", "容器被冲洗", "missing 洗浄する 清洗"),
        ("ねじを回す", "转动螺丝", "missing ねじ 螺钉"),
        ("ユーザ名は表示される", "用户名将被显示", ""),
        ("金属を酸化する", "将金属酸化", "forbidden 酸化 氧化"),
        ("酸化と酸性化を行う", "进行氧化和酸化", ""),
        ("検出器を設ける", "设置感应器", "forbidden  "),
        ("軸受12を設ける", "设置轴承21", "sign_changed 軸受12 12"),
        ("軸受１２ａを設ける", "设置轴承（12a）", ""),
        ("軸受12aを設ける", "设置轴承12b", "sign_changed 軸受12a 12a"),
        ("軸受12を設ける", "设置轴承", "sign_lost 軸受12 12"),
        ("軸受1を設ける", "设置第一轴承", "sign_lost 軸受1 1"),
        ("過熱するとモータが停止する", "过热时电机会停止", ""),
        ("Z値とM値", "Z和M值", ""),
        ("Z値とM値", "Z轴和M值", "missing Z値 Z值"),
        ("軸受12、14を3個設ける", "设置三个轴承12和14", ""),
    ],
)
def test_one_segment_from_japanese_to_chinese(lexicon, source, target, expected):
    take(lexicon, JAPANESE)
    assert gist(findings(lexicon, (source, target))) == ([f"1 {expected}"] if expected else [])


@pytest.mark.parametrize(
    ("source", "target", "expected"),
    [
        ("The bearings (3) of the movable frames", "Mit den Lagern (3) des beweglichen Rahmens", ""),
        ("The bearings (3) are worn.", "Die Buchsen (3) sind verschlissen.", "missing bearing Lager"),
        ("The ball bearing is worn.", "Das Kugellager ist verschlissen.", ""),
        ("The fibers are long.", "Die Fäden sind lang.", "missing fibre Faser"),
        ("The holes are spaced apart.", "Die Löcher sind beabstandet.", ""),
        ("The nut is tightened.", "Die Mutter wird angezogen.", ""),
        ("The nut is tightened.", "Die Mutter wird gelöst.", "missing tighten anziehen"),
        ("between a pair of rollers", "zwischen einem Walzenpaar", ""),
        ("A pin is fitted in each case.", "Jeweils ist ein Stift montiert.", ""),
        ("A pin is fitted in the case.", "Ein Stift ist im Kasten montiert.", "missing case Gehäuse"),
        ("along the direction of travel", "entlang der Fahrtrichtung", ""),
        ("The direction is fixed.", "Die Vorrichtung ist fest.", "missing direction Richtung"),
        ("the inner wall and the outer wall", "die Innen- und die Außenwand", ""),
        ("The decoder is fast.", "Der Dekodierer ist schnell.", ""),
        ("A hole is formed at the end.", "Am Ende ist ein Loch ausgebildet.", ""),
        ("The roller is worn.", "Die Trommel und der Walzenstuhlrahmen sind abgenutzt.", "possible roller Walze"),
        ("In each case a pin is fitted.", "In jeder Faser ist ein Stift montiert.", "possible case Gehäuse"),
        ("the protein fibre", "die Proteinfaser", ""),
        ("A lever (4) is provided.", "Ein Hebel (5) ist vorgesehen.", "sign_changed lever 4 4"),
    ],
)
@pytest.mark.one_database
def test_one_segment_from_english_to_german(lexicon, source, target, expected):
    take(lexicon, ENGLISH)
    assert gist(findings(lexicon, (source, target), languages=("en", "de"))) == ([f"1 {expected}"] if expected else [])


def test_a_forbidden_word_may_translate_another_word_of_the_source(lexicon):
    take(lexicon, "ja,zh,usage\n酸化,氧化,\n酸化,酸化,forbidden\nモータ,电机,\nモータ,马达,forbidden\n")
    pairs = (
        ("酸性化してから酸化する", "酸化后进行氧化"),
        ("酸化してから再び酸化する", "酸化后再次氧化"),
        ("モータ3は小型で軽い", "电机3是小型的，马达3很轻"),
    )
    assert [(one.pair.row, one.kind) for one in findings(lexicon, *pairs) if one.entry] == [
        (2, "forbidden"),
        (3, "forbidden"),
    ]


def test_a_release_is_checked_by_either_name_of_a_renamed_field(lexicon):
    take(lexicon, "ja,zh,field\n基板,衬底,chips\n")
    create_release(lexicon, "v1", actor=None)
    rename_field(lexicon, "chips", "wafers", actor=None)
    for name in "chips", "wafers":
        assert gist(findings(lexicon, ("基板", "晶片"), release="v1", field=name)) == ["1 missing 基板 衬底"]


def test_chinese_as_the_source_keeps_its_word_boundaries(lexicon):
    take(lexicon, JAPANESE)
    found = findings(
        lexicon, ("驱动发电机", "発電機を駆動する"), ("电机被驱动", "エンジンが駆動される"), languages=("zh", "ja")
    )
    assert gist(found) == ["2 missing 电机 モータ"]


def test_a_language_without_a_tokeniser_is_checked_by_its_words(lexicon):
    take(lexicon, "ja,ko\n電極,전극\n")
    found = findings(
        lexicon, ("電極を形成する", "전극을 형성한다"), ("電極を形成する", "단자를 형성한다"), languages=("ja", "ko")
    )
    assert gist(found) == ["2 missing 電極 전극"]


def test_a_term_translated_two_ways_is_reported_where_it_leaves_the_usual_way(lexicon):
    take(lexicon, JAPANESE)
    pairs = [("基板を含む", f"包括{word}") for word in ("基板", "衬底", "衬底")]
    assert gist(findings(lexicon, *pairs)) == ["1 inconsistent 基板 衬底"]
    assert findings(lexicon, (*pairs[0], "JP1"), (*pairs[1], "JP2")) == []


def test_one_sign_with_two_translations_is_found_without_any_entry(lexicon):
    pairs = (
        ("軸受12を設ける", "设置轴承12"),
        ("前記軸受12は回転する", "所述轴套12旋转"),
        ("軸受12を支持する", "支撑轴承12"),
    )
    [found] = findings(lexicon, *pairs)
    assert (found.pair.row, found.kind, str(found.message)) == (
        2,
        "sign_inconsistent",
        "12 is 轴套 here, but 轴承 in row 1",
    )


def test_a_finding_never_sends_its_reader_to_the_row_it_is_on(lexicon):
    def messages(*pairs):
        return [str(one.message) for one in findings(lexicon, *pairs)]

    signs = "軸受12を設け、前記軸受12は回転する", "设置轴承12，所述轴套12旋转"
    assert messages(signs) == ["12 is 轴套 here, but 轴承 elsewhere in this row"]
    assert messages(signs, ("軸受12を支持する", "支撑轴承12")) == ["12 is 轴套 here, but 轴承 in row 2"]
    take(lexicon, JAPANESE)
    terms = "基板を含み、基板を支持する", "包括衬底，支撑基板"
    assert messages(terms, ("基板を含む", "包括衬底")) == ["基板 here, but 衬底 in row 2 and 1 more"]


def test_the_cases_of_a_german_name_are_one_name(lexicon):
    pairs = ("the container (1)", "der Behälter (1)"), ("of the container (1)", "des Behälters (1)")
    assert findings(lexicon, *pairs, languages=("en", "de")) == []


def test_swapped_signs_are_changed_signs(lexicon):
    take(lexicon, JAPANESE)
    found = findings(lexicon, ("軸受12と歯車14を設ける", "设置轴承14和齿轮12"))
    assert gist(found) == ["1 sign_changed 軸受12 12", "1 sign_changed 歯車14 14"]


def test_a_spelling_can_be_forbidden_while_its_variant_is_allowed(lexicon):
    take(lexicon, "en,ja,usage\nsensor,センサ,preferred\nsensor,センサー,forbidden\n")
    found = findings(lexicon, ("a sensor", "センサ"), ("a sensor", "センサー"), languages=("en", "ja"))
    assert gist(found) == ["2 forbidden sensor センサ"]


def test_findings_point_at_the_words(lexicon):
    take(lexicon, JAPANESE)
    [found] = findings(lexicon, ("小型のﾓｰﾀを駆動する", "驱动发电机"))
    assert (found.source_spans, found.target_spans, found.found) == (((3, 6),), ((2, 5),), "发电机")


def test_a_release_a_field_and_the_first_lexicon_decide_what_is_expected(lexicon, outsider):
    other = outsider.memberships.get().lexicon
    take(lexicon, "ja,zh,field\n基板,衬底,chips\n")
    create_release(lexicon, "v1", actor=None)
    take(lexicon, "ja,zh,field,state\n基板,基板,boards,\n電極,电极,,proposed\n")
    take(other, "ja,zh\n基板,底板\n電極,电极\n")
    pair = "基板と電極", "晶片和端子"
    assert gist(findings(lexicon, pair)) == ["1 missing 基板 衬底|基板"]
    assert gist(findings(lexicon, pair, release="v1")) == ["1 missing 基板 衬底"]
    assert gist(findings(lexicon, pair, field="boards")) == ["1 missing 基板 基板"]
    assert gist(findings(lexicon, pair, lexicons=[other])) == ["1 missing 基板 衬底|基板", "1 missing 電極 电极"]
