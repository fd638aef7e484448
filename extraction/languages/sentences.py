"""Sentences, and the clauses of a long one."""

import re

from extraction.languages.codes import base_language
from extraction.languages.common.wordlists import word_set

_UNSPACED = ("ja", "zh", "yue")
_CLOSERS = dict(zip("(（[［「『“【〔《", ")）]］」』”】〕》", strict=True))
_BRACKET = re.compile(f"[{re.escape(''.join(_CLOSERS) + ''.join(_CLOSERS.values()))}]")
# An opening bracket that is not closed this soon is taken for a slip, and must not swallow the rest of the paragraph.
_LONGEST_ASIDE = 400

# ． ends a sentence unless it is a decimal point, an item's number or part of Latin text such as Ｎｏ．５.
_UNSPACED_STOP = re.compile(
    r"(?:[。｡！？]+|(?<![0-9０-９A-Za-zＡ-Ｚａ-ｚ．])．(?![0-9０-９．])|(?<=[ぁ-ゖ\u3400-\u9fff])(?:[!?]+|\.(?=\s|$)))[」』”’）)]*"
)
_QUOTE_GOES_ON = re.compile("[ぁ-ゖ、，,的]")
_SPACED_STOP = re.compile(r"[.!?…]+(?:[\"'”’“)\]]|\s?»(?=\s))*(?=\s+(\S+))")
_LAST_WORD = re.compile(r"[\w.°%/-]*$")
_INITIALS = re.compile(r"(?:[^\W\d]{1,2}\.-?)*[^\W\d]")

_SHARED_ABBREVIATIONS = "fig figs no nos nr dr prof st ca cf vs vol pp pat ref tab ph.d"
_ABBREVIATIONS = {
    "en": "mr mrs ms approx appl ser publ pub eq eqs ex resp viz sec ch chem phys proc natl acad sci biol mol int",
    "de": "abb bzw vgl ggf evtl sog bspw gem gew inkl insb bzgl hr fr bd abs tel mio mrd zb bsp gl lfd dipl ing",
    "fr": "mme mlle mm env ex éq réf chap art av",
    "es": "sr sra srta dra ud uds aprox ej núm pág págs ec art sol",
}
# These may also end a sentence, so the next word decides.
_AMBIGUOUS = word_set("""etc al inc ltd co corp usw min max wt mm sec sol art no""")
_OPENERS = word_set(
    """the a an this these that it in if when as for however thus then each there we such further der die das ein eine
    es dies diese dieser dabei bei im le la les l un une il elle ce cette ces dans en on el los las una este esta se
    por"""
)
_BEFORE_ORDINAL = word_set("""der die das dem den des am im vom zum zur beim ein eine einem einen einer eines""")
_SHORT_MONTHS = word_set("""jan feb mar apr jun jul aug sep sept oct okt nov dec dez janv févr avr juil déc""")
_MONTH = re.compile("Jan|Feb|März|April|Mai\\b|Juni|Juli|Aug|Sept|Okt|Nov|Dez|Jahrh|Aufl")

_CLAUSE_END = re.compile(r"[;；]|[:：](?![\d/:])|[、，](?![0-9０-９])|,(?=\s|[^\x00-\x7f])|\n")


def split_sentences(text: str, language: str) -> list[str]:
    """A line break always ends a sentence. Nothing but the white space between sentences is lost."""
    base = base_language(language)
    sentences = []
    for line in text.splitlines():
        sentences += _cut(line, _unspaced_ends(line) if base in _UNSPACED else _spaced_ends(line, base))
    return sentences


def split_clauses(text: str, language: str) -> list[str]:
    """Cut after semicolons, colons and commas, but not inside brackets or numbers. All languages cut alike."""
    asides = _asides(text)
    return _cut(text, [mark.end() for mark in _CLAUSE_END.finditer(text) if not asides[mark.start()]])


def _cut(text: str, ends: list[int]) -> list[str]:
    pieces = (text[start:end].strip() for start, end in zip([0, *ends], [*ends, len(text)], strict=True))
    return [piece for piece in pieces if piece]


def _asides(text: str) -> bytearray:
    """1 for each character between a bracket and its partner."""
    inside = bytearray(len(text) + 1)
    waiting: dict[str, list[int]] = {}
    for bracket in _BRACKET.finditer(text):
        mark, place = bracket[0].replace("（", "(").replace("）", ")"), bracket.start()
        if mark in _CLOSERS:
            waiting.setdefault(_CLOSERS[mark], []).append(place + 1)
        elif waiting.get(mark) and place - (start := waiting[mark].pop()) <= _LONGEST_ASIDE:
            inside[start : place + 1] = b"\1" * (place + 1 - start)
    return inside


def _unspaced_ends(line: str) -> list[int]:
    asides = _asides(line)
    ends = []
    for stop in _UNSPACED_STOP.finditer(line):
        # In 「…。」と and 装置（図示せず。）を the sentence goes on after the bracket.
        goes_on = asides[stop.start()] and (stop[0][-1] in "）)" or _QUOTE_GOES_ON.match(line, stop.end()))
        if not asides[stop.end()] and not goes_on:
            ends.append(stop.end())
    return ends


def _spaced_ends(line: str, language: str) -> list[int]:
    asides = _asides(line)
    abbreviations = f"{_SHARED_ABBREVIATIONS} {_ABBREVIATIONS.get(language, '')}".split()
    ends = [0]
    for stop in _SPACED_STOP.finditer(line):
        following = stop[1].lstrip("\"'“„‘«»([¿¡") or "A"
        if asides[stop.end()] or following[0].islower() or not following[0].isalnum():
            continue
        before = line[max(ends[-1], stop.start() - 40) : stop.start()].split()
        if stop[0] != "." or not before or _full_stop_ends(before, following, abbreviations, language):
            ends.append(stop.end())
    return ends[1:]


def _full_stop_ends(before: list[str], following: str, abbreviations: list[str], language: str) -> bool:
    last = _LAST_WORD.search(before[-1])
    word = last[0].lower() if last else ""
    opens = re.split(r"\W", following)[0].lower() in _OPENERS and not following.endswith(".")
    if word.replace(".", "").isdigit():
        ordinal = language == "de" and (_MONTH.match(following) or "".join(before[-2:-1]).lower() in _BEFORE_ORDINAL)
        return len(before) > 1 and not ordinal  # A number alone numbers a claim or a heading.
    if word in _SHORT_MONTHS and following[0].isdigit():
        return False
    if word in _AMBIGUOUS or _INITIALS.fullmatch(word):
        after_number = len(before) > 1 and before[-2][-1].isdigit() and following[0].isalpha()
        is_example = word in ("e.g", "i.e", "z.b", "d.h", "z") or before[-2:] == ["z.", "B"]
        return not is_example and (opens or (after_number and word in ("mm", "min", "sec", "m", "g", "s")))
    return word not in abbreviations
