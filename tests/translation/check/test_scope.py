"""The checks that need no lexicon, and so no database."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexicon.formats.records import SegmentPair
from lexicon.translation.check.checking import check_pairs


def findings(languages, source, target):
    return check_pairs([], [SegmentPair(1, source, target)], *languages.split("-")).findings


def table(text):
    return [tuple(cell.strip() for cell in line.split(" | ")) for line in text.strip().splitlines()]


CHANGED = table("""
en-de | a pressure of 10³ Pa | ein Druck von 103 Pa | number
en-de | a pressure of 10^-3 Pa | ein Druck von 10³ Pa | number
ja-zh | 圧力は１０⁻³Ｐａである。 | 压力为10⁻²Pa。 | number
ja-zh | 濃度は1×10¹⁸である。 | 浓度为1×1018。 | number
en-de | a thickness of 0.5 to 25 mm | eine Dicke von 0,5 bis 52 mm | number
en-de | heated to 150 °C | auf 105 °C erwärmt | number
en-de | a film of 25 µm | eine Folie von 25 mm | unit
en-de | an amount of 0.5 % | eine Menge von 5 Gew.-% | number
en-de | an amount of 5 % | eine Menge von 5 Gew.-% | unit
en-de | at a speed of 1,500 rpm | bei einer Drehzahl von 1,500 U/min | number
en-de | cooled to -20 °C | auf 20 °C gekühlt | number
en-de | a width of 0.02 to 0.2 mm | eine Breite von 0,02 bis 0,2 cm | unit
en-de | a width of 25 mm | eine Breite von 25 | unit
en-de | with two arms | mit drei Armen | number
en-de | with twenty-five teeth | mit zweiundfünfzig Zähnen | number
en-de | n is 1 to 5 | n ist 1 oder 5 | number
en-de | a C1-C6 alkyl group | eine C1-C8-Alkylgruppe | number
en-de | 5 mm long and 8 mm wide, for 3 hours | 5 mm lang und 8 mm breit | number
en-fr | a dose of 5 mg/kg | une dose de 5 mg/ml | unit
en-es | for ten minutes | durante diez horas | unit
ja-zh | 温度は１５０℃以上である。 | 温度为150℃以下。 | bound
ja-zh | 厚さは１０μｍ未満である。 | 厚度为10μm以下。 | bound
ja-zh | 電圧が閾値以上である。 | 电压为阈值以下。 | bound
ja-zh | 厚さは５ｍｍ以上１０ｍｍ未満である。 | 厚度为5mm～10mm。 | bound
ja-zh | 歯車を３個備える。 | 具备四个齿轮。 | number
ja-zh | ５質量％のシリカ | 5摩尔%的二氧化硅 | unit
ja-zh | 第１の電極を形成する。 | 形成第二电极。 | number
ja-en | 少なくとも２つの孔 | at most two holes | bound
zh-en | 长度不小于5厘米 | a length of more than 5 cm | bound
en-de | a length of at least 5 cm | eine Länge von 5 cm | bound
en-de | at least one sensor | ein Sensor | bound
en-fr | the speed is greater than the limit | la vitesse est inférieure à la limite | bound
fr-es | une teneur inférieure ou égale à 3 % | un contenido inferior a 3 % | bound
en-de | the sequence of SEQ ID NO: 12 | die Sequenz von SEQ ID NO: 21 | seq_id
ja-zh | 配列番号３～５のいずれかの配列 | SEQ ID NO：3或5的序列 | seq_id
en-de | according to any one of claims 1 to 7 | nach einem der Ansprüche 1 bis 5 | dependency
en-fr | according to any preceding claim | selon la revendication précédente | dependency
en-es | 5. The pump of any preceding claim | 5. La bomba de una de las reivindicaciones 1 a 3 | dependency
ja-zh | 請求項１又は２に記載の装置。 | 根据权利要求1所述的装置。 | dependency
zh-TW-en | 如請求項3所述的裝置 | the device of claim 2 | dependency
en-de | An alloy consisting of iron and tin | Legierung, umfassend Eisen und Zinn | transition
en-de | An alloy comprising iron and tin | Legierung, die aus Eisen und Zinn besteht | transition
en-fr | An alloy consisting essentially of iron | Alliage constitué de fer | transition
en-fr | from the group consisting of tin and zinc | dans le groupe comprenant l'étain et le zinc | transition
es-en | Aleación que consiste en hierro | An alloy including iron | transition
ja-zh | 鉄と錫とからなる合金。 | 一种合金，包括铁和锡。 | transition
ja-zh | 鉄と錫とを含む合金。 | 一种合金，由铁和锡组成。 | transition
en-de | 1. A pump with a shaft (2). | 1. A pump with a shaft (2). | untranslated
en-zh | The pump of claim 1, with a shaft. | 2. The pump of claim 1, with a shaft | untranslated
ja-zh | 軸受を設ける。 | 軸受を設ける。 | untranslated
zh-ja | 所述轴是空心的。 | 所述轴是空心的。 | untranslated
ja-en | 技術分野 | 技術分野 | untranslated
ja-zh | 技術分野 | 技術分野 | untranslated
en-de | a lever and a spring (5) | ein Hebel (4) und eine Feder (5) | sign_added
en-de | a brake (20), the brake (20) being hot | eine Bremse (20), wobei die Bremse (22) heiß ist | sign_changed
en-ko | a film of 25 µm | 25 mm의 필름 | unit
""")

UNCHANGED = table("""
en-de | a pressure of 10³ Pa | ein Druck von 1000 Pa
en-de | from 10^-3 to 10^2 Pa | von 10⁻³ bis 10² Pa
en-de | 10²,10³ or 1.5 × 10⁴ cycles | 10², 10³ oder 1,5 × 10⁴ Zyklen
en-de | 5 m² of SiO₂, where R¹ is C₁₋₆ alkyl | 5 m2 SiO2, wobei R1 C1-6-Alkyl ist
ja-zh | Ｒ¹はＣ₁₋₆アルキル基であり、ＳｉＯ₂膜１２は５ｍ²である。 | R1为C1-6烷基，SiO2膜12为5m2。
ja-zh | 回転数は１，０００ｒｐｍである。 | 转速为1000rpm。
ja-zh | 角度は約２０度である。 | 角度为约二十度。
ja-zh | 歯車５枚を備える。 | 具备五个齿轮。
ja-zh | 実施形態１では、蓋を開ける。 | 在第一实施方式中，打开盖。
ja-zh | 変形例３では、蓋を開ける。 | 在第三变形例中，打开盖。
ja-zh | 第１の電極と１つの端子 | 第一电极和端子
ja-zh | 分子量は１万５千である。 | 分子量为15000。
ja-zh | 電圧５Ｖを印加する。 | 施加5伏的电压。
ja-zh | 厚さは５㎜以上１０㎜以下である。 | 厚度为5～10毫米。
ja-zh | 厚さは３ｍｍを超えない。 | 厚度不大于3mm。
ja-zh | 以下の工程を含む。 | 包括以下步骤。
ja-zh | 【請求項４】請求項１から３のいずれか１項に記載の装置。 | 4.根据权利要求1至3中任一项所述的装置。
ja-zh | 軸受１２，１４を設ける。 | 设置轴承12、14。
ja-zh | 含有量は３０％である。 | 含量为百分之三十。
ja-zh | ＣＯ２を除く。 | 除去二氧化碳。
ja-zh | 鉄及び錫からなる群から選択される金属を含む。 | 包含选自铁和锡的金属。
ja-zh | 基板 | 基板
ja-zh | 部材６０を設ける。 | 设置部件万60。
ja-en | 温度は－２０℃～５℃である。 | The temperature is from -20°C to 5°C.
ja-en | 2016年11月に第２レンズを設けた。 | A second lens was fitted in November 2016.
ja-en | 配列番号１のアミノ酸配列からなるペプチド | A peptide consisting of the amino acid sequence of SEQ ID NO: 1
zh-en | 一个或多个处理器 | at least one processor
zh-en | 一百零五个孔 | 105 holes
en-de | a ratio of 0.5 | ein Verhältnis von 0,5
en-de | a ratio of 0.50 at 1,250.5 Pa | ein Verhältnis von 0,5 bei 1.250,5 Pa
en-de | a film of 0.5 mm | eine Folie von 500 µm
en-de | from 5 mm to 10 mm | von 5 bis 10 Millimetern
en-de | between 5 and 10 % by weight | 5-10 Gew.-%
en-de | 5 wt% of the whole | 5 %, bezogen auf das Gesamtgewicht
en-de | with 25 teeth, in 2 parts | zweiteilig, mit fünfundzwanzig Zähnen
en-de | the two arms (3,4) | die beiden Arme (3, 4)
en-de | not less than 5 cm | größer oder gleich 5 cm
en-de | one or more arms | einen oder mehrere Arme
en-de | according to one or more of claims 1, 2 or 3 | nach einem der Anspruche 1 bis 3
en-de | according to claim 1, 5 mm long | nach Anspruch 1 mit einer Länge von 5 mm
en-de | A pipe made of tin and comprising a valve | Rohr, das aus Zinn besteht und ein Ventil umfasst
en-de | Escherichia coli K12 | Escherichia coli K12
en-fr | 10,000 cycles at 80 °C, 95 times | 10 000 cycles à 80°C, quatre-vingt-quinze fois
en-fr | at least 15% by weight | au moins 15 % en poids
en-fr | a tension of 27 mN/m | une tension de 27 mN/m
en-fr | 4. The pump of any preceding claim | 4. Pompe selon l'une des revendications 1 à 3
en-fr | comprising the steps of: heating | comprenant les étapes consistant à : chauffer
en-es | 2.5 million cycles and 31 arms | 2.500.000 ciclos y treinta y un brazos
de-fr | höchstens 3 Stunden | une durée n'excédant pas 180 minutes
en-ko | with 2 arms of at least 5 mm | 5 mm 이상의 두 팔
""")


@pytest.mark.parametrize(("languages", "source", "target", "kind"), CHANGED)
def test_a_change_of_scope_is_one_finding_of_its_own_kind(languages, source, target, kind):
    pair = SegmentPair(1, source, target)
    assert [one.kind for one in check_pairs([], [pair], *languages.rsplit("-", 1)).findings] == [kind]


@pytest.mark.parametrize(("languages", "source", "target"), UNCHANGED)
def test_the_same_scope_in_other_words_is_no_finding_in_either_direction(languages, source, target):
    assert [str(one.message) for one in findings(languages, source, target)] == []
    assert [str(one.message) for one in findings("-".join(languages.split("-")[::-1]), target, source)] == []


def test_a_finding_points_at_the_text_as_it_is_written():
    source, target = "ﾎﾞﾙﾄは  ２５㎛以上である。", "螺栓为25㎜以下。"
    unit, bound = findings("ja-zh", source, target)
    assert [source[slice(*one.source_spans[0])] for one in (unit, bound)] == ["２５㎛", "２５㎛以上"]
    assert (str(unit.message), target[slice(*bound.target_spans[0])]) == ("２５㎛ has become 25㎜", "25㎜以下")


PIECES = (
    "1|2|0|000|٣|,|.|-|~|(|)|<|≥|^|³|⁻|½|㎜|İ|ﾞ|%|万|十|第|以上|a|mm|und|zwei|million|claim|請求項|SEQID:|to|由|组成"
)
TEXTS = st.lists(st.sampled_from([*PIECES.split("|"), " ", " ", " "]), max_size=14).map("".join)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.sampled_from(["en-de", "ja-zh", "zh-fr", "ko-es"]), TEXTS, TEXTS)
def test_any_text_gives_findings_that_lie_inside_it(languages, source, target):
    for one in findings(languages, source, target):
        for text, spans in (source, one.source_spans), (target, one.target_spans):
            assert all(0 <= start < end <= len(text) for start, end in spans)
