"""Letters, digits and symbols inside Japanese and Chinese text: names, quantities and reference signs.

Tags: L a word, U an acronym, K a few letters that may be a label, l one letter, E the letter D, I part of a name,
M a unit, # a unit that names a size or a rating, d digits, Z part of a sign, Q part of a quantity, Y a noun whose kinds
are named by letters, X one that has a value on each axis, * a prefix that chemists put in brackets, & the comma of a
list. The other symbols that rules ask about are their own tags, and the rest are `!`.
"""

import re

from extraction.languages.common.tagging import Rule, rule
from extraction.languages.common.wordlists import word_set
from extraction.tokens import FUNCTION, NOUN, NUMBER, PUNCTUATION, SIGN

UNITS = word_set(
    """mm cm nm km μm µm um mg kg μg µg ng ml mL μl μL µl µL dl mol mmol mM μM nM pM ppm ppb rpm Hz kHz MHz GHz Pa kPa
    MPa GPa mPa mV kV mA mAh mW kW MW eV keV kJ mJ ms μs ns sec min hr wt vol dB Torr psi sccm kDa KB MB GB TB px pt
    dpi Gew mm2 cm2 cm3 m² m³ mm² mm³ cm² cm³ mbar"""
)
_RATINGS = word_set("mm cm nm μm µm um kHz MHz GHz kV kW MW")
# A number after these is part of the name.
_STANDARDS = word_set("""UTF UCS SHA MD ISO IEC IEEE JIS RFC SUS RS CRC AES EPSG WGS CD IL PM""")
# Too well known to be a drawing's label.
ACRONYMS = word_set(
    """ID IC IP IO OS DB PC UI AI AC DC EL CT UV RF LD TV QR pH API URL URI CPU GPU MCU ECU LED LCD RAM ROM USB LAN DNA
    RNA PCB FET TFT GPS SQL XML CSV PDF DNS SSL TLS GUI SDK CSS"""
)
_SYMBOLS = {symbol: symbol for symbol in "-_./,'()+%~\\"} | {"、": "&", "〜": "~", "℃": "%", "°": "%"}
FLAGS = {"LUKlI": NOUN, "d": NUMBER, "Q": NUMBER | FUNCTION, "Z": SIGN | NUMBER, "!-_./,&'()+%~\\": PUNCTUATION}


def latin_tag(word: str, label: re.Pattern[str]) -> str:
    if word[0].isdigit():
        return "d" if word[0].isdecimal() else "I"
    if not word[0].isalpha():
        return _SYMBOLS.get(word, "!")
    if word in UNITS:
        return "#" if word in _RATINGS else "M"
    if len(word) == 1:
        return "E" if word == "D" else "l"
    if word in _STANDARDS:
        return "L"
    if word in ACRONYMS:
        return "U"
    return "K" if label.fullmatch(word) else "U" if word.isupper() else "L"


def name_and_sign_rules(noun: str, counter: str) -> list[Rule]:
    """`noun` holds the tags that a sign can follow, and `counter` those that make a number a quantity."""
    numbered = r"(?:[lK]?d[lK]?d?'*(?:[-_][lK]?dl?)?|[lK]\+d)"
    sign = rf"(?:{numbered}|[lK]'*)"
    ends = rf"(?![LUKlId_]|[-./+][LUKlId]| ?[M%{counter}])"
    return [
        rule(rf"dE(?= ?[{noun}wvLU])", "I"),  # 3D
        rule(r"E", "l"),
        rule(r"Y(ld?)(?![LUKld])", "I"),  # ビタミンB12
        rule(r"X ?(l)(?![LUKld])", "I"),  # オフセットX
        rule(r"[XY]", "n"),
        rule(r"\(\*\)(?=[nh])", "I"),  # (メタ)アクリル酸
        rule(r"\*", "n"),
        rule(rf"d(?<![{noun}LUKlId.~-]d)(?<![{noun}] d)(?:\.d)?#(?=[nh]|[cs][nhs])", "I"),  # 5μm粒径
        rule(r"#", "M"),
        rule(r"\\([LUKlM])", "x"),  # A command of TeX, or an escape: \alpha
        rule(r"%(?<![d ]%)(l)", "x"),  # A placeholder in a message: %s
        rule(r"d(?:[,&']d){0,12}'?-(?=[nhswvapmLUl])(?!l[^-])", "I"),  # 1,3-ブタジエン
        rule(r"l(?:,l){0,12}'?-(?=[nhswvapm])", "I"),  # N,N-ジメチル
        rule(rf"[{noun}](-)(?=[{noun}I])", "I"),
        rule(r"d(?<![LUKlI]d)(?<![LUKlI]-d)(?:[.,]d)? ?[M%](?:/[Ml])?(?![LUKld/])", "Q"),  # 5μg/kg剂量
        rule(r"d(?<![LUKlI.]d)(?<![LUKlI]-d)\.d[UKlM]d?(?:/[UKlM]d?)?(?![-.])", "Q"),  # 0.05Mリン酸緩衝液
        rule(rf"\n({numbered})(?= [nhwvpaOLU])", "Z"),  # An item in a list of signs,
        rule(r"[ ,&](dl)(?= [nhwvpa])", "Z"),  # which may share its line with others.
        # 基板12a, 12b and 距離L1. Letters alone are a sign only where the compound ends: in 軸X, but not in 特性X線.
        rule(rf"[{noun}]((?:{numbered}|[lK]'*(?! ?[{noun}]))(?:[,&~]{numbered}){{0,30}}){ends}", "Z"),
        rule(rf"[{noun}LUK] ?\(({sign}(?:[,&~!] ?{sign})*)\)(?<!\(K\))", "Z"),
        rule(rf"U(?<![LUKlId_./-]U)(dl?){ends}(?! ?[{noun}])", "Z"),  # ECU10
        rule(r"[LUKl_M](?:[LUKldMI_]|[-./](?=[LUKldM_])|\++(?![LUKld]))+", "I"),
        rule(r"d(?:-?[LUK]|l(?= ?[nhwvLU]))[LUKldI]*|d(?=I)", "I"),  # 2nd, 5G
        rule(r"K", "U"),
    ]
