import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extraction.languages import MINED_LANGUAGES, dictionary_form, fold_han, identity_key, search_key


@pytest.mark.parametrize(
    ("language", "spellings"),
    [
        ("ja", "センサ|センサー|ｾﾝｻ|ｾﾝｻｰ"),
        ("ja-JP", "ユーザー・インターフェイス|ユーザインタフェース|ユーザー インターフェース"),
        ("ja", "巻き取りローラー|巻取りローラ|巻取ローラ"),
        ("ja", "ウェハ|ウエハー|ウェーハ"),
        ("ja", "ＵＳＢ端子|usb 端子"),
        ("zh", "ＬＥＤ 灯|led灯"),
        ("en", "shut-off valve|Shutoff Valves|shut off valve"),
        ("en", "optical fibres|optical fiber"),
        ("en", "degree of freedom|degrees of freedom"),
        ("en", "LED|LEDs|led"),
        ("en", "axis|axes"),
        ("de", "beweglicher Rahmen|beweglichen Rahmens|Bewegliche Rahmen"),
        ("de", "Antriebsrad|Antriebsräder|Antriebs-Rades|ANTRIEBSRAD"),
        ("de", "Verpackungsteil|Verpackungsteilen|Verpackungsteils"),
        ("de", "Traktionsmotor|Traktionsmotors|Traktionsmotoren"),
        ("de", "Prozessstrom|Prozessstromes|Prozessströme"),
        ("de", "Fluidpumpe|Fluidpumpen"),
        ("de", "Quelle|Quellen"),
        ("de", "Welle|Wellen"),
        ("de", "Arm|Arme|Armen"),
        ("de", "Gefäß|Gefässe"),
        ("fr", "signal électrique|Signaux électriques"),
        ("fr", "arbre d'entraînement|arbres d’entraînement"),
        ("es", "conexión eléctrica|conexiones eléctricas"),
        ("ko", "LED 램프|led램프"),
        ("ja", "Ｃｏ含有量|Co含有量"),
        ("ja", "Si・ウェハ|Siウエハ"),
        ("zh", "pH值|PH值"),
        ("zh", "WiFi模块|WIFI模块|wifi模块"),
        ("en", "USB|usb|Usb"),
        ("en", "In vitro test|in vitro test"),
        ("en", "Co-polymer|copolymer"),
        ("en", "Built-In Antenna|built-in antenna|BUILT-IN ANTENNAS"),
        ("fr", "Ce procédé|ce procédé"),
    ],
)
def test_spellings_of_one_term_share_a_key(language, spellings):
    assert len({identity_key(spelling, language) for spelling in spellings.split("|")}) == 1


@pytest.mark.parametrize(
    ("language", "terms"),
    [
        ("ja", "ビル|ビール"),
        ("ja", "オフィスビル|オフィスビール"),
        ("ja", "レーザー|レザー"),
        ("ja", "ファイルパスエラー|ファイルパースエラー"),
        ("ja", "ウェブ|ウェーブ"),
        ("ja", "乾|幹|干"),
        ("ja", "ばね|バネ"),
        ("ja", "立ち上がり|立ち上げ"),
        ("ja", "OH基|-OH基"),
        ("ja", "CO|Co"),
        ("ja", "ＭＯ|Ｍｏ"),
        ("ja", "GaN層|GAN層"),
        ("zh", "OS|Os"),
        ("zh", "CoO含量|COO含量"),
        ("en", "CO|Co"),
        ("en", "In|IN"),
        ("en", "Co-based alloy|CO-based alloy"),
        ("en", "mW|MW"),
        ("de", "Co-Gehalt|CO-Gehalt"),
        ("fr", "teneur en Co|teneur en CO"),
        ("ko", "Co 함량|CO 함량"),
        ("zh", "软件|軟件"),
        ("en", "bearing|bear"),
        ("en", "GPS|GP"),
        ("en", "means|mean"),
        ("de", "Lager|Lage|lagern"),
        ("de", "Daten|Datum"),
        ("fr", "côte|côté"),
        ("es", "puerta|puerto"),
    ],
)
def test_different_terms_keep_different_keys(language, terms):
    assert len({identity_key(term, language) for term in terms.split("|")}) == len(terms.split("|"))


@pytest.mark.parametrize(
    ("language", "written", "form"),
    [
        ("ja", "制御弁", "制御弁"),
        ("ja", "ｹﾞｰﾄ電極10⁻³", "ゲート電極10⁻³"),
        ("en", "Movable frames", "movable frame"),
        ("en", "bearings", "bearing"),
        ("en", "solid masses", "solid mass"),
        ("en", "INK JET PRINTERS", "ink jet printer"),
        ("en", "CAN bus", "CAN bus"),
        ("de", "ELEKTRISCHE MASCHINE", "elektrische Maschine"),
        ("de", "cyclischen Substituenten", "cyclischer Substituent"),
        ("de", "chromosomaler Ziel-DNA", "chromosomale Ziel-DNA"),
        ("en", "DNA assemblies", "DNA assembly"),
        ("en", "fastening means", "fastening means"),
        ("de", "beweglichen Rahmens", "beweglicher Rahmen"),
        ("de", "elektrischen Leitungen", "elektrische Leitung"),
        ("de", "optischen Signals", "optisches Signal"),
        ("de", "inneren Zahnrädern", "inneres Zahnrad"),
        ("de", "hydraulischen Pumpe", "hydraulische Pumpe"),
        ("de", "äußeren Schalen", "äußere Schale"),
        ("en", "Polyalkenes", "polyalkene"),
        ("en", "Reynolds numbers", "Reynolds number"),
        ("de", "verstellbaren Blende", "verstellbare Blende"),
        ("de", "hohen Drucks", "hoher Druck"),
        ("de", "flexiblen Schichten", "flexible Schicht"),
        ("de", "Vorrichtungen zum Schneiden", "Vorrichtung zum Schneiden"),
        ("fr", "pièces mobiles", "pièce mobile"),
        ("fr", "boîtes de vitesses", "boîte de vitesses"),
        ("fr", "noyaux de sable retenus", "noyau de sable retenu"),
        ("fr", "bras", "bras"),
        ("es", "imágenes digitales", "imagen digital"),
        ("es", "luces de freno", "luz de freno"),
    ],
)
def test_a_term_is_shown_in_its_dictionary_form(language, written, form):
    assert dictionary_form(written, language) == form
    assert identity_key(written, language) == identity_key(form, language)


@pytest.mark.parametrize(
    ("query", "text"),
    [
        ("ｾﾝｻ", "温度センサー"),
        ("せんさー", "センサ"),
        ("第１電極", "第1電極層"),
        ("气液", "気液分離器"),
        ("gehause", "Gehäuse"),
    ],
)
def test_search_looks_past_script_width_and_accents(query, text):
    assert search_key(query) in search_key(text)


def test_han_folding_makes_kanji_hanzi_and_keeps_the_length():
    assert fold_han("乾幹干 駆動回路𠮷") == "干干干 驱动回路𠮷"


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.text() | st.text("aAsSeßİ-' ーｰﾞ・ン"))
def test_any_text_has_a_key_that_outer_spaces_do_not_change(text):
    for language in MINED_LANGUAGES:
        assert identity_key(f" {text}\u3000", language) == identity_key(text, language)
        assert len(dictionary_form(text, language).split()) == len(text.split())
    assert len(fold_han(text)) == len(text)


def test_codes_and_japanese_keys_load_no_tokeniser():
    code = "import sys, extraction.languages as l; l.identity_key('センサ', 'ja'); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"numpy", "fugashi", "rjieba", "simplemma"} & set(loaded)
