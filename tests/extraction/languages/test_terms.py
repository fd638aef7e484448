import pytest

from extraction.languages import find_terms, identity_key, tokenise


def terms(text, language, known=()):
    spans = find_terms([text], tokenise([text], language), language, known)
    assert spans.keys == [identity_key(form, language) for form in spans.forms]
    return "|".join(spans.forms[form] for form in spans.form_ids)


@pytest.mark.parametrize(
    ("text", "found"),
    [
        (
            "前記カバー絶縁層12は、該気液分離器の上記反応混合物を駆動回路等に供給する。",
            "カバー絶縁層|気液分離器|反応混合物|駆動回路",
        ),
        (
            "第1の半導体基板上に各ゲート電極を形成し、ﾘﾁｳﾑｲｵﾝ二次電池を用いる",
            "半導体基板|ゲート電極|リチウムイオン二次電池",
        ),
        ("第二電極１４ａ，１４ｂは回転可能な制御弁Ｖに配設される。", "電極|制御弁"),
        ("ＥＣＵ１０は厚さ方向に５ｍｍだけ延出する。", "ＥＣＵ|厚さ方向"),
        ("subprocess モジュールの読み取り専用属性を関数 open に渡す。", "subprocess モジュール|読み取り専用属性|関数"),
        ("基板を含み前記電極に応じ制御部が動く。", "基板|電極|制御部"),
        ("第１位相差画素と第2軸部材に第１級アミンを塗る。", "位相差画素|軸部材|第１級アミン"),
        ("0.05Mリン酸緩衝溶液を流量500mL/minで送る。", "リン酸緩衝溶液|流量"),
        ("ステップS101で、プロセス間通信を行う。", "ステップ|プロセス間通信"),
        ("エンジンEとタービンTをローラ4方向に2段だけ動かす。", "エンジン|タービン|ローラ|方向"),
        ("厚さ5μmポリイミド膜を3回洗浄する。", "厚さ|ポリイミド膜"),
    ],
)
def test_japanese_terms_are_whole_and_clean(text, found):
    assert terms(text, "ja") == found


@pytest.mark.parametrize(
    "term",
    [
        "嵌合孔",
        "巻き取りローラ",
        "折り曲げ部",
        "撓み量",
        "3次元画像",
        "1,3-ブタジエン",
        "該当箇所",
        "USB Type-C 端子",
        "特性X線",
        "16進数",
        "ビタミンB12",
        "4サイクルエンジン",
        "5μm粒径",
        "3桁区切り",
        "2段階認証",
        "オフセットX",
        "シクロスポリンA",
        "アクチノマイシンＤ",
        "(メタ)アクリル酸",
        "Mo",
    ],
)
@pytest.mark.parametrize("sentence", ["この{}を用いる。", "前記{}は大きい。", "それを{}に入れる。"])
def test_a_compound_that_ipadic_splits_is_one_term(term, sentence):
    assert terms(sentence.format(term), "ja") == term


@pytest.mark.parametrize(
    ("language", "text", "found"),
    [
        ("zh", "所述覆盖绝缘层12设置在第一半导体基板上。", "覆盖绝缘层|半导体基板"),
        ("zh", "形成电极，该驱动电路与多条数据线DL连接。", "电极|驱动电路|数据线"),
        ("zh", "传感器检测温度，并显示三维图像。", "传感器|温度|三维图像"),
        ("zh", "加入5μg/mL青霉素。", "青霉素"),
        ("zh", "控制器将修正值发送至中继站。", "控制器|修正值|中继站"),
        ("zh", "点击「曲线」图标，显示区域法向。", "曲线|图标|区域法向"),
        ("zh", "所述确定单元确定焊接温度。", "确定单元|焊接温度"),
        ("zh", "终端从基站接收配置信息。", "终端|基站|配置信息"),
        ("zh", "故障包括电压波动、信号衰减或硬件老化。", "故障|电压波动|信号衰减|硬件老化"),
        ("zh", "第一组测量数据存于计算机可读介质", "测量数据|计算机可读介质"),
        ("zh", "1-机体；2-丁醇和环孢菌素A", "机体|2-丁醇|环孢菌素A"),
        ("zh-TW", "所述驅動電路包括電極。", "驅動電路|電極"),
        ("en", "the movable frames (3)", "movable frame"),
        ("en", "a bearing", "bearing"),
        ("en", "an opening", "opening"),
        (
            "en",
            "wherein said first drive shaft (2) supports a light emitting diode",
            "drive shaft|light emitting diode",
        ),
        ("en", "a housing having tapped holes adapted to receive the screws", "housing|tapped hole|screw"),
        ("en", "METHOD FOR THE CONTROL OF AN LED LAMP", "method|control|LED lamp"),
        ("en", "USE OF DYE FOR THE PEN", "use|dye|pen"),
        ("de", "DAS RAD", "Rad"),
        ("de", "CCD ZUR CT", "CCD|CT"),
        ("en", "FIG. 2 shows (a) an A/D converter", "A/D converter"),
        ("en", "a bicyclo[2.2.1]heptane and 3-(2-pyridyl)propanol (4)", "bicyclo[2.2.1]heptane|3-(2-pyridyl)propanol"),
        ("de", "zum Calcinieren von Filterpapieren", "Calcinieren|Filterpapier"),
        ("fr", "les taux des anticorps", "taux|anticorps"),
        ("es", "cuando la tensión medida supera un umbral del panel solar", "tensión medida|umbral|panel solar"),
        ("ja", "COとCo、MOとMoを比べる。", "CO|Co|MO|Mo"),
        ("ja", "「曲線」アイコンでエリア法線を示す。", "曲線|アイコン|エリア法線"),
        ("en", "a gear which drives the rack in a local or distributed manner", "gear|rack|distributed manner"),
        ("en", "a network (IP) address of a port for output", "network|IP|address|port|output"),
        ("en", "An OR gate of the CAN bus", "OR gate|CAN bus"),
        (
            "en",
            "For example, in response to a braking force, by means of gripping means",
            "braking force|gripping means",
        ),
        ("en", "an electrically conductive layer that is accurate or indirect", "electrically conductive layer"),
        ("en", "using (meth)acrylic acid for the in vitro diagnosis", "(meth)acrylic acid|in vitro diagnosis"),
        ("de", "VORRICHTUNG ZUR MESSUNG UND DAS VERFAHREN", "Vorrichtung|Messung|Verfahren"),
        ("de", "wobei die Fernanwendung emuliert wird", "Fernanwendung"),
        ("de", "in Abhängigkeit von der Internetprotokoll- oder Netzadresse", "Netzadresse"),
        ("de", "mit einer elektrisch leitenden Schicht", "elektrisch leitende Schicht"),
        ("fr", "DISPOSITIF POUR LA MESURE DU COURANT", "dispositif|mesure|courant"),
        ("fr", "une unité de commande conçue à l'aide de résines choisies", "unité de commande|résine"),
        ("fr", "l' arbre d' entrée", "arbre d'entrée"),
        ("fr", "la mise en service en présence de solvant", "mise en service|solvant"),
        ("es", "una unidad de control configurada en función de la señal", "unidad de control|señal"),
        ("de", "des beweglichen Rahmens (3)", "beweglicher Rahmen"),
        ("de", "wobei die am ersten Gehäuse befestigte Welle dem Motor Kraft zuführt", "Gehäuse|Welle|Motor|Kraft"),
        ("de", "Elektrische Maschine mit zwei IP-Adressen", "elektrische Maschine|IP-Adresse"),
        (
            "fr",
            "lesdits cadres mobiles (3) portent l'arbre d'entraînement du moteur",
            "cadre mobile|arbre d'entraînement|moteur",
        ),
        ("es", "dichos marcos móviles (3) sostienen la primera válvula de control", "marco móvil|válvula de control"),
    ],
)
def test_other_languages_give_their_terms_in_dictionary_form(language, text, found):
    assert terms(text, language) == found


@pytest.mark.parametrize(
    ("language", "text", "known", "found"),
    [
        ("ja", "前記ねじ止め用の穴12を設ける", "ねじ止め用の穴", "ねじ止め用の穴"),
        ("ja", "第１ 高調波を加える", "第1高調波", "第１ 高調波"),
        ("ja", "光のセンサーを置く", "光のセンサ", "光のセンサー"),
        ("zh", "其包括与门电路", "与门", "与门电路"),
        ("en", "two degrees of freedom", "degree of freedom", "degree of freedom"),
        ("de", "mit Vorrichtungen zum Schneiden", "Vorrichtung zum Schneiden", "Vorrichtung zum Schneiden"),
    ],
)
def test_a_known_term_is_never_cut(language, text, known, found):
    assert terms(text, language) != found
    assert terms(text, language, [known]) == found


def test_a_known_term_does_not_break_up_a_compound_or_a_word():
    assert terms("半導体基板に基づいてセンサスを行う", "ja", ["基板", "基", "センサ"]) == "半導体基板|センサス"
    assert terms("形成电极", "zh", ["形成"]) == "形成|电极"


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("默认的错误处理策略和错误信息。", "错误处理策略|错误信息"),
        ("该千分尺包括刻度尺和大部分应急灯。", "千分尺|刻度尺|应急灯"),
        ("再循环管路与正多边形连接。", "再循环管路|正多边形"),
        ("众所周知，可选参数是独一无二的。", "可选参数"),
    ],
)
def test_technical_words_that_jieba_has_as_idioms_or_numerals_are_terms(text, found):
    assert terms(text, "zh") == found
