"""Letters, digits and symbols inside Japanese and Chinese text: names, quantities and reference signs.

Tags: L a word, U an acronym, l one letter, I part of an identifier, M a unit, d digits, Z part of a sign, Q part of a
quantity. The symbols that rules ask about are their own tags, and the rest are `!`.
"""

from extraction.languages.tagging import Rule, rule
from extraction.tokens import FUNCTION, NOUN, NUMBER, PUNCTUATION, SIGN

UNITS = frozenset(
    """mm cm nm km μm µm um mg kg μg µg ng ml mL μl μL µl µL dl mol mmol mM μM nM ppm ppb rpm Hz kHz MHz GHz Pa kPa MPa GPa
    mPa mV kV mA mAh mW kW MW eV keV kJ mJ ms μs ns sec min hr wt vol dB Torr psi sccm kDa KB MB GB TB px pt dpi""".split()
)
# A number after these is part of the name.
_STANDARDS = frozenset("UTF UCS SHA MD ISO IEC IEEE JIS RFC SUS RS CRC AES EPSG WGS CD IL PM".split())
FLAGS = {
    "LUlI": NOUN,
    "d": NUMBER,
    "Q": NUMBER | FUNCTION,
    "M": FUNCTION,
    "Z": SIGN | NUMBER,
    "!-_./,'()+%~": PUNCTUATION,
}


def latin_tag(word: str) -> str:
    if word[0].isdigit():
        return "d" if word[0].isdecimal() else "I"
    if not word[0].isalpha():
        return word if word in "-_./,'()+%~" else {"、": ",", "〜": "~", "℃": "%", "°": "%"}.get(word, "!")
    if word in UNITS:
        return "M"
    return "l" if len(word) == 1 else "U" if word.isupper() and word not in _STANDARDS else "L"


def name_and_sign_rules(noun: str, counter: str) -> list[Rule]:
    """`noun` holds the tags that a sign can follow, and `counter` those that make a number a quantity."""
    sign = r"(?:l?dl?|l)'*(?:-(?:dl?|l(?=d)d))?"
    ends = rf"(?![LUlId_]|[-./+][LUlId]| ?[M%{counter}])"
    return [
        rule(r"d(?:[,']d)*'?-(?=[nhwvapLUl])(?!l[^-])", "I"),  # 1,3-ブタジエン
        rule(r"l(?:,l)*'?-(?=[nhwvap])", "I"),  # N,N-ジメチル
        rule(r"d(?<![LUlI]d)(?:[.,]d)?(?: ?[M%](?:/[Ml])?(?![LUld])|\.d(?:\.d)*l?)", "Q"),
        # 基板12a, 12b and 距離L1. A letter alone is a sign only where the compound ends, as in 軸X but not 特性X線.
        rule(rf"[{noun}]((?:l?dl?|l(?! ?[{noun}swv]))'*(?:-l?dl?)?(?:[,~]{sign}(?<!,l))*){ends}", "Z"),
        rule(rf"[{noun}LU] ?\(({sign}(?:[,~!] ?{sign})*)\)", "Z"),
        rule(rf"U(?<![LUlId_./-]U)(dl?){ends}(?! ?[{noun}])", "Z"),  # ECU10
        rule(r"[LUl_M](?:[LUldMI_]|[-./](?=[LUldM_])|\++(?![LUld]))+", "I"),
        rule(r"d(?:-?[LU]|l(?= ?[nhwvLU]))[LUldI]*|d(?=I)", "I"),  # 3D, 2nd
    ]
